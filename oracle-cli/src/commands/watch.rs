//! `oracle watch`.

use crate::failure::{Failure, Outcome};
use crate::output;
use crate::project::{Overlays, ProjectFolder};
use crate::saves::Saves;
use oracle_core::{Compilation, Delta, Report, Severity, Workspace};
use oracle_tools::reload::Publisher;
use std::io;
use std::time::{Duration, Instant};

/// While saves keep coming, a result is still shown this often.
const MAX_REPORT_DELAY: Duration = Duration::from_secs(1);

/// Check on every save, and hand the content to running games
#[derive(clap::Args)]
pub struct Watch {
    /// Look for changes four times a second, on drives that do not tell of them
    #[arg(long)]
    poll: bool,
    /// Hand over the fields of this group, for a game whose build.rs chooses it
    #[arg(long)]
    group: Option<String>,
    #[command(flatten)]
    pub overlays: Overlays,
}

impl Watch {
    pub fn run(&self, project: &ProjectFolder) -> Outcome {
        let unwritable = |error: io::Error| match error.kind() {
            io::ErrorKind::WouldBlock => Failure::Error("another `oracle watch` is running on this project".to_owned()),
            _ => Failure::io("write to", &project.path.join(".oracle"), &error),
        };
        let mut publisher = Publisher::open(&project.path).map_err(unwritable)?;
        let mut saves = Saves::new(&project.path, self.poll)?;
        let mut started = Instant::now();
        let mut workspace = Workspace::open(match &self.group {
            Some(group) => project.open().group(group),
            None => project.open(),
        });
        // What has changed since the last content that was published.
        let mut unpublished = Delta::whole();
        let (mut shown, mut is_shown, mut fingerprint) = (None, false, None);
        loop {
            let compilation = workspace.snapshot();
            saves.follow(compilation)?;
            let is_superseded = saves.is_pending() && started.elapsed() < MAX_REPORT_DELAY;
            if !is_superseded && !is_shown {
                if let Some(model) = compilation.model() {
                    let delta = std::mem::take(&mut unpublished);
                    fingerprint = Some(publisher.publish(model, &delta).map_err(unwritable)?);
                }
                let result = (report(compilation), compilation.model().and(fingerprint));
                if shown.as_ref() != Some(&result) {
                    output::styled(format_args!("{}{}\n", result.0, status(compilation, started.elapsed())))?;
                    shown = Some(result);
                }
                is_shown = true;
            }
            if !is_superseded {
                saves.wait();
                started = Instant::now();
            }
            let delta = workspace.update(&saves.take());
            is_shown &= !delta.has_changed;
            unpublished.append(delta);
        }
    }
}

fn report(compilation: &Compilation) -> String {
    let shown = compilation.diagnostics().iter().filter(|one| one.severity() != Severity::Info);
    Report::new(&shown.cloned().collect::<Vec<_>>()).colored(true).to_string()
}

fn status(compilation: &Compilation, taken: Duration) -> String {
    let Some(model) = compilation.model() else {
        return format!("{}not reloaded{0:#}: games keep the last content that had no errors", output::ERROR);
    };
    let records: usize = model.tables().map(|table| table.records().len()).sum();
    let records = output::counted(records, "record");
    format!("{}ready{0:#}: {records} in {} ms", output::HEADING, taken.as_millis())
}
