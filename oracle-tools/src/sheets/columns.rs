//! A table's values as columns. A message's fields each get one, and a list or a map fills one cell.

use crate::bakery::fields;
use oracle_core::Model;
use oracle_core::resolve::Record;
use oracle_core::value::Node;
use oracle_schema::model::{Field, MessageId, Shape, TableId, Type};

/// A message that lies deeper is written in one cell.
const MAX_DEPTH: usize = 4;

pub(crate) struct Column<'a> {
    /// JSON names, from the record down.
    pub keys: Vec<&'a str>,
    pub positions: Vec<usize>,
    pub field: &'a Field,
}

impl<'a> Column<'a> {
    pub fn heading(&self) -> String {
        self.keys.join(".")
    }

    /// None if the message that has the field is absent, and else the field's value if it has one.
    pub fn value<'r>(&self, record: &'r Record) -> Option<Option<&'r Node>> {
        let (last, outer) = self.positions.split_last()?;
        Some(outer.iter().try_fold(&record.value, |node, position| node.get(*position))?.get(*last))
    }
}

/// Only the components that some record has get columns.
pub(crate) fn of<'a>(model: &'a Model, table: TableId, group: Option<&str>) -> Vec<Column<'a>> {
    let (mut all, message) = (Vec::new(), model.catalog.tables[table.0].message);
    let records: Vec<_> =
        model.tables[table].records().chain(model.tables[table].abstracts()).map(|record| &record.value).collect();
    add(model, group, &mut vec![message], None, &records, &mut all);
    all
}

/// `messages` lead to the one whose fields are added, and `values` are all that it has in the table.
fn add<'a>(
    model: &'a Model,
    group: Option<&str>,
    messages: &mut Vec<MessageId>,
    outer: Option<&Column<'a>>,
    values: &[&Node],
    all: &mut Vec<Column<'a>>,
) {
    let message = &model.catalog.schema[messages[messages.len() - 1]];
    for (position, field) in message.fields.iter().enumerate() {
        if !field.writable || !field.stored && !field.exported || !field.is_in_group(group) {
            continue;
        }
        let (keys, positions) = outer.map(|outer| (outer.keys.clone(), outer.positions.clone())).unwrap_or_default();
        let column = Column {
            keys: [keys, vec![&*field.json_name]].concat(),
            positions: [positions, vec![position]].concat(),
            field,
        };
        let Type::Message(inner) = *field.ty.present() else {
            all.push(column);
            continue;
        };
        let values: Vec<_> = values.iter().filter_map(|node| node.get(position)).collect();
        let (described, is_builtin) = (&model.catalog.schema[inner], field.span == oracle_schema::model::Span::NONE);
        if values.is_empty() && (message.shape == Shape::Components || is_builtin) {
            continue;
        }
        if messages.len() == MAX_DEPTH
            || messages.contains(&inner)
            || !fields::has_rows(model, inner)
            || described.is_range
            || described.fields.is_empty() && described.shape != Shape::Components
        {
            all.push(column);
        } else {
            messages.push(inner);
            add(model, group, messages, Some(&column), &values, all);
            messages.pop();
        }
    }
}
