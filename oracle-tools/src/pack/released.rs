//! What the released game would make of a pack, as far as that can be told from its content.

use foldhash::HashMap;
use oracle_core::Model;
use oracle_core::pack::Entry;
use oracle_core::pack::portable::Encoder;
use oracle_core::source::is_default;
use oracle_schema::model::{Field, Message, Type};
use std::collections::BTreeSet;
use std::mem::discriminant;

/// The position that the released `message` has for `field`, which most often is `likely`.
pub(super) fn position(message: &Message, field: &Field, likely: usize) -> Option<usize> {
    let fields = &message.fields;
    let is_same =
        |at: &usize| fields[*at].number.zip(field.number).map_or(fields[*at].name == field.name, |(a, b)| a == b);
    (likely..fields.len()).take(1).chain(0..fields.len()).find(is_same)
}

/// Gives those of the `changed` fields of a table that the released game would skip. One that it would refuse is an error.
pub(super) fn check_fields(
    old: &Model,
    new: &Message,
    table: &str,
    changed: BTreeSet<usize>,
) -> Result<Vec<String>, String> {
    let Some(id) = old.catalog.config.table(table) else { return Ok(vec![format!("the table {table}")]) };
    let (released, mut lacking) = (&old.catalog.schema[old.catalog.tables[id.0].message], Vec::new());
    for at in changed {
        let (field, name) = (&new.fields[at], format!("{}.{}", new.name, new.fields[at].name));
        match position(released, field, at) {
            Some(own) if is_same_kind(&released.fields[own].ty, &field.ty) => {}
            Some(_) => {
                return Err(format!("`{name}` has another type in the released game, which would refuse the pack"));
            }
            None => lacking.push(name),
        }
    }
    Ok(lacking)
}

fn is_same_kind(old: &Type, new: &Type) -> bool {
    match (old.present(), new.present()) {
        (Type::List(old), Type::List(new)) => is_same_kind(old, new),
        (Type::Map(old_key, old), Type::Map(key, new)) => is_same_kind(old_key, key) && is_same_kind(old, new),
        (Type::Int(old), Type::Int(new)) => old == new,
        (old, new) => discriminant(old) == discriminant(new),
    }
}

/// A record that is `gone` stays in the game, and keeps its unique values.
pub(super) fn check_unique(
    old: &Model,
    new: &Model,
    table: &str,
    gone: &[&Entry],
    staying: &[&Entry],
) -> Result<(), String> {
    let Some((first_gone, first)) = gone.first().zip(staying.first()) else { return Ok(()) };
    let value = |model, entry: &Entry, field| {
        entry.value.get(field).filter(|node| !is_default(node.span) && !entry.id.contains('@'))?;
        Encoder::for_comparing(model, None).field(entry.message, entry.value, field)
    };
    for (at, field) in old.catalog.schema[first_gone.message].fields.iter().enumerate() {
        let is_unique = field.rules.unique && field.ty.present() == field.ty.leaf();
        let Some(own) = position(&new.catalog.schema[first.message], field, at).filter(|_| is_unique) else { continue };
        let holders: HashMap<_, _> = gone.iter().filter_map(|entry| Some((value(old, entry, at)?, entry.id))).collect();
        for entry in staying {
            if let Some(other) = value(new, entry, own).and_then(|value| holders.get(&value)) {
                let (id, name) = (entry.id, &field.name);
                return Err(format!(
                    "`{table}/{id}` has the `{name}` that `{other}` has in the released game, and a pack cannot take it away"
                ));
            }
        }
    }
    Ok(())
}
