//! Finding the localized texts in what a record writes.

use super::place::{joined, step_of};
use crate::schema::Catalog;
use crate::value::{Change, Computed, Node, Value};
use oracle_schema::model::{MessageId, Type};
use std::sync::Arc;

/// A field, by its message and its position there.
type FieldId = (MessageId, usize);

/// Calls `visit` with the path, the field and the node of each text, and whether `$add` brings it.
pub(super) struct Walker<'a, F: FnMut(String, FieldId, &mut Node, bool)> {
    catalog: &'a Catalog,
    visit: F,
    is_adding: bool,
}

impl<'a, F: FnMut(String, FieldId, &mut Node, bool)> Walker<'a, F> {
    pub fn new(catalog: &'a Catalog, visit: F) -> Self {
        Self { catalog, visit, is_adding: false }
    }

    pub fn message(&mut self, id: MessageId, node: &mut Node, path: &str) {
        let (catalog, Value::Message(fields)) = (self.catalog, &mut node.value) else { return };
        for (position, field) in catalog.schema[id].fields.iter().enumerate() {
            let holds_texts = matches!(field.ty.leaf(), Type::Message(inner) if catalog.with_texts.contains(*inner));
            // The summary and the HTML of a page are translated together, as its body.
            let is_page_field = !field.writable && !field.exported;
            if (holds_texts || field.rules.localized && !is_page_field)
                && let Some(node) = fields.get_mut(position)
            {
                self.value((id, position), &field.ty, node, joined(path, step_of(catalog, id, position)));
            }
        }
    }

    fn value(&mut self, field: FieldId, ty: &Type, node: &mut Node, path: String) {
        match (ty.present(), &mut node.value) {
            (Type::Text, Value::Text(text)) if !text.trim().is_empty() => {
                (self.visit)(path, field, node, self.is_adding)
            }
            (Type::Message(id), _) => self.message(*id, node, &path),
            (Type::List(element) | Type::Array(element, _), Value::List(elements)) => {
                self.elements(field, element, Arc::make_mut(elements).as_mut_slice(), &path);
            }
            (Type::List(element), Value::Computed(computed)) => {
                let Computed { operators, outcome, .. } = Arc::make_mut(computed);
                outcome.take();
                for operator in operators {
                    if let Change::List { patched, added, .. } = &mut Arc::make_mut(operator).change {
                        self.elements(field, element, patched, &path);
                        let outer = std::mem::replace(&mut self.is_adding, true);
                        self.elements(field, element, added, &path);
                        self.is_adding = outer;
                    }
                }
            }
            (Type::Map(keys, values), Value::Map(entries)) => {
                for (key, value) in Arc::make_mut(entries) {
                    let step = key.label(&self.catalog.schema, keys).unwrap_or_default();
                    self.value(field, values, value, joined(&path, &step));
                }
            }
            _ => {}
        }
    }

    fn elements(&mut self, field: FieldId, ty: &Type, elements: &mut [Node], path: &str) {
        let schema = &self.catalog.schema;
        let list = &schema[field.0].fields[field.1];
        let id = list.ty.element_message().zip(list.rules.id.as_ref());
        for (position, element) in elements.iter_mut().enumerate() {
            let label = id.and_then(|(message, id)| {
                element.get(id.position)?.label(schema, schema[message].fields[id.position].ty.present())
            });
            self.value(field, ty, element, joined(path, &label.unwrap_or_else(|| position.to_string())));
        }
    }
}
