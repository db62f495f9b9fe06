//! A record as it is packed. The registry is one more, with no id, in a table after the others.

use crate::model::Model;
use crate::prefab::families::{PoolKey, pool_key};
use crate::read::Name;
use crate::resolve::Record;
use crate::value::Node;
use oracle_schema::model::{MessageId, TableId};

/// A record's value, with all that finds it.
pub struct Entry<'a> {
    /// The number of its table.
    pub table: usize,
    pub message: MessageId,
    pub id: &'a str,
    pub aliases: &'a [Name],
    pub key: Option<i128>,
    /// The category, type and variant that it owns.
    pub pool_key: Option<PoolKey>,
    pub value: &'a Node,
}

impl<'a> Entry<'a> {
    /// A key that is in another group than `group` is left out.
    pub fn of(model: &Model, table: TableId, record: &'a Record, group: Option<&str>) -> Self {
        let described = &model.catalog.tables[table.0];
        let fields = &model.catalog.schema[described.message].fields;
        let key_field = described.key_field.filter(|field| fields[*field].is_in_group(group));
        Self {
            table: table.0,
            message: described.message,
            id: &record.id.text,
            aliases: &record.aliases,
            key: key_field.and_then(|field| record.value.int_of(field)),
            pool_key: record.owns_pool_key.then(|| pool_key(&model.catalog, &record.value)).flatten(),
            value: &record.value,
        }
    }

    pub fn of_registry(model: &'a Model) -> Self {
        let (table, message) = (model.catalog.tables.len(), model.catalog.builtin.registry);
        Self { table, message, id: "", aliases: &[], key: None, pool_key: None, value: &model.registry }
    }

    /// Every record that is built, by table and then by id, and last the registry.
    pub fn all(model: &'a Model, group: Option<&str>) -> Vec<Self> {
        let mut all = Vec::new();
        for table in model.catalog.table_ids() {
            all.extend(model.tables[table].records().map(|record| Self::of(model, table, record, group)));
        }
        all.push(Self::of_registry(model));
        all
    }
}
