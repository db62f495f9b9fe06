//! Tables that were pointed at files and found no record, as after a slip in `files`, `under` or `only`.

use super::AuthoredTable;
use crate::config::BUILTIN_TABLES;
use crate::diagnostic::{Code, Problem, Problems, Severity};
use crate::schema::Catalog;
use oracle_schema::model::TableId;

/// Only a note: a table may be set up before its first page is written.
pub fn note_empty_tables(
    catalog: &Catalog,
    claims: &[(String, Vec<TableId>)],
    tables: &[AuthoredTable],
    problems: &mut Problems,
) {
    for (id, table) in catalog.table_ids().zip(tables).skip(BUILTIN_TABLES.len()) {
        if !table.records.is_empty() || !table.absent.drafts.is_empty() || table.absent.is_uncertain() {
            continue;
        }
        let config = &catalog.config.tables[id.0];
        let help = match (claims.iter().any(|(_, claiming)| claiming.contains(&id)), &config.under) {
            (false, _) if !config.names_its_files => continue,
            (false, _) => "no file matches its `files` and not its `exclude`".to_owned(),
            (true, Some(key)) if config.only.is_empty() => format!("none of its files has a record under `{key}`"),
            (true, _) if !config.only.is_empty() => "none of its files has a record that fits its `only`".to_owned(),
            (true, _) => continue,
        };
        let mut note = Problem::new(Code::UnclaimedFile, config.span, format!("the table `{}` is empty", config.name));
        note.severity = Some(Severity::Info);
        problems.push(note.help(help).in_record(&config.name, ""));
    }
}
