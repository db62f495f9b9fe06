//! An array of two to four numbers that is written as `{ x, y, z, w }`.

use super::Checker;
use crate::diagnostic::{Code, Problem, quoted};
use crate::value::{Node, Value};
use oracle_schema::model::{Field, Type};
use oracle_syntax::{Entry, Tree};

impl Checker<'_> {
    /// An axis that is left out is null. It keeps the inherited value, or else the default or zero.
    pub(super) fn axes(
        &mut self,
        axes: &[&str],
        element: &Type,
        field: &Field,
        entries: &[Entry],
        tree: &Tree,
    ) -> Option<Node> {
        let mut written: Vec<Option<&Entry>> = vec![None; axes.len()];
        for entry in entries {
            let Some(position) = axes.iter().position(|axis| axis.eq_ignore_ascii_case(&entry.key)) else {
                let message = format!("an array of {} numbers has no axis {}", axes.len(), quoted(&entry.key));
                let problem = Problem::new(Code::UnknownField, entry.span, message);
                return self.wrong(problem.help(format!("write `{}`, or a list", axes.join("`, `"))), tree);
            };
            match written[position] {
                Some(_) if entry.merged => {}
                Some(first) => self.problems.push(entry.duplicate_of(first.span)),
                None => written[position] = Some(entry),
            }
        }
        let mut elements = Vec::new();
        for entry in written {
            let node = entry.and_then(|entry| self.list_element(element, field, &entry.value));
            elements.push(node.unwrap_or(Value::Null.derived()));
        }
        if field.rules.non_zero && elements.iter().any(Node::is_null) {
            return self.expected(&format!("each of `{}`", axes.join("`, `")), tree);
        }
        Some(Value::list(elements).at(tree.span))
    }
}
