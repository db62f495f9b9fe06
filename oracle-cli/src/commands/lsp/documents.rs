//! The files that are open in the editor.

use super::positions::offset_in;
use crate::paths;
use gen_lsp_types::{TextDocumentContentChangeEvent as ChangeEvent, TextDocumentItem, Uri};
use std::collections::BTreeMap;
use std::path::PathBuf;

pub struct Document {
    /// With its links followed.
    pub real_path: PathBuf,
    pub text: String,
    /// The editor's number for this text.
    pub version: i32,
    /// Our own, which no other text of any document has.
    pub revision: u64,
}

#[derive(Default)]
pub struct Documents {
    pub open: BTreeMap<Uri, Document>,
    revision: u64,
}

impl Documents {
    /// Only files can be content, so any other document is passed over.
    pub fn open(&mut self, TextDocumentItem { uri, version, text, .. }: TextDocumentItem) {
        if let Some(real_path) = path_of(&uri).and_then(|path| paths::resolved(&path).ok()) {
            self.revision += 1;
            self.open.insert(uri, Document { real_path, text, version, revision: self.revision });
        }
    }

    pub fn change(&mut self, uri: &Uri, version: i32, changes: Vec<ChangeEvent>) {
        let Some(document) = self.open.get_mut(uri) else { return };
        for change in changes {
            match change {
                ChangeEvent::TextDocumentContentChangeWholeDocument(whole) => document.text = whole.text,
                ChangeEvent::TextDocumentContentChangePartial(part) => {
                    let [start, end] = [part.range.start, part.range.end].map(|at| offset_in(&document.text, at));
                    document.text.replace_range(start..end.max(start), &part.text);
                }
            }
        }
        self.revision += 1;
        (document.version, document.revision) = (version, self.revision);
    }
}

/// An editor has other schemes with a file's path in them, such as `git:` for its last commit.
pub fn path_of(uri: &Uri) -> Option<PathBuf> {
    uri.to_file_path().ok().filter(|_| uri.scheme() == "file")
}
