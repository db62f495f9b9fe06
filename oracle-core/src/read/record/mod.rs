//! One record of one table: its id, what it inherits from, and its typed fields.

mod id;
mod variants;

pub use variants::variant_id;

use super::reshape::Reshaper;
use super::{Authored, Found, Name};
use crate::check::{Checker, Extras, number};
use crate::config::{BUILTIN_TABLES, PREFABS, TableConfig};
use crate::diagnostic::{Code, Problem, Problems};
use crate::locales::{self, InPage};
use crate::schema::keys::{RECORD_KEYS, SITE_KEYS, is_site_key};
use crate::schema::{Catalog, DerivedTag, TableSchema};
use crate::value::{Fields, Node, Value};
use oracle_schema::model::{MessageId, Span, TableId};
use oracle_syntax::names::{self, same_name};
use oracle_syntax::prose::Body;
use oracle_syntax::{Entry, Tree};

/// What a record has from its file.
pub(super) struct FromFile<'a> {
    /// The file's path, if the record is alone in it.
    pub path: Option<&'a str>,
    /// The record's key in a mapping from id to record, and the key's place.
    pub key: Option<(&'a str, Span)>,
    pub body: Option<&'a Body<'a>>,
}

impl<'a> FromFile<'a> {
    /// An element of a list has nothing from its file.
    pub const NOTHING: Self = Self { path: None, key: None, body: None };

    pub fn whole(path: &'a str, body: Option<&'a Body<'a>>) -> Self {
        Self { path: Some(path), key: None, body }
    }

    pub fn keyed(entry: &'a Entry) -> Self {
        Self { path: None, key: Some((&entry.key, entry.span)), body: None }
    }

    /// The id of the record, unless it writes one.
    fn default_id(&self, config: &TableConfig) -> Option<&'a str> {
        self.key.map(|(key, _)| key).or_else(|| Some(config.default_id(self.path?)))
    }
}

pub(super) struct TableReader<'a> {
    pub catalog: &'a Catalog,
    pub table: TableId,
    pub config: &'a TableConfig,
    pub layer: usize,
    schema: &'a TableSchema,
    pub reshaper: Reshaper<'a>,
    /// The keys that the top level takes besides fields and the site's.
    own_keys: Vec<&'a str>,
    /// The keys whose values a reference may hold.
    naming_keys: Vec<&'a str>,
}

struct TopLevel<'a> {
    own_keys: &'a [&'a str],
    is_page: bool,
}

impl Extras for TopLevel<'_> {
    fn takes(&self, key: &str) -> bool {
        self.is_passed_over(key) || self.own_keys.iter().any(|own| same_name(own, key))
    }

    fn is_passed_over(&self, key: &str) -> bool {
        self.is_page && is_site_key(key) || key == "$schema"
    }

    fn names(&self) -> Vec<&str> {
        self.own_keys.iter().copied().chain(SITE_KEYS.into_iter().filter(|_| self.is_page)).collect()
    }
}

impl<'a> TableReader<'a> {
    pub fn new(catalog: &'a Catalog, table: TableId, layer: usize) -> Self {
        let (config, schema) = (&catalog.config.tables_in(layer)[table.0], &catalog.tables[table.0]);
        let id_keys = schema.id_keys.iter().map(String::as_str);
        let conditions = config.only.iter().chain(&config.skip).filter(|_| config.under.is_none());
        let mut own_keys: Vec<_> =
            id_keys.clone().chain(RECORD_KEYS).chain(conditions.map(|condition| condition.key.as_str())).collect();
        own_keys.extend(config.id_parts.iter().map(|part| part.value.as_str()));
        own_keys.extend(catalog.config.locales.as_ref().and_then(|locales| locales.key.as_deref()));
        if table == PREFABS {
            own_keys.push("basePrefabId");
        }
        let fields = &catalog.schema[schema.message].fields;
        let naming_keys =
            id_keys.chain(catalog.lookup_fields(table).into_iter().map(|field| fields[field].name.as_str()));
        Self {
            catalog,
            table,
            config,
            layer,
            schema,
            reshaper: Reshaper::new(config),
            own_keys,
            naming_keys: naming_keys.collect(),
        }
    }

