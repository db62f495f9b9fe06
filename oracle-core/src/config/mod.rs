//! oracle.toml.

mod fields;
mod locales;
mod overlays;
mod rules;
mod section;
mod sheets;
mod table;

pub use fields::{EnumSpellings, FieldRules};
pub use locales::{LOCALES, Locales};
pub use overlays::Overlay;
pub use rules::RuleConfig;
pub use section::Text;
pub use sheets::{Encoding, SheetConfig};
pub use table::id_from_path;
pub use table::{Condition, Rename, TableConfig};

use crate::diagnostic::{Code, Problem, Problems, Severity, quoted};
use crate::features;
use crate::files::{self, Inputs, Patterns, path};
use crate::source::Sources;
use oracle_schema::model::{Span, TableId};
use oracle_syntax::{Entry, Kind, Tree};
use section::Section;

pub const FILE: &str = files::CONFIG_FILE;

const DEFAULT_CONTENT: &str = "content";
const DEFAULT_PROTO: &str = "proto";
const DEFAULT_RUST: &str = "src/components.rs";

/// Generated code has these beside the tables.
pub const RESERVED_MODULES: [&str; 2] = ["types", "wire"];

/// These come first in [`Config::tables`], at the positions below.
pub const BUILTIN_TABLES: [&str; 4] = ["prefabs", "tags", "spawn_tables", "maps"];
pub const PREFABS: TableId = TableId(0);
pub const TAGS: TableId = TableId(1);
pub const SPAWN_TABLES: TableId = TableId(2);
pub const MAPS: TableId = TableId(3);

pub struct Config {
    /// The source that holds the configuration, if there is one.
    pub file: Option<u32>,
    pub content: String,
    pub proto: Patterns,
    pub proto_include: Vec<String>,
    pub rust: Vec<RustFiles>,
    pub assets: Option<String>,
    pub baseline: Option<String>,
    pub group: Option<String>,
    pub group_span: Span,
    pub wire: bool,
    /// The default of a prefab's `pooled`.
    pub pooled: bool,
    pub tables: Vec<TableConfig>,
    pub fields: Vec<(Text, FieldRules)>,
    pub enums: Vec<EnumSpellings>,
    pub rules: Vec<RuleConfig>,
    pub locales: Option<Locales>,
    pub declared_overlays: Vec<Overlay>,
    /// The overlays that are read, lowest first.
    pub overlays: Vec<Overlay>,
    /// None turns a rule off.
    pub lints: Vec<(Code, Option<Severity>)>,
}

pub struct RustFiles {
    pub files: Patterns,
    /// The module's path, where the file's path does not tell it.
    pub module: Option<Text>,
    pub span: Span,
}

impl Config {
    /// Returns None if oracle.toml has errors, since checking content against it would report false ones.
    pub fn load(inputs: &mut Inputs, sources: &mut Sources, problems: &mut Problems) -> Option<Self> {
        let (mut tree, mut file) = (Tree::map(Span::NONE, Vec::new()), None);
        if inputs.is_file(FILE) {
            let (id, source) = sources.load(inputs.files, FILE, problems)?;
            tree = oracle_syntax::toml::parse(id, &source.text).map_err(|problem| problems.push(problem)).ok()?;
            file = Some(id);
        }
        let config = Section::read(&tree, problems, |section| Self::read(file, section, inputs));
        for Overlay { name, folder, span, .. } in &config.declared_overlays {
            problems.extend(config.hides_content(name, folder, *span));
        }
        let takes_module =
            |table: &&TableConfig| config.locales.is_some() && crate::ident::snake(&table.name) == LOCALES;
        for table in config.tables.iter().filter(takes_module) {
            let problem = Problem::new(Code::Config, table.span, "the module name `locales` is taken by `[locales]`");
            problems.push(problem.help("give the table another name"));
        }
        problems.is_empty().then_some(config)
    }

    fn read(file: Option<u32>, section: &mut Section, inputs: &mut Inputs) -> Self {
        let content =
            section.text("content").map_or(DEFAULT_CONTENT.to_owned(), |typed| folder(&typed, section, inputs));
        let default_protos = || {
            let mut patterns = Patterns::default();
            patterns.add("proto/**/*.proto").expect("the default is a pattern");
            patterns
        };
        let (own_rules, lints) = (section.table("rules"), section.table("lints"));
        let includes = section.texts("proto_include");
        Self {
            file,
            proto: patterns(section, "proto", Some(inputs)).unwrap_or_else(default_protos),
            proto_include: includes.map_or(vec![DEFAULT_PROTO.to_owned()], |folders| {
                folders.iter().map(|typed| folder(typed, section, inputs)).collect()
            }),
            rust: rust_files(section, inputs),
            assets: section.text("assets").map(|typed| folder(&typed, section, inputs)),
            baseline: section.text("baseline").map(|typed| baseline(&typed, section, inputs)),
            group: section.text("group").map(|group| group.value),
            group_span: section.get("group").map_or(Span::NONE, |group| group.span),
            wire: wire(section),
            pooled: section.flag("pooled").unwrap_or(true),
            tables: tables(section.table("tables"), &content, inputs, section.problems),
            fields: fields::field_rules(section.table("fields"), section.problems),
            enums: fields::enum_spellings(section.table("enums"), section.problems),
            rules: own_rules.iter().filter_map(|entry| rules::rule(entry, section.problems)).collect(),
            lints: lints.iter().filter_map(|entry| rules::lint(entry, own_rules, section.problems)).collect(),
            locales: section.get(LOCALES).map(|tree| Locales::read(tree, &content, section.problems)),
            declared_overlays: section
                .table("overlays")
                .iter()
                .filter_map(|entry| overlays::declared(entry, section.problems))
                .collect(),
            overlays: Vec::new(),
            content,
        }
    }

