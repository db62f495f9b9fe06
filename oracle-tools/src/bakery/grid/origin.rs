//! Where the value in a cell comes from.

use super::columns::{Column, Part};
use crate::bakery::cells;
use crate::bakery::record::ancestry;
use crate::bakery::snapshot::Snapshot;
use crate::bakery::subject::Subject;
use oracle_core::config::MAPS;
use oracle_core::model::Model;
use oracle_core::resolve::Record;
use oracle_core::source::is_default;
use oracle_core::value::Node;
use oracle_schema::model::{Span, TableId};
use serde_json::{Value, json};

impl Snapshot {
    /// Whether the record has a page or a row, or can be given a page in the overlay.
    pub(super) fn is_editable(&self, table: TableId, record: &Record) -> bool {
        let source = self.partial_model().ok().and_then(|model| model.sources.of(record.id.span));
        let has_file = source.is_some_and(|source| self.content_file(&source.path).is_ok());
        table != MAPS && !record.is_derived && (has_file || self.below.is_some())
    }
}

/// A record, and then each of its ancestors.
pub(super) struct Origins<'a> {
    record: &'a Record,
    lineage: Vec<(&'a Record, Subject<'a>)>,
}

impl<'a> Origins<'a> {
    pub fn of(model: &'a Model, table: TableId, record: &'a Record) -> Self {
        let lineage = ancestry(model, table, record).into_iter().map(|one| (one, Subject::of(model, table, one)));
        Self { record, lineage: lineage.collect() }
    }

    /// The kind of the cell's origin, with the ancestor and the file or sheet's cell that give its value.
    pub fn describe(&self, column: &Column) -> Value {
        let record = self.record;
        if let Part::Parents = column.part {
            return record.parents.first().map_or(json!({ "origin": "default" }), |one| self.at("own", one.span));
        }
        let Some(node) = column.value(record).flatten() else { return json!({ "origin": "default" }) };
        if node.is_invalid() {
            return self.at("invalid", node.span);
        }
        if let Some(own) = self.given(0, column) {
            let mut origin = self.at(if own.has_operators() { "computed" } else { "own" }, own.span);
            if own.has_operators()
                && let Some(base) = (1..self.lineage.len()).find(|at| self.given(*at, column).is_some())
            {
                origin["from"] = (*self.lineage[base].0.id.text).into();
            }
            return origin;
        }
        // What the compiler fills in has no place, or that of the id.
        if is_default(node.span) || node.span == record.id.span {
            return json!({ "origin": "default" });
        }
        let givers: Vec<_> = (1..self.lineage.len()).filter_map(|at| Some((at, self.given(at, column)?))).collect();
        let Some((at, given)) = givers.iter().find(|(_, given)| given.span == node.span).or(givers.first()) else {
            return self.at(if node.span == Span::NONE { "default" } else { "inherited" }, node.span);
        };
        let mut origin = self.at("inherited", given.span);
        origin["from"] = (*self.lineage[*at].0.id.text).into();
        origin
    }

    /// Whether the cell's value comes from something that is changing. `changes` says that of a record's cell, and
    /// gives None for one that nobody has typed in.
    pub fn would_follow(&self, column: &Column, changes: impl Fn(&str, &str) -> Option<bool>) -> bool {
        for (at, (record, _)) in self.lineage.iter().enumerate() {
            if let Some(is_changing) = changes(&record.id.text, &column.key).filter(|_| at > 0) {
                return is_changing;
            }
            if matches!(column.part, Part::Parents) || self.given(at, column).is_some_and(|own| !own.has_operators()) {
                return false;
            }
            if changes(&record.id.text, "inherits") == Some(true) {
                return true;
            }
        }
        false
    }

    /// What the record at this position in the lineage writes in the column, in an overlay or below it.
    fn given(&self, at: usize, column: &Column) -> Option<&Node> {
        let (record, subject) = &self.lineage[at];
        let in_overlay = record.top.as_ref().and_then(|top| cells::given(subject, &top.value, &column.path));
        in_overlay.or_else(|| cells::given(subject, &record.written, &column.path))
    }

    fn at(&self, origin: &str, span: Span) -> Value {
        let Some(source) = self.lineage[0].1.model.sources.of(span) else { return json!({ "origin": origin }) };
        let cell = source.grid.as_ref().and_then(|grid| grid.cell_name(span.start as usize));
        json!({ "origin": origin, "file": source.path, "cell": cell })
    }
}
