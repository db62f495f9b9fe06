//! `oracle rename` as one save.

use super::editor::Editor;
use super::refusal::{Refusal, impossible};
use super::snapshot;
use crate::rename::Rename;
use oracle_core::diagnostic::quoted;
use oracle_core::files::Changed;
use serde::Deserialize;
use serde_json::{Value, json};

/// A record and its new id.
#[derive(Deserialize)]
pub struct Renaming {
    #[serde(default)]
    tab: String,
    table: String,
    old: String,
    new: String,
    /// Whether the designer has seen what the rename cannot change. Until then, such a rename writes nothing.
    #[serde(default)]
    confirmed: bool,
}

impl Editor {
    /// Renames the record, and tells what is left for a person to change.
    pub fn rename(&mut self, Renaming { tab, table, old, new, confirmed }: &Renaming) -> Result<Value, Refusal> {
        // The plan is made from the files on disk, which the watcher may not have reported yet.
        self.refresh(&Changed::Unknown);
        let before = self.snapshot();
        if let Some(below) = &before.below
            && snapshot::find(below, snapshot::table(below, table)?, old).is_ok()
        {
            return Err(impossible(format!("{} is below the overlay; choose no overlay to rename it", quoted(old))));
        }
        let plan = Rename { table, old, new, may_move_files: true }.plan(&self.project).map_err(|refusal| {
            if refusal.is_unknown {
                Refusal::Missing(refusal.message)
            } else {
                Refusal::Rejected(refusal.message, refusal.diagnostics)
            }
        })?;
        let is_done = *confirmed || plan.unchanged.is_empty();
        if is_done {
            let entry = self.commit(&format!("Rename {old} to {new}"), plan.writes, |_, _| Ok(()))?;
            self.history.saved(tab, entry);
        }
        let left = plan.unchanged.iter().map(|one| json!({ "place": one.place, "advice": one.advice }));
        Ok(json!({
            "done": is_done, "left": left.collect::<Vec<_>>(),
            "before": before.revision, "after": self.snapshot().revision, "value": null, "errors": [],
        }))
    }
}
