//! `oracle diff`.

mod compare;
mod json;
mod snapshot;

use super::show::Format;
use crate::failure::{Failure, Outcome};
use crate::output::{self, ERROR, HEADING, printable};
use crate::project::{Overlays, ProjectFolder};
use compare::{Change, Difference, FieldChange};
use serde_json::{Value, json};
use snapshot::Snapshot;
use std::fmt::Write;
use std::path::PathBuf;

/// Compare two JSON exports, and fail if saves made with the old one would break
#[derive(clap::Args)]
pub struct Diff {
    /// What `oracle export json` wrote earlier
    #[arg(value_name = "OLD.json")]
    old: PathBuf,
    /// A later export [default: the project as it is now]
    #[arg(value_name = "NEW.json", conflicts_with = "overlays")]
    new: Option<PathBuf>,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    pub overlays: Overlays,
}

impl Diff {
    pub fn run(self, folder: Option<PathBuf>) -> Outcome {
        let old = Snapshot::read(&self.old)?;
        let new = match &self.new {
            Some(file) => Snapshot::read(file)?,
            None => Snapshot::parse(
                &ProjectFolder::find(folder)?.with(&self.overlays)?.model()?.export_json(old.group.as_deref()),
            )
            .map_err(Failure::Error)?,
        };
        if old.group != new.group {
            output::note("note: these were exported for different groups, so some fields are in only one\n");
        }
        let difference = compare::compare(&old, &new);
        if difference.changes.is_empty() && old.fingerprint != new.fingerprint {
            output::note(
                "note: the fingerprint differs, as after a change to a schema, a page's text or another group's field\n",
            );
        }
        match self.format {
            Format::Text => output::styled(as_text(&difference))?,
            Format::Json => output::data(|out| writeln!(out, "{:#}", as_json(&difference)))?,
        }
        if difference.breaks.is_empty() { Ok(()) } else { Err(Failure::Reported) }
    }
}

fn as_text(difference: &Difference) -> String {
    let mut text = String::new();
    for Change { kind, table, id, old_id, fields } in &difference.changes {
        let from = old_id.map(|old| format!("{old} -> ")).unwrap_or_default();
        let name = id.map_or((*table).to_owned(), |id| format!("{table}/{from}{id}"));
        _ = writeln!(text, "{kind:8}{HEADING}{}{HEADING:#}", printable(&name));
        for FieldChange { path, old, new } in fields {
            let [old, new] = [old, new].map(|value| value.map_or("(unset)".to_owned(), Value::to_string));
            _ = writeln!(text, "          {}", printable(&format!("{path}: {old} -> {new}")));
        }
    }
    let counts = compare::KINDS.iter().filter_map(|kind| {
        let count = difference.changes.iter().filter(|change| change.kind == *kind).count();
        (count > 0).then(|| format!("{count} {kind}"))
    });
    let counts = counts.collect::<Vec<_>>().join(", ");
    _ = writeln!(text, "{}", if counts.is_empty() { "no record changed" } else { &counts });
    for broken in &difference.breaks {
        _ = writeln!(text, "{ERROR}breaks saves{ERROR:#}: {}: {}", printable(broken.table), printable(&broken.message));
    }
    text
}

fn as_json(difference: &Difference) -> Value {
    let changes = difference.changes.iter().map(|Change { kind, table, id, old_id, fields }| {
        let fields =
            fields.iter().map(|FieldChange { path, old, new }| json!({ "path": path, "old": old, "new": new }));
        json!({ "kind": kind, "table": table, "id": id, "oldId": old_id, "fields": fields.collect::<Vec<_>>() })
    });
    let breaks =
        difference.breaks.iter().map(|one| json!({ "table": one.table, "name": one.name, "message": one.message }));
    json!({ "changes": changes.collect::<Vec<_>>(), "breaks": breaks.collect::<Vec<_>>() })
}
