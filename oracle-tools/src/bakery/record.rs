//! All that the inspector shows of one record.

use super::prefab_index::{PrefabIndex, kind};
use super::refusal::Refusal;
use super::snapshot::{self, Snapshot};
use super::{cells, fields, graph, languages};
use crate::{referrers, steps};
use oracle_core::config::{MAPS, PREFABS};
use oracle_core::files::path;
use oracle_core::model::Model;
use oracle_core::resolve::Record;
use oracle_core::schema::builtin::{prefab, tag_overrides};
use oracle_core::value::Node;
use oracle_schema::model::{Span, TableId, Type};
use oracle_syntax::{Format, Kind, Tree};
use serde_json::{Value, json};
use std::ops::RangeInclusive;

/// How many children and referrers are listed. The rest are only counted.
const MAX_LISTED: usize = 200;

impl Snapshot {
    /// Returns the record's values with their origins, its parents, children and variants, its
    /// referrers, and its prose.
    pub fn record(&self, table: &str, id: &str) -> Result<Value, Refusal> {
        let model = self.partial_model()?;
        let table = snapshot::table(model, table)?;
        let record = snapshot::find(model, table, id)?;
        let (ancestry, at) = (ancestry(model, table, record), model.locate(record.id.span));
        let authors = Authors::new(model, &ancestry);
        let origin = |span: Span| {
            // A value that the compiler fills in has the id's span, and cannot be reverted. A
            // variant is the exception, because its id has the span of its written number.
            let author = authors.of(span).filter(|_| span != record.id.span || record.owner.is_some());
            let Some(at) = model.locate(span) else { return Value::Null };
            // A sheet's row, or an overlay's page, is in another file than its record's id.
            let is_own_file = at.cell().is_none() && ancestry.iter().any(|one| one.id.span.file == span.file);
            let writer = || ancestry.iter().find(|one| cells::writes(&one.written, span)).map(|one| &*one.id.text);
            let mut origin =
                json!({ "record": if is_own_file { author } else { writer() }, "file": at.file(), "line": at.line() });
            if let Some(cell) = at.cell() {
                origin["cell"] = cell.into();
            }
            origin
        };
        let message = fields::message_of(model, table, record);
        let named = |one: &Record| {
            let parents: Vec<_> = one.parents.iter().map(|parent| &*parent.text).collect();
            json!({ "id": &*one.id.text, "title": model.title(table, one, None), "abstract": one.is_abstract, "parents": parents })
        };
        let children = model.tables[table].key(&record.id.text).map_or(&[][..], |key| model.parents.to(key));
        let mut children: Vec<_> = children.iter().filter_map(|key| model.tables.record(*key)).collect();
        children.sort_unstable_by_key(|child| (child.is_abstract, &*child.id.text));
        let referrers = referrers::of(model, table, record);
        let overrides = record.written.get(prefab::TAG_OVERRIDES).filter(|_| table == PREFABS);
        let removed_tags = overrides.map_or(&[][..], |overrides| overrides.list_of(tag_overrides::REMOVE_TAGS));
        let is_page = at.as_ref().is_some_and(|at| self.content_file(at.file()).is_ok());
        Ok(json!({
            "table": model.catalog.table_name(table), "id": &*record.id.text, "title": model.title(table, record, None),
            "abstract": record.is_abstract, "editable": is_page && table != MAPS && !record.is_derived,
            "file": at.as_ref().map(|at| at.file()), "line": at.as_ref().map(|at| at.line()),
            "message": message.0, "value": fields::shown(model, &Type::Message(message), Some(&record.value), &origin),
            "ancestry": ancestry.iter().map(|one| named(one)).collect::<Vec<_>>(),
            "heirCount": children.len(), "heirs": children.into_iter().take(MAX_LISTED).map(named).collect::<Vec<_>>(),
            "referrerCount": referrers.len(), "referrers": referrers[..referrers.len().min(MAX_LISTED)],
            "computed": steps::json(model, table, record), "texts": languages::texts(model, table, record),
            "variants": if table == PREFABS { variants(model, &self.prefabs, record) } else { Vec::new() },
            "removedTags": removed_tags.iter().filter_map(Node::text).collect::<Vec<_>>(),
            "overlayFile": record.top.as_ref().and_then(|top| Some(&model.sources.of(top.id.span)?.path)),
            "hasGraph": graph::has_elements(model, table),
            "prose": prose_of(model, record), "hasThumbnail": table == PREFABS && self.thumbnail(id).is_some(),
        }))
    }

    /// The folder of the assets, and the path in it of a prefab's thumbnail.
    pub fn thumbnail(&self, id: &str) -> Option<(&str, String)> {
        let model = self.partial_model().ok()?;
        let written = snapshot::find(model, PREFABS, id).ok()?.value.text_of(prefab::THUMBNAIL)?;
        Some((model.catalog.config.assets.as_deref()?, path::typed(written))).filter(|_| !written.is_empty())
    }

