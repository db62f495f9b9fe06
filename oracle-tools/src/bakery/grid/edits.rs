//! From the texts that were typed into a grid to changes of values.

use super::columns::{Column, Columns, Part};
use super::origin::Origins;
use crate::bakery::cells;
use crate::bakery::change::{Action, Change, Kind, Step, ValueChange};
use crate::bakery::layer::Layer;
use crate::bakery::refusal::Refusal;
use crate::bakery::snapshot::{self, Snapshot};
use crate::bakery::subject::Subject;
use crate::sheets;
use foldhash::HashMap;
use oracle_core::diagnostic::quoted;
use oracle_core::model::Model;
use oracle_core::resolve::Record;
use oracle_schema::model::TableId;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// Some cells of one table, with their new texts.
#[derive(Deserialize)]
pub struct CellEdits {
    pub(super) table: String,
    pub(super) cells: Vec<CellEdit>,
    /// The id and the column of other cells that wait to be saved.
    #[serde(default)]
    waiting: Vec<(String, String)>,
}

#[derive(Deserialize)]
pub(super) struct CellEdit {
    pub id: String,
    pub column: String,
    /// An empty text takes the record's own value away.
    text: String,
    /// What the cell showed when it was typed into. If it has another value now, that is a conflict.
    was: Option<String>,
}

/// What one edit comes to.
#[derive(Default, Serialize)]
pub(super) struct Reading {
    /// What the cell shows now.
    now: Option<String>,
    /// What it would show.
    text: Option<String>,
    /// Whether there is nothing to change.
    same: bool,
    pub problem: Option<String>,
    conflict: bool,
    /// The arm of a oneof that the record would lose.
    #[serde(skip_serializing_if = "Option::is_none")]
    displaces: Option<String>,
    #[serde(skip)]
    pub changes: Vec<Change>,
}

impl Snapshot {
    /// Reads each text as its column's type, and says what it would show or what is wrong with it. Nothing is compiled.
    pub fn read_cells(&self, edits: &CellEdits) -> Result<Value, Refusal> {
        Ok(json!(self.readings(edits)?))
    }

    pub(super) fn readings(&self, edits: &CellEdits) -> Result<Vec<Reading>, Refusal> {
        let model = self.partial_model()?;
        let table = snapshot::table(model, &edits.table)?;
        let reader = Reader { snapshot: self, model, table, columns: &self.columns_of(model, table) };
        let read = |edit: &CellEdit, is_pinned: bool| {
            let mut reading = Reading::default();
            reading.problem = reader.read(edit, is_pinned, &mut reading).err();
            reading
        };
        let mut readings: Vec<_> = edits.cells.par_iter().map(|edit| read(edit, false)).collect();

        // A cell that was given the value it shows must be written after all, if what it inherits is changing.
        let waiting = edits.waiting.iter().map(|(id, column)| ((id.as_str(), column.as_str()), true));
        let own = edits.cells.iter().zip(&readings).map(|(edit, one)| ((&*edit.id, &*edit.column), !one.same));
        let changes: HashMap<_, _> = waiting.chain(own).collect();
        for (edit, reading) in edits.cells.iter().zip(&mut readings) {
            if reading.same && !edit.text.trim().is_empty() && reader.would_follow(edit, &changes) {
                *reading = read(edit, true);
            }
        }
        Ok(readings)
    }
}

struct Reader<'a> {
    snapshot: &'a Snapshot,
    model: &'a Model,
    table: TableId,
    columns: &'a Columns,
}

impl Reader<'_> {
    fn would_follow(&self, edit: &CellEdit, changes: &HashMap<(&str, &str), bool>) -> bool {
        let record = snapshot::find(self.model, self.table, &edit.id).ok();
        record.zip(self.columns.find(&edit.column).ok()).is_some_and(|(record, column)| {
            Origins::of(self.model, self.table, record).would_follow(column, |id, key| changes.get(&(id, key)).copied())
        })
    }

    fn read(&self, edit: &CellEdit, is_pinned: bool, reading: &mut Reading) -> Result<(), String> {
        let message = |refusal: Refusal| refusal.message().to_owned();
        let record = snapshot::find(self.model, self.table, &edit.id).map_err(message)?;
        let column = self.columns.find(&edit.column).map_err(message)?;
        let now = column.cell(self.model, record);
        reading.now = Some(now.text().to_owned());
        let (value, cell) = column.read(self.model, &edit.text)?;
        reading.text = Some(cell.text().to_owned());

        let subject = Subject::of(self.model, self.table, record);
        let actions = match value {
            _ if cell == now && !is_pinned => Vec::new(),
            Value::Null => self.reverts(&subject, record, column)?,
            value => sheets::actions(&subject, column.path.clone(), value),
        };
        reading.same = actions.is_empty();
        if reading.same {
            return Ok(());
        }
        if !self.snapshot.is_editable(self.table, record) {
            return Err(format!("{} has no page or CSV row of its own, so it is not edited here", quoted(&edit.id)));
        }
        if edit.was.as_deref().is_some_and(|was| was != now.text()) {
            reading.conflict = true;
            return Err("this was changed elsewhere in the meantime".to_owned());
        }
        reading.displaces = column.rival_arm(self.model, self.table, record).filter(|_| !edit.text.trim().is_empty());
        for (path, action) in actions {
            let record = Some((self.model.catalog.table_name(self.table).to_owned(), record.id.text.to_string()));
            reading.changes.push(Change(Kind::Cell(ValueChange { record, path, action, was: None })));
        }
        Ok(())
    }

    /// What takes away the value that the edited layer gives the cell. There is nothing to do if it gives none.
    fn reverts(&self, subject: &Subject, record: &Record, column: &Column) -> Result<Vec<(Vec<Step>, Action)>, String> {
        let layer = Layer::of(self.model, self.snapshot.below.as_deref(), self.table, record);
        let is_own = match column.part {
            Part::Parents => !record.parents.is_empty(),
            _ => cells::given(subject, &layer.record.written, &column.path).is_some(),
        };
        if !is_own {
            return Ok(Vec::new());
        }
        if let Part::Axis(_) = column.part {
            return Err("one number of a vector cannot be cleared; type a number, or clear the whole vector".to_owned());
        }
        let mut reverts = vec![(column.path.clone(), Action::Revert)];
        if subject.is_prefab() && column.key == "tags" {
            reverts.push((vec!["tagOverrides".into()], Action::Revert));
        }
        Ok(reverts)
    }
}
