//! Finding words in the cells that a grid shows.

use super::columns::Column;
use oracle_core::model::Model;
use oracle_core::resolve::Key;
use oracle_schema::model::TableId;
use rayon::prelude::*;
use std::sync::Arc;

/// Each record's id and cells as one text, in lower case.
pub(super) struct Texts {
    /// It is kept, so that the address of a record tells whether a later model still has that record.
    model: Arc<Model>,
    table: TableId,
    columns: Vec<String>,
    /// By the number of the record's key.
    rows: Vec<Option<Arc<str>>>,
}

impl Texts {
    /// Spells only the records that `old` does not have as they are now.
    pub fn of(model: &Arc<Model>, table: TableId, shown: &[&Column], old: Option<Arc<Self>>) -> Arc<Self> {
        let columns: Vec<_> = shown.iter().map(|column| column.key.clone()).collect();
        let old = old.filter(|old| old.table == table && old.columns == columns);
        let old = old.filter(|old| Arc::ptr_eq(&old.model.catalog, &model.catalog));
        if let Some(old) = old.as_ref().filter(|old| Arc::ptr_eq(&old.model, model)) {
            return old.clone();
        }
        let records = &model.tables[table];
        let count = records.keys().iter().chain(records.abstract_keys()).map(|key| key.number() + 1).max();
        let rows = (0..count.unwrap_or(0)).into_par_iter().map(|number| {
            let key = Key::new(table, number);
            let record = records.record(key)?;
            if let Some(old) = &old
                && old.model.tables.record(key).is_some_and(|own| std::ptr::eq(own, record))
            {
                return old.rows[number].clone();
            }
            let mut text = record.id.text.to_string();
            for column in shown {
                text.extend(["\n", column.cell(model, record).text()]);
            }
            Some(text.to_lowercase().into())
        });
        Arc::new(Self { rows: rows.collect(), model: model.clone(), table, columns })
    }

    /// `words` must be in lower case.
    pub fn has_all(&self, key: Key, words: &[&str]) -> bool {
        let text = self.rows.get(key.number()).and_then(Option::as_deref).unwrap_or_default();
        words.iter().all(|word| text.contains(word))
    }
}
