//! A record's top level, and what makes a page a record.

use super::{Authoring, Form, Key, Object, Role};
use oracle_core::config::{Condition, PREFABS};
use oracle_core::schema::keys::SITE_KEYS;
use oracle_schema::model::TableId;
use oracle_syntax::names::same_name;
use oracle_syntax::{Kind, Tree};

pub(crate) struct Page {
    /// A position in [`Authoring::objects`].
    pub record: usize,
    /// The key that holds the record. Without one, the page is the record.
    pub under: Option<String>,
    /// The page is a record if all of these hold,
    pub only: Vec<Test>,
    /// and none of these.
    pub skip: Vec<Test>,
    /// The keys of `record` that make it a draft, make it abstract and name its parents, unless they are fields.
    pub draft: Option<usize>,
    pub is_abstract: Option<usize>,
    pub inherits: Option<usize>,
}

/// A top-level key, and the values of which it has one.
pub(crate) struct Test {
    pub key: String,
    pub values: Vec<serde_json::Value>,
}

impl Authoring<'_> {
    pub fn page(&mut self, table: TableId) -> Page {
        let catalog = &self.model.catalog;
        let (config, described) = (&catalog.config.tables[table.0], &catalog.tables[table.0]);
        let mut record = Object { name: config.name.clone(), ..self.describe(described.message) };
        self.add_record_keys(table, &mut record);
        let meta = |name| record.position(name).filter(|_| catalog.field(described.message, name).is_none());
        let (draft, is_abstract, inherits) = (meta("draft"), meta("abstract"), meta("inherits"));

        // The id fills its field from the file's name, unless the table names its key.
        let id_role = if config.requires_written_id() { Role::Required } else { Role::Optional };
        if let Some(id) = record.position(&described.id_keys[0]) {
            record.keys[id].role = id_role;
        }
        for part in &config.id_parts {
            add_if_new(&mut record, Key::new(&part.value, "A part of its id.", Form::Text));
            if let Some(part) = record.position(&part.value) {
                record.keys[part].role = Role::Required;
            }
        }
        let key = config.key.as_ref().and_then(|key| record.position(&key.value));
        if let Some(key) = key.filter(|_| described.key_field != described.id_field) {
            record.keys[key].role = Role::Required;
        }

        let tests = |conditions: &[Condition]| -> Vec<Test> {
            let shown = conditions.iter().filter(|one| !self.hides(table, std::slice::from_ref(&one.key)));
            shown.map(|one| Test { key: one.key.clone(), values: one.values.iter().map(wanted).collect() }).collect()
        };
        let (only, skip) = (tests(&config.only), tests(&config.skip));
        if config.under.is_none() {
            let tested = only.iter().chain(&skip).map(|test| test.key.as_str());
            for name in tested.chain(SITE_KEYS) {
                add_if_new(&mut record, Key::foreign(name));
            }
        }
        add_if_new(&mut record, schema_key());
        let record = self.add(record);
        self.reshape(table, record);
        Page { record, under: config.under.clone(), only, skip, draft, is_abstract, inherits }
    }

    /// The position of registry.yaml's definition.
    pub fn registry(&mut self) -> usize {
        let position = self.message(self.model.catalog.builtin.registry);
        add_if_new(&mut self.objects[position], schema_key());
        position
    }

    pub(super) fn add_record_keys(&self, table: TableId, record: &mut Object) {
        let described = &self.model.catalog.tables[table.0];
        let mut id = Key::new(&described.id_keys[0], "Its id, which is unique in its table.", Form::Text);
        for name in &described.id_keys {
            id.also_named(name);
        }
        let parents = "The records that it starts from. Later ones win.";
        let mut inherits = Key::new("inherits", parents, Form::Parent(table).list());
        if table == PREFABS {
            inherits.also_named("basePrefabId");
        }
        let others = [
            Key::new("abstract", "Whether it is only there to be inherited from.", Form::Bool),
            Key::new("aliases", "The ids that it had before, which saves may still hold.", Form::Text.list()),
            Key::new("draft", "Whether it is left out of the content.", Form::Bool),
            // It is let through even where another key holds the id.
            Key::foreign("id"),
        ];
        let translations = self.model.catalog.config.locales.as_ref().and_then(|locales| locales.key.as_deref());
        let translations =
            translations.map(|key| Key { doc: "Its translations, by locale.".to_owned(), ..Key::foreign(key) });
        for key in [id, inherits].into_iter().chain(others).chain(translations) {
            if self.model.catalog.field(described.message, key.name()).is_none() {
                add_if_new(record, key);
            }
        }
    }
}

fn schema_key() -> Key {
    Key { doc: "The JSON Schema of this file.".to_owned(), ..Key::foreign("$schema") }
}

fn add_if_new(object: &mut Object, key: Key) {
    if !object.keys.iter().flat_map(|known| &known.names).any(|known| same_name(known, key.name())) {
        object.keys.push(key);
    }
}

fn wanted(value: &Tree) -> serde_json::Value {
    let text = value.text().unwrap_or_default();
    let typed = if matches!(value.kind, Kind::Plain(_)) { text.parse().ok() } else { None };
    typed.unwrap_or_else(|| text.into())
}
