//! Changes to the text of several files, which an editor can apply or which can be written.

use super::saved::{Saved, Splice};
use crate::transaction::Write;
use foldhash::HashSet;
use oracle_core::config::{Config, Encoding};
use oracle_core::files::Files;
use oracle_core::source::Source;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Edits(BTreeMap<String, FileEdit>);

pub struct FileEdit {
    /// The text that the splices are for.
    pub source: Arc<Source>,
    pub moved_to: Option<String>,
    splices: Vec<Splice>,
    known: HashSet<Splice>,
    encoding: Option<Encoding>,
}

impl FileEdit {
    /// In the order of the text.
    pub fn splices(&self) -> Vec<Splice> {
        let mut splices = self.splices.clone();
        splices.sort_by_key(|(range, _)| (range.start, range.end));
        splices
    }

    /// Adds a splice, unless it is here already.
    pub(crate) fn add(&mut self, splice: Splice) {
        if self.known.insert(splice.clone()) {
            self.splices.push(splice);
        }
    }
}

impl Edits {
    /// Sorted by path.
    pub fn files(&self) -> impl ExactSizeIterator<Item = &FileEdit> {
        self.0.values()
    }

    pub(crate) fn file(&mut self, config: &Config, source: &Arc<Source>) -> &mut FileEdit {
        self.0.entry(source.path.clone()).or_insert_with(|| {
            let mut sheets = config.tables.iter().flat_map(|table| &table.sheets);
            let encoding = sheets.find(|sheet| sheet.file == source.path).and_then(|sheet| sheet.encoding);
            FileEdit {
                source: source.clone(),
                moved_to: None,
                splices: Vec::new(),
                known: HashSet::default(),
                encoding,
            }
        })
    }

    /// The path that a file has after the edits.
    pub(crate) fn path_after<'a>(&'a self, path: &'a str) -> &'a str {
        self.0.get(path).and_then(|file| file.moved_to.as_deref()).unwrap_or(path)
    }

    /// The files' new bytes, which keep their encodings and line ends.
    pub fn writes(&self, files: &dyn Files) -> Result<Vec<Write>, String> {
        let mut writes = Vec::new();
        for edit in self.files() {
            let (file, splices) = (edit.source.path.clone(), edit.splices());
            let (before, _) = files.read(&file, usize::MAX).map_err(|error| format!("cannot read {file}: {error}"))?;
            let saved = Saved::decode_as(&before, edit.encoding).filter(|saved| saved.text() == edit.source.text);
            let saved = saved.ok_or_else(|| format!("{file} was changed elsewhere in the meantime"))?;
            if splices.windows(2).any(|pair| pair[0].0.end > pair[1].0.start) {
                return Err(format!("{file} cannot be changed without rewriting more of it"));
            }
            let after = saved.with_splices(&splices);
            let after = after.ok_or_else(|| format!("the encoding of {file} has no letters for the new text"))?;
            match &edit.moved_to {
                Some(to) => writes.extend([
                    Write { file: to.clone(), before: None, after: Some(after) },
                    Write { file, before: Some(before), after: None },
                ]),
                None => writes.push(Write { file, before: Some(before), after: Some(after) }),
            }
        }
        Ok(writes)
    }
}
