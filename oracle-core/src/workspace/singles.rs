//! An overlay's record of a `single` table is laid over that table's record, whatever its id.

use super::content::Read;
use super::definitions::Definitions;
use crate::model::Model;
use crate::read::{Authored, Found};
use crate::resolve::Key;
use oracle_schema::model::TableId;
use std::collections::BTreeMap;

/// The overlays' files for such tables, by layer and path. They are kept, since the record below may get another id.
#[derive(Default)]
pub(super) struct Singles(BTreeMap<(usize, String), (u32, Found)>);

impl Singles {
    /// Keeps the file if it is one of these, and else gives it back.
    pub fn take(&mut self, model: &Model, read: Read) -> Option<Read> {
        let config = &model.catalog.config;
        let layer = config.layer_of(&read.path).filter(|layer| *layer > 0);
        let Some(key) = layer.map(|layer| (layer, read.path.clone())) else { return Some(read) };
        self.0.remove(&key);
        if !read.found.records.iter().any(|(table, _)| config.tables[table.0].single) {
            return Some(read);
        }
        self.0.insert(key, (read.file, read.found));
        None
    }

    /// Gives the files' records their ids, and defines them.
    pub fn define(&self, definitions: &mut Definitions, model: &mut Model, dirty: &mut Vec<Key>) {
        for ((layer, path), (file, found)) in &self.0 {
            let mut found = found.clone();
            for (table, record) in found.records.iter_mut().filter(|(_, record)| !record.is_abstract) {
                let below = |key: Key| {
                    definitions.of(key).first().map(|first| &first.authored).filter(|one| one.layer < *layer)
                };
                let names_abstract =
                    model.tables[*table].key(&record.id.text).and_then(below).is_some_and(|one| one.is_abstract);
                let all = definitions.in_table(*table).filter_map(below).filter(|one| !one.is_abstract);
                if let Some(only) = all.min_by_key(|one| (one.layer, &one.id.text)).filter(|_| !names_abstract) {
                    drop_id_field(model, *table, record);
                    record.id.text = only.id.text.clone();
                }
            }
            definitions.replace(*file, path, found, model, dirty);
        }
    }
}

fn drop_id_field(model: &Model, table: TableId, record: &mut Authored) {
    if let Some(field) = model.catalog.tables[table.0].id_field {
        record.value.fields_mut().remove(field);
    }
}
