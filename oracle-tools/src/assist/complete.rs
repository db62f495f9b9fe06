//! What can be written at the cursor.

use super::candidates::{self, Candidate, CandidateKind, LIMIT};
use super::cursor::{MARKER, Word};
use super::{Assistant, hover, records};
use crate::edit::{Data, quoted};
use crate::outline::{Key, Site, Slot, translations_key};
use oracle_core::read::discover;
use oracle_schema::model::{Field, MessageId, Shape, TableId, Type};
use oracle_syntax::names::same_name;
use oracle_syntax::{Format, Tree};
use std::ops::Range;
use std::path::Path;

pub struct Completions {
    /// The word that each candidate replaces.
    pub range: Range<usize>,
    pub candidates: Vec<Candidate>,
    /// Whether a longer word may bring others.
    pub is_incomplete: bool,
}

/// A candidate, and whether it is offered as a key.
type Offer = (Candidate, bool);

struct Completer<'a> {
    assistant: &'a Assistant<'a>,
    /// The word up to the cursor.
    typed: &'a str,
    folder: &'a Path,
}

impl Assistant<'_> {
    /// `folder` is the project's, for the paths of assets.
    pub fn complete(&self, offset: usize, folder: &Path) -> Option<Completions> {
        let (path, text) = (&self.source.path, &self.source.text);
        let format = self.outliner.format_of(path)?;
        let word = Word::at(text, offset, format)?;
        let marked = word.marked(text, format)?;
        let (document, _) = oracle_syntax::parse_partial(format, self.file, &marked);

        let completer = Completer { assistant: self, typed: &text[word.range.start..offset], folder };
        let mut offers = completer.for_page(&document.tree);
        self.outliner.document(path, &document, &mut |site: &Site| {
            if site.text == MARKER {
                offers.extend(completer.for_site(site));
            }
        });

        let mut candidates = Vec::<Candidate>::new();
        for (candidate, is_key) in offers {
            if candidate.label != MARKER && candidates.iter().all(|known| known.label != candidate.label) {
                candidates.push(Candidate { text: written(&candidate, is_key, &word, format), ..candidate });
            }
        }
        let is_open =
            |one: &Candidate| matches!(one.kind, CandidateKind::Record | CandidateKind::File | CandidateKind::Folder);
        let is_incomplete = candidates.len() >= LIMIT || candidates.iter().any(is_open) && !completer.typed.is_empty();
        Some(Completions { range: word.range, candidates, is_incomplete })
    }
}

/// The text that puts a candidate in place of `word`, with the quotes and the colon that it lacks.
fn written(candidate: &Candidate, is_key: bool, word: &Word, format: Format) -> String {
    let label = &candidate.label;
    let mut text = match (word.quote, format) {
        (Some('\''), _) => label.replace('\'', "''"),
        (Some(_), _) => quoted(label)[1..quoted(label).len() - 1].to_owned(),
        (None, Format::Json) if is_key => quoted(label),
        (None, _) if candidate.is_plain => label.clone(),
        (None, Format::Json) => quoted(label),
        (None, _) => Data::Text(label.clone()).inline(),
    };
    text.extend(word.quote.filter(|_| !word.is_quote_closed));
    if is_key && !word.has_colon && !word.is_quote_closed {
        text += ": ";
    }
    text
}