    /// Reads `record`, which is `page` or lies in it. `skipped` is where `skip` matched.
    pub fn read(&self, page: &Tree, record: &Tree, origin: &FromFile, skipped: Option<Span>, found: &mut Found) {
        let record = self.reshaper.apply(record);
        let is_page = origin.body.is_some() && self.config.under.is_none();
        // An empty file may be a list that lost its records, and must not become a record itself.
        if skipped.is_none() && (record.entries().is_none() || record.is_null() && !is_page) {
            let message = format!("expected a record, found {}", record.describe());
            let help = match self.config.under {
                Some(_) => "indent the record's keys below the key that holds it",
                None => "write `{}` for a record with nothing set, or `[]` for no records",
            };
            found.problems.push(Problem::new(Code::Type, record.span, message).help(help));
            found.incomplete.push(self.table);
            return;
        }
        let first_problem = found.problems.len();
        let outer_draft = page.entry("draft").filter(|_| self.config.under.is_some());
        let draft = skipped
            .or_else(|| is_set(outer_draft, &mut found.problems))
            .or_else(|| is_set(self.meta(&record, &["draft"], &mut found.problems), &mut found.problems));
        if let Some(span) = draft {
            let named = self.naming_keys.iter().filter_map(|key| record.get(key)?.text());
            let writes_id = self.schema.id_keys.iter().any(|key| record.get(key).is_some());
            let default_id = origin.default_id(self.config).filter(|_| origin.key.is_some() || !writes_id);
            let names = named.chain(default_id).map(str::to_owned);
            let names: Vec<_> = self.joined_parts(&record).into_iter().chain(names).collect();
            let owner = names.first().filter(|_| self.table == PREFABS);
            let variants = owner.map(|owner| variants::ids_of_variants(owner, &record)).unwrap_or_default();
            for name in names.into_iter().chain(variants) {
                found.drafts.push((self.table, name, span));
            }
            return;
        }

        let id = self.id(&record, origin, &mut found.problems);
        let unnamed = || Name { text: origin.default_id(self.config).unwrap_or_default().into(), span: record.span };
        let name = id.clone().unwrap_or_else(unnamed);
        let mut authored = self.authored(self.schema.message, name, &record, is_page, &mut found.problems);
        authored.is_keyed = origin.key.is_some();
        self.fill_in(&mut authored, origin, &mut found.problems);
        for problem in &mut found.problems[first_problem..] {
            problem.set_record(&self.config.name, &authored.id.text);
        }
        let variants = if self.table == PREFABS { self.variants(&authored, &record, found) } else { Vec::new() };
        // With a misspelt `id` key, the record is named after its file. Mark the table as
        // incomplete, so that references to the intended id are not reported as dangling.
        let is_id = |key: &str| self.schema.id_keys.iter().any(|id_key| names::is_near_miss(key, id_key));
        let misspells_id = |problem: &Problem| problem.code == Code::UnknownField && is_id(&problem.subject.path);
        if !self.config.lenient && found.problems[first_problem..].iter().any(misspells_id) {
            found.incomplete.push(self.table);
        }
        if id.is_none() {
            found.incomplete.push(self.table);
            return;
        }
        found.records.push((self.table, authored));
        for variant in variants {
            found.records.push((self.table, variant));
        }
    }

