//! `oracle import` of an uploaded or pasted file, as one save.

use super::change::impossible;
use super::writes::{self, Write};
use super::{Editor, Refusal};
use crate::files::path;
use crate::import::{Mismatch, import};
use serde_json::{Value, json};

impl Editor {
    /// Tells what importing `bytes` would do. Given the revision at which that was seen, does it.
    pub fn import(&mut self, name: &str, bytes: &[u8], overwrite: bool, seen: Option<u64>) -> Result<Value, Refusal> {
        self.refresh();
        if seen.is_some_and(|seen| seen != self.snapshot.revision) {
            return Err(Refusal::Stale("the content has changed since the preview".to_owned()));
        }
        // The extension tells the format. The rest of the name is the sender's, and stays out of the path.
        let extension =
            Some(path::extension(name)).filter(|own| ["json", "binpb", "pb", "bytes"].contains(&own.as_str()));
        let unwritable = |error| impossible(format!("cannot keep a copy of the file: {error}"));
        let folder = tempfile::tempdir().map_err(unwritable)?;
        let copy = folder.path().join(format!("import.{}", extension.as_deref().unwrap_or("asset")));
        std::fs::write(&copy, bytes).map_err(unwritable)?;
        let planned = import(&self.folder, &[copy], overwrite).map_err(Refusal::Errors)?;

        let writes = planned
            .files
            .into_iter()
            .map(|(file, after)| Ok(Write { before: writes::read(&self.folder, &file)?, after: Some(after), file }));
        let writes = writes.collect::<Result<Vec<_>, Refusal>>()?;
        let files = |are_new| {
            writes.iter().filter(|write| write.before.is_none() == are_new).map(|write| &write.file).collect::<Vec<_>>()
        };
        let differing = |all: &[Mismatch]| {
            all.iter().map(|one| format!("{}: {}", one.record, one.keys.join(", "))).collect::<Vec<_>>()
        };
        let report = json!({
            "created": files(true), "updated": files(false), "kept": differing(&planned.kept), "unmatched": differing(&planned.unmatched),
            "warnings": planned.warnings, "errors": planned.errors, "revision": self.snapshot.revision,
        });
        if seen.is_some() && !writes.is_empty() {
            self.commit(&format!("Import {name}"), writes)?;
            self.advance(None);
        }
        Ok(report)
    }
}
