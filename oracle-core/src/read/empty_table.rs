//! Reports a table that has no records, which may mean a typo in `files`, `under` or `only`.

use crate::config::TableConfig;
use crate::diagnostic::{Code, Problem, Severity};

/// Returns a note and not a warning, since a table may be set up before its first page is written.
pub fn empty_table(config: &TableConfig, has_files: bool) -> Option<Problem> {
    let help = match (has_files, &config.under) {
        (false, _) if !config.names_its_files => return None,
        (false, _) => "no file matches its `files` and not its `exclude`".to_owned(),
        (true, Some(key)) if config.only.is_empty() => format!("none of its files has a record under `{key}`"),
        (true, _) if !config.only.is_empty() => "none of its files has a record that fits its `only`".to_owned(),
        (true, _) => return None,
    };
    let mut note = Problem::new(Code::UnclaimedFile, config.span, format!("the table `{}` is empty", config.name));
    note.severity = Some(Severity::Info);
    Some(note.help(help).in_record(&config.name, ""))
}
