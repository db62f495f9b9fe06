//! Searching, sorting and paging a table, so that the page never holds all of a large one.

use super::fields;
use super::prefab_index::category;
use super::refusal::Refusal;
use super::snapshot::{self, Snapshot};
use oracle_core::config::{BUILTIN_TABLES, PREFABS, TAGS};
use oracle_core::model::Model;
use oracle_core::resolve::{Key, Record};
use oracle_core::schema::builtin::prefab;
use oracle_core::value::{self, Node};
use oracle_schema::model::TableId;
use rayon::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};
use std::cmp::Ordering;

const MAX_CHOICES: usize = 50;

/// Which records of a table to list. An empty filter takes all.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Listing {
    pub(super) table: String,
    /// Words that must each be in the id, or in a text at the record's top level. In a grid, any of its columns counts.
    pub(super) q: String,
    category: String,
    tag: String,
    label: String,
    component: String,
    composite: bool,
    /// A field's name, or in a grid a column's key; empty for the id.
    pub(super) sort: String,
    pub(super) descending: bool,
    pub(super) offset: usize,
    pub(super) limit: usize,
    /// The keys of a grid's columns, joined by commas.
    pub(super) columns: String,
    /// The columns whose cells are wanted, where those are fewer than the ones that are searched.
    pub(super) only: Option<String>,
    /// Whether a grid has only the records that the overlay changes.
    pub(super) changed: bool,
    /// The record whose position in a grid is wanted, or that a graph is about.
    pub(super) id: String,
    /// The columns of a plot's axes.
    pub(super) x: String,
    pub(super) y: String,
    /// The field whose references a graph shows.
    pub(super) via: String,
    /// Nothing but the ids, of all that match and are not abstract.
    ids: bool,
}

/// What a reference picker asks for.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Choices {
    /// Joined by commas.
    tables: String,
    by: String,
    by_key: bool,
    /// Whether abstract records count, as they do for a parent.
    parents: bool,
    q: String,
}

impl Snapshot {
    /// The number of records that match, and one page of them.
    pub fn list(&self, listing: &Listing) -> Result<Value, Refusal> {
        let model = self.partial_model()?;
        let table = snapshot::table(model, &listing.table)?;
        let message = model.catalog.tables[table.0].message;
        let columns = &model.catalog.schema[message].fields;
        let keys = listing.matches(model, table);
        let [built, abstracts] = match &keys {
            Some(keys) => [keys.as_slice(), &[]],
            None => [model.tables[table].keys(), model.tables[table].abstract_keys()],
        };
        let all = built.iter().chain(abstracts);
        let record = |key: &Key| &model.tables[table][*key];
        if listing.ids {
            return Ok(all.map(record).filter(|one| !one.is_abstract).map(|one| &*one.id.text).collect());
        }
        let page: Vec<_> = match listing.descending {
            true => all.rev().skip(listing.offset).take(listing.limit).map(record).collect(),
            false => all.skip(listing.offset).take(listing.limit).map(record).collect(),
        };
        let rows = page.into_iter().map(|record| {
            let is_shown = |field: usize| match table {
                PREFABS => {
                    [prefab::CATEGORY, prefab::TAGS, prefab::POOL_SIZE, prefab::MAX_POOL_SIZE, prefab::ATTACHMENTS]
                        .contains(&field)
                }
                _ => columns[field].writable && (table == TAGS || table.0 >= BUILTIN_TABLES.len()),
            };
            let cells = columns.iter().enumerate().filter(|(field, _)| is_shown(*field));
            let cells: Value = cells
                .map(|(at, field)| (&field.json_name, fields::written(model, &field.ty, record.value.get(at))))
                .collect();
            json!({
                "id": &*record.id.text, "title": model.title(table, record, None), "abstract": record.is_abstract,
                "variant": record.owner.is_some(), "cells": cells,
            })
        });
        let total = built.len() + abstracts.len();
        let abstracts = abstracts.len() + keys.iter().flatten().filter(|key| record(key).is_abstract).count();
        Ok(json!({ "total": total, "abstracts": abstracts, "rows": rows.collect::<Vec<_>>() }))
    }

    /// What may be written in a reference, each with its record's title.
    pub fn choices(&self, asked: &Choices) -> Result<Value, Refusal> {
        let (model, words, mut all) = (self.partial_model()?, asked.q.to_lowercase(), Vec::new());
        for table in asked.tables.split(',') {
            let table = snapshot::table(model, table)?;
            let found = snapshot::records(model, table).filter(|record| asked.parents || !record.is_abstract);
            let named = found.filter_map(|record| Some((asked.name(model, table, record)?, record)));
            let named = named.filter(|(name, record)| name.contains(&asked.q) || has_words(record, &words));
            all.extend(named.take(MAX_CHOICES).map(|(name, record)| json!([name, model.title(table, record, None)])));
        }
        Ok(all.into())
    }
}

