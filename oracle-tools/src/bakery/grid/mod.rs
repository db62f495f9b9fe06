//! A table as a grid of cells: its columns, the order of its rows, what each cell shows, and saving cells.

mod columns;
mod edits;
mod order;
mod origin;
mod overlay;
mod plot;
mod save;
mod search;

pub use edits::CellEdits;

use super::list::Listing;
use super::refusal::Refusal;
use super::snapshot::{self, Snapshot};
use columns::Columns;
use foldhash::HashMap;
use oracle_core::model::Model;
use oracle_core::resolve::Key;
use oracle_schema::model::TableId;
use origin::Origins;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// What the grids of one snapshot have worked out, so that scrolling does not sort or search again.
#[derive(Default)]
pub(super) struct Cache {
    columns: Mutex<HashMap<TableId, Arc<Columns>>>,
    /// The latest orders, each under its [`Listing::order_key`].
    orders: Mutex<Vec<(String, Arc<[Key]>)>>,
    /// The texts of the table that was searched last. All snapshots share them.
    texts: Arc<Mutex<Option<Arc<search::Texts>>>>,
}

impl Cache {
    /// The cache of the next snapshot.
    pub fn next(&self) -> Self {
        Self { texts: self.texts.clone(), ..Self::default() }
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Snapshot {
    pub(super) fn columns_of(&self, model: &Model, table: TableId) -> Arc<Columns> {
        locked(&self.grids.columns).entry(table).or_insert_with(|| Arc::new(Columns::of(model, table))).clone()
    }

    /// The columns that a table's grid can show, and what a new record needs.
    pub fn columns(&self, table: &str) -> Result<Value, Refusal> {
        let model = self.partial_model()?;
        let table = snapshot::table(model, table)?;
        Ok(self.columns_of(model, table).describe(model, table))
    }

    /// The number of rows that match, and the cells of those in the range that is asked for.
    pub fn grid(&self, listing: &Listing) -> Result<Value, Refusal> {
        let model = self.partial_model()?;
        let table = snapshot::table(model, &listing.table)?;
        let (columns, order) = (self.columns_of(model, table), self.order(listing)?);
        let shown = columns.chosen(listing.only.as_ref().unwrap_or(&listing.columns))?;
        let records = &model.tables[table];
        let rows = order.par_iter().skip(listing.offset).take(listing.limit).map(|key| {
            let record = &records[*key];
            let (origins, lower) = (Origins::of(model, table, record), self.lower(table, record));
            let mut cells = Vec::new();
            for column in &shown {
                let text = column.cell(model, record);
                let mut cell = origins.describe(column);
                cell["text"] = text.text().into();
                if let Some(below) = lower.map(|(below, lower)| column.cell(below, lower)).filter(|old| *old != text) {
                    cell["below"] = below.text().into();
                }
                cells.push(cell);
            }
            json!({
                "id": &*record.id.text, "abstract": record.is_abstract, "editable": self.is_editable(table, record),
                "change": self.overlay_change(&columns, table, record), "cells": cells,
            })
        });
        let wanted = snapshot::find(model, table, &listing.id).ok().and_then(|record| records.key(&record.id.text));
        let abstracts: foldhash::HashSet<_> = records.abstract_keys().iter().collect();
        Ok(json!({
            "revision": self.revision, "total": order.len(), "rows": rows.collect::<Vec<_>>(),
            "abstracts": order.iter().filter(|key| abstracts.contains(key)).count(),
            "position": wanted.and_then(|wanted| order.iter().position(|key| *key == wanted)),
        }))
    }
}
