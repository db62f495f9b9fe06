//! Saving many cells as one step, and telling each cell why that was refused.

use super::edits::{CellEdits, Reading};
use crate::bakery::cells::parts;
use crate::bakery::change::Step;
use crate::bakery::editor::{Editor, validate};
use crate::bakery::new_errors::{added, errors};
use crate::bakery::plan::Plan;
use crate::bakery::refusal::{Refusal, impossible};
use crate::bakery::subject::Subject;
use crate::bakery::verify::verify;
use foldhash::HashMap;
use oracle_core::Compilation;
use oracle_core::diagnostic::Diagnostic;
use serde_json::{Value, json};

impl Editor {
    /// Saves all of the cells or none, as one step in the history of `tab`.
    pub fn save_cells(&mut self, tab: &str, name: &str, edits: &CellEdits) -> Result<Value, Refusal> {
        let before = self.with_fresh_files(|editor| {
            let before = editor.snapshot();
            let mut readings = before.readings(edits)?;
            // For each change, the position of the cell that asks for it.
            let (mut changes, mut cells) = (Vec::new(), Vec::new());
            for (cell, reading) in readings.iter_mut().enumerate() {
                changes.append(&mut reading.changes);
                cells.resize(changes.len(), cell);
            }
            let plan = editor.plan_each(before.revision, &changes, &mut |change, refusal| {
                readings[cells[change]].problem = Some(refusal.message().to_owned());
                Ok(())
            });
            if readings.iter().any(|reading| reading.problem.is_some()) {
                return Err(Refusal::Cells(impossible("some cells cannot be saved").into(), json!(readings)));
            }
            let plan = plan?;
            let entry = editor.commit(name, plan.writes.clone(), |old, new| {
                validate(&plan, old, new).map_err(|refusal| {
                    blame(&plan, &cells, [old, new], &mut readings);
                    Refusal::Cells(refusal.into(), json!(readings))
                })
            })?;
            if !entry.writes.is_empty() {
                editor.history.saved(tab, entry);
            }
            Ok(before)
        })?;
        let after = self.snapshot();
        let new_errors = added(errors(&before.compilation), errors(&after.compilation));
        Ok(json!({ "before": before.revision, "after": after.revision, "value": null, "errors": new_errors }))
    }
}

/// Gives each new error to the cells whose values it points at, or else to the edited cells of its record.
fn blame(plan: &Plan, cells: &[usize], [before, after]: [&Compilation; 2], readings: &mut [Reading]) {
    let (Some(old), Some(new)) = (&before.model, &after.model) else { return };
    let new_errors = added(errors(before), errors(after));
    let (mut by_file, mut by_record) = (HashMap::<_, Vec<_>>::default(), HashMap::<_, Vec<_>>::default());
    for (change, &cell) in plan.values.iter().zip(cells) {
        if new_errors.is_empty() {
            readings[cell].problem = readings[cell].problem.take().or(verify(old, new, change).err());
        }
        let (Some((table, id)), Ok(subject)) = (&change.record, Subject::find(new, change.record.as_ref())) else {
            continue;
        };
        by_record.entry(format!("{table}/{id}")).or_default().push(cell);
        let mut waiting = Vec::from_iter(subject.cursor().at(&change.path).resolved);
        let mut spans = Vec::new();
        while let Some(node) = waiting.pop() {
            spans.push(node.span);
            waiting.extend(parts(node));
        }
        if let (Some((_, record)), [Step::Key(key)]) = (subject.record, &change.path[..])
            && key == "inherits"
        {
            spans.extend(record.parents.iter().map(|parent| parent.span));
        }
        for span in spans {
            if let Some(source) = new.sources.of(span) {
                by_file.entry(source.path.as_str()).or_default().push((span.range(), cell));
            }
        }
    }
    for places in by_file.values_mut() {
        places.sort_by_key(|(range, _)| range.start);
    }
    for error in &new_errors {
        let mut blamed = Vec::new();
        for at in error.location().into_iter().chain(error.related().map(|(at, _)| at)) {
            let places = by_file.get(at.file()).map_or(&[][..], Vec::as_slice);
            let nearest = places[..places.partition_point(|(range, _)| range.start <= at.range.start)].last();
            blamed.extend(nearest.filter(|(range, _)| range.contains(&at.range.start)).map(|(_, cell)| *cell));
        }
        if blamed.is_empty() {
            blamed.extend(by_record.get(&error.subject.record).into_iter().flatten());
        }
        for cell in blamed {
            readings[cell].problem.get_or_insert_with(|| sentence(error));
        }
    }
}

fn sentence(error: &Diagnostic) -> String {
    error.help.as_ref().map_or_else(|| error.message().to_owned(), |help| format!("{}; {}", error.message(), help.text))
}
