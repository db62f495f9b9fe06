//! An imported file to typed records. Each format first becomes the tree of a JSON registry.

mod binary;
mod legacy;
mod unity;

use crate::export;
use foldhash::HashMap;
use oracle_core::check::{Checker, Extras};
use oracle_core::diagnostic::{Code, Problem, Problems, Severity, quoted};
use oracle_core::files::{Files, path};
use oracle_core::json::Exporter;
use oracle_core::model::Model;
use oracle_core::read::{Name, variant_id};
use oracle_core::resolve::complete;
use oracle_core::schema::Catalog;
use oracle_core::schema::builtin::{prefab, registry, route};
use oracle_core::source::{Source, Sources};
use oracle_core::value::{Node, Value};
use oracle_schema::model::{MessageId, Span, Type};
use oracle_syntax::names::same_name;
use oracle_syntax::{Entry, Format, Tree};
use std::borrow::Cow;
use std::path::Path;

const SIZE_LIMIT: usize = 256 << 20;

/// Which of the export's files an imported one is like.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    is_binary: bool,
    is_tag_registry: bool,
}

/// Each node has only the fields that the file gives.
#[derive(Clone)]
pub(super) struct Input {
    pub kind: Kind,
    /// What its format cannot carry.
    pub limits: &'static str,
    pub registry: Node,
    pub prefabs: Vec<Wanted>,
    /// What they require is under `engineComponents`, which takes any name.
    pub tags: Vec<Wanted>,
}

/// A prefab, a variant or a tag, as the file has it.
#[derive(Clone)]
pub(super) struct Wanted {
    pub id: Name,
    pub value: Node,
    /// Its tags are changes to its base's.
    pub is_variant: bool,
    /// It is a variant with all of its values, as the export writes one. Other writers list only
    /// what a variant changes.
    pub is_resolved: bool,
    /// The fields that it must not have, even if its base has them.
    pub unset: Vec<usize>,
    pub variants: Vec<Wanted>,
}

impl Wanted {
    fn new(id: Name, value: Node) -> Self {
        Self { id, value, is_variant: false, is_resolved: false, unset: Vec::new(), variants: Vec::new() }
    }

    /// This record, and then its variants.
    pub fn with_variants(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.variants)
    }
}

/// A file to import.
pub(super) struct File<'a> {
    /// Its path in `files`.
    pub name: Cow<'a, str>,
    pub files: &'a dyn Files,
    /// Where to look for the Unity project around it.
    pub on_disk: Option<&'a Path>,
}

pub(super) fn read(model: &Model, file: &File, sources: &mut Sources, problems: &mut Problems) -> Option<Input> {
    let File { name, files, on_disk } = file;
    let extension = path::extension(name);
    let is_binary = matches!(extension.as_str(), "binpb" | "pb" | "bytes");
    let (format, (id, source)) = match extension.as_str() {
        _ if is_binary => {
            let bytes = files.read(name, SIZE_LIMIT).map_err(|error| format!("this file cannot be read: {error}"));
            let text = bytes.and_then(|(bytes, _)| binary::to_json(&bytes));
            let text = match text {
                Ok(text) => text,
                Err(why) => {
                    problems.push(Problem::new(Code::Unreadable, sources.mention(name), why));
                    return None;
                }
            };
            let id = sources.add(Source::new(&format!("{name} (decoded)"), text));
            (Format::Json, (id, sources[id].clone()))
        }
        "json" => (Format::Json, sources.load_up_to(*files, name, SIZE_LIMIT, problems)?),
        _ => (Format::Yaml, sources.load_up_to(*files, name, SIZE_LIMIT, problems)?),
    };
    let text = legacy::without_unity_heading(&source.text);
    let document = match oracle_syntax::parse(format, id, &text) {
        Ok(document) => document.tree,
        Err(problem) => {
            problems.push(problem);
            return None;
        }
    };
    let tree = document.get("MonoBehaviour").unwrap_or(&document);
    let mut reader = Reader { catalog: &model.catalog, problems };
    if legacy::is_config(tree) {
        let tree = legacy::to_registry(model, *on_disk, tree, reader.problems);
        let limits = "a PoolPrefabConfig names each prefab's type, variant and asset. It has no components or tags";
        return Some(Input { limits, ..reader.input(&tree, is_binary) });
    }
    let is_list = |key| tree.get(key).is_some_and(|list| matches!(list.kind, oracle_syntax::Kind::List(_)));
    if !is_list("prefabs") && !is_list("tags") {
        let problem =
            Problem::new(Code::Type, tree.span, "this is no prefab registry, tag registry or PoolPrefabConfig");
        problems.push(problem.help("expected a list under `prefabs`, `tags`, `characterPrefabs` or the like"));
        return None;
    }
    Some(reader.input(tree, is_binary))
}

