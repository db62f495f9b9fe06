//! Editing one mapping of a page, so that its fields resolve to wanted values.

use crate::edit::Data;
use oracle_core::json::Exporter;
use oracle_core::model::Model;
use oracle_core::resolve::{complete, same};
use oracle_core::value::{Fields, Node, Value};
use oracle_schema::model::{Field, MessageId, Origin, Shape, Type};
use std::collections::BTreeSet;

pub(super) type Texts<'a> = BTreeSet<&'a str>;

pub(super) fn texts(message: &Node, field: usize) -> Texts<'_> {
    message.list_of(field).iter().filter_map(Node::text).collect()
}

/// A mapping that is read as `message`.
pub(super) struct Mapping<'a> {
    pub model: &'a Model,
    pub message: MessageId,
    pub data: &'a mut Data,
    /// The keys whose resolved values were found to differ.
    pub differing: Vec<String>,
}

impl<'a> Mapping<'a> {
    pub fn new(model: &'a Model, message: MessageId, data: &'a mut Data) -> Self {
        Self { model, message, data, differing: Vec::new() }
    }

    pub fn field(&self, position: usize) -> &'a Field {
        &self.model.catalog.schema[self.message].fields[position]
    }

    /// Authors may have written a field's key in any of its spellings.
    fn is_key(&self, position: usize) -> impl Fn(&str) -> bool + use<'a> {
        let (catalog, message) = (&self.model.catalog, self.message);
        move |key| catalog.field(message, key) == Some(position)
    }

    pub fn written(&self, position: usize) -> Option<&Data> {
        self.data.find(self.is_key(position)).filter(|data| **data != Data::Null)
    }

    pub fn slot(&mut self, position: usize) -> &mut Data {
        let (name, is_key) = (&self.field(position).json_name, self.is_key(position));
        self.data.slot(name, is_key)
    }

    pub fn remove(&mut self, position: usize) {
        let is_key = self.is_key(position);
        self.data.entries().retain(|(key, _)| !is_key(key));
    }

    /// The mapping under a field of a message type.
    pub fn inner(&mut self, position: usize) -> Mapping<'_> {
        let (model, Type::Message(message)) = (self.model, self.field(position).ty.present()) else {
            unreachable!("only the fields of message types hold mappings")
        };
        let data = self.slot(position);
        data.entries();
        Mapping::new(model, *message, data)
    }

    pub fn differs(&mut self, position: usize) {
        let name = &self.field(position).json_name;
        if !self.differing.contains(name) {
            self.differing.push(name.clone());
        }
    }

    /// Writes null, which takes away an inherited value.
    pub fn clear(&mut self, position: usize) {
        self.differs(position);
        *self.slot(position) = Data::Null;
    }

    /// Whether `actual` has all that `wanted` says. A message may say only some of its fields.
    pub fn agrees(&self, ty: &Type, wanted: &Node, actual: Option<&Node>) -> bool {
        let catalog = &self.model.catalog;
        match (self.mergeable(ty), wanted.fields()) {
            (Some(message), Some(fields)) => actual.is_some_and(|actual| {
                fields.iter().all(|(at, one)| self.agrees(&catalog.schema[message].fields[at].ty, one, actual.get(at)))
            }),
            _ => same(&catalog.schema, ty, Some(&complete::value(catalog, ty, wanted, &mut Vec::new())), actual),
        }
    }

    fn mergeable(&self, ty: &Type) -> Option<MessageId> {
        let Type::Message(id) = *ty.present() else { return None };
        matches!(self.model.catalog.schema[id].shape, Shape::Named | Shape::Components).then_some(id)
    }

    /// Writes only the parts of `wanted` that differ from `actual`, the field's resolved value.
    pub fn assign(&mut self, position: usize, wanted: &Node, actual: Option<&Node>) {
        let field = self.field(position);
        if self.agrees(&field.ty, wanted, actual) {
            return;
        }
        self.differs(position);
        match wanted.fields().filter(|_| self.mergeable(&field.ty).is_some()) {
            _ if !field.writable => {}
            Some(fields) => {
                let empty = Value::Message(Fields::default()).derived();
                let actual = complete::value(&self.model.catalog, &field.ty, actual.unwrap_or(&empty), &mut Vec::new());
                let mut inner = self.inner(position);
                for (position, wanted) in fields.iter() {
                    inner.assign(position, wanted, actual.get(position));
                }
            }
            None => self.write(position, wanted),
        }
    }

    pub fn write(&mut self, position: usize, value: &Node) {
        let (catalog, ty) = (&self.model.catalog, &self.field(position).ty);
        let data = match (ty.present(), value.ordinal()) {
            (Type::Enum(id), Some(ordinal)) if catalog.schema[*id].origin == Origin::Proto => {
                Data::Text(catalog.enum_spellings(*id)[ordinal].clone())
            }
            _ => {
                let value = complete::value(catalog, ty, value, &mut Vec::new());
                Exporter { model: self.model, group: None }.value(ty, Some(&value), false).to_value().into()
            }
        };
        *self.slot(position) = data;
    }

    /// Adds `added` to a list of texts, and drops what `is_dropped` takes. Says whether it dropped any.
    pub fn edit_list(&mut self, position: usize, added: &Texts, is_dropped: impl Fn(&str) -> bool) -> bool {
        let mut list = self.written(position).cloned().unwrap_or_default();
        let old = list.clone().elements().clone();
        let mut new: Vec<_> = old.iter().filter(|one| !one.text().is_some_and(&is_dropped)).cloned().collect();
        let has_dropped = new.len() < old.len();
        let there: Texts = old.iter().filter_map(Data::text).collect();
        new.extend(added.difference(&there).map(|text| Data::Text((*text).to_owned())));
        if new != old {
            list.set_elements(new);
            if list == Data::Null { self.remove(position) } else { *self.slot(position) = list }
        }
        has_dropped
    }

    /// Assigns a list that others add to as well, as routes do to labels. Only the page's own
    /// entries can be removed.
    pub fn assign_shared_list(&mut self, position: usize, wanted: &Node, actual: &Node) {
        if wanted.get(position).is_none() {
            return;
        }
        let wanted = texts(wanted, position);
        let missing = &wanted - &texts(actual, position);
        if self.edit_list(position, &missing, |text| !wanted.contains(text)) || !missing.is_empty() {
            self.differs(position);
        }
    }
}
