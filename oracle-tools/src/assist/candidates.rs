//! What can be offered for a value, by its type alone.

use crate::outline::Slot;
use oracle_core::files::path;
use oracle_core::schema::Catalog;
use oracle_core::schema::builtin::prefab;
use oracle_schema::model::{EnumId, Field, Reading, Shape, Type};
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// The most ids or files that are offered at once. An editor asks again as the word grows.
pub(super) const LIMIT: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum CandidateKind {
    Key,
    Component,
    Operator,
    /// A bool, or a value of an enum.
    Word,
    Record,
    Element,
    File,
    Folder,
}

pub struct Candidate {
    pub label: String,
    pub kind: CandidateKind,
    /// A few words to show beside it: a record's name, or a field's type.
    pub detail: String,
    /// Markdown.
    pub doc: String,
    /// What takes the place of the word.
    pub text: String,
    /// Whether it is written without quotes, as a number or a bool is.
    pub(super) is_plain: bool,
}

impl Candidate {
    pub(super) fn new(kind: CandidateKind, label: &str, detail: &str, doc: &str) -> Self {
        let (label, detail, doc) = (label.to_owned(), detail.to_owned(), super::markdown::comment(doc));
        Self { label, kind, detail, doc, text: String::new(), is_plain: false }
    }
}

/// The names that a slot takes from a closed set.
pub(super) fn words(catalog: &Catalog, slot: Slot) -> Vec<Candidate> {
    let word = |label: &str, doc: &str| Candidate::new(CandidateKind::Word, label, "", doc);
    let layers = |layers: &[(String, _)]| layers.iter().map(|(name, _)| word(name, "")).collect();
    match slot {
        Slot::Flag | Slot::Value(Type::Bool, _) => {
            ["true", "false"].map(|flag| Candidate { is_plain: true, ..word(flag, "") }).into()
        }
        Slot::Value(Type::Enum(id), _) => enum_values(catalog, *id),
        Slot::Value(_, Field { reading: Reading::PhysicsLayer, .. }) => layers(&catalog.layers.physics),
        Slot::Value(_, Field { reading: Reading::RenderingMask, .. }) => layers(&catalog.layers.rendering),
        Slot::Value(_, Field { reading: Reading::ComponentName, .. }) => {
            let all = catalog.rust.components.iter();
            all.map(|component| Candidate::new(CandidateKind::Component, &component.name, "", &component.doc)).collect()
        }
        Slot::Value(_, field) if std::ptr::eq(field, &catalog.schema[catalog.builtin.prefab].fields[prefab::TYPE]) => {
            catalog.builtin.route_types.iter().flat_map(|(_, id)| enum_values(catalog, *id)).collect()
        }
        // A variant or an arm with no data is written as its name.
        Slot::Value(Type::Message(id), _) => {
            let message = &catalog.schema[*id];
            let is_bare = |field: &&Field| message.shape == Shape::Union || catalog.is_empty_arm(field);
            message.fields.iter().filter(is_bare).map(|field| word(&field.json_name, &field.doc)).collect()
        }
        _ => Vec::new(),
    }
}

fn enum_values(catalog: &Catalog, id: EnumId) -> Vec<Candidate> {
    let (definition, spellings) = (&catalog.schema[id], catalog.enum_spellings(id));
    let values = definition.values.iter().zip(spellings);
    values
        .map(|(value, spelling)| Candidate::new(CandidateKind::Word, spelling, &definition.name, &value.doc))
        .collect()
}

pub(super) fn operator(name: &str, is_for_list: bool) -> Candidate {
    Candidate::new(CandidateKind::Operator, name, "operator", operator_doc(name, is_for_list))
}

pub(super) fn operator_doc(name: &str, is_for_list: bool) -> &'static str {
    match name {
        "$mul" => "Multiplies the inherited number, before `$add`.",
        "$remove" => "Takes these elements out of the inherited list.",
        "$patch" => "Changes the inherited elements that have these ids.",
        _ if is_for_list => "Adds these elements to the inherited list.",
        _ => "Adds to the inherited number.",
    }
}

/// The files below the folder that `typed` has reached in `assets`. If those are many, what is directly in it.
pub(super) fn assets(assets: &Path, typed: &str) -> Vec<Candidate> {
    let (folder, name) = typed.rsplit_once('/').unwrap_or(("", typed));
    let (start, name) = (assets.join(path::typed(folder)), name.to_lowercase());
    let is_asset = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        !name.starts_with('.') && !name.ends_with(".meta")
    };
    let walk = |depth: usize| {
        WalkDir::new(&start)
            .min_depth(1)
            .max_depth(depth)
            .follow_links(true)
            .into_iter()
            .filter_entry(is_asset)
            .flatten()
    };
    let mut entries: Vec<_> = walk(usize::MAX).filter(|entry| entry.file_type().is_file()).take(LIMIT + 1).collect();
    if entries.len() > LIMIT {
        let is_begun = |entry: &DirEntry| entry.file_name().to_string_lossy().to_lowercase().starts_with(&name);
        entries = walk(1).filter(is_begun).collect();
    }
    entries.sort_by(|a, b| a.path().cmp(b.path()));

    let mut candidates = Vec::new();
    for entry in entries.iter().take(LIMIT) {
        let below = entry.path().strip_prefix(&start).unwrap_or(entry.path()).to_string_lossy();
        let label = path::join(folder, &path::typed(&below));
        candidates.push(match entry.file_type().is_dir() {
            true => Candidate::new(CandidateKind::Folder, &(label + "/"), "", ""),
            false => Candidate::new(CandidateKind::File, &label, "", ""),
        });
    }
    candidates
}