impl Choices {
    fn name(&self, model: &Model, table: TableId, record: &Record) -> Option<String> {
        let schema = &model.catalog.tables[table.0];
        match model.catalog.field(schema.message, &self.by).or(schema.key_field.filter(|_| self.by_key)) {
            Some(field) => record.value.get(field)?.as_name().map(String::from),
            None => Some(record.id.text.to_string()),
        }
    }
}

impl Listing {
    /// Returns the matching records, sorted. `None` means all records in id order, which avoids
    /// reading them.
    fn matches(&self, model: &Model, id: TableId) -> Option<Vec<Key>> {
        let (table, words) = (&model.tables[id], self.q.to_lowercase());
        let sort = model.catalog.field(model.catalog.tables[id.0].message, &self.sort);
        let is_filtered = self.is_filtered(id);
        if !is_filtered && sort.is_none() && words.trim().is_empty() {
            return None;
        }
        let is_match =
            |key: &&Key| (!is_filtered || self.takes(model, &table[**key].value)) && has_words(&table[**key], &words);
        let mut keys: Vec<_> = table.keys().par_iter().chain(table.abstract_keys()).filter(is_match).copied().collect();
        if let Some(field) = sort {
            let mut values: Vec<_> = keys.iter().map(|key| (table[*key].value.get(field), *key)).collect();
            values.par_sort_by(|a, b| order(a.0, b.0));
            keys = values.into_iter().map(|(_, key)| key).collect();
        }
        Some(keys)
    }

    pub(super) fn is_filtered(&self, table: TableId) -> bool {
        let filters = [&self.category, &self.tag, &self.label, &self.component];
        table == PREFABS && (self.composite || filters.iter().any(|filter| !filter.is_empty()))
    }

    /// All that decides which rows a grid has, and their order.
    pub(super) fn order_key(&self) -> String {
        let Self { table, q, category, tag, label, component, composite, sort, descending, changed, .. } = self;
        let searched = if q.trim().is_empty() { "" } else { &self.columns };
        json!([table, q, searched, category, tag, label, component, composite, sort, descending, changed]).to_string()
    }

    pub(super) fn takes(&self, model: &Model, value: &Node) -> bool {
        let lists = |field, wanted: &str| {
            wanted.is_empty() || value.list_of(field).iter().any(|one| one.text() == Some(wanted))
        };
        let component = || {
            value.get(prefab::COMPONENTS)?.get(model.catalog.field(model.catalog.builtin.components, &self.component)?)
        };
        (self.category.is_empty() || category(model, value) == self.category)
            && lists(prefab::TAGS, &self.tag)
            && lists(prefab::LABELS, &self.label)
            && (self.component.is_empty() || component().is_some())
            && !(self.composite && value.list_of(prefab::ATTACHMENTS).is_empty())
    }
}

/// Whether the record's id or top-level texts contain each of `words`, which must be in lower case.
fn has_words(record: &Record, words: &str) -> bool {
    words.split_whitespace().all(|word| {
        let values = record.value.fields().into_iter().flat_map(|own| own.iter()).map(|(_, node)| node);
        let texts = values.flat_map(|node| node.elements().iter().chain([node])).filter_map(Node::text);
        [&*record.id.text].into_iter().chain(texts).any(|text| text.to_lowercase().contains(word))
    })
}

/// Numbers by size, enums as they are declared, texts without regard to case, and lists by length.
fn order(a: Option<&Node>, b: Option<&Node>) -> Ordering {
    let number = |node: Option<&Node>| match node.map(|node| &node.value) {
        Some(value::Value::Float(real)) => *real,
        Some(value::Value::Int(whole)) => whole.get() as f64,
        Some(value::Value::Time(seconds, nanos)) => *seconds as f64 + f64::from(*nanos) / 1e9,
        Some(value::Value::Bool(flag)) => f64::from(*flag),
        Some(value::Value::Enum(ordinal)) => *ordinal as f64,
        _ => node.map_or(0, |node| node.elements().len() + node.entries().len()) as f64,
    };
    fn letters(node: Option<&Node>) -> impl Iterator<Item = char> {
        node.and_then(Node::text).unwrap_or_default().chars().flat_map(char::to_lowercase)
    }
    number(a).total_cmp(&number(b)).then_with(|| letters(a).cmp(letters(b)))
}
