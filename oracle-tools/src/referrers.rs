//! Everything that mentions a record.

use oracle_core::config::TAGS;
use oracle_core::model::Model;
use oracle_core::resolve::{Key, Record};
use oracle_core::value::{Change, Node, Value};
use oracle_schema::model::{MessageId, Span, TableId, Type};
use oracle_syntax::{Format, Kind, Tree};
use serde::Serialize;
use std::collections::BTreeSet;
use std::fmt;

#[derive(Serialize)]
pub struct Referrer<'a> {
    /// Empty for the registry.
    pub table: &'a str,
    /// For a draft, its file.
    pub id: &'a str,
    /// The keys under which it mentions the record.
    pub via: String,
    pub draft: bool,
}

impl fmt::Display for Referrer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} (`{}`)", if self.draft { "a draft in " } else { "" }, self.id, self.via)
    }
}

/// Returns everything that refers to `target`: records that name it or inherit a reference to it,
/// its children, the registry, and drafts.
pub fn of<'a>(model: &'a Model, table: TableId, target: &Record) -> Vec<Referrer<'a>> {
    let search = Search { model, table, target };
    let mut found = Vec::new();
    let mut add = |table, id, via: BTreeSet<String>, draft| {
        if !via.is_empty() {
            found.push(Referrer { table, id, via: Vec::from_iter(via).join(", "), draft });
        }
    };
    let candidates = candidates(model, table, target);
    for from in model.catalog.table_ids() {
        let (name, message) = (model.catalog.table_name(from), model.catalog.tables[from.0].message);
        for record in candidates.iter().filter(|(own, _)| *own == from).map(|(_, record)| *record) {
            let mut via = search.keys(message, &record.written);
            // Skip a tag's resolved value, which also lists the tags that name it as incompatible.
            if from != TAGS {
                via.extend(search.keys(message, &record.value));
            }
            if from == table && record.parents.iter().any(|parent| parent.text == target.id.text) {
                via.insert("inherits".to_owned());
            }
            add(name, &*record.id.text, via, false);
        }
        let marks = model.tables[from].drafts.values().map(|mark| (mark.file, mark.start));
        let mut drafts = Vec::new();
        for (file, start) in marks.collect::<BTreeSet<_>>() {
            drafts.push((model.sources[file].path.as_str(), search.keys_of_draft(file, start)));
        }
        for (file, via) in drafts {
            add(name, file, via, true);
        }
    }
    add("", "registry", search.keys(model.catalog.builtin.registry, &model.registry), false);
    found
}

/// The records that write one of the names of `target`, with all that take values from those or from it.
/// They are sorted as a table lists them.
fn candidates<'a>(model: &'a Model, table: TableId, target: &Record) -> Vec<(TableId, &'a Record)> {
    let mut keys = Vec::new();
    for name in model.tables[table].names_of(target).iter().filter_map(|name| model.tables[table].key(name)) {
        keys.push(name);
        keys.extend(model.references.to(name));
        keys.extend(model.makes.to(name));
    }
    let with_record = |key: Key| Some((key.table(), model.tables.record(key)?));
    let mut records: Vec<_> = model.reach(keys).into_iter().filter_map(with_record).collect();
    records.sort_unstable_by_key(|(table, record)| (*table, record.is_abstract, &*record.id.text));
    records
}

#[derive(Clone, Copy)]
struct Search<'a> {
    model: &'a Model,
    table: TableId,
    target: &'a Record,
}

impl Search<'_> {
    /// The fields of a message that refer to the target.
    fn keys(self, message: MessageId, node: &Node) -> BTreeSet<String> {
        let fields = &self.model.catalog.schema[message].fields;
        let mut keys = BTreeSet::new();
        for (position, value) in node.fields().into_iter().flat_map(|own| own.iter()) {
            let field = &fields[position];
            // A variant is a record of its own.
            let holds_variants = *field.ty.leaf() == Type::Message(self.model.catalog.builtin.variant);
            if (field.exported || field.writable) && !holds_variants && self.refers(&field.ty, value) {
                keys.insert(field.json_name.clone());
            }
        }
        keys
    }

    fn refers(self, ty: &Type, node: &Node) -> bool {
        match (ty.present(), &node.value) {
            (Type::Ref(reference), _) if reference.tables.contains(&self.table) => {
                let found = self.model.tables.target(&self.model.catalog, reference, node);
                found.is_some_and(|found| std::ptr::eq(found.record, self.target))
            }
            (Type::List(of), Value::Computed(computed)) => computed.operators.iter().any(|operator| {
                let Change::List { removed, patched, added } = &operator.change else { return false };
                removed.iter().chain(patched).chain(added).any(|one| self.refers(of, one))
            }),
            (Type::List(of) | Type::Array(of, _), _) => node.elements().iter().any(|one| self.refers(of, one)),
            (Type::Map(keys, of), _) => {
                node.entries().iter().any(|(key, one)| self.refers(keys, key) || self.refers(of, one))
            }
            (Type::Message(id), _) => !self.keys(*id, node).is_empty(),
            _ => false,
        }
    }

    /// A draft is not typed, so any key that holds the target's id counts. `mark` is where it is made a draft.
    fn keys_of_draft(self, file: u32, mark: u32) -> BTreeSet<String> {
        let source = &self.model.sources[file];
        let id = &*self.target.id.text;
        let format = Format::of(&source.path).filter(|_| source.text.contains(id));
        let Some(Ok(document)) = format.map(|format| oracle_syntax::parse(format, file, &source.text)) else {
            return BTreeSet::new();
        };
        let draft = holder(&document.tree, mark).unwrap_or(&document.tree);
        let mentions = draft.entries().unwrap_or_default().iter().filter(|entry| holds(&entry.value, id));
        mentions.map(|entry| entry.key.to_string()).collect()
    }
}

/// The mapping that has a key or a scalar at `offset`.
fn holder<'a>(tree: &'a Tree<'a>, offset: u32) -> Option<&'a Tree<'a>> {
    let is_at = |span: Span| span.start == offset;
    match &tree.kind {
        Kind::List(elements) => elements.iter().find_map(|element| holder(element, offset)),
        Kind::Map(entries) => {
            let inner = entries.iter().find_map(|entry| holder(&entry.value, offset));
            inner.or(entries.iter().any(|entry| is_at(entry.span) || is_at(entry.value.span)).then_some(tree))
        }
        _ => None,
    }
}

fn holds(tree: &Tree, text: &str) -> bool {
    match &tree.kind {
        Kind::List(elements) => elements.iter().any(|element| holds(element, text)),
        Kind::Map(entries) => entries.iter().any(|entry| entry.key == text || holds(&entry.value, text)),
        _ => tree.text() == Some(text),
    }
}
