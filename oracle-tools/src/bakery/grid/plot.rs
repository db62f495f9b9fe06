//! One column against another.

use super::columns::Column;
use crate::bakery::list::Listing;
use crate::bakery::refusal::{Refusal, impossible};
use crate::bakery::snapshot::{self, Snapshot};
use oracle_core::diagnostic::quoted;
use oracle_core::resolve::Record;
use oracle_core::value;
use oracle_schema::model::Type;
use serde_json::{Value, json};

impl Snapshot {
    /// The id and the two numbers of each record that matches, is not abstract, and has both.
    pub fn plot(&self, listing: &Listing) -> Result<Value, Refusal> {
        let model = self.partial_model()?;
        let table = snapshot::table(model, &listing.table)?;
        let columns = self.columns_of(model, table);
        let (x, y) = (columns.find(&listing.x)?, columns.find(&listing.y)?);
        if let Some(wrong) = [x, y].into_iter().find(|column| !column.is_plottable()) {
            return Err(impossible(format!("{} holds no numbers to plot", quoted(&wrong.key))));
        }
        let (mut ids, mut xs, mut ys, mut lacking) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for key in self.order(listing)?.iter() {
            let record = &model.tables[table][*key];
            match (number(x, record), number(y, record)) {
                _ if record.is_abstract => {}
                (Some(x), Some(y)) => {
                    ids.push(&*record.id.text);
                    xs.push(x);
                    ys.push(y);
                }
                _ => lacking += 1,
            }
        }
        Ok(json!({ "ids": ids, "xs": xs, "ys": ys, "lacking": lacking }))
    }
}

/// An enum counts by its position, a flag as 0 or 1, and a duration in seconds.
fn number(column: &Column, record: &Record) -> Option<f64> {
    let Some(node) = column.value(record)? else {
        return (!matches!(column.field.ty, Type::Optional(_))).then_some(0.0);
    };
    let number = match node.value {
        value::Value::Enum(ordinal) => ordinal as f64,
        value::Value::Bool(flag) => f64::from(flag),
        value::Value::Time(seconds, nanos) => seconds as f64 + f64::from(nanos) / 1e9,
        _ => node.as_number()?,
    };
    number.is_finite().then_some(number)
}
