//! Which messages can hold which, so that a walk over a record skips what cannot matter to it.

use oracle_schema::model::{Field, MessageId, Schema, Type};

/// Some messages, and all that can hold one of them at any depth.
#[derive(Default)]
pub struct Holders(Vec<bool>);

impl Holders {
    pub fn of(schema: &Schema, is_wanted: impl Fn(MessageId) -> bool) -> Self {
        Self::through(schema, is_wanted, held_message)
    }

    /// As [`of`](Self::of), but also through instructions such as `patch`.
    pub fn as_written(schema: &Schema, is_wanted: impl Fn(MessageId) -> bool) -> Self {
        Self::through(schema, is_wanted, |field| if let Type::Message(id) = field.ty.leaf() { Some(*id) } else { None })
    }

    fn through(schema: &Schema, is_wanted: impl Fn(MessageId) -> bool, held: fn(&Field) -> Option<MessageId>) -> Self {
        let ids = (0..schema.messages.len()).map(MessageId);
        let mut is_holder: Vec<_> = ids.clone().map(is_wanted).collect();
        let mut queue: Vec<_> = ids.clone().filter(|id| is_holder[id.0]).collect();
        let mut owners = vec![Vec::new(); is_holder.len()];
        for id in ids.filter(|_| !queue.is_empty()) {
            for inner in schema[id].fields.iter().filter_map(held) {
                owners[inner.0].push(id);
            }
        }
        while let Some(id) = queue.pop() {
            for &owner in &owners[id.0] {
                if !std::mem::replace(&mut is_holder[owner.0], true) {
                    queue.push(owner);
                }
            }
        }
        Self(is_holder)
    }

    pub fn contains(&self, message: MessageId) -> bool {
        self.0.get(message.0) == Some(&true)
    }

    /// Whether the field's value can be or hold one of the messages.
    pub fn is_in(&self, field: &Field) -> bool {
        held_message(field).is_some_and(|message| self.contains(message))
    }
}

/// Instructions such as `patch` are left out, since they are no part of a resolved record.
fn held_message(field: &Field) -> Option<MessageId> {
    match field.ty.leaf() {
        Type::Message(id) if field.stored || field.exported => Some(*id),
        _ => None,
    }
}
