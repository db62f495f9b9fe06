//! Values that nest too deep for the readers of the protobuf export.
//!
//! Only a `Struct`, a `ListValue` or a `Value` can. A page nests at most 64 deep, and elsewhere a
//! level of the page is one level on the wire.

use crate::diagnostic::{Code, Problem, Problems};
use crate::model::Model;
use crate::resolve::Record;
use crate::value::{Node, Value};
use oracle_schema::model::{Dynamic, Schema, Span, TableId, Type};

/// How many levels of messages Google's readers accept inside a file's own, unless told otherwise.
const DEPTH_LIMIT: usize = 100;

pub(super) fn depth(model: &Model, table: TableId, record: &Record, found: &mut Problems) {
    let described = &model.catalog.tables[table.0];
    let Some(above) = described.protobuf_depth else { return };
    let mut too_deep = Vec::new();
    find_too_deep(&model.catalog.schema, &Type::Message(described.message), &record.value, above, &mut too_deep);
    for (span, depth) in too_deep {
        let message = format!(
            "in the protobuf export this value nests {depth} messages deep, \
             and Google's readers refuse a file past {DEPTH_LIMIT}"
        );
        let problem = Problem::new(Code::ProtobufDepth, span.or(record.id.span), message);
        found.push(problem.help("nest it less: each mapping in it takes three levels, and each list two"));
    }
}

/// Adds the place and the depth of each value in `node` that is past the limit. `above` counts the
/// messages that hold `node`.
fn find_too_deep(schema: &Schema, ty: &Type, node: &Node, above: usize, found: &mut Vec<(Span, usize)>) {
    match ty.present() {
        Type::Message(id) => {
            for (position, value) in node.fields().into_iter().flat_map(|fields| fields.iter()) {
                find_too_deep(schema, &schema[*id].fields[position].ty, value, above + 1, found);
            }
        }
        Type::List(inner) => {
            for element in node.elements() {
                find_too_deep(schema, inner, element, above, found);
            }
        }
        Type::Map(_, inner) => {
            for (_, value) in node.entries() {
                find_too_deep(schema, inner, value, above + 1, found);
            }
        }
        Type::Dynamic(kind) => {
            // A `Struct` or a `ListValue` has no `Value` around it.
            let depth = above + value_depth(node) - usize::from(*kind != Dynamic::Any);
            if depth > DEPTH_LIMIT {
                found.push((node.span, depth));
            }
        }
        _ => {}
    }
}

/// How many levels of messages `node` takes as a `google.protobuf.Value`.
fn value_depth(node: &Node) -> usize {
    match &node.value {
        // A `Value` and a `Struct`, and then an entry around each member.
        Value::Map(entries) => 2 + entries.iter().map(|(_, value)| 1 + value_depth(value)).max().unwrap_or(0),
        // A `Value` and a `ListValue`.
        Value::List(elements) => 2 + elements.iter().map(value_depth).max().unwrap_or(0),
        _ => 1,
    }
}
