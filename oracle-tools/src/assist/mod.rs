//! Help in a text editor: completion, hover, hints and navigation. Places are byte offsets in the compiler's text.

mod candidates;
mod complete;
mod cursor;
mod elements;
mod hints;
mod hover;
mod markdown;
mod navigate;
mod records;

pub use candidates::{Candidate, CandidateKind};
pub use complete::Completions;
pub use hints::Hint;
pub use navigate::{Definition, Named, references};
pub use records::{Symbol, symbols};

use crate::outline::{Holder, Outliner, Site};
use oracle_core::json::{Exporter, Json};
use oracle_core::model::Model;
use oracle_core::resolve::Record;
use oracle_core::source::Source;
use oracle_syntax::Tree;

/// Answers questions about one file.
pub struct Assistant<'a> {
    model: &'a Model,
    source: &'a Source,
    file: u32,
    outliner: Outliner<'a>,
}

impl<'a> Assistant<'a> {
    /// None unless the model has read the file as content.
    pub fn new(model: &'a Model, path: &str) -> Option<Self> {
        let (file, outliner) = (model.sources.number(path)?, Outliner::new(model));
        let source = model.sources.get(file)?;
        (source.grid.is_some() || outliner.format_of(path).is_some()).then_some(Self { model, source, file, outliner })
    }

    pub fn source(&self) -> &'a Source {
        self.source
    }

    /// What `ask` says of the key or the scalar at `offset`.
    fn at<T>(&self, offset: usize, mut ask: impl FnMut(&Site) -> Option<T>) -> Option<T> {
        // A cell of a sheet, and a scalar that `rename` wraps, are a key too. The value comes later, and wins.
        let (mut answer, mut has_key, mut has_value) = (None, false, false);
        self.outliner.file(self.file, &mut |site: &Site| {
            let is_here = (site.span.start as usize..=site.span.end as usize).contains(&offset);
            if is_here && !has_value && !(has_key && site.key.is_some()) {
                answer = ask(site);
                (has_key, has_value) = (true, site.key.is_none());
            }
        });
        answer
    }

    /// The record as it was compiled. There is none while its file has a syntax error.
    fn resolved(&self, holder: &Holder) -> Option<&'a Record> {
        self.model.tables.record(self.model.tables[holder.table].key(&holder.id.as_ref()?.text)?)
    }

    fn exported(&self, holder: &Holder, record: &'a Record) -> Json<'a> {
        Exporter { model: self.model, group: None }.record(holder.table, record)
    }

    /// The records that the text names as parents, the one that wins first.
    fn parents(&self, holder: &Holder) -> Vec<&'a Record> {
        let written = ["inherits", "basePrefabId"].into_iter().filter_map(|key| holder.tree.get(key));
        let names = holder.owner.iter().map(|owner| &*owner.text);
        let names = names.chain(written.flat_map(Tree::elements).filter_map(Tree::text));
        let table = &self.model.tables[holder.table];
        names.rev().filter_map(|name| table.record(table.key(name)?)).collect()
    }
}
