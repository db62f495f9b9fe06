//! `[tables.NAME]`.

use super::patterns;
use super::section::{self, Section, Text};
use crate::diagnostic::quoted;
use crate::files::{Inputs, Patterns, path};
use oracle_schema::index::MAX_COLUMNS;
use oracle_schema::model::Span;
use oracle_syntax::Tree;

#[derive(Clone)]
pub struct TableConfig {
    pub name: String,
    pub span: Span,
    /// None for the built-in kinds.
    pub message: Option<Text>,
    pub files: Patterns,
    /// False if `files` is the default.
    pub names_its_files: bool,
    pub exclude: Patterns,
    pub sheets: Vec<super::SheetConfig>,
    pub id: Option<Text>,
    /// The keys whose values, joined by `-`, are the id. Empty unless there are several.
    pub id_parts: Vec<Text>,
    /// The default id is the file's path below the table's folder, and not its name.
    pub id_from_path: bool,
    /// A YAML or JSON file is a mapping from id to record.
    pub keyed: bool,
    pub key: Option<Text>,
    pub under: Option<String>,
    pub only: Vec<Condition>,
    pub skip: Vec<Condition>,
    pub ignore: Vec<Vec<String>>,
    pub rename: Vec<Rename>,
    pub registry: Option<Text>,
    pub lenient: bool,
    pub constants: bool,
    /// Each alias has a constant too, which is deprecated.
    pub alias_constants: bool,
    pub body: bool,
    /// It has exactly one record.
    pub single: bool,
    /// Its ids are the variants of an enum too.
    pub has_enum: bool,
    /// For each index, the paths of its fields.
    pub indexes: Vec<Vec<Text>>,
}

/// A top-level key, and the values of which it must have one. With none, any page will do.
#[derive(Clone)]
pub struct Condition {
    pub key: String,
    pub values: Vec<Tree<'static>>,
}

#[derive(Clone)]
pub struct Rename {
    /// As the pages have it.
    pub from: Vec<String>,
    /// As the message has it.
    pub to: Vec<String>,
    pub span: Span,
}

impl TableConfig {
    pub(super) fn read(name: &str, span: Span, content: &str, section: &mut Section, inputs: &mut Inputs) -> Self {
        let is_builtin = super::BUILTIN_TABLES.contains(&name);
        let mut message = section.text("message");
        match message.take_if(|_| is_builtin) {
            Some(message) => section.error(message.span, format!("`{name}` is built in, and takes no `message`")),
            None if !is_builtin && section.lacks("message") => {
                section.error(span, format!("the table `{name}` needs a `message`, such as `message = \"game.Item\"`"));
            }
            None => {}
        }
        if let Some(sheets) = section.get("sheets").filter(|_| name == "maps") {
            section.error(sheets.span, "`maps` reads only Tiled maps");
        }
        let default_files = || Patterns::literal(&path::join(content, name));
        let mut id_parts = id_keys(section);
        Self {
            name: name.to_owned(),
            span,
            message,
            files: patterns(section, "files", Some(inputs)).unwrap_or_else(default_files),
            names_its_files: section.get("files").is_some(),
            exclude: patterns(section, "exclude", None).unwrap_or_default(),
            sheets: super::sheets::read(section),
            id: if id_parts.len() == 1 { id_parts.pop() } else { None },
            id_parts,
            id_from_path: takes_ids_from_paths(section),
            keyed: section.flag("keyed").unwrap_or(false),
            key: section.text("key"),
            under: section.text("under").map(|key| top_level_key(key, section)),
            only: conditions(section, "only"),
            skip: conditions(section, "skip"),
            ignore: section.texts("ignore").unwrap_or_default().iter().map(|path| key_path(path, section)).collect(),
            rename: renames(section),
            registry: section.text("registry"),
            lenient: section.flag("lenient").unwrap_or(false),
            constants: section.flag("constants").unwrap_or(true),
            alias_constants: section.flag("alias_constants").unwrap_or(false),
            body: section.flag("body").unwrap_or(false),
            single: section.flag("single").unwrap_or(false),
            has_enum: section.flag("enum").unwrap_or(false),
            indexes: indexes(section),
        }
    }

