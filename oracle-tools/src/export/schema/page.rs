//! The schema of a whole file: which pages are records, and what a complete record has.

use super::written::{MERGE_KEY, Writer, has, is_set};
use super::{any_of, definition, described, document, pattern, text_like};
use crate::export::authoring::{Authoring, Form, Key, Object, Page, Role, Test};
use oracle_core::check::LIST_OPERATORS;
use oracle_core::config::MAPS;
use oracle_core::json::Exporter;
use oracle_core::schema::keys::SITE_KEYS;
use oracle_schema::model::{Shape, TableId};
use schemars::{Schema, json_schema};
use serde_json::{Map, Value};

pub(super) fn table(exporter: Exporter, table: TableId) -> Schema {
    let catalog = &exporter.model.catalog;
    let name = catalog.table_name(table);
    if table == MAPS {
        let doc = "A map as Tiled saves it in JSON. The compiler checks its objects.";
        return document(name, described(json_schema!({ "type": "object" }), doc), Map::new());
    }
    let mut authoring = Authoring::new(exporter);
    let page = authoring.page(table);
    let mut writer = Writer::new(exporter, &authoring);
    let record = record(&mut writer, &page);
    let is_keyed = catalog.config.tables[table.0].keyed;

    let mut others: Vec<_> = page.skip.iter().map(holds).collect();
    others.extend(page.only.iter().map(|test| json_schema!({ "not": holds(test) })));
    let own = match &page.under {
        None => record,
        Some(key) => {
            others.push(has(&["draft"], flag(true)));
            let tables = catalog.config.tables.iter();
            let unders = tables.clone().filter_map(|table| table.under.as_deref());
            let ignored = tables.flat_map(|table| &table.ignore).filter_map(|path| match path.as_slice() {
                [key] => Some(key.as_str()),
                _ => None,
            });
            let record = if is_keyed { any_of([keyed(record.clone()), record]) } else { record };
            under(key, record, unders.chain(ignored).chain(SITE_KEYS))
        }
    };
    let page_schema = if others.is_empty() { own } else { any_of([own].into_iter().chain(others)) };
    writer
        .definitions
        .insert("file:page".to_owned(), json_schema!({ "type": "object", "allOf": [page_schema] }).into());
    let mut mapping = super::or_null(definition(&["file:page"]));
    if is_keyed && page.under.is_none() {
        // The schema describes pages too, which hold one record.
        mapping = any_of([keyed(definition(&["file:page"])), mapping]);
    }
    let file = json_schema!({
        "if": { "type": "array" },
        "then": { "type": "array", "items": super::or_null(definition(&["file:page"])) },
        "else": mapping,
    });
    document(name, described(file, &authoring.objects[page.record].doc), writer.definitions)
}

pub(super) fn registry(exporter: Exporter) -> Schema {
    let mut authoring = Authoring::new(exporter);
    let registry = authoring.registry();
    let mut writer = Writer::new(exporter, &authoring);
    let parts: Vec<_> =
        [definition(&[&authoring.objects[registry].name])].into_iter().chain(writer.complete(registry)).collect();
    let file = json_schema!({ "if": { "type": "null" }, "else": { "allOf": parts } });
    document("registry.yaml", described(file, &authoring.objects[registry].doc), writer.definitions)
}

fn record(writer: &mut Writer, page: &Page) -> Schema {
    let object = &writer.authoring.objects[page.record];
    let names = |key: usize| &object.keys[key].names;
    let mut parts = vec![definition(&[&object.name])];
    if let Some(complete) = writer.complete(page.record) {
        let is_abstract = page.is_abstract.map(|key| has(names(key), flag(true)));
        let exemptions = page.inherits.map(|key| is_set(names(key))).into_iter().chain(is_abstract);
        parts.push(json_schema!({ "if": any_of(exemptions), "else": complete }));
    }
    let record = json_schema!({ "allOf": parts });
    match page.draft {
        Some(key) => json_schema!({ "if": has(names(key), flag(true)), "else": record }),
        None => record,
    }
}

/// A mapping from id to record.
fn keyed(record: Schema) -> Schema {
    json_schema!({
        "type": "object",
        "properties": { "$schema": true },
        "patternProperties": { MERGE_KEY: true },
        "additionalProperties": record,
    })
}

