//! `oracle init`. The package is planned whole before anything is written, so a refusal changes nothing.

mod bevy;
mod cargo;
mod code;
mod editors;
mod manifest;
mod needs;
mod plan;
mod samples;
mod source;

use crate::failure::{Failure, Outcome};
use crate::{output, paths, project};
use oracle_core::Project;
use plan::Plan;
use std::path::PathBuf;

/// Set up a new or an existing Cargo package, and overwrite nothing
#[derive(clap::Args)]
pub struct Init {
    /// The package's folder, which need not exist [default: this one]
    #[arg(value_name = "DIR")]
    package: Option<PathBuf>,
    /// The name of a new package [default: from its folder]
    #[arg(long)]
    name: Option<String>,
    /// Also depend on the Bevy plugin, from the same source as the other crates
    #[arg(long)]
    bevy: bool,
    /// Write no schemas and no settings for editors
    #[arg(long)]
    no_editor: bool,
    #[command(flatten)]
    source: source::Choice,
}

impl Init {
    pub fn run(self, start: Option<PathBuf>) -> Outcome {
        let typed: PathBuf = start.iter().chain(&self.package).collect();
        let folder = paths::resolved(&typed)?;
        if folder.exists() && !folder.is_dir() {
            return Err(Failure::WrongCall(format!("`{}` is no folder", typed.display())));
        }

        let mut plan = Plan::new(folder.clone());
        let (package, root) = cargo::prepare(self.name.as_deref(), &self.source, self.bevy, &mut plan)?;
        let derive = bevy::advise(&package, &mut plan);
        let samples = samples::add(self.bevy, derive, &mut plan);
        code::add(&package, samples, &mut plan);
        plan.carry_out()?;

        let model = project::compile(Project::new(&folder)).model();
        if !self.no_editor {
            editors::recommend_extension(&root, &mut plan);
        }
        match model {
            _ if self.no_editor => {}
            Some(model) => editors::add(model, &root, &mut plan),
            None => plan.hint("for completion in editors, mend the content and run:", "oracle init"),
        }
        plan.carry_out()?;

        let place = if typed.as_os_str().is_empty() { String::new() } else { format!(" in {}", typed.display()) };
        let next = match (model.is_some(), plan.is_complete()) {
            (false, _) => format!("The content has errors, which fail the build. Next, run `oracle check`{place}."),
            (true, false) => format!("Then run `cargo run`{place}."),
            (true, true) => format!("Next, run `cargo run`{place}."),
        };
        output::styled(format_args!("{}\n{}\n", plan.report(), output::printable(&next)))
    }
}
