//! The field rules that hold within one record: ids, order, weights and references to elements.

mod elements;
mod lists;

use super::found::place_of;
use crate::diagnostic::Problems;
use crate::model::Model;
use crate::resolve::Record;
use crate::schema::Holders;
use crate::value::{LONG_LIST, ListMemo, Node};
use elements::{Ids, Scope};
use oracle_schema::model::{Field, ListField, MessageId, Schema, Span, TableId, Type};
use std::sync::Arc;

/// A field, as its message and its position there.
pub(crate) type FieldId = (MessageId, usize);

/// Where a catalog has field rules that are checked after inheritance.
pub(crate) struct Structure {
    /// The messages that have or hold a field with a rule of this module.
    holders: Holders,
    /// The lists whose elements something refers to.
    pub targets: Vec<FieldId>,
    /// The `acyclic` references to records, each with the messages that hold it.
    pub acyclic: Vec<(FieldId, Holders)>,
    /// The `unique` scalar fields of each table.
    pub unique: Vec<(TableId, usize)>,
}

impl Structure {
    /// `records` are the messages of the tables.
    pub fn new(schema: &Schema, records: &[MessageId]) -> Self {
        let (mut targets, mut acyclic, mut unique) = (Vec::new(), Vec::new(), Vec::new());
        for (id, message) in (0..).map(MessageId).zip(&schema.messages) {
            for (position, field) in message.fields.iter().enumerate() {
                match field.ty.reference().map(|reference| &reference.list) {
                    Some(Some(list)) => targets.push((list.message, list.position)),
                    Some(None) if field.rules.acyclic => {
                        acyclic.push(((id, position), Holders::of(schema, |other| other == id)));
                    }
                    _ => {}
                }
                if field.rules.unique && !is_list(field) {
                    let tables = (0..records.len()).filter(|table| records[*table] == id);
                    unique.extend(tables.map(|table| (TableId(table), position)));
                }
            }
        }
        targets.sort_unstable();
        targets.dedup();
        let holders = Holders::of(schema, |id| schema[id].fields.iter().any(has_rule));
        Self { holders, targets, acyclic, unique }
    }
}

fn is_list(field: &Field) -> bool {
    matches!(field.ty.present(), Type::List(_) | Type::Array(..))
}

fn list_named_by(field: &Field) -> Option<&ListField> {
    field.ty.reference()?.list.as_ref()
}

fn has_rule(field: &Field) -> bool {
    let rules = &field.rules;
    let has_list_rule = rules.id.is_some() || rules.weight.is_some() || rules.ascending || rules.unique;
    has_list_rule && is_list(field) || list_named_by(field).is_some()
}

/// What was found in long values, so that heirs which share them cost nothing.
#[derive(Default)]
pub(crate) struct Memo {
    problems: ListMemo<Problems>,
    ids: ListMemo<Arc<Ids>>,
}

pub(crate) fn check(model: &Model, table: TableId, record: &Record, memo: &Memo) -> Problems {
    let mut walk = Walk { model, memo, scopes: Vec::new(), problems: Vec::new() };
    let message = model.catalog.tables[table.0].message;
    if model.catalog.structure.holders.contains(message) && !record.is_abstract && !record.is_broken {
        walk.message(message, &record.value, record.id.span);
    }
    walk.problems
}

struct Walk<'a> {
    model: &'a Model,
    memo: &'a Memo,
    /// The lists that references can name from here, outermost first.
    scopes: Vec<Scope<'a>>,
    problems: Problems,
}

impl<'a> Walk<'a> {
    fn message(&mut self, id: MessageId, node: &'a Node, outer: Span) {
        let (catalog, place, depth) = (&*self.model.catalog, place_of(node, outer), self.scopes.len());
        for target in catalog.structure.targets.iter().filter(|(message, _)| *message == id) {
            self.scopes.push(Scope::new(&catalog.schema, *target, node, &self.memo.ids));
        }
        for (position, value) in node.fields().into_iter().flat_map(|fields| fields.iter()) {
            let field = &catalog.schema[id].fields[position];
            if has_rule(field) || catalog.structure.holders.is_in(field) {
                self.field_once((id, position), value, place);
            }
        }
        self.scopes.truncate(depth);
    }

    fn field_once(&mut self, id: FieldId, node: &'a Node, place: Span) {
        // Inside an element, the walk also notes where that element leads.
        if node.elements().len() < LONG_LIST || self.scopes.iter().any(|scope| scope.current.is_some()) {
            return self.field(id, node, place);
        }
        let lists: Vec<_> = self.scopes.iter().map(Scope::address).collect();
        let found = self.memo.problems.get_in(node, (id, place_of(node, place), lists), || {
            let outer_problems = std::mem::take(&mut self.problems);
            self.field(id, node, place);
            std::mem::replace(&mut self.problems, outer_problems)
        });
        self.problems.extend(found);
    }

    fn field(&mut self, id: FieldId, node: &'a Node, outer: Span) {
        let (field, place) = (&self.model.catalog.schema[id.0].fields[id.1], place_of(node, outer));
        if is_list(field) {
            lists::check(self.model, field, node, place, &mut self.problems);
        }
        let Some(depth) = self.scopes.iter().rposition(|scope| scope.list == id) else {
            return self.value(id, &field.ty, node, place);
        };
        for (position, element) in node.elements().iter().enumerate() {
            self.scopes[depth].current = Some(position);
            self.value(id, field.ty.leaf(), element, place);
        }
        self.scopes[depth].current = None;
        self.scopes[depth].report_loops(&self.model.catalog.schema, &mut self.problems);
    }

    fn value(&mut self, field: FieldId, ty: &'a Type, node: &'a Node, outer: Span) {
        match ty.present() {
            _ if node.is_null() || node.is_invalid() => {}
            Type::Message(id) if self.model.catalog.structure.holders.contains(*id) => self.message(*id, node, outer),
            Type::List(inner) | Type::Array(inner, _) => {
                for element in node.elements() {
                    self.value(field, inner, element, outer);
                }
            }
            Type::Map(_, inner) => {
                for (_, value) in node.entries() {
                    self.value(field, inner, value, outer);
                }
            }
            Type::Ref(reference) if reference.list.is_some() => {
                let (schema, place) = (&self.model.catalog.schema, place_of(node, outer));
                self.problems.extend(elements::follow(schema, &mut self.scopes, field, node, place));
            }
            _ => {}
        }
    }
}