    /// The record after `ignore` and `rename`.
    pub fn reshaped<'t>(&self, record: &'t Tree<'t>) -> std::borrow::Cow<'t, Tree<'t>> {
        self.reshaper.apply(record)
    }

    /// Whether the top level takes `key` though it is no field.
    pub fn is_own_key(&self, key: &str) -> bool {
        self.own_keys.iter().any(|own| same_name(own, key))
    }

    /// The fields of a record that has been reshaped.
    pub fn fields(&self, record: &Tree, problems: &mut Problems) -> Node {
        self.authored(self.schema.message, Name { text: "".into(), span: record.span }, record, false, problems).value
    }

    /// Some values for the record that `name` stands for.
    pub fn part(&self, name: Name, values: &Tree, problems: &mut Problems) -> Authored {
        self.authored(self.schema.message, name, &self.reshaper.apply(values), false, problems)
    }

    /// A tag that is declared in Rust.
    pub fn derived(&self, tag: &DerivedTag, found: &mut Found) {
        let id = Name { text: tag.name.as_str().into(), span: tag.record.span };
        let authored = self.authored(self.schema.message, id, &tag.record, false, &mut found.problems);
        found.records.push((self.table, Authored { yields: tag.yields, ..authored }));
    }

    pub fn authored(
        &self,
        message: MessageId,
        id: Name,
        record: &Tree,
        is_page: bool,
        problems: &mut Problems,
    ) -> Authored {
        let before = problems.len();
        let parent_keys: &[&str] = if self.table == PREFABS { &["inherits", "basePrefabId"] } else { &["inherits"] };
        let parents = names_in(self.meta(record, parent_keys, problems), problems);
        let mut has_wrong_parents = problems.len() > before;
        let aliases = names_in(self.meta(record, &["aliases"], problems), problems);
        let marked = self.meta(record, &["abstract"], problems);
        let is_abstract = is_set(marked, problems).is_some();

        let mut entries = std::borrow::Cow::Borrowed(record.entries().unwrap_or_default());
        if message == self.catalog.builtin.prefab && record.entry("variants").is_some() {
            entries.to_mut().retain(|entry| !same_name(&entry.key, "variants"));
        }
        let before = problems.len();
        let top_level = TopLevel { own_keys: &self.own_keys, is_page };
        let is_variant = message == self.catalog.builtin.variant;
        let changes_rows = self.table == PREFABS && record.entry("dataOverrides").is_some();
        let mut fields = Fields::default();
        if self.schema.is_known {
            let checker = Checker::new(self.catalog, self.config.lenient, problems);
            let mut checker = checker.for_record(!parents.is_empty() || is_variant || changes_rows || self.layer > 0);
            fields = checker.fields(message, &entries, &top_level);
        }
        for position in [self.schema.id_field, self.schema.key_field].into_iter().flatten() {
            if let Some(node) = fields.get(position).filter(|node| matches!(node.value, Value::Computed(_))) {
                let problem = Problem::new(Code::Operator, node.span, "a record's id and key are never inherited");
                problems.push(problem.help("write the number itself"));
                fields.set(position, Value::Invalid.at(node.span));
            }
        }
        // What a misspelt `inherits` would have brought is not reported as missing.
        let misspells_parents = |problem: &Problem| {
            problem.code == Code::UnknownField
                && names::nearest(&problem.subject.path, parent_keys.iter().copied()).is_some()
        };
        has_wrong_parents |= !self.config.lenient && problems[before..].iter().any(misspells_parents);
        Authored {
            yields: false,
            layer: self.layer,
            value: Value::Message(fields).at(id.span),
            id,
            parents,
            aliases,
            is_abstract,
            denies_abstract: marked.is_some_and(|entry| flag(&entry.value) == Ok(false)),
            is_keyed: false,
            has_wrong_parents,
            owner: None,
            in_page: self.translations(record, problems),
        }
    }

    fn translations(&self, record: &Tree, problems: &mut Problems) -> Option<Box<InPage>> {
        let all = self.catalog.config.locales.as_ref().filter(|_| self.schema.is_known)?;
        let entry = self.unique(record, &[all.key.as_ref()?]).map_err(|problem| problems.push(problem)).ok()??;
        let translations = locales::read_in_page(
            self.catalog,
            self.table,
            all,
            &entry.value,
            |tree| self.reshaper.apply(tree),
            problems,
        );
        Some(Box::new(InPage { translations, body: None }))
    }

    /// The entry under one of `keys`, which must not be given twice.
    pub fn unique<'t>(&self, record: &'t Tree<'t>, keys: &[impl AsRef<str>]) -> Result<Option<&'t Entry<'t>>, Problem> {
        let entries = record.entries().unwrap_or_default().iter();
        let mut matching = entries.filter(|entry| keys.iter().any(|key| same_name(key.as_ref(), &entry.key)));
        match (matching.next(), matching.find(|entry| !entry.merged)) {
            (Some(first), Some(second)) => Err(second.duplicate_of(first.span)),
            (first, _) => Ok(first),
        }
    }

    /// The entry of one of the keys that every table takes, unless the message has that field.
    pub fn meta<'t>(&self, record: &'t Tree<'t>, keys: &[&str], problems: &mut Problems) -> Option<&'t Entry<'t>> {
        let entry = match self.unique(record, keys) {
            Ok(entry) => entry?,
            Err(problem) => {
                problems.push(problem);
                return None;
            }
        };
        self.catalog.field(self.schema.message, &entry.key).is_none().then_some(entry)
    }

    /// Adds what comes from the file and not from the record's keys.
    fn fill_in(&self, record: &mut Authored, origin: &FromFile, problems: &mut Problems) {
        let (message, span) = (&self.catalog.schema[self.schema.message], record.id.span);
        if let Some(field) = self.schema.id_field.filter(|field| record.value.get(*field).is_none()) {
            let mut wrong = Vec::new();
            let id = Checker::new(self.catalog, false, &mut wrong)
                .field(&message.fields[field], &Tree::quoted(span, &*record.id.text));
            if let Some(id) = id.filter(|_| wrong.is_empty()) {
                record.value.set(field, id);
            }
        }
        // The key may be in the record below an overlay's, or in a sheet.
        if self.layer == 0 && self.config.sheets.is_empty() {
            problems.extend(missing_key(self.catalog, self.table, record));
        }
        let Some(body) = origin.body.filter(|body| self.layer == 0 || !body.text.trim().is_empty()) else { return };
        let text = |text: &str| Node { span, value: Value::text(text) };
        let is_builtin = self.table.0 < BUILTIN_TABLES.len();
        let mut left_out = Vec::new();
        if let Some(field) =
            message.position("description").filter(|field| is_builtin && record.value.get(*field).is_none())
        {
            let summary = body.summary();
            if !summary.text.is_empty() {
                record.value.set(field, text(&summary.text));
            }
            left_out = summary.problems;
        }
        if let Some((summary_field, html_field)) = self.schema.page_fields {
            let html = body.html();
            record.value.set(summary_field, text(&body.summary().text));
            record.value.set(html_field, text(&html.text));
            left_out = html.problems;
            if let Some(body) = InPage::body_of(self.catalog, self.table, body) {
                record.in_page.get_or_insert_default().body = Some(body);
            }
        }
        problems.extend(left_out);
    }
}