    pub fn table(&self, name: &str) -> Option<TableId> {
        self.tables.iter().position(|table| table.name == name).map(TableId)
    }

    /// A mistake in oracle.toml is a `config` error; the same one in a proto or a struct, `schema`.
    pub fn problem(&self, span: Span, message: impl Into<String>) -> Problem {
        Problem::new(if Some(span.file) == self.file { Code::Config } else { Code::Schema }, span, message)
    }
}

fn wire(section: &mut Section) -> bool {
    let is_wanted = section.flag("wire").unwrap_or(false);
    if let Some(flag) = section.get("wire").filter(|_| is_wanted && !cfg!(feature = "wire")) {
        section.problems.push(features::is_off("wire", "`wire = true`", flag.span));
    }
    is_wanted
}

/// A path that was typed must exist, or a typo in it would silently empty a table. A default
/// may be absent even where it is spelled out. Only a wrong path is recorded as an input here, since
/// a folder stands for all that is in it.
fn existing(typed: &Text, section: &mut Section, inputs: &mut Inputs) -> String {
    let path = path::typed(&typed.value);
    if inputs.files.kind(&path).is_none() && ![DEFAULT_CONTENT, DEFAULT_PROTO, DEFAULT_RUST].contains(&&*path) {
        inputs.asked.insert(path.clone());
        let problem = Problem::new(Code::Config, typed.span, format!("{} does not exist", quoted(&path)));
        section.problems.push(problem.help("paths are relative to the folder that holds oracle.toml"));
    }
    path
}

fn folder(typed: &Text, section: &mut Section, inputs: &mut Inputs) -> String {
    let path = existing(typed, section, inputs);
    if inputs.files.kind(&path) == Some(files::Kind::File) {
        inputs.asked.insert(path.clone());
        section.error(typed.span, format!("{} is a file, and a folder belongs here", quoted(&path)));
    }
    path
}

/// The baseline's path. The file need not exist yet.
fn baseline(typed: &Text, section: &mut Section, inputs: &mut Inputs) -> String {
    let path = path::typed(&typed.value);
    if inputs.files.kind(&path) == Some(files::Kind::Folder) {
        inputs.asked.insert(path.clone());
        section.error(typed.span, format!("{} is a folder, and a file belongs here", quoted(&typed.value)));
    }
    path
}

/// With `inputs`, each pattern must lead somewhere.
fn patterns(section: &mut Section, key: &'static str, mut inputs: Option<&mut Inputs>) -> Option<Patterns> {
    let mut patterns = Patterns::default();
    for pattern in section.texts(key)? {
        add_pattern(&mut patterns, &pattern, section, inputs.as_deref_mut());
    }
    Some(patterns)
}

fn add_pattern(patterns: &mut Patterns, pattern: &Text, section: &mut Section, inputs: Option<&mut Inputs>) {
    match (patterns.add(&pattern.value), inputs) {
        (Ok(base), Some(inputs)) => {
            drop(existing(&Text { value: base.to_owned(), span: pattern.span }, section, inputs))
        }
        (Ok(_), None) => {}
        (Err(error), _) => section.error(pattern.span, format!("invalid pattern: {}", error.kind())),
    }
}

fn rust_files(section: &mut Section, inputs: &mut Inputs) -> Vec<RustFiles> {
    let Some(listed) = section.get("rust") else {
        return vec![RustFiles { files: Patterns::literal(DEFAULT_RUST), module: None, span: Span::NONE }];
    };
    let files = listed.elements().iter().filter_map(|tree| {
        let (file, module) = match tree.kind {
            Kind::Map(_) => Section::read(tree, section.problems, |entry| {
                if entry.lacks("file") {
                    entry.error(tree.span, "this entry needs a `file`");
                }
                (entry.text("file"), entry.text("module"))
            }),
            _ => (section::text(tree, section.problems), None),
        };
        let mut files = Patterns::default();
        add_pattern(&mut files, &file?, section, Some(inputs));
        Some(RustFiles { files, module, span: tree.span })
    });
    files.collect()
}

fn tables(entries: &[Entry<'static>], content: &str, inputs: &mut Inputs, problems: &mut Problems) -> Vec<TableConfig> {
    let unwritten = |name| Entry::new(name, Span::NONE, Tree::map(Span::NONE, Vec::new()));
    let builtin =
        BUILTIN_TABLES.map(|name| entries.iter().find(|entry| entry.key == name).cloned().unwrap_or(unwritten(name)));
    let mut own: Vec<_> = entries.iter().filter(|entry| !BUILTIN_TABLES.contains(&&*entry.key)).collect();
    own.sort_by_key(|entry| &entry.key);

    let mut modules = Vec::from(RESERVED_MODULES.map(str::to_owned));
    let tables = builtin.iter().chain(own).map(|Entry { key: name, span, value, .. }| {
        let module = heck::AsSnakeCase(name).to_string();
        let is_word = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '_' | '-');
        if !name.starts_with(|first: char| first.is_ascii_alphabetic()) || !name.chars().all(is_word) {
            let problem = Problem::new(Code::Config, *span, format!("{} cannot name a table", quoted(name)));
            problems.push(problem.help("it becomes a Rust module: use ASCII letters, digits and `_`"));
        } else if modules.contains(&module) {
            let problem = Problem::new(Code::Config, *span, format!("the module name `{module}` is taken"));
            problems.push(problem.help("give the table another name"));
        }
        modules.push(module);
        Section::read(value, problems, |section| TableConfig::read(name, *span, content, section, inputs))
    });
    tables.collect()
}