impl Completer<'_> {
    fn for_site(&self, site: &Site) -> Vec<Offer> {
        let Some(key) = &site.key else {
            return self.values(site, site.slot).into_iter().map(|one| (one, false)).collect();
        };
        let catalog = &*self.assistant.model.catalog;
        let (mapping, slot) = key.mapping;
        let others: Vec<_> = mapping.entries().unwrap_or_default().iter().map(|entry| &*entry.key).collect();
        // On a line of its own or in brackets, the word may be a value as well as a key.
        let may_be_value = others == [MARKER] && !self.is_braced(mapping);
        if let Some(list) = site.context.list.as_ref().filter(|list| list.takes_ids && may_be_value) {
            let ids = self.values(site, Slot::of(catalog, &list.id.ty, list.id));
            return ids.into_iter().map(|one| (one, false)).collect();
        }
        let is_operator = |key: &&str| slot.operators().contains(key);
        let mut keys = Vec::new();
        if others.iter().all(|other| is_operator(other) || *other == MARKER) && !site.context.is_translation {
            let is_for_list = matches!(slot, Slot::Value(Type::List(_), _));
            let takes = |name: &&&str| **name != "$patch" || slot.element_id(catalog).is_some();
            let is_wanted = self.typed.starts_with('$') || !site.context.is_in_list && !self.is_element(key);
            let names = slot.operators().iter().filter(takes).filter(|_| is_wanted);
            keys.extend(names.map(|name| candidates::operator(name, is_for_list)));
        }
        let mut values = Vec::new();
        if !others.iter().any(is_operator) {
            keys.extend(self.keys(site, key));
            if may_be_value && slot.single(catalog).message().is_none() {
                values = self.values(site, slot.single(catalog));
            }
        }
        keys.retain(|one| !others.iter().any(|other| same_name(other, &one.label)));
        values.into_iter().map(|one| (one, false)).chain(keys.into_iter().map(|one| (one, true))).collect()
    }

    /// Whether the mapping is an element of a list, and so cannot be operators on it.
    fn is_element(&self, key: &Key) -> bool {
        let before = self.assistant.source.text.get(..key.mapping.0.span.start as usize).unwrap_or_default();
        before.trim_end_matches([' ', '"', '\'']).ends_with(['-', '['])
    }

    fn is_braced(&self, mapping: &Tree) -> bool {
        self.assistant.source.text.get(mapping.span.start as usize..).is_some_and(|rest| rest.starts_with('{'))
    }

    fn keys(&self, site: &Site, key: &Key) -> Vec<Candidate> {
        let catalog = &*self.assistant.model.catalog;
        let plain = |name: &str, doc: &str| Candidate::new(CandidateKind::Key, name, "", doc);
        match key.mapping.1 {
            Slot::Value(Type::Map(..), _) => self.values(site, site.slot),
            Slot::Languages(_) => catalog.config.locale_tags().iter().skip(1).map(|tag| plain(tag, "")).collect(),
            Slot::Value(Type::List(_), _) if site.context.is_translation => Vec::new(),
            Slot::Record(table, message) if !site.context.is_translation => {
                let own =
                    own_keys(self.assistant, table).into_iter().filter(|name| catalog.field(message, name).is_none());
                let own = own.map(|name| {
                    plain(
                        name,
                        hover::own_key_doc(Slot::Record(table, message).member(catalog, name, false).value, name),
                    )
                });
                self.fields(site, key, message).into_iter().chain(own).collect()
            }
            Slot::Value(ty, _) if let Some(axes) = ty.axes() => axes.iter().map(|axis| plain(axis, "")).collect(),
            slot => slot.single(catalog).message().map(|message| self.fields(site, key, message)).unwrap_or_default(),
        }
    }

    fn fields(&self, site: &Site, key: &Key, id: MessageId) -> Vec<Candidate> {
        let catalog = &*self.assistant.model.catalog;
        let (message, entries) = (&catalog.schema[id], key.mapping.0.entries().unwrap_or_default());
        let written: Vec<_> = entries.iter().filter_map(|entry| catalog.field(id, &entry.key)).collect();
        let is_taken = |position: usize, field: &Field| {
            let is_rival = |other: &usize| field.oneof.is_some() && message.fields[*other].oneof == field.oneof;
            written.contains(&position) || written.iter().any(is_rival)
        };
        // Either spelling is read, so follow the one that the record has.
        let around = site.context.scopes.iter().flat_map(|scope| scope.tree.entries().unwrap_or_default());
        let is_snake = self.typed.contains('_') || around.into_iter().any(|entry| entry.key.contains('_'));
        let kind = if message.shape == Shape::Components { CandidateKind::Component } else { CandidateKind::Key };
        let is_offered = |field: &Field| {
            field.writable
                && (!site.context.is_translation
                    || field.rules.localized
                    || matches!(field.ty.leaf(), Type::Message(_)))
        };
        let fields = message.fields.iter().enumerate().filter(|(at, field)| is_offered(field) && !is_taken(*at, field));
        let candidate = |(_, field): (usize, &Field)| {
            let name = if is_snake { &field.name } else { &field.json_name };
            Candidate::new(kind, name, &hover::type_name(catalog, &field.ty), &field.doc)
        };
        fields.map(candidate).collect()
    }

    fn values(&self, site: &Site, slot: Slot) -> Vec<Candidate> {
        let (assistant, model) = (self.assistant, self.assistant.model);
        if let Some(elements) = assistant.elements(&Site { slot, key: None, ..*site }) {
            let is_number = |id: &str| id.parse::<i64>().is_ok();
            let candidate = |one: super::elements::Element| Candidate {
                is_plain: is_number(&one.id),
                ..Candidate::new(CandidateKind::Element, &one.id, &one.summary, "")
            };
            return elements.into_iter().map(candidate).collect();
        }
        match (slot, site.context.holder, &model.catalog.config.assets) {
            (Slot::Value(Type::Ref(reference), _), ..) => records::for_reference(model, reference, self.typed),
            (Slot::Parents, Some(holder), _) => {
                let mut parents = records::for_parent(model, holder.table, self.typed);
                parents.retain(|parent| holder.id.as_ref().is_none_or(|id| *id.text != parent.label));
                parents
            }
            (Slot::Value(Type::Text, field), _, Some(assets)) if field.rules.asset => {
                candidates::assets(&self.folder.join(assets), self.typed)
            }
            _ => candidates::words(&model.catalog, slot),
        }
    }

    /// The keys that say which table a page is for and where its record is, with their values.
    fn for_page(&self, page: &Tree) -> Vec<Offer> {
        let (config, path) = (&self.assistant.model.catalog.config, &self.assistant.source.path);
        let (entries, mut offers) = (page.entries().unwrap_or_default(), Vec::new());
        for table in config.layer_of(path).into_iter().flat_map(|layer| discover::tables_of(config, layer, path)) {
            let table = &config.tables[table.0];
            let offer = |kind, label: &str| Candidate::new(kind, label, &table.name, "");
            if entries.iter().any(|entry| entry.key == MARKER) {
                let keys = table.only.iter().map(|condition| &condition.key).chain(&table.under);
                offers.extend(
                    keys.filter(|key| page.entry(key).is_none()).map(|key| (offer(CandidateKind::Key, key), true)),
                );
            }
            for condition in table.only.iter().filter(|one| page.get(&one.key).and_then(Tree::text) == Some(MARKER)) {
                let values = condition.values.iter().filter_map(Tree::text);
                offers.extend(values.map(|value| (offer(CandidateKind::Word, value), false)));
            }
        }
        offers
    }
}

/// The keys that every record of a table takes besides its fields.
fn own_keys<'a>(assistant: &'a Assistant, table: TableId) -> Vec<&'a str> {
    let catalog = &*assistant.model.catalog;
    let mut keys = vec!["inherits", &catalog.tables[table.0].id_keys[0], "aliases", "abstract", "draft"];
    keys.extend(translations_key(catalog));
    keys
}
