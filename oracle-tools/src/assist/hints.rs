//! What a record has that its text does not show: inherited values, and the results of operators.

use super::Assistant;
use super::hover::{is_written, list};
use super::markdown::{self, code, short};
use crate::outline::{Holder, Site, Slot};
use oracle_core::Location;
use oracle_core::resolve::steps;
use oracle_schema::model::Span;
use oracle_syntax::{Kind, Tree};
use std::ops::Range;

const MAX_LABEL_LENGTH: usize = 48;

/// A note to show in the text.
pub struct Hint {
    pub offset: usize,
    pub label: String,
    /// Markdown.
    pub tooltip: String,
}

pub(super) struct Computed {
    result: String,
    /// Markdown.
    pub steps: String,
}

/// A value such as `maxStack: 1`, and where it is written.
type Inherited = (String, Location);

impl Assistant<'_> {
    pub fn hints(&self, range: Range<usize>) -> Vec<Hint> {
        let mut hints = Vec::new();
        if self.source.grid.is_some() {
            return hints;
        }
        self.outliner.file(self.file, &mut |site: &Site| {
            if let Some((key, holder)) = site.key.as_ref().zip(site.context.holder)
                && range.contains(&(site.span.start as usize))
            {
                hints.extend(match key.member.value {
                    Slot::Parents => self.inherited_hint(holder, key.value),
                    _ => self.result_hint(holder, site.span, key.value),
                });
            }
        });
        hints
    }

    fn result_hint(&self, holder: &Holder, key: Span, value: &Tree) -> Option<Hint> {
        value.entries()?.first().filter(|entry| entry.key.starts_with('$'))?;
        let Computed { result, steps } = self.computed(holder, value.span)?;
        // Operators on lines of their own have their result beside the key.
        let rest = self.source.text.get(key.end as usize..value.end())?;
        let offset = if rest.contains('\n') { key.end as usize + rest.find(':')? + 1 } else { value.end() };
        Some(Hint { offset, label: format!("= {result}"), tooltip: steps })
    }

    fn inherited_hint(&self, holder: &Holder, parents: &Tree) -> Option<Hint> {
        let (values, mut shown, mut length) = (self.inherited(holder), Vec::new(), 0);
        for (value, _) in &values {
            if length + value.len() <= MAX_LABEL_LENGTH {
                length += value.len();
                shown.push(value.clone());
            }
        }
        match values.len() - shown.len() {
            0 => {}
            count if shown.is_empty() => shown.push(format!("{count} inherited")),
            count => shown.push(format!("{count} more")),
        }
        let is_shown = !values.is_empty() && !matches!(parents.kind, Kind::Null);
        is_shown.then(|| Hint {
            offset: parents.end(),
            label: shown.join(", "),
            tooltip: Self::inherited_list(&values),
        })
    }

    /// The steps of the value whose operators are the mapping at `span`.
    pub(super) fn computed(&self, holder: &Holder, span: Span) -> Option<Computed> {
        let is_here = |step: &&steps::Step| step.span == span && step.operators.is_some();
        let all = steps::of(self.model, holder.table, self.resolved(holder)?);
        let steps = &all.iter().find(|one| one.steps.iter().any(|step| is_here(&step)))?.steps;
        let result = short(&steps.iter().rfind(is_here)?.value);
        let line = |step: &steps::Step| {
            let operators = step.operators.as_ref().map(|operators| format!("{} gives ", code(operators)));
            let at = self.model.locate(step.span).map(|at| format!(", from {}", markdown::place(&at)));
            format!("{}{}{}", operators.unwrap_or_default(), code(&short(&step.value)), at.unwrap_or_default())
        };
        let steps = format!("This comes to {}:{}", code(&result), list(steps.iter().map(line).collect()));
        Some(Computed { result, steps })
    }

    /// The record's values that are written outside it: in its ancestors, a sheet or the registry.
    pub(super) fn inherited(&self, holder: &Holder) -> Vec<Inherited> {
        let (own, mut values) = (holder.tree.span.start as usize..holder.tree.end(), Vec::new());
        let Some(record) = self.resolved(holder) else { return values };
        self.exported(holder, record).each_leaf(&mut String::new(), &mut |path, leaf| {
            let is_own =
                leaf.span == record.id.span || leaf.span.file == self.file && own.contains(&leaf.span.range().start);
            if is_written(leaf.span) && !is_own {
                values.extend(
                    self.model.locate(leaf.span).map(|at| (format!("{path}: {}", short(&leaf.to_value())), at)),
                );
            }
        });
        values
    }

    pub(super) fn inherited_list(values: &[Inherited]) -> String {
        let lines = values.iter().map(|(value, at)| format!("{}, from {}", code(value), markdown::place(at)));
        format!("Values that this record gets from elsewhere:{}", list(lines.collect()))
    }
}
