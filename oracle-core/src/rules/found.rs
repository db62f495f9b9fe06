//! What the rules found in one record. A fault in an inherited value is shown once, for its author if possible.

use crate::diagnostic::{Problem, Problems};
use crate::model::Model;
use crate::resolve::Record;
use crate::source::is_default;
use crate::value::{Change, Node, Value};
use foldhash::HashSet;
use oracle_schema::model::{Span, TableId};

/// Without a limit, a parent's faults would be kept once for each of its heirs.
const MAX_INHERITED: usize = 100;

#[derive(Default)]
pub(crate) struct Found {
    /// The problems at places in the record's own text.
    pub own: Problems,
    pub inherited: Problems,
}

impl Found {
    pub fn new(model: &Model, table: TableId, record: &Record, problems: Problems) -> Self {
        let (mut found, mut written) = (Self::default(), HashSet::default());
        if !problems.is_empty() && !record.parents.is_empty() {
            add_spans(&record.written, &mut written);
        }
        for problem in problems {
            let in_record = |problem: Problem| problem.in_record(model.catalog.table_name(table), &record.id.text);
            if record.parents.is_empty() || problem.span == record.id.span || written.contains(&problem.span) {
                found.own.push(in_record(problem));
            } else if found.inherited.len() < MAX_INHERITED {
                found.inherited.push(in_record(problem.related(record.id.span, "in this record, which inherits it")));
            }
        }
        found
    }

    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.inherited.is_empty()
    }
}

fn add_spans(node: &Node, spans: &mut HashSet<Span>) {
    spans.insert(node.span);
    let mut inner: Vec<_> = node.elements().iter().collect();
    inner.extend(node.entries().iter().flat_map(|(key, value)| [key, value]));
    inner.extend(node.fields().into_iter().flat_map(|fields| fields.iter()).map(|(_, value)| value));
    if let Value::Computed(computed) = &node.value {
        for operator in &computed.operators {
            if let Change::List { patched, added, .. } = &operator.change {
                inner.extend(patched.iter().chain(added));
            }
        }
    }
    for node in inner {
        add_spans(node, spans);
    }
}

/// Where an author wrote the value. For a default, or a value that the compiler made, it is `outer`.
pub(crate) fn place_of(node: &Node, outer: Span) -> Span {
    if is_default(node.span) { outer } else { node.span.or(outer) }
}