    /// A record as the JSON export has it, even if it is abstract or the content has errors.
    pub fn exported(&self, table: &str, id: &str) -> Result<Value, Refusal> {
        let model = self.partial_model()?;
        let table = snapshot::table(model, table)?;
        Ok(oracle_core::json::Exporter { model, group: None }
            .record(table, snapshot::find(model, table, id)?)
            .to_value())
    }
}

/// The record, then each ancestor once.
pub(super) fn ancestry<'a>(model: &'a Model, table: TableId, record: &'a Record) -> Vec<&'a Record> {
    let (mut all, mut next) = (vec![record], 0);
    while let Some(child) = all.get(next).copied() {
        for parent in snapshot::parents(model, table, child) {
            if !all.iter().any(|known| known.id.text == parent.id.text) {
                all.push(parent);
            }
        }
        next += 1;
    }
    all
}

/// Some records, each with the byte range that it covers in its file.
struct Authors<'a>(Vec<(&'a Record, RangeInclusive<u32>)>);

impl<'a> Authors<'a> {
    fn new(model: &Model, records: &[&'a Record]) -> Self {
        let mut trees = foldhash::HashMap::default();
        let mut extents = Vec::new();
        for &record in records {
            let Span { file, start, .. } = record.id.span;
            let tree = trees.entry(file).or_insert_with(|| {
                let source = model.sources.of(record.id.span)?;
                oracle_syntax::parse(Format::of(&source.path)?, file, &source.text).ok().map(|document| document.tree)
            });
            let range = tree.as_ref().and_then(|tree| extent(tree, start, record.is_keyed));
            extents.push((record, range.unwrap_or(0..=u32::MAX)));
        }
        Self(extents)
    }

    /// A variant lies inside its owner, so the innermost record wins.
    fn of(&self, span: Span) -> Option<&'a str> {
        let holders =
            self.0.iter().filter(|(record, extent)| record.id.span.file == span.file && extent.contains(&span.start));
        holders.max_by_key(|(_, extent)| extent.start()).map(|(record, _)| &*record.id.text)
    }
}

fn members<'a>(tree: &'a Tree<'a>) -> Vec<&'a Tree<'a>> {
    match &tree.kind {
        Kind::List(elements) => elements.iter().collect(),
        Kind::Map(entries) => entries.iter().filter(|entry| !entry.merged).map(|entry| &entry.value).collect(),
        _ => Vec::new(),
    }
}

/// The extent of the record whose id is at the offset `id`.
fn extent(tree: &Tree, id: u32, is_keyed: bool) -> Option<RangeInclusive<u32>> {
    fn end(tree: &Tree) -> u32 {
        members(tree).into_iter().map(end).fold(tree.span.end, u32::max)
    }
    let inner = members(tree);
    if let Kind::Map(entries) = &tree.kind {
        if is_keyed && let Some(entry) = entries.iter().find(|entry| entry.span.start == id) {
            return Some(id..=end(&entry.value));
        }
        let holds_id = inner.iter().any(|one| one.text().is_some() && one.span.start == id);
        if !is_keyed && (tree.span.start == id || holds_id) {
            return Some(tree.span.start..=end(tree));
        }
    }
    inner.into_iter().find_map(|one| extent(one, id, is_keyed))
}

/// The prefabs that are declared with this one, or share its category and type; none if it is alone.
fn variants(model: &Model, index: &PrefabIndex, record: &Record) -> Vec<Value> {
    let prefabs = &model.tables[PREFABS];
    let head = |one: &Record| one.owner.clone().unwrap_or_else(|| one.id.text.clone());
    // A variant inherits from its owner, or from another of the owner's variants.
    let mut keys = Vec::from_iter(prefabs.key(&head(record)));
    let (mut seen, mut next) = (foldhash::HashSet::default(), 0);
    while let Some(&key) = keys.get(next) {
        for &child in model.parents.to(key) {
            if prefabs.record(child).is_some_and(|one| head(one) == head(record)) && seen.insert(child) {
                keys.push(child);
            }
        }
        next += 1;
    }
    if let Some(kind) = kind(record) {
        keys.extend(index.of_kind(kind));
    }
    let mut family: Vec<_> =
        keys.iter().filter_map(|key| prefabs.record(*key)).filter(|one| !one.is_abstract).collect();
    let number = |one: &Record| one.value.int_of(prefab::VARIANT_ID).unwrap_or(0);
    family.sort_by_cached_key(|one| (head(one) != head(record), number(one), &*one.id.text));
    family.dedup_by_key(|one| &*one.id.text);
    let column = |one: &&Record| {
        let ty = Type::Message(fields::message_of(model, PREFABS, one));
        json!({ "id": &*one.id.text, "title": model.title(PREFABS, one, None), "value": fields::shown(model, &ty, Some(&one.value), &|_| Value::Null) })
    };
    family.iter().filter(|_| family.len() > 1).take(12).map(column).collect()
}

/// The page's text as HTML that can run nothing.
fn prose_of(model: &Model, record: &Record) -> Option<String> {
    let source = model.sources.of(record.id.span)?;
    let format = Format::of(&source.path).filter(|format| matches!(format, Format::Page(_)))?;
    let page = oracle_syntax::parse(format, record.id.span.file, &source.text).ok()?;
    Some(page.body?.html().text)
}
