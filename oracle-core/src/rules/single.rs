//! A table with `single = true` has exactly one record.

use crate::diagnostic::{Code, Problem, Problems};
use crate::model::Model;
use oracle_schema::model::TableId;

const MAX_SHOWN: usize = 8;

pub(super) fn check(model: &Model, id: TableId, problems: &mut Problems) {
    let (config, table) = (&model.catalog.config.tables[id.0], &model.tables[id]);
    if !config.single {
        return;
    }
    let records: Vec<_> = table.records().filter(|record| !record.is_derived).collect();
    let message = |count: &str| format!("`{}` must have exactly one record, and has {count}", config.name);
    match records.as_slice() {
        [] if !table.is_incomplete => {
            let help = "add its page; drafts and abstract records do not count";
            problems.push(Problem::new(Code::Single, config.span, message("none")).help(help));
        }
        [first, second, rest @ ..] => {
            let mut problem = Problem::new(Code::Single, second.id.span, message(&records.len().to_string()));
            for other in [first].into_iter().chain(rest).take(MAX_SHOWN) {
                problem = problem.related(other.id.span, "another is here");
            }
            problems.push(problem.help("keep one; delete the others, or make them drafts or abstract"));
        }
        _ => {}
    }
}
