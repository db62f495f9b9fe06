//! Saving a grid's cell into the row that its record has in a CSV file.

use super::Planner;
use crate::bakery::change::{Action, Step, ValueChange};
use crate::bakery::refusal::Refusal;
use crate::bakery::rows::Row;
use crate::bakery::subject::Subject;
use crate::bakery::{cells, fields};
use foldhash::HashMap;
use oracle_core::value::Node;
use oracle_schema::model::Type;
use serde_json::Value;

/// The vectors and maps whose numbers a save changes one by one, by the place of their row and their heading. Each has
/// its value so far, and the position of its splice among those of its file.
pub(super) type Wholes = HashMap<(u32, u32, String), (Value, usize)>;

impl Planner<'_> {
    pub(super) fn cell(&mut self, change: &ValueChange) -> Result<(), Refusal> {
        let subject = Subject::find(self.model, change.record.as_ref())?;
        if self.below.is_none()
            && self.fill_empty(&subject, change).or_else(|| self.change_part(&subject, change)).is_some()
        {
            self.plan.values.push(change.clone());
            return Ok(());
        }
        self.value(change.clone())
    }

    fn fill_empty(&mut self, subject: &Subject, ValueChange { path, action, .. }: &ValueChange) -> Option<()> {
        let (table, record) = subject.record.filter(|(_, own)| cells::given(subject, &own.written, path).is_none())?;
        let (rows, ty) = (self.rows.of(self.model, table, record), subject.cursor().at(path).ty);
        let mut writable = rows.iter().filter(|row| row.is_writable());
        let (file, splice) =
            writable.find_map(|row| self.headers.fill(self.model, table, row.name, (path, ty), action))?;
        self.cells.entry(file).or_default().push(splice);
        Some(())
    }

    /// Changes one number of a vector or a map that the sheet has in one cell.
    fn change_part(&mut self, subject: &Subject, ValueChange { path, action, .. }: &ValueChange) -> Option<()> {
        let ((table, record), (last, outer)) = (subject.record?, path.split_last()?);
        let holder = Some(subject.cursor().at(outer))
            .filter(|one| matches!(one.ty.present(), Type::Array(..) | Type::Map(..)))?;
        let heading = outer.iter().map(Step::to_string).collect::<Vec<_>>().join(".");
        // Writing the resolved numbers back would drop the operators among them.
        let given = cells::given(subject, &record.written, outer);
        if given.is_some_and(Node::has_operators) {
            return None;
        }
        let has_it = |row: &Row| {
            row.is_writable()
                && row.sheet.has_column(&heading)
                && given.is_none_or(|own| own.span.file == row.name.file)
        };
        let row = self.rows.of(self.model, table, record).into_iter().find(has_it)?;
        let key = (row.name.file, row.name.start, heading);
        let earlier = self.wholes.get(&key).cloned();
        let mut whole = match (&earlier, last) {
            (Some((whole, _)), _) => whole.clone(),
            (None, Step::Position(_)) => holder.written(),
            (None, Step::Key(_)) if given.is_some() => fields::written(self.model, holder.ty, given),
            (None, Step::Key(_)) => Value::Object(Default::default()),
        };
        match (last, action) {
            (Step::Position(position), Action::Set(value)) => *whole.get_mut(position)? = value.clone(),
            (Step::Key(key), Action::Set(value)) => _ = whole.as_object_mut()?.insert(key.clone(), value.clone()),
            (Step::Key(key), Action::Revert) => _ = whole.as_object_mut()?.remove(key),
            _ => return None,
        }
        let (file, splice) =
            self.headers.fill(self.model, table, row.name, (outer, holder.ty), &Action::Set(whole.clone()))?;
        let splices = self.cells.entry(file).or_default();
        let position = earlier.map_or(splices.len(), |(_, position)| position);
        splices.splice(position..splices.len().min(position + 1), [splice]);
        self.wholes.insert(key, (whole, position));
        Some(())
    }
}