/// What `model` exports as a file of this kind, read back.
pub(super) fn own_export(model: &Model, kind: Kind) -> Option<Input> {
    let exporter = Exporter { model, group: None };
    let text = match (kind.is_binary, kind.is_tag_registry) {
        (false, false) => export::unity::prefab_registry(exporter),
        (false, true) => export::unity::tag_registry(exporter),
        (true, false) => binary::to_json(&export::protobuf::prefab_registry(exporter)).ok()?,
        (true, true) => binary::to_json(&export::protobuf::tag_registry(exporter)).ok()?,
    };
    // The values are only compared, so neither their places nor their problems are of use.
    let tree = oracle_syntax::parse(Format::Json, 0, &text).ok()?.tree;
    Some(Reader { catalog: &model.catalog, problems: &mut Vec::new() }.input(&tree, kind.is_binary))
}

struct Reader<'a> {
    catalog: &'a Catalog,
    problems: &'a mut Problems,
}

/// The keys that are read here, and not as fields.
struct OwnKeys(&'static [&'static str]);

impl Extras for OwnKeys {
    fn takes(&self, key: &str) -> bool {
        key == "$schema" || self.0.iter().any(|own| same_name(own, key))
    }

    fn names(&self) -> Vec<&str> {
        self.0.to_vec()
    }
}

