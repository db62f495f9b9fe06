//! Joining the tables of oracle.toml to their messages.

use super::builtin::Builtins;
use super::indexes::{self, Index};
use super::{Catalog, proto::Importer};
use crate::config::{BUILTIN_TABLES, Config, PREFABS, TAGS, TableConfig, Text};
use crate::diagnostic::{Problems, quoted};
use oracle_schema::model::{Field, Message, MessageId, Reference, Schema, TableId, Type};
use oracle_syntax::names::{self, same_name};

#[derive(PartialEq)]
pub struct TableSchema {
    pub message: MessageId,
    /// That message as a type.
    pub ty: Type,
    /// False if the message was not found. The records then have ids, but their values are not checked.
    pub is_known: bool,
    /// The keys that may hold a record's id.
    pub id_keys: Vec<String>,
    pub id_field: Option<usize>,
    pub key_field: Option<usize>,
    /// The fields of the page's summary and HTML.
    pub page_fields: Option<(usize, usize)>,
    /// How many messages hold a record in the protobuf export. None if no value can nest too deep for that.
    pub protobuf_depth: Option<usize>,
    pub indexes: Vec<Index>,
}

/// The message of each table that is not built in.
pub(super) fn import(importer: &mut Importer) -> Vec<Option<MessageId>> {
    let own = &importer.config.tables[BUILTIN_TABLES.len()..];
    for table in &importer.config.tables {
        super::wrapper::check(table, importer);
    }
    own.iter().map(|table| importer.table_message(table.message.as_ref()?)).collect()
}

pub(super) fn describe(
    config: &Config,
    builtin: &Builtins,
    own_messages: &[Option<MessageId>],
    schema: &mut Schema,
    problems: &mut Problems,
) -> Vec<TableSchema> {
    let builtin_messages = [builtin.prefab, builtin.tag, builtin.spawn_table, builtin.map].map(Some);
    let messages = builtin_messages.iter().chain(own_messages);
    let tables = config.tables.iter().zip(messages).enumerate().map(|(position, (table, known))| {
        let message = known.unwrap_or_else(|| schema.add_message(Message::default()));
        let id_keys = match (&table.id, TableId(position)) {
            (Some(key), _) => vec![key.value.as_str()],
            (None, PREFABS) => vec!["id", "prefabId", "compositeId"],
            (None, TAGS) => vec!["id", "tagName"],
            (None, _) => vec!["id"],
        };
        let page_fields = table.body.then(|| add_page_fields(&mut schema[message]));
        // A field that is one part of the id is not the id.
        let is_part = |field: &usize| {
            table.id_parts.iter().any(|part| same_name(&part.value, &schema[message].fields[*field].name))
        };
        TableSchema {
            message,
            ty: Type::Message(message),
            indexes: known
                .map(|_| indexes::describe(schema, TableId(position), message, table, problems))
                .unwrap_or_default(),
            is_known: known.is_some(),
            protobuf_depth: None,
            id_field: writable_field(&schema[message], id_keys[0]).filter(|field| !is_part(field)),
            id_keys: id_keys.into_iter().map(str::to_owned).collect(),
            key_field: table
                .key
                .as_ref()
                .filter(|_| known.is_some())
                .and_then(|key| key_field(key, &schema[message], config, problems)),
            page_fields,
        }
    });
    tables.collect()
}

fn writable_field(message: &Message, name: &str) -> Option<usize> {
    let folded = || message.fields.iter().position(|field| field.writable && same_name(&field.name, name));
    message.position(name).filter(|position| message.fields[*position].writable).or_else(folded)
}

fn key_field(key: &Text, message: &Message, config: &Config, problems: &mut Problems) -> Option<usize> {
    let is_whole = |field: &Field| matches!(field.ty.present(), Type::Int(_));
    let position = writable_field(message, &key.value).filter(|position| is_whole(&message.fields[*position]));
    if position.is_none() {
        let text = format!("`{}` has no whole-number field {}", message.name, quoted(&key.value));
        let numbers = message.fields.iter().filter(|field| field.writable && is_whole(field));
        problems.push(
            config
                .problem(key.span, text)
                .maybe_help(names::advice(&key.value, numbers.map(|field| field.name.as_str()))),
        );
    }
    position
}

fn add_page_fields(message: &mut Message) -> (usize, usize) {
    let mut add = |name: &str, doc: &str| {
        // Two tables may share the message.
        if let Some(added) = message.fields.iter().position(|field| !field.writable && field.doc == doc) {
            return added;
        }
        let name = if message.position(name).is_some() { format!("page_{name}") } else { name.to_owned() };
        let field = Field::new(&name, Type::Text);
        message.fields.push(Field { doc: doc.to_owned(), writable: false, inherited: false, exported: false, ..field });
        message.fields.len() - 1
    };
    (
        add("summary", "The first paragraph of the record's page, as plain text."),
        add("html", "The text of the record's page, as HTML."),
    )
}

