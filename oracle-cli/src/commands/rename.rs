//! `oracle rename`.

use crate::failure::{Failure, Outcome};
use crate::output::{self, ASIDE, WARNING, counted, printable};
use crate::project::ProjectFolder;
use oracle_core::Report;
use oracle_tools::rename::{self, Plan, Refusal};
use oracle_tools::transaction;
use std::fmt::Write;

/// Give a record another id, with its file and every reference to it
#[derive(clap::Args)]
pub struct Rename {
    /// The record, such as `items/iron-sword`
    #[arg(value_name = "TABLE/OLD")]
    record: String,
    /// Its new id. The old one becomes an alias, so that saves keep working
    #[arg(value_name = "NEW")]
    new: String,
    /// Check the rename and list its changes, but write nothing
    #[arg(long)]
    dry_run: bool,
}

impl Rename {
    pub fn run(&self, project: &ProjectFolder) -> Outcome {
        let no_table = || Failure::WrongCall("name the record with its table, as in `items/iron-sword`".to_owned());
        let (table, old) = self.record.split_once('/').ok_or_else(no_table)?;
        // People name the table twice, as they would in `mv`.
        let new = self.new.strip_prefix(table).and_then(|rest| rest.strip_prefix('/')).filter(|_| !old.contains('/'));
        let rename = rename::Rename { table, old, new: new.unwrap_or(&self.new), may_move_files: true };
        let plan = rename.plan(&project.open()).map_err(refused)?;
        if !self.dry_run {
            transaction::commit(&project.path, &plan.writes)?;
        }
        output::styled(self.report(&plan, &rename))
    }

    fn report(&self, plan: &Plan, rename: &rename::Rename) -> String {
        let mut text = String::new();
        for file in plan.edits.files() {
            let moved = file.moved_to.as_ref().map(|to| format!(" -> {to}")).unwrap_or_default();
            let changes = counted(file.splices().len(), "change");
            _ = writeln!(text, "{}  {ASIDE}{changes}{ASIDE:#}", printable(&format!("{}{moved}", file.source.path)));
        }
        let verb = if self.dry_run { "would rename" } else { "renamed" };
        let done =
            format!("{verb} `{}` to `{}` in {}", self.record, rename.new, counted(plan.edits.files().len(), "file"));
        _ = writeln!(text, "{}", printable(&done));
        if !plan.unchanged.is_empty() {
            _ = writeln!(text, "{WARNING}left for you to change:{WARNING:#}");
        }
        for unchanged in &plan.unchanged {
            _ = writeln!(text, "  {}", printable(&unchanged.to_string()));
        }
        text
    }
}

fn refused(Refusal { message, diagnostics, is_unknown }: Refusal) -> Failure {
    if is_unknown {
        return Failure::WrongCall(message);
    }
    output::note(Report::new(&diagnostics).colored(true));
    Failure::Error(format!("nothing was renamed: {message}"))
}