impl Reader<'_> {
    fn input(&mut self, tree: &Tree, is_binary: bool) -> Input {
        let is_tag_registry = tree.get("prefabs").is_none();
        let renamed = is_tag_registry.then_some(("registryId", "tagRegistryId"));
        let mut registry = self.typed(self.catalog.builtin.registry, tree, &["prefabs", "tags"], renamed);
        // These would change the types that the rest is read as.
        self.leave_out(self.catalog.builtin.registry, &mut registry, |field| field == registry::CATEGORIES);
        if let Some(types) = registry.list_of(registry::ROUTES).iter().find_map(|route| route.get(route::TYPES)) {
            let problem = Problem::new(Code::UnknownField, types.span, "an imported route cannot name its `types`");
            self.problems.push(problem.help("name them in registry.yaml"));
        }
        let [prefabs, tags] = ["prefabs", "tags"].map(|key| self.list(tree, key));
        let prefabs: Vec<_> = prefabs.into_iter().filter_map(|entry| self.prefab(entry)).collect();
        let tags: Vec<_> = tags.into_iter().filter_map(|entry| self.tag(entry)).collect();
        self.check_unique(prefabs.iter().flat_map(Wanted::with_variants));
        self.check_unique(tags.iter());
        let limits = match (is_tag_registry, is_binary) {
            (true, _) => "a tag registry has no prose and no parents",
            (false, false) => "a prefab registry has no components, attachments, parents, linked rows or prose",
            (false, true) => {
                "registry.binpb has no components, parents, linked rows, prose, attachments, layers or variant modes, \
                 and lists each variant as a prefab of its own"
            }
        };
        Input { kind: Kind { is_binary, is_tag_registry }, limits, registry, prefabs, tags }
    }

    fn list<'t>(&mut self, holder: &'t Tree<'t>, key: &str) -> Vec<&'t Tree<'t>> {
        let elements = self.unique(holder, &[key]).map_or(&[][..], Tree::elements).iter().filter(|one| !one.is_null());
        let (records, others): (Vec<_>, Vec<_>) = elements.partition(|one| one.entries().is_some());
        for other in others {
            let message = format!("expected a mapping, found {}", other.describe());
            self.problems.push(Problem::new(Code::Type, other.span, message));
        }
        records
    }

    fn unique<'t>(&mut self, holder: &'t Tree<'t>, keys: &[&str]) -> Option<&'t Tree<'t>> {
        let mut entries = holder.entries()?.iter().filter(|entry| keys.iter().any(|key| same_name(key, &entry.key)));
        let first = entries.next()?;
        if let Some(second) = entries.find(|second| !second.merged) {
            self.problems.push(second.duplicate_of(first.span));
        }
        Some(&first.value)
    }

    fn id(&mut self, entry: &Tree, keys: &[&str]) -> Option<Name> {
        let written = self.unique(entry, keys)?;
        written.text().filter(|text| !text.trim().is_empty()).map(|text| Name { text: text.into(), span: written.span })
    }

    fn required_id(&mut self, entry: &Tree, keys: &[&str]) -> Option<Name> {
        let id = self.id(entry, keys);
        if id.is_none() {
            let message = format!("this entry has no `{}`", keys[0]);
            self.problems.push(Problem::new(Code::MissingField, entry.span, message));
        }
        id
    }

    fn tag(&mut self, entry: &Tree) -> Option<Wanted> {
        const ID_KEYS: &[&str] = &["tagName", "id"];
        let value =
            self.typed(self.catalog.builtin.tag, entry, ID_KEYS, Some(("requiredComponents", "engineComponents")));
        Some(Wanted::new(self.required_id(entry, ID_KEYS)?, value))
    }

    fn prefab(&mut self, entry: &Tree) -> Option<Wanted> {
        let value = self.prefab_fields(self.catalog.builtin.prefab, entry, &["prefabId", "id", "variants"]);
        let id = self.required_id(entry, &["prefabId", "id"])?;
        let entries = self.list(entry, "variants").into_iter();
        let variants = entries.filter_map(|entry| self.variant(&id.text, entry)).collect();
        Some(Wanted { variants, ..Wanted::new(id, value) })
    }

    fn variant(&mut self, owner: &str, entry: &Tree) -> Option<Wanted> {
        let value = self.prefab_fields(self.catalog.builtin.variant, entry, &["prefabId", "id"]);
        let span = self.required_id(entry, &["variantId"])?.span;
        let derived = Name { text: variant_id(owner, value.int_of(prefab::VARIANT_ID)?).into(), span };
        let id = self.id(entry, &["prefabId", "id"]).unwrap_or(derived);

        let is_resolved =
            ["prefabId", "addressableKey", "labels", "layerSettings"].iter().all(|key| entry.get(key).is_some());
        let mut unset = if is_resolved { vec![prefab::CATEGORY, prefab::LOD] } else { Vec::new() };
        unset.retain(|field| value.get(*field).is_none());
        Some(Wanted { is_variant: true, is_resolved, unset, ..Wanted::new(id, value) })
    }

    fn prefab_fields(&mut self, message: MessageId, entry: &Tree, own_keys: &'static [&'static str]) -> Node {
        let mut value = self.typed(message, entry, own_keys, None);
        let fields = &self.catalog.schema[message].fields;
        self.leave_out(message, &mut value, |field| {
            field == prefab::TYPE || !fields[field].exported && field != prefab::TAG_OVERRIDES
        });
        // A writer that leaves this field at zero means no fallback, and not a loop.
        if value.int_of(prefab::FALLBACK_VARIANT_ID) == Some(value.int_of(prefab::VARIANT_ID).unwrap_or(0)) {
            value.set(prefab::FALLBACK_VARIANT_ID, Value::int(-1).derived());
        }
        value
    }

    /// Another program wrote the file, so a key that means nothing here only warns. A wrong value is an error.
    fn typed(
        &mut self,
        message: MessageId,
        tree: &Tree,
        own_keys: &'static [&'static str],
        renamed: Option<(&str, &'static str)>,
    ) -> Node {
        let own_keys = OwnKeys(own_keys);
        let entries = tree.entries().unwrap_or_default().iter().filter(|entry| !own_keys.takes(&entry.key));
        let entries = entries.map(|entry| match renamed {
            Some((from, to)) if same_name(from, &entry.key) => Entry { key: to.into(), ..entry.clone() },
            _ => entry.clone(),
        });
        let entries = unity::respell(self.catalog, message, &entries.collect::<Vec<_>>(), self.problems);
        let mut found = Vec::new();
        let fields = Checker::new(self.catalog, true, &mut found).fields(message, &entries, &own_keys);
        let value = Value::Message(fields).at(tree.span);
        complete::value(self.catalog, &Type::Message(message), &value, &mut found);
        for mut problem in found.into_iter().filter(|problem| problem.code != Code::DefaultIgnored) {
            let is_tolerated = matches!(problem.code, Code::UnknownField | Code::UnknownComponent);
            problem.severity = Some(if is_tolerated { Severity::Warning } else { Severity::Error });
            self.problems.push(problem);
        }
        value
    }

    fn leave_out(&mut self, message: MessageId, value: &mut Node, is_left_out: impl Fn(usize) -> bool) {
        for (position, node) in value.fields().into_iter().flat_map(|all| all.iter()).filter(|(at, _)| is_left_out(*at))
        {
            let name = &self.catalog.schema[message].fields[position].json_name;
            let problem =
                Problem::new(Code::UnknownField, node.span, format!("`{name}` is no part of a Unity registry"));
            self.problems.push(problem.help("it is left out; write it in the content").warning_if(true));
        }
        value.fields_mut().retain(|position, _| !is_left_out(position));
    }

    fn check_unique<'w>(&mut self, all: impl Iterator<Item = &'w Wanted>) {
        let mut seen = HashMap::<&str, Span>::default();
        for Wanted { id, .. } in all {
            if let Some(first) = seen.insert(&id.text, id.span) {
                let message = format!("two entries have the id {}", quoted(&id.text));
                let problem = Problem::new(Code::DuplicateId, id.span, message).related(first, "the other is here");
                self.problems.push(problem.help("remove one, or give it another id or variant"));
            }
        }
    }
}