pub fn missing_key(catalog: &Catalog, table: TableId, record: &Authored) -> Option<Problem> {
    let table = &catalog.tables[table.0];
    let field = table.key_field.filter(|field| !record.is_abstract && record.value.get(*field).is_none())?;
    let message =
        format!("this record has no `{}`, which is its table's key", catalog.schema[table.message].fields[field].name);
    Some(
        Problem::new(Code::MissingField, record.id.span, message)
            .help("give it a whole number that no other record has"),
    )
}

pub(super) fn flag(tree: &Tree) -> Result<bool, Problem> {
    tree.text().and_then(number::bool).ok_or_else(|| {
        Problem::new(Code::Type, tree.span, format!("expected a bool, found {}", tree.describe()))
            .help("write `true` or `false`")
    })
}

/// Returns the entry's span if its value is true.
pub(super) fn is_set(entry: Option<&Entry>, problems: &mut Problems) -> Option<Span> {
    let entry = entry.filter(|entry| !entry.value.is_null() && !entry.value.is_blank())?;
    match flag(&entry.value) {
        Ok(is_true) => is_true.then_some(entry.span),
        Err(problem) => {
            problems.push(problem);
            None
        }
    }
}

fn names_in(entry: Option<&Entry>, problems: &mut Problems) -> Vec<Name> {
    let Some(entry) = entry else { return Vec::new() };
    let mut names = Vec::new();
    for element in entry.value.elements() {
        if !element.is_null()
            && !element.is_blank()
            && let Some(name) = name_in(element, problems)
        {
            names.push(name);
        }
    }
    names
}

fn name_in(tree: &Tree, problems: &mut Problems) -> Option<Name> {
    let text = tree.text().filter(|text| !text.trim().is_empty());
    if text.is_none() {
        let found = if tree.text().is_some() { "empty text".to_owned() } else { tree.describe() };
        problems.push(Problem::new(Code::Type, tree.span, format!("expected an id, found {found}")));
    }
    text.map(|text| Name { text: text.into(), span: tree.span })
}
