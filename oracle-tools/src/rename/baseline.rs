//! The baseline, which lists known warnings by their records. Under a new id they would count as new, and fail.

use super::ids::Ids;
use crate::edit::Edits;
use oracle_core::model::Model;

pub(super) fn follow(model: &Model, ids: &Ids, edits: &mut Edits) {
    let config = &model.catalog.config;
    let Some(source) = config.baseline.as_ref().and_then(|path| model.sources.by_path(path)) else { return };
    let mut end = 0;
    for line in source.text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let Ok([_, record, _, _]) = serde_json::from_str::<[String; 4]>(line) else { continue };
        let renamed = record
            .split_once('/')
            .and_then(|(table, id)| Some(format!("{table}/{}", ids.with_made_rows(model, config.table(table)?, id)?)));
        let new = renamed.unwrap_or_else(|| edits.path_after(&record).to_owned());
        let [old, new] = [record, new].map(|text| serde_json::Value::from(text).to_string());
        if let Some(at) = line.find(&old).filter(|_| old != new) {
            edits.file(config, source).add((start + at..start + at + old.len(), new));
        }
    }
}
