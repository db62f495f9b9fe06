//! Rewriting a component that replaces the inherited one as a patch that gives the same values.

use super::cursor::Cursor;
use super::fields;
use crate::edit::Data;
use oracle_core::resolve::same;
use oracle_core::value::Node;
use oracle_schema::model::Type;

/// Adds to `data` each value that it leaves out, and that a patch would take from one of `parents` instead.
pub(super) fn pin(cursor: Cursor, data: &mut Data, parents: &[&Node]) {
    if !matches!(data, Data::Map(_)) {
        return;
    }
    for key in keys(cursor, parents) {
        let inner = cursor.member(&key).0;
        let mut theirs = Vec::new();
        for parent in parents {
            theirs.push(Cursor { resolved: Some(parent), ..cursor }.member(&key).0.resolved);
        }
        if theirs.iter().all(|node| same(&cursor.model.catalog.schema, inner.ty, *node, inner.resolved)) {
            continue;
        }
        let is_written = data.find(|written| cursor.is_key(&key, written)).is_some();
        let slot = data.slot(&key, |written| cursor.is_key(&key, written));
        let may_be_absent = matches!(inner.ty, Type::Optional(_)) || matches!(cursor.ty.present(), Type::Map(..));
        if !is_written && (inner.resolved.is_some() || !may_be_absent) {
            *slot = inner.written().into();
        }
        pin(inner, slot, &theirs.into_iter().flatten().collect::<Vec<_>>());
    }
}

/// The keys under which a patch would merge with `parents`.
fn keys(cursor: Cursor, parents: &[&Node]) -> Vec<String> {
    let mut keys = Vec::new();
    match cursor.ty.present() {
        Type::Message(id) if fields::has_rows(cursor.model, *id) => {
            keys.extend(cursor.model.catalog.schema[*id].fields.iter().map(|field| field.json_name.clone()));
        }
        Type::Map(..) => {
            for parent in parents {
                keys.extend(parent.entries().iter().map(|(key, _)| fields::key(cursor.model, cursor.ty, key)));
            }
        }
        _ => {}
    }
    keys
}
