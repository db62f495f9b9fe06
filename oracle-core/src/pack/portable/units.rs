//! The units of a table: the parts of a record that a pack changes whole or not at all.

use super::describe::stored;
use crate::schema::Catalog;
use crate::schema::builtin::{prefab, spawn_table};
use foldhash::HashSet;
use oracle_schema::model::{Field, MessageId, Type};

pub struct Units {
    /// The name of each unit of fields, and the positions of those fields.
    pub of_fields: Vec<(String, Vec<usize>)>,
    /// Whether each component is a unit too.
    has_components: bool,
}

/// One unit.
#[derive(Clone, Copy)]
pub enum Part<'a> {
    Fields(&'a [usize]),
    Component(usize),
}

impl Units {
    pub fn of(catalog: &Catalog, group: Option<&str>, id: MessageId) -> Self {
        let (message, builtin) = (&catalog.schema[id], &catalog.builtin);
        let fields: Vec<_> = stored(catalog, group, id).map(|(position, _)| position).collect();
        if id == builtin.prefab {
            let is_link = |field: &usize| crate::prefab::families::WRITES.contains(field);
            let (relatives, keys) = fields.into_iter().filter(|field| *field != prefab::COMPONENTS).partition(is_link);
            let of_fields = vec![("keys".to_owned(), keys), ("relatives".to_owned(), relatives)];
            return Self { of_fields, has_components: true };
        }

        // Each field starts in a unit of its own, which goes by the field's position.
        let mut units: Vec<_> = (0..message.fields.len()).collect();
        let mut join = |a: usize, b: usize| {
            let (kept, gone) = (units[a].min(units[b]), units[a].max(units[b]));
            for unit in units.iter_mut().filter(|unit| **unit == gone) {
                *unit = kept;
            }
        };
        for &position in &fields {
            let field = &message.fields[position];
            if let Some(first) = message.fields.iter().position(|arm| arm.oneof.is_some() && arm.oneof == field.oneof) {
                join(first, position);
            }
            for (_, list) in lists_outside(catalog, field).into_iter().filter(|(owner, _)| *owner == id) {
                join(list, position);
            }
        }
        if id == builtin.spawn_table {
            join(spawn_table::ENTRIES, spawn_table::TOTAL_WEIGHT);
        }

        let mut fields = fields;
        fields.sort_by_key(|field| units[*field]);
        let named = fields.chunk_by(|a, b| units[*a] == units[*b]).map(|members| {
            let writable = members.iter().map(|position| &message.fields[*position]);
            let writable = writable.filter(|field| field.writable || members.len() == 1);
            let mut names: Vec<_> = writable
                .map(|field| field.oneof.map_or(field.name.as_str(), |oneof| &message.oneofs[oneof].name))
                .collect();
            names.dedup();
            (names.join(", "), members.to_vec())
        });
        Self { of_fields: named.collect(), has_components: false }
    }

    pub fn parts(&self, catalog: &Catalog) -> impl Iterator<Item = Part<'_>> {
        let components = if self.has_components { catalog.rust.components.len() } else { 0 };
        self.of_fields.iter().map(|(_, fields)| Part::Fields(fields)).chain((0..components).map(Part::Component))
    }
}

/// The lists whose elements a value of `field` can refer to, and that lie outside that value.
pub(super) fn lists_outside(catalog: &Catalog, field: &Field) -> Vec<(MessageId, usize)> {
    let is_named = |list: &(MessageId, usize)| {
        let (mut queue, mut seen) = (vec![field], HashSet::default());
        while let Some(field) = queue.pop() {
            match field.ty.leaf() {
                Type::Ref(to) if to.list.as_ref().is_some_and(|own| (own.message, own.position) == *list) => {
                    return true;
                }
                // What lies in a message that has the list names that message's own.
                Type::Message(id) if *id != list.0 && seen.insert(*id) => {
                    queue.extend(catalog.schema[*id].fields.iter().filter(|inner| inner.stored));
                }
                _ => {}
            }
        }
        false
    };
    catalog.structure.targets.iter().copied().filter(is_named).collect()
}
