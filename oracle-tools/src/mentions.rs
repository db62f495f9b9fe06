//! The places in the text where a record is named. [`referrers`](crate::referrers) gives the records that hold them.

use crate::outline::{Holder, Outliner, Site, Slot, Visitor};
use foldhash::HashSet;
use oracle_core::config::{MAPS, TAGS};
use oracle_core::model::Model;
use oracle_core::resolve::Key;
use oracle_core::value::{Node, Value};
use oracle_schema::model::{MessageId, Reference, Span, TableId, Type};

/// A text that may name a record.
#[derive(Clone, Copy)]
pub(crate) struct Mention<'t> {
    /// It holds the name, and may hold more: quotes, a whole cell or a whole property.
    pub span: Span,
    pub name: &'t str,
    pub role: Role<'t>,
    /// The record that it is in, if it is or is part of that record's id.
    pub id_of: Option<&'t Holder<'t>>,
}

#[derive(Clone, Copy)]
pub(crate) enum Role<'t> {
    Reference(&'t Reference),
    Parent(TableId),
    /// A value of another kind.
    Value,
}

impl<'t> Mention<'t> {
    /// None where the site is a key, or a value that the compiler does not read.
    pub fn at(site: &Site<'t>) -> Option<Self> {
        let holder = site.context.holder;
        let role = match (site.slot, site.slot.reference()) {
            (_, Some(reference)) if reference.list.is_none() => Role::Reference(reference),
            (Slot::Parents, _) => Role::Parent(holder?.table),
            (Slot::Unknown, _) if !site.makes_id => return None,
            _ => Role::Value,
        };
        Some(Self { span: site.span, name: site.text, role, id_of: holder.filter(|_| site.makes_id) })
    }

    /// The record that it refers to or inherits from.
    pub fn target(&self, model: &Model) -> Option<Key> {
        match self.role {
            Role::Reference(reference) => {
                Some(model.tables.target(&model.catalog, reference, &Value::text(self.name).derived())?.key)
            }
            Role::Parent(table) => model.tables[table].key(self.name).filter(|key| model.tables.record(*key).is_some()),
            Role::Value => None,
        }
    }

    /// The record whose id this is, whole.
    pub fn declared(&self) -> Option<TableId> {
        self.id_of.filter(|holder| holder.id.as_ref().is_some_and(|id| *id.text == *self.name)).map(|one| one.table)
    }

    /// Whether the name is meant as an id in `table`. That record may be in an overlay which the model lacks.
    pub fn is_id_in(&self, model: &Model, table: TableId) -> bool {
        let reference = match self.role {
            Role::Reference(reference) if reference.tables.contains(&table) => reference,
            Role::Parent(own) => return own == table,
            _ => return false,
        };
        let id_field = model.catalog.tables[table.0].id_field;
        let by_id = model.catalog.lookups(reference, table).iter().any(|field| field.is_none() || *field == id_field);
        by_id && self.target(model).is_none_or(|key| model.tables[table].key(self.name) == Some(key))
    }
}

pub(crate) trait Mentions {
    fn mention(&mut self, mention: Mention);

    /// Called for each record and variant in the files that are searched.
    fn record(&mut self, _holder: &Holder) {}
}

impl<F: FnMut(Mention)> Mentions for F {
    fn mention(&mut self, mention: Mention) {
        self(mention);
    }
}

struct Adapter<'a>(&'a mut dyn Mentions);

impl Visitor for Adapter<'_> {
    fn site(&mut self, site: &Site) {
        if let Some(mention) = Mention::at(site) {
            self.0.mention(mention);
        }
    }

    fn record(&mut self, holder: &Holder) {
        self.0.record(holder);
    }
}

/// Visits the files that have one of `words` in their path or text, then the maps and the schemas.
/// One place may be visited more than once.
pub(crate) fn search(model: &Model, words: &[&str], visitor: &mut dyn Mentions) {
    let outliner = Outliner::new(model);
    for (file, source) in model.sources.numbered() {
        // With an escape or a doubled quote, a text can say the word without having it.
        let may_have =
            |word: &&str| source.text.contains(word) || source.path.contains(word) || word.contains(['"', '\'']);
        if words.iter().any(may_have) || source.grid.is_none() && source.text.contains('\\') {
            outliner.file(file, &mut Adapter(visitor));
        }
    }
    let catalog = &*model.catalog;
    for map in model.tables[MAPS].records() {
        in_value(model, &catalog.tables[MAPS.0].ty, &map.value, visitor);
    }
    for tag in catalog.rust.tags.iter().filter_map(|tag| model.derived_tag(tag)) {
        in_value(model, &catalog.tables[TAGS.0].ty, &model.tables[TAGS].at(tag).written, visitor);
    }
    for (id, message) in catalog.schema.messages.iter().enumerate() {
        for (field, default) in catalog.defaults(MessageId(id)) {
            in_value(model, &message.fields[*field].ty, default, visitor);
        }
    }
}

/// Where the values start in a file that are no references. Through a YAML alias, a reference may start there too.
pub(crate) fn plain_values(model: &Model, path: &str) -> HashSet<usize> {
    let mut starts = HashSet::default();
    if let Some(file) =
        model.sources.number(path).filter(|file| model.sources.get(*file).is_some_and(|one| one.grid.is_none()))
    {
        Outliner::new(model).file(file, &mut |site: &Site| {
            starts.extend(
                Mention::at(site).filter(|one| matches!(one.role, Role::Value)).map(|one| one.span.range().start),
            );
        });
    }
    starts
}

fn in_value(model: &Model, ty: &Type, node: &Node, visitor: &mut dyn Mentions) {
    match ty.present() {
        Type::Ref(reference) if reference.list.is_none() && node.span != Span::NONE => {
            if let Some(name) = node.as_name() {
                let span = model.sources.written(node.span);
                visitor.mention(Mention { span, name: &name, role: Role::Reference(reference), id_of: None });
            }
        }
        Type::Message(id) => {
            for (position, field) in node.fields().into_iter().flat_map(|fields| fields.iter()) {
                in_value(model, &model.catalog.schema[*id].fields[position].ty, field, visitor);
            }
        }
        Type::List(of) | Type::Array(of, _) => {
            for element in node.elements() {
                in_value(model, of, element, visitor);
            }
        }
        Type::Map(keys, values) => {
            for (key, value) in node.entries() {
                in_value(model, keys, key, visitor);
                in_value(model, values, value, visitor);
            }
        }
        _ => {}
    }
}
