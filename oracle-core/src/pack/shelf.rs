//! The model as tables to pack. The registry is one more, of one record with no id.

use crate::config::PREFABS;
use crate::model::Model;
use crate::prefab::pool_keys;
use crate::read::Name;
use crate::value::Node;
use oracle_schema::model::{Field, MessageId, TableId};

pub struct Shelf<'a> {
    /// None for the registry.
    pub table: Option<TableId>,
    pub message: MessageId,
    pub entries: Vec<Entry<'a>>,
}

/// A record, with all that finds it.
pub struct Entry<'a> {
    pub id: &'a str,
    pub aliases: &'a [Name],
    pub key: Option<i128>,
    /// The category, type and variant that it owns.
    pub pool_key: Option<(i32, i32, i32)>,
    pub value: &'a Node,
}

pub fn shelves<'a>(model: &'a Model, group: Option<&str>) -> Vec<Shelf<'a>> {
    let catalog = &model.catalog;
    let tables = catalog.table_ids().zip(&catalog.tables).map(|(table, described)| {
        let fields = &catalog.schema[described.message].fields;
        let key_field = described.key_field.filter(|field| fields[*field].is_in_group(group));
        let entries = model.tables[table].records.iter().map(|record| Entry {
            id: &record.id.text,
            aliases: &record.aliases,
            key: key_field.and_then(|field| record.value.int_of(field)),
            pool_key: None,
            value: &record.value,
        });
        Shelf { table: Some(table), message: described.message, entries: entries.collect() }
    });
    let registry = Entry { id: "", aliases: &[], key: None, pool_key: None, value: &model.registry };
    let registry = Shelf { table: None, message: catalog.builtin.registry, entries: vec![registry] };
    let mut shelves: Vec<_> = tables.chain([registry]).collect();
    for (key, holders) in pool_keys(catalog, &model.tables[PREFABS]) {
        shelves[PREFABS.0].entries[holders[0]].pool_key = Some(key);
    }
    shelves
}

/// The registry's bitsets say where prefabs lie in one build, so a reload has no use for them.
pub(super) fn is_bitset(model: &Model, message: MessageId, field: &Field) -> bool {
    message == model.catalog.builtin.registry && field.name.starts_with("__by_")
}
