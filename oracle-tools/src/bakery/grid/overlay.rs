//! What the overlay that is being edited changes.

use super::columns::{Columns, Part};
use crate::bakery::refusal::Refusal;
use crate::bakery::snapshot::{self, Snapshot};
use oracle_core::model::Model;
use oracle_core::resolve::Record;
use oracle_schema::model::TableId;
use rayon::prelude::*;
use serde_json::{Value, json};

/// How many records of a table are listed. The rest are only counted.
const MAX_LISTED: usize = 200;

impl Snapshot {
    /// For each table that the overlay changes, its records that differ, with their cells before and after.
    pub fn overlay_changes(&self) -> Result<Value, Refusal> {
        let (model, mut tables) = (self.partial_model()?, Vec::new());
        for table in model.catalog.table_ids().filter(|_| self.below.is_some()) {
            let columns = self.columns_of(model, table);
            let all: Vec<_> = snapshot::records(model, table).collect();
            let changed = all.into_par_iter().filter_map(|one| Some((one, self.overlay_change(&columns, table, one)?)));
            let (changed, mut records): (Vec<_>, _) = (changed.collect(), Vec::new());
            for &(record, change) in changed.iter().take(MAX_LISTED) {
                let mut cells = Vec::new();
                if let Some((below, lower)) = self.lower(table, record) {
                    for column in columns.0.iter().filter(|one| matches!(one.part, Part::Whole | Part::Parents)) {
                        let (old, new) = (column.cell(below, lower), column.cell(model, record));
                        if old != new {
                            cells.push(json!({ "column": column.key, "below": old.text(), "text": new.text() }));
                        }
                    }
                }
                let title = model.title(table, record, None);
                records.push(json!({ "id": &*record.id.text, "title": title, "change": change, "cells": cells }));
            }
            if !changed.is_empty() {
                tables.push(
                    json!({ "table": model.catalog.table_name(table), "count": changed.len(), "records": records }),
                );
            }
        }
        Ok(tables.into())
    }

    /// The record as it is without the overlay, with that model.
    pub(super) fn lower(&self, table: TableId, record: &Record) -> Option<(&Model, &Record)> {
        let below = self.below.as_deref().filter(|below| table.0 < below.catalog.tables.len())?;
        Some((below, snapshot::find(below, table, &record.id.text).ok()?))
    }

    /// Whether the overlay adds the record, changes it, or changes what it inherits.
    pub(super) fn overlay_change(&self, columns: &Columns, table: TableId, record: &Record) -> Option<&'static str> {
        let model = self.partial_model().ok().filter(|_| self.below.is_some())?;
        let Some((below, lower)) = self.lower(table, record) else { return Some("added") };
        if record.top.as_ref().is_some_and(|top| top.layer == model.catalog.config.overlays.len()) {
            return Some("changed");
        }
        let differs = || columns.0.iter().any(|column| column.cell(model, record) != column.cell(below, lower));
        (record.value != lower.value && differs()).then_some("follows")
    }
}