/// What can be checked only once every message is there.
pub(super) fn check_paths_and_lookups(catalog: &Catalog, problems: &mut Problems) {
    for (config, table) in catalog.config.tables.iter().zip(&catalog.tables).filter(|(_, table)| table.is_known) {
        check_renames(catalog, config, table, problems);
    }
    for field in catalog.schema.messages.iter().flat_map(|message| &message.fields) {
        let problem =
            field.ty.reference().and_then(|to| wrong_lookup(catalog, to).or_else(|| leak(catalog, field, to)));
        problems.extend(problem.map(|text| catalog.config.problem(field.span, format!("`{}`: {text}", field.name))));
    }
}

fn check_renames(catalog: &Catalog, config: &TableConfig, table: &TableSchema, problems: &mut Problems) {
    for rename in &config.rename {
        let mut ty = &Type::Message(table.message);
        for (depth, key) in rename.to.iter().enumerate() {
            let id = match *ty.leaf() {
                Type::Message(id) => id,
                Type::Dynamic(_) | Type::Unknown => break,
                _ => {
                    let text = format!("{} is a scalar, with no field {}", quoted(&rename.to[depth - 1]), quoted(key));
                    problems.push(catalog.config.problem(rename.span, text));
                    break;
                }
            };
            let is_meta = crate::schema::keys::RECORD_KEYS
                .iter()
                .copied()
                .chain(table.id_keys.iter().map(String::as_str))
                .chain(config.id_parts.iter().map(|part| part.value.as_str()))
                .any(|meta| same_name(meta, key));
            match catalog.field(id, key).map(|position| &catalog.schema[id].fields[position].ty) {
                Some(Type::Map(..)) => break,
                Some(inner) => ty = inner,
                None if depth == 0 && is_meta => break,
                None => {
                    let message = &catalog.schema[id];
                    let text = format!("`{}` has no field {} to rename to", message.name, quoted(key));
                    let known = message.fields.iter().map(|field| field.name.as_str());
                    problems.push(catalog.config.problem(rename.span, text).maybe_help(names::advice(key, known)));
                    break;
                }
            }
        }
    }
}

fn wrong_lookup(catalog: &Catalog, reference: &Reference) -> Option<String> {
    if reference.tables.iter().any(|table| !catalog.tables[table.0].is_known) {
        return None;
    }
    let has = |table: &TableId, name: &str| catalog.lookup_field(*table, name).is_some();
    if let Some(name) = reference.by.iter().find(|name| !reference.tables.iter().any(|table| has(table, name))) {
        return Some(format!("`by` names {}, which is no text or whole-number field of the target", quoted(name)));
    }
    let keyless = reference.tables.iter().find(|table| catalog.config.tables[table.0].key.is_none());
    let keyless = keyless.filter(|_| reference.number.is_some() && (reference.by.is_empty() || catalog.config.wire))?;
    Some(format!("a number refers to a record's key, but the table `{}` has no `key`", catalog.table_name(*keyless)))
}

/// A numeric reference is exported as its target's key, so that must not be another group's secret.
fn leak(catalog: &Catalog, field: &Field, reference: &Reference) -> Option<String> {
    reference.tables.iter().filter(|_| reference.number.is_some()).find_map(|id| {
        let table = &catalog.tables[id.0];
        let group = catalog.schema[table.message].fields[table.key_field?].rules.group.as_ref()?;
        (field.rules.group.as_ref() != Some(group)).then(|| {
            let name = catalog.table_name(*id);
            format!("it holds a key of `{name}`, which is in the group {}; put it in that group too", quoted(group))
        })
    })
}

impl Catalog {
    /// What `by = [name]` means in `table`: a field, or `Some(None)` for the id.
    pub fn lookup_field(&self, table: TableId, name: &str) -> Option<Option<usize>> {
        let table = &self.tables[table.0];
        let fields = &self.schema[table.message].fields;
        match self.field(table.message, name) {
            Some(position) if Some(position) == table.id_field && fields[position].ty.present() == &Type::Text => {
                Some(None)
            }
            Some(position) => {
                matches!(fields[position].ty.present(), Type::Text | Type::Int(_)).then_some(Some(position))
            }
            None => (name == "id" || table.id_keys.iter().any(|key| same_name(key, name))).then_some(None),
        }
    }

    /// The ways in which `reference` looks in `table`, in order: by a field, or None for the id.
    pub fn lookups(&self, reference: &Reference, table: TableId) -> Vec<Option<usize>> {
        match (reference.by.as_slice(), reference.number) {
            ([], None) => vec![None],
            ([], Some(_)) => self.tables[table.0].key_field.map(Some).into_iter().collect(),
            (names, _) => names.iter().filter_map(|name| self.lookup_field(table, name)).collect(),
        }
    }

    /// The fields by which something looks up `table`'s records, its key included.
    pub fn lookup_fields(&self, table: TableId) -> Vec<usize> {
        let references =
            self.schema.messages.iter().flat_map(|message| &message.fields).filter_map(|field| field.ty.reference());
        let lookups = references
            .filter(|reference| reference.tables.contains(&table))
            .flat_map(|reference| self.lookups(reference, table));
        let mut fields: Vec<_> = lookups.chain([self.tables[table.0].key_field]).flatten().collect();
        fields.sort_unstable();
        fields.dedup();
        fields
    }
}
