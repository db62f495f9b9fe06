//! Languages: the texts that records write, and their translations from pages and PO files.

mod attach;
mod in_page;
mod place;
mod placeholders;
mod walk;

pub(crate) use attach::{Offer, attach};
pub use in_page::InPage;
pub(crate) use in_page::read as read_in_page;
pub use place::Context;

use crate::config::Locales;
use crate::model::Model;
use crate::resolve::{ByKey, Key, Record};
use oracle_schema::model::{MessageId, Span, TableId};
use std::sync::Arc;

/// A localized text, in the record that writes it.
pub struct Text {
    /// Such as `dialogue.nodes.greet.text`.
    pub path: String,
    /// For a page's body, its Markdown.
    pub source: Arc<str>,
    pub span: Span,
    pub layer: usize,
    /// None for a page's body.
    pub field: Option<(MessageId, usize)>,
    /// Whether an overlay or a patch writes another text in its place.
    pub is_replaced: bool,
    /// Whether `$add` brings it. Its position then counts among the added elements.
    is_added: bool,
    /// Sorted by locale.
    pub translations: Vec<Translation>,
}

pub struct Translation {
    pub locale: usize,
    pub text: Arc<str>,
    pub layer: usize,
    /// None if it is in a PO file. Its place there is not kept, so that an edit above it changes no record.
    pub in_page: Option<Span>,
}

impl Text {
    pub fn translation(&self, locale: usize) -> Option<&Translation> {
        self.translations.iter().find(|one| one.locale == locale)
    }

    /// What a player in `locale` reads, unless that is the source text.
    pub fn best(&self, locales: &Locales, locale: usize) -> Option<&Translation> {
        locales.fallbacks(locale).find_map(|locale| self.translation(locale))
    }

    /// Whether a player in `locale` would read it in another language.
    pub fn is_missing(&self, locales: &Locales, locale: usize) -> bool {
        self.best(locales, locale).is_none() && !locales.shares_source(locale)
    }
}

/// A PO file that is there.
#[derive(Clone, PartialEq)]
pub struct PoFile {
    pub layer: usize,
    pub locale: usize,
    pub path: String,
}

#[derive(Clone, Default)]
pub struct Texts {
    pub(crate) by_key: ByKey<Option<Arc<[Text]>>>,
    pub files: Arc<[PoFile]>,
}

impl Model {
    /// The texts that a record writes itself, and that count.
    pub fn texts_of(&self, key: Key) -> impl Iterator<Item = &Text> {
        self.texts.by_key.get(key).into_iter().flatten().flat_map(|all| all.iter()).filter(|text| !text.is_replaced)
    }

    /// Those of all records, by table and id, with abstract records last.
    pub fn all_texts(&self) -> impl Iterator<Item = (TableId, &Record, &Text)> {
        let keys = self
            .catalog
            .table_ids()
            .flat_map(|id| self.tables[id].keys().iter().chain(self.tables[id].abstract_keys()));
        keys.flat_map(move |&key| {
            self.texts_of(key).map(move |text| (key.table(), &self.tables[key.table()][key], text))
        })
    }

    /// This content as a player in `locale` reads it. It keeps its fingerprint.
    pub fn in_locale(&self, locale: usize) -> Self {
        let fallbacks: Vec<_> =
            self.catalog.config.locales.iter().flat_map(|locales| locales.fallbacks(locale)).collect();
        let mut model = Self { fingerprint: self.fingerprint().into(), ..self.clone() };
        for table in self.catalog.table_ids().map(|id| &self.tables[id]) {
            for &key in table.keys().iter().chain(table.abstract_keys()) {
                if let Some(value) = table[key].value.in_locale(&fallbacks) {
                    *model.tables[key.table()].slot(key) = Some(Arc::new(Record { value, ..table[key].clone() }));
                }
            }
        }
        model
    }
}
