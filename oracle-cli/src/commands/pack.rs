//! `oracle pack`, and `oracle show` for a pack.

use super::export::checked_group;
use super::show::{Format, print_json};
use crate::failure::{Failure, Outcome};
use crate::output::{self, HEADING, printable};
use crate::project::{self, Overlays, ProjectFolder};
use oracle_core::{Report, Severity};
use oracle_tools::ProjectInputs;
use oracle_tools::pack::{self, Listed, Listing, MAX_BYTES};
use std::fmt::Write;
use std::path::{Path, PathBuf};

/// The most removed records that the note names.
const MAX_NAMED: usize = 10;

/// Write what overlays or later edits change as one file, which a built game can load
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("changes").args(["overlays", "since"]).required(true).multiple(true))]
pub struct Pack {
    #[command(flatten)]
    overlays: Overlays,
    /// A checkout of the project as it was released; the pack has what changed since
    #[arg(long, value_name = "DIR")]
    since: Option<PathBuf>,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Leave out the fields of other groups [default: the group in oracle.toml]
    #[arg(long)]
    group: Option<String>,
}

impl Pack {
    pub fn run(self, project: &ProjectFolder) -> Outcome {
        let compilation = project::compile(project.with(&self.overlays)?.open());
        let new = project::model(compilation)?;
        // A misspelt folder, or a translation that is no longer used, would otherwise reach players unseen.
        let warnings = compilation.diagnostics().iter().filter(|one| one.severity() == Severity::Warning);
        let warnings: Vec<_> = warnings.cloned().collect();
        output::note(Report::new(&warnings).colored(true));
        let old = match &self.since {
            Some(folder) => released(folder)?.model(),
            None => project.model(),
        };
        let old = old.map_err(|_| {
            Failure::Error("these errors are in the content that the pack is to be laid over".to_owned())
        })?;
        let group = self.group.as_deref().map(|group| checked_group(new, group)).transpose()?;
        if let Some(input) = ProjectInputs::new(&project.path, compilation).find(&self.out) {
            return Err(Failure::WrongCall(format!("`--out` would replace {input}, which the project reads")));
        }
        let made = pack::make(old, new, group.or(new.catalog.config.group.as_deref())).map_err(Failure::Error)?;
        output::file(&self.out, &made.file)?;
        if !made.removed.is_empty() {
            let named = printable(&made.removed[..made.removed.len().min(MAX_NAMED)].join(", "));
            let more = made.removed.len().checked_sub(MAX_NAMED + 1).map(|more| format!(" and {} more", more + 1));
            output::note(format_args!(
                "note: a pack removes no record, so the game keeps {named}{}\n",
                more.unwrap_or_default()
            ));
        }
        if !made.lacking.is_empty() {
            output::note(format_args!(
                "note: the released game lacks, and will skip, {}\n",
                printable(&made.lacking.join(", "))
            ));
        }
        let (changed, added) = (output::counted(made.changed, "record"), made.added);
        output::note(format_args!("{} changes {changed} and adds {added}\n", printable(&self.out.to_string_lossy())));
        Ok(())
    }
}

fn released(folder: &Path) -> Outcome<ProjectFolder> {
    ProjectFolder::find(Some(folder.to_owned())).map_err(|_| {
        let what = if folder.is_dir() { "holds no project" } else { "is no folder" };
        Failure::WrongCall(format!(
            "`{}` {what}; `--since` takes the folder that has the released oracle.toml, which \
             `git worktree add ../release TAG` checks out",
            folder.display()
        ))
    })
}

pub fn show(path: &Path, format: Format) -> Outcome {
    let size = std::fs::metadata(path).map_err(|error| Failure::io("read", path, &error))?.len();
    if size > MAX_BYTES as u64 {
        return Err(Failure::Error(format!(
            "{} is larger than a pack may be, which is {} MiB",
            path.display(),
            MAX_BYTES >> 20
        )));
    }
    let file = std::fs::read(path).map_err(|error| Failure::io("read", path, &error))?;
    let listing = Listing::of(&file).map_err(|why| Failure::Error(format!("cannot read {}: {why}", path.display())))?;
    if format == Format::Json {
        return print_json(&serde_json::json!(listing));
    }
    let mut text = String::new();
    for Listed { table, id, added, aliases, values } in &listing.records {
        let name = if id.is_empty() { (*table).to_owned() } else { format!("{table}/{id}") };
        _ = writeln!(text, "{:8}{HEADING}{}{HEADING:#}", if *added { "added" } else { "changed" }, printable(&name));
        if !aliases.is_empty() {
            _ = writeln!(text, "          also found as {}", printable(&aliases.join(", ")));
        }
        for (field, value) in values {
            let value = if value.is_null() { "(unset)".to_owned() } else { value.to_string() };
            _ = writeln!(text, "          {}", printable(&format!("{field}: {value}")));
        }
    }
    let group = listing.group.map_or("every group".to_owned(), |group| format!("the group `{}`", printable(group)));
    _ = writeln!(
        text,
        "{}, for {group}; identity {}",
        output::counted(listing.records.len(), "record"),
        listing.identity
    );
    output::styled(text)
}
