//! Ids, aliases, keys and constants must each tell a table's records apart.

use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::ident;
use crate::model::Model;
use crate::read::Name;
use crate::resolve::{Record, Table, duplicate};
use crate::source::is_default;
use foldhash::{HashMap, HashMapExt};
use oracle_schema::format::stable_id;
use oracle_schema::model::TableId;
use std::collections::hash_map::Entry;

/// rustc needs much time and memory for a larger enum.
const MAX_VARIANTS: usize = 1024;

pub(super) fn check(model: &Model, id: TableId, problems: &mut Problems) {
    let (catalog, table) = (&model.catalog, &model.tables[id]);
    ids(model, catalog.table_name(id), table, problems);
    id_parts(model, id, problems);
    if let Some(field) = catalog.tables[id.0].key_field {
        keys(catalog.table_name(id), table, field, problems);
    }
    let config = &catalog.config.tables[id.0];
    if config.constants {
        let authored = table.records().filter(|record| !record.is_derived);
        let aliases = config.alias_constants.then(|| authored.clone().flat_map(Record::aliases_with_own_constants));
        let ids = authored.map(|record| &record.id).chain(aliases.into_iter().flatten());
        identifiers(ids, "constant", ident::constant, "set `constants = false` for the table", problems);
    }
    // What a pack adds is no variant.
    let count = table.records().filter(|record| config.has_enum && model.layer_at(record.id.span) == 0).count();
    if count > MAX_VARIANTS {
        let message = format!("`{}` has {count} records, and `enum = true` takes at most {MAX_VARIANTS}", config.name);
        problems.push(Problem::new(Code::Limit, config.span, message).help("use the constants, and remove `enum`"));
    } else if config.has_enum {
        let ids = table.records().map(|record| &record.id);
        identifiers(ids, "variant", ident::variant, "remove `enum` from the table", problems);
    }
}

/// Ids and aliases must be told apart by their stable ids too.
fn ids(model: &Model, table_name: &str, table: &Table, problems: &mut Problems) {
    let mut by_stable = HashMap::<u64, &Name>::new();
    for name in table.contested_ids().into_iter().chain(table.aliases()) {
        let first = match by_stable.entry(stable_id(&name.text)) {
            Entry::Vacant(vacant) => {
                vacant.insert(name);
                continue;
            }
            Entry::Occupied(first) => *first.get(),
        };
        if first.text == name.text && model.layer_at(first.span) > model.layer_at(name.span) {
            let now = table.by_alias(&name.text).map(|record| format!("that record's id is `{}` now", record.id.text));
            problems.push(duplicate(table_name, first, name).maybe_help(now));
        } else if first.text == name.text {
            problems.push(duplicate(table_name, name, first));
        } else {
            let message = format!("{} and {} have the same stable id", quoted(&first.text), quoted(&name.text));
            let problem = Problem::new(Code::NameCollision, name.span, message);
            problems.push(problem.related(first.span, "the other is here").help("rename one"));
        }
    }
}

/// An id is its parts as they are written, so `16` and `016` would give one record two ids.
fn id_parts(model: &Model, table: TableId, problems: &mut Problems) {
    let (catalog, parts) = (&model.catalog, &model.catalog.config.tables[table.0].id_parts);
    let fields: Option<Vec<_>> =
        parts.iter().map(|part| catalog.field(catalog.tables[table.0].message, &part.value)).collect();
    let Some(fields) = fields.filter(|fields| !fields.is_empty()) else { return };
    let (message, mut firsts) = (&catalog.schema[catalog.tables[table.0].message], HashMap::new());
    for record in model.tables[table].records().filter(|record| !record.is_derived) {
        let label =
            |field: &usize| record.value.get(*field)?.label(&catalog.schema, message.fields[*field].ty.present());
        let Some(labels) = fields.iter().map(label).collect::<Option<Vec<_>>>() else { continue };
        let first: &Name = firsts.entry(labels).or_insert(&record.id);
        if first.text != record.id.text {
            let text =
                format!("{} and {} are one id, spelled in two ways", quoted(&first.text), quoted(&record.id.text));
            let problem =
                Problem::new(Code::DuplicateId, record.id.span, text).related(first.span, "the other is here");
            problems.push(problem.help("if they are one record, spell its parts alike; if not, change one"));
        }
    }
}

fn keys(table_name: &str, table: &Table, field: usize, problems: &mut Problems) {
    let mut first_holders = HashMap::with_capacity(table.records().len());
    for record in table.records() {
        let Some(node) = record.value.get(field).filter(|node| !is_default(node.span)) else { continue };
        let Some(key) = node.int() else { continue };
        let (first, first_span) = *first_holders.entry(key).or_insert((&record.id.text, node.span));
        if *first != record.id.text {
            let problem = Problem::new(Code::DuplicateId, node.span, format!("`{table_name}` has the key {key} twice"))
                .related(first_span, format!("`{first}` has it here"));
            problems.push(problem.help("give this record a key of its own"));
        }
    }
}

/// Each id must give a `kind` of identifier that no other does.
fn identifiers<'a>(
    ids: impl Iterator<Item = &'a Name>,
    kind: &str,
    identifier: fn(&str) -> String,
    other_mend: &str,
    problems: &mut Problems,
) {
    let mut owners = HashMap::<String, &Name>::with_capacity(ids.size_hint().1.unwrap_or(0));
    for id in ids {
        match owners.entry(identifier(&id.text)) {
            Entry::Vacant(vacant) => drop(vacant.insert(id)),
            Entry::Occupied(first) => {
                let (name, first) = (first.key(), first.get());
                let message =
                    format!("{} and {} would both be the {kind} `{name}`", quoted(&first.text), quoted(&id.text));
                let problem =
                    Problem::new(Code::NameCollision, id.span, message).related(first.span, "the other is here");
                problems.push(problem.help(format!(
                    "if they are one record, spell the id alike; if not, rename one, or {other_mend} in oracle.toml"
                )));
            }
        }
    }
}