/// A page without the key is no record, unless one of its keys is a typo for it.
fn under<'a>(key: &str, record: Schema, known: impl Iterator<Item = &'a str>) -> Schema {
    let record = json_schema!({ "type": "object", "allOf": [record] });
    let known: Vec<_> = known.filter(|known| oracle_syntax::names::is_near_miss(known, key)).collect();
    json_schema!({
        "type": "object",
        "properties": { key: record },
        "patternProperties": { format!("^(?!{}$){}$", pattern::literal(key), pattern::folded(&[key])): record },
        "if": has(&[key], true.into()),
        "else": {
            "propertyNames": { "if": text_like(&pattern::near_miss(key)), "then": text_like(&pattern::key(&known)) },
        },
    })
}

fn flag(value: bool) -> Schema {
    let words = if value { pattern::TRUE } else { pattern::FALSE };
    any_of([json_schema!({ "const": value }), text_like(&pattern::trimmed(words))])
}

fn holds(test: &Test) -> Schema {
    let values = test.values.iter().map(|value| match value {
        Value::Bool(value) => flag(*value),
        Value::String(text) => match text.parse::<Value>() {
            Ok(unquoted @ (Value::Number(_) | Value::Bool(_))) => json_schema!({ "enum": [text, unquoted] }),
            _ => json_schema!({ "const": text }),
        },
        number => json_schema!({ "enum": [number, number.to_string()] }),
    });
    let one = any_of(values);
    has(&[&test.key], any_of([one.clone(), json_schema!({ "type": "array", "contains": one })]))
}

impl Writer<'_> {
    /// What holds only once inheritance is done: the required keys are there. None if there are none.
    fn complete(&mut self, root: usize) -> Option<Schema> {
        let objects = &self.authoring.objects;
        // Definitions may contain each other, so this grows until it is still.
        let mut demands = vec![false; objects.len()];
        while let Some(next) =
            (0..objects.len()).find(|at| !demands[*at] && !self.demands(&objects[*at], &demands).is_empty())
        {
            demands[next] = true;
        }
        for (object, _) in objects.iter().zip(&demands).filter(|(_, demands)| **demands) {
            let is_merged = json_schema!({ "not": { "propertyNames": { "not": { "pattern": MERGE_KEY } } } });
            let all = self.demands(object, &demands);
            let schema = json_schema!({
                "if": { "type": "object" },
                "then": { "type": "object", "if": is_merged, "else": { "allOf": all } },
            });
            self.definitions.insert(complete_name(object), schema.into());
        }
        demands[root].then(|| definition(&[&complete_name(&objects[root])]))
    }

    fn demands(&self, object: &Object, demanding: &[bool]) -> Vec<Schema> {
        let checked = |key: &&Key| object.shape == Shape::Named && matches!(key.role, Role::Required | Role::Optional);
        let each = object.keys.iter().filter(checked).flat_map(|key| {
            let present = json_schema!({
                "if": is_set(&key.names),
                "else": { "required": [key.name()], "properties": { key.name(): { "not": { "type": "null" } } } },
            });
            let inner = self.complete_form(&key.form, demanding);
            let inner = inner.map(|inner| json_schema!({ "patternProperties": { pattern::key(&key.names): inner } }));
            (key.role == Role::Required).then_some(present).into_iter().chain(inner)
        });
        each.collect()
    }

    fn complete_form(&self, form: &Form, demanding: &[bool]) -> Option<Schema> {
        match form {
            Form::Object(object) if demanding[*object] => {
                Some(definition(&[&complete_name(&self.authoring.objects[*object])]))
            }
            Form::List(element) | Form::Array(element, _) => {
                let one = self.complete_form(element, demanding)?;
                let has_operators =
                    json_schema!({ "type": "object", "propertyNames": { "enum": LIST_OPERATORS }, "minProperties": 1 });
                let alone = json_schema!({ "if": has_operators, "else": one });
                Some(
                    json_schema!({ "if": { "type": "array" }, "then": { "type": "array", "items": one }, "else": alone }),
                )
            }
            Form::Map(_, value) => {
                let each = json_schema!({
                    "type": "object",
                    "patternProperties": { MERGE_KEY: true },
                    "additionalProperties": self.complete_form(value, demanding)?,
                });
                Some(json_schema!({ "if": { "type": "object" }, "then": each }))
            }
            _ => None,
        }
    }
}

fn complete_name(object: &Object) -> String {
    format!("complete:{}", object.name)
}
