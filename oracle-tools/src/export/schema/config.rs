//! The schema of oracle.toml.

use super::{any_of, definition, described, document};
use oracle_core::config::BUILTIN_TABLES;
use oracle_core::diagnostic::Code;
use oracle_core::schema::Catalog;
use schemars::{Schema, json_schema};
use serde_json::{Map, Value};

pub(super) fn schema(catalog: &Catalog) -> Schema {
    let rust_entry = any_of([text(), rust_file()]);
    let keys = [
        ("content", with_default(text(), "content"), "The folder of the built-in kinds, and by default of each table."),
        ("proto", with_default(texts(), ["proto/**/*.proto"].as_slice()), "Patterns of the proto files to compile."),
        ("proto_include", with_default(texts(), ["proto"].as_slice()), "The folders in which imports are looked up."),
        (
            "rust",
            with_default(one_or_more(rust_entry), ["src/components.rs"].as_slice()),
            "The Rust files that declare components, tags and values.",
        ),
        ("assets", text(), "The folder that asset paths are relative to. Setting it turns on their checks."),
        ("baseline", text(), "The file of accepted warnings. With one, any other warning is an error."),
        ("group", text(), "Fields of other groups stay out of the generated code and rows."),
        ("wire", with_default(flag(), false), "Whether prost's owned types are generated too."),
        ("pooled", with_default(flag(), true), "The default of a prefab's `pooled`."),
        ("tables", tables(), "The game's tables, and settings of the built-in ones."),
        ("fields", definition(&["fields"]), "Rules for proto fields, by full name, such as \"game.Item.price\"."),
        ("enums", definition(&["enums"]), "More spellings of enum values, by the enum's full name."),
        ("rules", any_key(own_rule()), "The game's own rules, by the code that they report under."),
        (
            "overlays",
            any_key(overlay()),
            "Folders of changes to the content, which are read only when they are chosen.",
        ),
        ("locales", locales(), "The game's languages."),
        ("lints", lints(catalog), "The severity of each rule."),
    ];
    let mut own_table =
        section(table_keys().into_iter().chain([("message", text(), "The full name of its proto message.")]));
    own_table.insert("required".to_owned(), ["message"].as_slice().into());
    let definitions = [
        ("table", own_table),
        ("builtinTable", section(table_keys())),
        ("rules", rules(catalog)),
        // A full name without its quotes is a table in a table.
        ("fields", any_key(any_of([definition(&["rules"]), definition(&["fields"])]))),
        ("enums", any_key(any_of([any_key(text()), definition(&["enums"])]))),
        ("renames", any_key(any_of([text(), definition(&["renames"])]))),
    ];
    let definitions = definitions.into_iter().map(|(name, schema)| (name.to_owned(), schema.into()));
    let file = described(section(keys), "Pool Oracle's configuration. Paths are relative to this file.");
    document("oracle.toml", file, definitions.collect())
}

type Key = (&'static str, Schema, &'static str);

fn locales() -> Schema {
    let mut locales = section([
        ("source", text(), "The tag of the language that the content is written in, such as `en`."),
        ("all", texts(), "The tags of the languages that it is translated into."),
        ("po", text(), "The folder of the PO files. The default is `locales` in the content folder."),
        ("key", text(), "The key under which a record may have its own translations."),
    ]);
    locales.insert("required".to_owned(), ["source"].as_slice().into());
    locales
}

fn overlay() -> Schema {
    let mut overlay = section([("content", text(), "Its folder, which has a folder for each table.")]);
    overlay.insert("required".to_owned(), ["content"].as_slice().into());
    overlay
}

fn tables() -> Schema {
    let builtin: Map<_, _> =
        BUILTIN_TABLES.iter().map(|name| ((*name).to_owned(), definition(&["builtinTable"]).into())).collect();
    json_schema!({
        "type": "object",
        "properties": builtin,
        "additionalProperties": definition(&["table"]),
        "propertyNames": { "pattern": "^[A-Za-z][A-Za-z0-9_-]*$", "not": { "enum": oracle_core::config::RESERVED_MODULES } },
    })
}

fn sheet() -> Schema {
    let mut sheet = section([
        ("file", text(), "Its path."),
        ("sheet", text(), "In a workbook, the sheet's name. The default is the table's, or else the only sheet."),
        ("into", text(), "The list that each row is an element of."),
        ("by", text(), "With `into`, the column that has the id or the key of a row's record."),
        ("creates", with_default(flag(), true), "Whether a row with a new id makes a record. If not, it is an error."),
        ("encoding", text(), "The encoding of a CSV file that is not UTF-8, such as \"windows-1252\"."),
        (
            "decimal",
            json_schema!({ "enum": [",", "."] }),
            "The mark before a number's fraction. The other one parts thousands.",
        ),
    ]);
    sheet.insert("required".to_owned(), ["file"].as_slice().into());
    sheet
}

