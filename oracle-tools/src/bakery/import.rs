//! `oracle import` of an uploaded or pasted file, as one save.

use super::editor::Editor;
use super::refusal::Refusal;
use crate::edit::Saved;
use crate::import::{Mismatch, import_bytes};
use crate::transaction::Write;
use oracle_core::files::Changed;
use serde::Deserialize;
use serde_json::{Value, json};

/// What comes with the bytes of an import.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Upload {
    /// Its extension tells the format.
    file: String,
    overwrite: bool,
    /// The revision at which the preview was seen. Without it, nothing is written.
    seen: Option<u64>,
    tab: String,
}

impl Editor {
    /// Tells what importing `bytes` does to each file.
    pub fn import(&mut self, upload: &Upload, bytes: &[u8]) -> Result<Value, Refusal> {
        self.refresh(&Changed::Unknown);
        let revision = self.snapshot().revision;
        if upload.seen.is_some_and(|seen| seen != revision) {
            return Err(Refusal::Stale("the content has changed since the preview".to_owned()));
        }
        let planned = import_bytes(&self.folder, &upload.file, bytes, upload.overwrite)
            .map_err(|errors| Refusal::Rejected(format!("{} cannot be imported", upload.file), errors))?;
        let (mut writes, mut files) = (Vec::new(), Vec::new());
        for (file, after) in planned.files {
            let write = Write::replacing(&self.folder, file, after)?;
            files.push(json!({ "file": write.file, "isNew": write.before.is_none(), "diff": diff(&write) }));
            writes.push(write);
        }
        let differing = |all: &[Mismatch]| -> Vec<_> {
            all.iter().map(|one| format!("{}: {}", one.record, one.keys.join(", "))).collect()
        };
        let report = json!({
            "files": files, "kept": differing(&planned.kept), "unmatched": differing(&planned.unmatched),
            "limits": planned.limits, "warnings": planned.warnings, "errors": planned.errors,
            "revision": revision,
        });
        if upload.seen.is_some() && !writes.is_empty() {
            let entry = self.commit(&format!("Import {}", upload.file), writes, |_, _| Ok(()))?;
            self.history.saved(&upload.tab, entry);
        }
        Ok(report)
    }
}

/// The lines that change, each after a `-` or a `+`, with a line on either side.
fn diff(write: &Write) -> String {
    let text = |bytes: &Option<Vec<u8>>| bytes.as_deref().and_then(Saved::decode).map(|saved| saved.text());
    let [before, after] = [&write.before, &write.after].map(|bytes| text(bytes).unwrap_or_default());
    similar::TextDiff::from_lines(&before, &after)
        .unified_diff()
        .context_radius(1)
        .missing_newline_hint(false)
        .to_string()
}
