//! A JSON export, read back.

use super::json;
use crate::failure::{Failure, Outcome};
use serde_json::{Map, Value};
use std::collections::BTreeMap;
use std::path::Path;

/// The name of each built-in table, and its key in the export.
const BUILTIN_TABLES: [(&str, &str); 4] =
    [("prefabs", "prefabs"), ("tags", "tags"), ("spawn_tables", "spawnTables"), ("maps", "maps")];

pub struct Snapshot {
    pub group: Option<String>,
    pub fingerprint: Option<Value>,
    pub tables: BTreeMap<String, Table>,
    pub registry: Value,
}

#[derive(Default)]
pub struct Table {
    pub records: BTreeMap<String, Value>,
    /// Maps each alias to its record's id.
    pub aliases: BTreeMap<String, String>,
    /// Maps each key to its record's id.
    pub keys: BTreeMap<String, String>,
}

impl Table {
    /// The id of the record that a save finds by `name`.
    pub fn find<'a>(&'a self, name: &str) -> Option<&'a str> {
        self.records.get_key_value(name).map(|(id, _)| id).or_else(|| self.aliases.get(name)).map(String::as_str)
    }
}

impl Snapshot {
    /// Reads an export. An invalid file exits with status 2, so that status 1 always means that
    /// saves would break.
    pub fn read(path: &Path) -> Outcome<Self> {
        let wrong = |reason| Failure::WrongCall(format!("cannot compare {}: {reason}", path.display()));
        let bytes = std::fs::read(path).map_err(|error| wrong(error.to_string()))?;
        match encoding_rs::UTF_8.decode(&bytes) {
            (text, _, false) => Self::parse(&text).map_err(wrong),
            _ => Err(wrong("it is not valid UTF-8".to_owned())),
        }
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let mut document = object(Some(json::parse(text)?), "the top level")?;
        match document.get("format") {
            Some(format) if format.as_f64() == Some(1.0) => {}
            Some(format) => return Err(format!("its `format` is {format}, and this version reads only 1")),
            None => return Err("it has no `format`, so `oracle export json` did not write it".to_owned()),
        }
        let own = object(document.remove("tables"), "`tables`")?.into_iter().map(|(name, all)| (name, Some(all)));
        let builtin = BUILTIN_TABLES.map(|(name, key)| (name.to_owned(), document.remove(key)));
        let mut tables = BTreeMap::new();
        for (name, records) in own.chain(builtin) {
            let mut lookup = |key: &str| match document.get_mut(key).and_then(|all| all.get_mut(&name)) {
                Some(names) => serde_json::from_value(names.take()).map_err(|error| format!("`{key}.{name}`: {error}")),
                None => Ok(BTreeMap::new()),
            };
            let records = object(records, &format!("the table `{name}`"))?.into_iter().collect();
            let table = Table { records, aliases: lookup("aliases")?, keys: lookup("keys")? };
            tables.insert(name, table);
        }
        let group = document.get("group").and_then(Value::as_str).map(str::to_owned);
        Ok(Self {
            group,
            tables,
            fingerprint: document.remove("fingerprint"),
            registry: document.remove("registry").unwrap_or_default(),
        })
    }
}

fn object(value: Option<Value>, what: &str) -> Result<Map<String, Value>, String> {
    match value {
        Some(Value::Object(entries)) => Ok(entries),
        Some(_) => Err(format!("{what} is no object")),
        None => Err(format!("{what} is missing")),
    }
}