fn table_keys() -> Vec<Key> {
    let scalar = || any_of(["string", "number", "boolean"].map(|ty| json_schema!({ "type": ty })));
    let conditions = || any_key(one_or_more(scalar()));
    vec![
        ("files", texts(), "Patterns of its files. The default is its folder in the content folder."),
        (
            "sheets",
            one_or_more(any_of([text(), sheet()])),
            "The .csv, .tsv, .xlsx and .ods files whose rows are its records, or add to them.",
        ),
        ("exclude", texts(), "Patterns of files that hold none of its records."),
        (
            "id",
            texts(),
            "The key that holds a record's id, or several to join with `-`. By default `id`, or the file's stem.",
        ),
        ("id_from", json_schema!({ "const": "path" }), "The default id is the file's path below the table's folder."),
        ("keyed", with_default(flag(), false), "Whether a YAML or JSON file is a mapping from id to record."),
        ("key", text(), "A whole-number field that is a second unique key."),
        ("under", text(), "The key that holds the record. Keys outside it are not checked."),
        ("only", conditions(), "A page is a record if each of these top-level keys has one of its values."),
        ("skip", conditions(), "A page is a draft if any of these top-level keys has one of its values."),
        ("ignore", texts(), "Key paths that belong to the site, such as \"about.faq\"."),
        ("rename", definition(&["renames"]), "For each key path that pages use, the path in the message."),
        ("registry", text(), "The message that wraps its records in the protobuf export."),
        ("lenient", with_default(flag(), false), "Whether an unknown key or a bad value only warns, and is left out."),
        ("constants", with_default(flag(), true), "Whether each record gets a constant."),
        ("alias_constants", with_default(flag(), false), "Whether each alias gets a deprecated constant."),
        ("body", with_default(flag(), false), "Whether a page's text is in the table, as `summary()` and `html()`."),
        ("single", with_default(flag(), false), "Whether it has exactly one record, which `get()` gives."),
        ("enum", with_default(flag(), false), "Whether its ids are also the variants of an enum, `Known`."),
        ("index", one_or_more(texts()), "The fields to look records up by. A list of fields makes one index."),
    ]
}

fn rules(catalog: &Catalog) -> Schema {
    let names: Vec<_> = catalog.table_ids().map(|table| catalog.table_name(table)).collect();
    let table = any_of([text(), json_schema!({ "enum": names })]);
    let number = || json_schema!({ "type": "number" });
    section([
        ("ref", one_or_more(table), "The tables that it refers to, tried in order, or one list with ids."),
        ("by", texts(), "The target's fields to look up by. The default is its id, or for a number its key."),
        ("weak", with_default(flag(), false), "Whether the reference may be absent, and may dangle with a warning."),
        ("required", flag(), "Whether every record must have a value for it, or for a oneof an arm."),
        ("default", true.into(), "Its value where none is written."),
        ("min", number(), "The least that it may be."),
        ("max", number(), "The most that it may be."),
        ("asset", with_default(flag(), false), "Whether it is the path of a file that must exist."),
        ("group", text(), "The only group whose builds and exports have it."),
        ("id", text(), "On a list of messages: the field that names each element."),
        ("weight", text(), "On a list of messages: the field that gives each element's chance."),
        ("acyclic", with_default(flag(), false), "Whether following the reference must never come back."),
        ("unique", with_default(flag(), false), "Whether no element may come twice, or no two records have one value."),
        ("ascending", with_default(flag(), false), "Whether each number of the list must be above the one before."),
        ("localized", with_default(flag(), false), "Whether the text can be translated."),
    ])
}

fn own_rule() -> Schema {
    let mut schema = section([
        ("on", text(), "A message or a component, wherever it is used, or a table."),
        ("check", text(), "What must be true of `this`, in CEL."),
        ("message", text(), "What is said where it is not."),
        ("at", text(), "The field to point at. The default is the value itself."),
        ("level", with_default(level(), "deny"), "How serious a finding is."),
    ]);
    schema.insert("required".to_owned(), ["on", "check", "message"].as_slice().into());
    schema
}

fn level() -> Schema {
    json_schema!({ "enum": ["allow", "info", "warn", "warning", "deny", "error"] })
}

fn lints(catalog: &Catalog) -> Schema {
    let codes = Code::LINTS.iter().chain(catalog.config.rules.iter().map(|rule| &rule.code));
    section(codes.map(|code| (code.as_str(), level(), "")))
}

fn rust_file() -> Schema {
    let mut schema = section([
        ("file", text(), "The file."),
        ("module", text(), "Its module's path, where the file's path does not tell it."),
    ]);
    schema.insert("required".to_owned(), ["file"].as_slice().into());
    schema
}

fn section(keys: impl IntoIterator<Item = Key>) -> Schema {
    let properties: Map<_, _> =
        keys.into_iter().map(|(name, schema, doc)| (name.to_owned(), described(schema, doc).into())).collect();
    json_schema!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn any_key(value: Schema) -> Schema {
    json_schema!({ "type": "object", "additionalProperties": value })
}

fn with_default(mut schema: Schema, default: impl Into<Value>) -> Schema {
    schema.insert("default".to_owned(), default.into());
    schema
}

fn one_or_more(one: Schema) -> Schema {
    any_of([json_schema!({ "type": "array", "items": one }), one])
}

fn text() -> Schema {
    json_schema!({ "type": "string" })
}

fn texts() -> Schema {
    one_or_more(text())
}

fn flag() -> Schema {
    json_schema!({ "type": "boolean" })
}
