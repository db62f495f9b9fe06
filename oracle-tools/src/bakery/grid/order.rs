//! Which rows a grid has, and in which order.

use super::columns::Column;
use super::locked;
use super::search::Texts;
use crate::bakery::list::Listing;
use crate::bakery::refusal::Refusal;
use crate::bakery::snapshot::{self, Snapshot};
use oracle_core::model::Model;
use oracle_core::resolve::{Key, Record};
use oracle_core::value::Value;
use oracle_schema::model::Type;
use rayon::prelude::*;
use std::cmp::Ordering;
use std::sync::Arc;

/// How many orders a snapshot keeps, for the browser tabs that look at it.
const MAX_ORDERS: usize = 8;

impl Snapshot {
    /// The records that match. Those that sort alike stay in the order of their ids, and empty cells come last.
    pub(in crate::bakery) fn order(&self, listing: &Listing) -> Result<Arc<[Key]>, Refusal> {
        let name = listing.order_key();
        if let Some((_, order)) = locked(&self.grids.orders).iter().find(|(own, _)| *own == name) {
            return Ok(order.clone());
        }
        let model = self.partial_model()?;
        let table = snapshot::table(model, &listing.table)?;
        let (columns, records) = (self.columns_of(model, table), &model.tables[table]);
        let mut keys = [records.keys(), records.abstract_keys()].concat();

        let query = listing.q.to_lowercase();
        let words: Vec<_> = query.split_whitespace().collect();
        if let Some(shared) = self.compilation.model.as_ref().filter(|_| !words.is_empty()) {
            let (shown, mut latest) = (columns.chosen(&listing.columns)?, locked(&self.grids.texts));
            let texts = Texts::of(shared, table, &shown, latest.take());
            *latest = Some(texts.clone());
            keys = keys.into_par_iter().filter(|key| texts.has_all(*key, &words)).collect();
        }
        if listing.is_filtered(table) {
            keys = keys.into_par_iter().filter(|key| listing.takes(model, &records[*key].value)).collect();
        }
        if listing.changed {
            let is_changed = |key: &Key| self.overlay_change(&columns, table, &records[*key]).is_some();
            keys = keys.into_par_iter().filter(is_changed).collect();
        }

        if !listing.sort.is_empty() {
            let column = columns.find(&listing.sort)?;
            let mut ranked: Vec<_> =
                keys.par_iter().map(|key| (Rank::of(model, column, &records[*key]), *key)).collect();
            ranked.par_sort_by(|(a, _), (b, _)| match (a, b) {
                (Some(a), Some(b)) if listing.descending => b.compare(a),
                (Some(a), Some(b)) => a.compare(b),
                _ => a.is_none().cmp(&b.is_none()),
            });
            keys = ranked.into_iter().map(|(_, key)| key).collect();
        } else if listing.descending {
            keys.reverse();
        }
        let (order, mut orders) = (Arc::<[Key]>::from(keys), locked(&self.grids.orders));
        if orders.len() == MAX_ORDERS {
            orders.remove(0);
        }
        orders.push((name, order.clone()));
        Ok(order)
    }
}

/// Numbers sort by size, enums as they are declared, texts without regard to case, and lists by length and then as text.
#[derive(Default)]
struct Rank {
    whole: i128,
    fraction: f64,
    text: String,
}

impl Rank {
    /// None for an empty cell.
    fn of(model: &Model, column: &Column, record: &Record) -> Option<Self> {
        let mut node = column.value(record).flatten();
        let mut ty = &column.field.ty;
        while let Some(inner) = crate::bakery::fields::inside(model, ty) {
            (ty, node) = (inner, node.and_then(|node| node.get(0)));
        }
        let (whole, fraction) = match node.map(|node| (node, &node.value)) {
            Some((node, Value::Int(_) | Value::Float(_) | Value::Time(..))) => node.magnitude(),
            Some((_, Value::Enum(ordinal))) => (*ordinal as i128, 0.0),
            Some((_, Value::Bool(flag))) => (i128::from(*flag), 0.0),
            _ => {
                let text = column.cell(model, record).text().to_lowercase();
                if text.is_empty() {
                    return None;
                }
                // An absent number, flag or enum is shown as its zero, and sorts with the zeros that are written.
                if matches!(ty, Type::Bool | Type::Int(_) | Type::F32 | Type::F64 | Type::Enum(_)) {
                    return Some(Self::default());
                }
                let length = node.map_or(0, |node| node.elements().len() + node.entries().len());
                let first = node.and_then(|node| node.elements().first().or(node.get(0))?.as_number());
                return Some(Self { whole: length as i128, fraction: first.unwrap_or(0.0), text });
            }
        };
        Some(Self { whole, fraction, text: String::new() })
    }

    fn compare(&self, other: &Self) -> Ordering {
        let by_number = self.whole.cmp(&other.whole).then(self.fraction.total_cmp(&other.fraction));
        by_number.then_with(|| self.text.cmp(&other.text))
    }
}
