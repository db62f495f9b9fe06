//! JSON Schema 2020-12, for editors and validators.
//!
//! Only standard keywords are used, each beside the `type` that it applies to, and no `format`,
//! so that a strict validator takes the schemas as they are.

mod config;
mod page;
mod pattern;
mod resolved;
mod written;

use super::authoring::Range;
use oracle_core::Generated;
use oracle_core::config::{Config, MAPS};
use oracle_core::files::path;
use oracle_core::json::Exporter;
use oracle_schema::model::{Number, TableId};
use schemars::{Schema, json_schema};
use serde_json::{Map, Value};

pub(crate) fn export(exporter: Exporter) -> Generated {
    let catalog = &exporter.model.catalog;
    let mut files = Vec::new();
    for table in catalog.table_ids() {
        let name = catalog.table_name(table);
        files.push((format!("{name}.schema.json"), page::table(exporter, table)));
        files.push((format!("{name}.resolved.schema.json"), resolved::table(exporter, table)));
    }
    files.push((name_for(&catalog.config, "oracle", "toml"), config::schema(catalog)));
    files.push((name_for(&catalog.config, "registry", "yaml"), page::registry(exporter)));
    Generated::new(
        files
            .into_iter()
            .map(|(name, schema)| (name, serde_json::to_string_pretty(&schema).expect("a schema is JSON") + "\n")),
    )
}

/// The name of each schema of what authors write, with globs for the files that it describes.
pub(crate) fn coverage(config: &Config) -> Vec<(String, Vec<String>)> {
    let tables = config.tables.iter().enumerate().filter(|(table, _)| TableId(*table) != MAPS);
    let tables = tables.map(|(_, table)| (format!("{}.schema.json", table.name), table.files.globs().collect()));
    let registry = path::join(&config.content, "registry.*");
    tables.chain([(name_for(config, "registry", "yaml"), vec![registry])]).collect()
}

/// The schema of a file that is no table, and whose stem a table may have.
fn name_for(config: &Config, stem: &str, extension: &str) -> String {
    match config.tables.iter().any(|table| table.name.eq_ignore_ascii_case(stem)) {
        true => format!("{stem}.{extension}.schema.json"),
        false => format!("{stem}.schema.json"),
    }
}

fn document(title: &str, mut schema: Schema, definitions: Map<String, Value>) -> Schema {
    schema.insert("$schema".to_owned(), schemars::consts::meta_schemas::DRAFT2020_12.into());
    schema.insert("title".to_owned(), title.into());
    schema.insert("$defs".to_owned(), definitions.into());
    schema
}

fn described(mut schema: Schema, doc: &str) -> Schema {
    let lines = super::exported::doc_lines(doc);
    if !lines.is_empty() {
        schema.insert("description".to_owned(), lines.join("\n").into());
    }
    schema
}

/// Refers to what lies at `path` below `$defs`.
fn definition(path: &[&str]) -> Schema {
    let mut pointer = "#/$defs".to_owned();
    for step in path {
        let step = step.replace('~', "~0").replace('/', "~1");
        pointer.push('/');
        pointer.extend(percent_encoding::utf8_percent_encode(&step, RESERVED));
    }
    json_schema!({ "$ref": pointer })
}

const RESERVED: &percent_encoding::AsciiSet =
    &percent_encoding::NON_ALPHANUMERIC.remove(b'.').remove(b'_').remove(b'-').remove(b'~').remove(b':');

/// One of `choices`, which validates nothing if there are none.
fn any_of(choices: impl IntoIterator<Item = Schema>) -> Schema {
    let mut all = Vec::new();
    for choice in choices {
        match choice.get("anyOf").and_then(Value::as_array) {
            Some(inner) if choice.as_object().is_some_and(|keywords| keywords.len() == 1) => all.extend(inner.clone()),
            _ => all.push(choice.to_value()),
        }
    }
    if all.is_empty() { false.into() } else { json_schema!({ "anyOf": all }) }
}

fn or_null(schema: Schema) -> Schema {
    if schema.as_bool() == Some(true) { schema } else { any_of([schema, json_schema!({ "type": "null" })]) }
}

fn text_like(pattern: &str) -> Schema {
    json_schema!({ "type": "string", "pattern": pattern })
}

fn number(range: Range) -> Schema {
    let mut schema = json_schema!({ "type": if range.is_whole { "integer" } else { "number" } });
    for (keyword, bound) in [("minimum", range.min), ("maximum", range.max)] {
        let Some(bound) = bound else { continue };
        let exact = if let Number::Whole(whole) = bound { serde_json::Number::from_i128(whole) } else { None };
        schema.insert(keyword.to_owned(), exact.map_or(bound.as_f64().into(), Value::Number));
    }
    schema
}

/// A list with exactly these elements.
fn tuple(elements: Vec<Schema>) -> Schema {
    let mut schema = json_schema!({ "type": "array", "minItems": elements.len(), "maxItems": elements.len() });
    if !elements.is_empty() {
        schema.insert("prefixItems".to_owned(), elements.into());
    }
    schema
}
