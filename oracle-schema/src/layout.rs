//! Where each field lies in a row.
//!
//! Fields follow each other in declaration order with no padding. A Rust type's layout depends on
//! its fields' types alone, since the derives work it out without seeing the model.

use crate::format::{DYNAMIC_SIZE, ELEMENT_SIZE, INDEX_SIZE, POINTER_SIZE, SPAN_SIZE, TAGGED_SIZE, TIME_SIZE};
use crate::model::{ElementField, Field, ListField, MessageId, Reference, Schema, Shape, Type};
use std::sync::OnceLock;

pub struct Layout<'a> {
    schema: &'a Schema,
    group: Option<&'a str>,
    rows: Vec<OnceLock<RowLayout>>,
}

pub struct RowLayout {
    pub size: usize,
    /// For each field, its offset if it is stored.
    pub offsets: Vec<Option<usize>>,
}

impl<'a> Layout<'a> {
    pub fn new(schema: &'a Schema, group: Option<&'a str>) -> Self {
        Self { schema, group, rows: schema.messages.iter().map(|_| OnceLock::new()).collect() }
    }

    pub fn group(&self) -> Option<&'a str> {
        self.group
    }

    pub fn row(&self, id: MessageId) -> &RowLayout {
        self.rows[id.0].get_or_init(|| {
            let message = &self.schema[id];
            let mut size = 0usize;
            let offsets = message.fields.iter().map(|field| {
                // A Rust struct has its fields whatever the group; hidden ones are left zero.
                let stored = field.stored && (message.is_rust() || field.is_in_group(self.group));
                stored.then(|| {
                    let offset = size;
                    size = size.saturating_add(self.field_size(id, field));
                    offset
                })
            });
            let offsets = offsets.collect();
            RowLayout { size, offsets }
        })
    }

    /// The message behind a pointer, if `ty` is stored as one. This is what lets protos recurse.
    pub fn pointee(&self, ty: &Type) -> Option<MessageId> {
        match ty {
            Type::Optional(inner) => match **inner {
                Type::Message(id) if !self.schema[id].is_rust() => Some(id),
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether a reference is stored as its text or number. So is one into a list that has no view in this group.
    pub fn is_plain(&self, reference: &Reference) -> bool {
        let is_hidden = |list: &ListField| {
            let owner = &self.schema[list.message];
            owner.is_rust() || !owner.fields[list.position].is_in_group(self.group)
        };
        reference.is_plain || reference.list.as_ref().is_some_and(is_hidden)
    }

    /// The field of the elements that gives their chances, if a pointer to those follows the list's span.
    pub fn weight(&self, message: MessageId, field: &Field) -> Option<usize> {
        self.element_field(message, field, field.rules.weight.as_ref())
    }

    /// The field of the elements that `find` compares, if the list has that method.
    pub fn element_id(&self, message: MessageId, field: &Field) -> Option<usize> {
        self.element_field(message, field, field.rules.id.as_ref())
    }

    fn element_field(&self, message: MessageId, list: &Field, field: Option<&ElementField>) -> Option<usize> {
        let (position, elements) = (field?.position, &self.schema[list.ty.element_message()?]);
        (!self.schema[message].is_rust() && elements.fields[position].is_in_group(self.group)).then_some(position)
    }

    pub fn field_size(&self, message: MessageId, field: &Field) -> usize {
        match field.flags {
            Some(int) => usize::from(matches!(field.ty, Type::Optional(_))) + int.size,
            None if self.weight(message, field).is_some() => SPAN_SIZE + POINTER_SIZE,
            None => self.size_of(&field.ty),
        }
    }

    pub fn size_of(&self, ty: &Type) -> usize {
        match ty {
            Type::Unknown => 0,
            Type::Bool => 1,
            Type::Int(int) => int.size,
            Type::F32 => 4,
            Type::F64 => 8,
            Type::Text | Type::Bytes | Type::List(_) | Type::Map(..) => SPAN_SIZE,
            Type::Timestamp | Type::Duration => TIME_SIZE,
            Type::Dynamic(_) => DYNAMIC_SIZE,
            Type::Enum(_) => INDEX_SIZE,
            Type::Ref(reference) if self.is_plain(reference) => reference.number.map_or(SPAN_SIZE, |int| int.size),
            Type::Ref(reference) if reference.weak => SPAN_SIZE + 1 + target_size(reference),
            Type::Ref(reference) => target_size(reference),
            Type::Optional(_) if self.pointee(ty).is_some() => POINTER_SIZE,
            Type::Optional(inner) => self.size_of(inner).saturating_add(1),
            Type::Array(element, len) => self.size_of(element).saturating_mul(*len),
            Type::Message(id) => match self.schema[*id].shape {
                Shape::Union => TAGGED_SIZE,
                Shape::Components => SPAN_SIZE,
                Shape::Named | Shape::Vector | Shape::Tuple => self.row(*id).size,
            },
        }
    }
}

fn target_size(reference: &Reference) -> usize {
    match reference.tables.len() {
        0 => ELEMENT_SIZE,
        1 => INDEX_SIZE,
        _ => TAGGED_SIZE,
    }
}
