//! Spawn tables must be able to give something.

use crate::diagnostic::{Code, Problem, Problems};
use crate::model::Model;
use crate::resolve::Record;
use crate::schema::builtin::{spawn_entry, spawn_table};
use crate::value::Node;
use oracle_schema::model::TableId;

pub(super) fn ranges(_: &Model, _: TableId, table: &Record, found: &mut Problems) {
    let entries = table.value.list_of(spawn_table::ENTRIES);
    for (min, max) in entries.iter().filter_map(|entry| entry.get(spawn_entry::MIN).zip(entry.get(spawn_entry::MAX))) {
        if let Some((fewest, most)) = min.int().zip(max.int()).filter(|(fewest, most)| fewest > most) {
            let problem = Problem::new(
                Code::Range,
                min.span.or(max.span),
                format!("`min` is {fewest}, above `max`, which is {most}"),
            );
            found.push(
                problem
                    .related(max.span, "the most")
                    .related(table.id.span, "in this table")
                    .help("raise `max` or lower `min`; each defaults to 1"),
            );
        }
    }
    let is_readable = !table.value.get(spawn_table::ENTRIES).is_some_and(Node::is_invalid);
    if is_readable && entries.iter().all(|entry| entry.int_of(spawn_entry::WEIGHT) == Some(0)) {
        let mut problem = Problem::new(Code::Range, table.id.span, "this table's weights add up to zero")
            .help("give it an entry with a weight above zero");
        let weights = entries.iter().filter_map(|entry| entry.get(spawn_entry::WEIGHT)).take(3);
        for weight in weights {
            problem = problem.related(weight.span, "zero");
        }
        found.push(problem);
    }
}