    /// The id of a record that is alone in `file` and does not write one.
    pub fn default_id<'a>(&self, file: &'a str) -> &'a str {
        let below = if self.id_from_path { self.files.below_base(file) } else { None };
        below.map_or_else(|| path::stem(file), id_from_path)
    }

    /// Whether a record must write its id, because oracle.toml names the key and no default.
    pub fn requires_written_id(&self) -> bool {
        self.id.is_some() && !self.id_from_path && !self.keyed
    }
}

/// The id that `id_from = "path"` gives a file with this path below its table's folder.
pub fn id_from_path(below: &str) -> &str {
    let id = below.rsplit_once('.').map_or(below, |(id, _extension)| id);
    id.strip_suffix("/index").unwrap_or(id)
}

fn id_keys(section: &mut Section) -> Vec<Text> {
    let keys = section.texts("id").unwrap_or_default();
    let Some(written) = section.get("id") else { return keys };
    if written.elements().is_empty() {
        section.error(written.span, "`id` needs at least one key");
    }
    let is_keyed = section.get("keyed").and_then(Tree::text) == Some("true");
    if keys.len() > 1 && (is_keyed || section.get("id_from").is_some()) {
        section.error(written.span, "an id that is made of several keys does not go with `keyed` or `id_from`");
    }
    keys
}

fn indexes(section: &mut Section) -> Vec<Vec<Text>> {
    let mut indexes = Vec::new();
    for index in section.get("index").map_or(&[][..], Tree::elements) {
        if !(1..=MAX_COLUMNS).contains(&index.elements().len()) {
            section.error(index.span, format!("an index has 1 to {MAX_COLUMNS} fields"));
        }
        indexes.push(index.elements().iter().filter_map(|path| section::text(path, section.problems)).collect());
    }
    indexes
}

fn takes_ids_from_paths(section: &mut Section) -> bool {
    let Some(source) = section.text("id_from") else { return false };
    if source.value != "path" {
        section.error(source.span, format!("`id_from` takes only `\"path\"`, found {}", quoted(&source.value)));
    }
    true
}

fn conditions(section: &mut Section, key: &'static str) -> Vec<Condition> {
    let conditions = section.table(key).iter().map(|entry| {
        for value in entry.value.elements().iter().filter(|value| value.text().is_none()) {
            section::expected::<()>("text, a number, a bool or a list of them", value, section.problems);
        }
        if entry.value.elements().is_empty() {
            section.error(entry.value.span, "a condition needs at least one value");
        }
        let key = top_level_key(Text { value: entry.key.to_string(), span: entry.span }, section);
        Condition { key, values: entry.value.elements().to_vec() }
    });
    conditions.collect()
}

/// Refuses a dotted path, which would match no page and leave the table empty.
fn top_level_key(key: Text, section: &mut Section) -> String {
    if key.value.is_empty() || key.value.contains('.') {
        section.error(key.span, format!("expected one of a page's top-level keys, found {}", quoted(&key.value)));
    }
    key.value
}

fn renames(section: &mut Section) -> Vec<Rename> {
    let renames = section::flattened(section.table("rename")).into_iter().filter_map(|(from, to)| {
        let to = section::text(to, section.problems)?;
        Some(Rename { from: key_path(&from, section), to: key_path(&to, section), span: to.span })
    });
    renames.collect()
}

fn key_path(path: &Text, section: &mut Section) -> Vec<String> {
    if path.value.split('.').any(str::is_empty) {
        section.error(path.span, "a key path is keys joined by single dots, such as `about.faq`");
    }
    path.value.split('.').map(str::to_owned).collect()
}
