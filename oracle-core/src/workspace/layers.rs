//! A record that overlays are laid over. Each layer is resolved as a child of the one below, and the highest is kept.

use super::definitions::Definitions;
use crate::config::{BUILTIN_TABLES, PREFABS};
use crate::diagnostic::{Code, Problem, Problems};
use crate::model::Model;
use crate::read::{Authored, missing_key};
use crate::resolve::{Key, Record};
use crate::schema::builtin::prefab;
use crate::value::{Node, Value};
use oracle_schema::model::Span;
use std::borrow::Cow;

/// The definitions of `key` that count, lowest first, as inheritance is to see them.
pub(super) fn of<'a>(model: &Model, definitions: &'a Definitions, key: Key) -> impl Iterator<Item = Cow<'a, Authored>> {
    definitions.layers(key).enumerate().map(move |(position, layer)| {
        let mut authored = Cow::Borrowed(&layer[0].authored);
        if model.catalog.config.overlays.is_empty() || authored.owner.is_none() && position == 0 {
            return authored;
        }
        if position > 0 {
            let own = authored.to_mut();
            own.is_abstract = definitions.of(key)[0].authored.is_abstract;
            // A page's text stands in only for a description that nobody has written.
            let description = model.catalog.field(model.catalog.tables[key.table().0].message, "description");
            if let Some(field) = description.filter(|_| key.table().0 < BUILTIN_TABLES.len()) {
                let is_written = |one: &Authored| one.value.get(field).is_some_and(|node| node.span != one.id.span);
                let mut below = definitions.layers(key).take(position);
                if own.value.get(field).is_some()
                    && !is_written(own)
                    && below.any(|layer| is_written(&layer[0].authored))
                {
                    own.value.fields_mut().remove(field);
                }
            }
            // A variant is judged against its base only where it is declared, and keeps the mode that it has there.
            if own.owner.take().is_some() {
                own.value
                    .fields_mut()
                    .retain(|field, node| field != prefab::INHERITANCE_MODE || node.span != Span::NONE);
                own.value.fields_mut().retain(|field, _| field != prefab::TYPE && field != prefab::TYPE_ID);
            }
        } else if let Some(owner) = authored.owner.as_ref().and_then(|owner| model.tables[PREFABS].key(owner)) {
            // A variant has its owner's type, which another layer may have written.
            let mut values = definitions.layers(owner).rev().map(|layer| &layer[0].authored.value);
            if let Some(typed) = values.find(|value| writes_type(value)) {
                for field in [prefab::TYPE, prefab::TYPE_ID] {
                    authored.to_mut().value.set(field, typed.get(field).cloned().unwrap_or(Value::Null.derived()));
                }
            }
        }
        authored
    })
}

fn writes_type(value: &Node) -> bool {
    value.get(prefab::TYPE).or(value.get(prefab::TYPE_ID)).is_some()
}

/// Makes the highest layer's `record` the one that the lowest declares, and reports what an overlay may not do.
pub(super) fn finish(model: &Model, definitions: &Definitions, key: Key, record: &mut Record, problems: &mut Problems) {
    let (catalog, mut layers) = (&*model.catalog, definitions.layers(key).map(|layer| &layer[0].authored));
    let Some(lowest) = layers.next() else { return };
    let in_record = |problem: Problem| problem.in_record(catalog.table_name(key.table()), &lowest.id.text);
    if lowest.layer > 0 || !catalog.config.tables[key.table().0].sheets.is_empty() {
        problems.extend(missing_key(catalog, key.table(), lowest).map(in_record));
    }
    if catalog.config.overlays.is_empty() {
        return;
    }
    *record = Record::new(lowest, record.is_broken, record.value.clone());
    for layer in layers {
        if layer.is_abstract && !lowest.is_abstract {
            let problem = Problem::new(Code::Overlay, layer.id.span, "an overlay cannot make a record abstract");
            problems.push(in_record(problem.help("that would delete it; remove `abstract`")));
        }
        if layer.denies_abstract && lowest.is_abstract {
            let problem =
                Problem::new(Code::Overlay, layer.id.span, "an overlay cannot make an abstract record a real one");
            problems.push(in_record(problem.help("add a record with a new id, which inherits from this one")));
        }
        let key_field = catalog.tables[key.table().0].key_field.filter(|_| !lowest.is_abstract);
        let (old, new) =
            (key_field.and_then(|field| lowest.value.get(field)), key_field.and_then(|field| layer.value.get(field)));
        let written = key_field.and_then(|field| layer.value.fields()?.span_of(field));
        if let Some(span) = written.filter(|_| old != new && !old.into_iter().chain(new).any(Node::is_invalid)) {
            let problem = Problem::new(Code::Overlay, span, "an overlay cannot change a record's key")
                .related(old.map_or(Span::NONE, |old| old.span), "it is this");
            problems.push(in_record(problem.help("saves and servers hold that number; remove this one")));
        }
        for (own, added) in [(&mut record.aliases, &layer.aliases), (&mut record.parents, &layer.parents)] {
            for name in added {
                if own.iter().all(|known| known.text != name.text) {
                    own.push(name.clone());
                }
            }
        }
        for (field, node) in layer.value.fields().map_or(&[][..], |fields| fields.written()) {
            record.written.set(*field, node.clone());
        }
        record.top = Some(Box::new(layer.clone()));
    }
}
