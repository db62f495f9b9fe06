//! Telling whether an edit to a schema file means anything to the content.

use super::{Catalog, Component};
use oracle_schema::model::{Enum, Message, Span};
use std::sync::Arc;

impl Catalog {
    /// Whether every record reads and resolves under `other` as it does under this catalog.
    /// Comments, and the places of declarations, make no difference.
    pub fn is_equivalent(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.schema, &other.schema);
        Arc::ptr_eq(&self.config, &other.config)
            && own.messages.iter().map(bare_message).eq(theirs.messages.iter().map(bare_message))
            && own.enums.iter().map(bare_enum).eq(theirs.enums.iter().map(bare_enum))
            && self.rust.components.iter().map(bare_component).eq(other.rust.components.iter().map(bare_component))
            && (&self.tables, &self.layers, self.rust.is_broken) == (&other.tables, &other.layers, other.rust.is_broken)
            && self.rust.reasons().eq(other.rust.reasons())
            && (self.builtin.category, &self.builtin.route_types)
                == (other.builtin.category, &other.builtin.route_types)
    }
}

fn bare_message(message: &Message) -> Message {
    let mut bare = Message { doc: String::new(), span: Span::NONE, ..message.clone() };
    for field in &mut bare.fields {
        (field.doc, field.span) = (String::new(), Span::NONE);
        if let Some((_, span)) = &mut field.rules.default {
            *span = Span::NONE;
        }
    }
    for oneof in &mut bare.oneofs {
        oneof.doc.clear();
    }
    bare
}

fn bare_enum(definition: &Enum) -> Enum {
    let mut bare = Enum { doc: String::new(), span: Span::NONE, ..definition.clone() };
    for value in &mut bare.values {
        value.doc.clear();
    }
    bare
}

fn bare_component(component: &Component) -> impl PartialEq {
    let Component { name, rust: _, doc: _, ty, message, requires, physics, visual, shared } = component;
    (name, ty, message, requires, physics, visual, shared)
}
