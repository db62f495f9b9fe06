//! Names for tables, messages and fields that protobuf takes and that nothing else has.

use super::Request;
use super::column::Column;
use foldhash::HashSet;
use heck::{ToSnakeCase, ToUpperCamelCase};
use oracle_core::config::BUILTIN_TABLES;
use oracle_core::diagnostic::quoted;
use oracle_core::files::{Files, path};
use oracle_core::schema::Catalog;
use oracle_core::schema::keys::RECORD_KEYS;
use oracle_syntax::names::{fold, same_name};

const PACKAGE: &str = "game";

pub(super) struct Names {
    pub table: String,
    /// With its package.
    pub message: String,
    pub proto_file: String,
    pub obstacle: Option<String>,
}

pub(super) fn choose(requests: &[Request], catalog: &Catalog, files: &dyn Files) -> Result<Vec<Names>, String> {
    let config = &catalog.config;
    let mut chosen = Vec::<Names>::new();
    for Request { folder, sheet, table, message } in requests {
        let is_inside = |kind: &&&str| {
            let own = path::join(&config.content, kind);
            own == *folder || path::below(&own, folder).is_some()
        };
        if let Some(kind) = BUILTIN_TABLES.iter().find(is_inside) {
            return Err(format!("{} belongs to the built-in table `{kind}`, which needs no schema", quoted(folder)));
        }
        let name = sheet
            .as_ref()
            .map_or(path::file_name(folder), |sheet| sheet.sheet.as_deref().unwrap_or(path::stem(folder)));
        let preferred = table.clone().unwrap_or_else(|| identifier(name, "records"));
        let mut own = config.tables[BUILTIN_TABLES.len()..].iter();
        let replaced = own.find(|own| own.name == preferred && own.files.bases().any(|base| base == folder));
        let taken = config.tables.iter().map(|own| own.name.as_str()).chain(oracle_core::config::RESERVED_MODULES);
        let taken: Vec<_> = taken.chain(chosen.iter().map(|names| names.table.as_str())).collect();
        let is_free = |name: &str| {
            replaced.is_some() && chosen.iter().all(|names| names.table != name)
                || !taken.iter().any(|own| same_name(own, name))
        };
        let table = free_name("table", table.is_some(), &preferred, is_free)?;

        let preferred =
            message.clone().unwrap_or_else(|| format!("{PACKAGE}.{}", singular(&table).to_upper_camel_case()));
        let pool = &catalog.protos.pool;
        let is_declared =
            |name: &str| pool.get_message_by_name(name).is_some() || pool.get_enum_by_name(name).is_some();
        let is_free = |name: &str| {
            (replaced.is_some() || !is_declared(name)) && chosen.iter().all(|names| !same_name(&names.message, name))
        };
        let message = free_name("message", message.is_some(), &preferred, is_free)?;

        let file_in = |folder: &str| {
            let file = |stem: &str| path::join(folder, &format!("{stem}.proto"));
            file(&numbered(&table, |stem| files.kind(&file(stem)).is_none()))
        };
        let inside_first = config.proto.bases().filter(|base| !base.starts_with("..") && !base.ends_with(".proto"));
        let read = inside_first.map(file_in).find(|file| config.proto.matches(file));
        let proto_file = read.clone().unwrap_or_else(|| file_in("proto"));
        let obstacle = match (replaced, read) {
            (Some(_), _) => Some(format!("oracle.toml has the table `{table}` already, and this would take its place")),
            (_, None) => Some(format!("`proto` in oracle.toml must match {}", quoted(&proto_file))),
            _ => None,
        };
        chosen.push(Names { table, message, proto_file, obstacle });
    }
    Ok(chosen)
}

/// Returns `preferred`, with a number added if it is taken. A name that the user typed is never
/// changed, and is an error if taken.
fn free_name(what: &str, is_typed: bool, preferred: &str, is_free: impl Fn(&str) -> bool) -> Result<String, String> {
    match numbered(preferred, is_free) {
        free if is_typed && free != preferred => Err(format!("the {what} name `{preferred}` is taken")),
        free => Ok(free),
    }
}

/// `name`, or else the first free one of `name2`, `name3` and so on.
pub(super) fn numbered(name: &str, mut is_free: impl FnMut(&str) -> bool) -> String {
    let mut candidates = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}{number}")));
    candidates.find(|candidate| is_free(candidate)).unwrap_or_default()
}

/// Converts `text` to ASCII snake case. `filler` is put in front unless it starts with a letter.
fn identifier(text: &str, filler: &str) -> String {
    let name = text.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_").to_snake_case();
    match name.chars().next() {
        Some(first) if first.is_ascii_alphabetic() => name,
        Some(_) => format!("{filler}_{name}"),
        None => filler.to_owned(),
    }
}

/// Guesses the singular of a folder or list name, such as `items`, `abilities`, `bonuses` or
/// `itemdb`.
pub(super) fn singular(name: &str) -> String {
    let endings = [
        ("series", "series"),
        ("species", "species"),
        ("ies", "y"),
        ("sses", "ss"),
        ("nuses", "nus"),
        ("tuses", "tus"),
        ("xes", "x"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("ss", "ss"),
        ("us", "us"),
        ("is", "is"),
        ("s", ""),
        ("_db", ""),
        ("db", ""),
    ];
    let shortened = endings.iter().find_map(|(plural, single)| Some(format!("{}{single}", name.strip_suffix(plural)?)));
    shortened.filter(|short| short.len() > 2).unwrap_or_else(|| name.to_owned())
}

/// Whether the last word of `key` is one of the space-separated `words`.
pub(super) fn ends_in(key: &str, words: &str) -> bool {
    let key = key.to_snake_case();
    words.split(' ').any(|word| key.rsplit('_').next() == Some(word))
}

pub(super) struct FieldName {
    pub name: String,
    /// The key, where the name does not match it. Pages may write a field's JSON name.
    pub json_name: Option<String>,
}

/// Holds the folded keys of one message, which a made-up name must not match.
pub(super) struct FieldNamer(HashSet<String>);

impl FieldNamer {
    pub fn new(columns: &[Column]) -> Self {
        Self(columns.iter().map(|column| column.key).chain(RECORD_KEYS).map(fold).collect())
    }

    pub fn name(&mut self, column: &Column) -> FieldName {
        let (name, json_name) = (identifier(column.key, "key"), Some(column.key.to_owned()));
        match column.is_exact {
            false if same_name(&name, column.key) && !column.key.contains(' ') => FieldName { name, json_name: None },
            false if same_name(&name, column.key) => FieldName { name, json_name },
            true if name == column.key => FieldName { name, json_name },
            _ => FieldName { json_name, ..self.invent(&name) },
        }
    }

    pub fn invent(&mut self, preferred: &str) -> FieldName {
        FieldName { name: numbered(preferred, |name| self.0.insert(fold(name))), json_name: None }
    }
}
