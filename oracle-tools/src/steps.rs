//! The steps of a record's computed values, as `oracle show` and the Bakery give them.

use oracle_core::Location;
use oracle_core::model::Model;
use oracle_core::resolve::{Record, steps};
use oracle_schema::model::TableId;
use serde_json::{Value, json};

pub fn json(model: &Model, table: TableId, record: &Record) -> Vec<Value> {
    let step = |step: &steps::Step| {
        let at = model.locate(step.span);
        let at = at.as_ref();
        let (file, line, column) = (at.map(Location::file), at.map(Location::line), at.map(Location::column));
        json!({ "operators": step.operators, "value": step.value, "file": file, "line": line, "column": column })
    };
    let all = steps::of(model, table, record).into_iter();
    all.map(|one| json!({ "path": one.path, "steps": one.steps.iter().map(step).collect::<Vec<_>>() })).collect()
}
