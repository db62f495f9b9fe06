//! Enforces the limit on attachments while they accumulate through inheritance.

use crate::diagnostic::{Code, Problem};
use crate::resolve::complete;
use crate::schema::Catalog;
use crate::schema::builtin::{attachment, prefab};
use crate::value::{Fields, Node};
use oracle_schema::model::Span;

pub(super) use oracle_schema::portable::PART_LIMIT;

pub fn too_many_parts(id: Span) -> Problem {
    Problem::new(Code::Limit, id, format!("this composite has more than {PART_LIMIT} parts"))
        .help("place its parts in a map, or merge them in the asset")
}

/// How many attachments a prefab has written, nested ones too, once `layer` is applied to those it inherits.
pub(super) fn count_after(inherited: usize, layer: &Node) -> usize {
    fn count(attachments: &[Node]) -> usize {
        attachments.iter().map(|one| 1 + count(one.list_of(attachment::ATTACHMENTS))).sum()
    }
    let written = layer.fields().map_or(&[][..], Fields::written);
    let is_cleared = written.iter().any(|(field, node)| *field == prefab::ATTACHMENTS && node.is_null());
    if is_cleared { 0 } else { inherited + count(layer.list_of(prefab::ATTACHMENTS)) }
}

/// Fills in the defaults of a layer's attachments once, so that its children share them. Missing
/// fields are reported later.
pub(super) fn complete_once(catalog: &Catalog, layer: &mut Node) {
    let ty = &catalog.schema[catalog.builtin.prefab].fields[prefab::ATTACHMENTS].ty;
    if let Some(attachments) = layer.get(prefab::ATTACHMENTS) {
        layer.set(prefab::ATTACHMENTS, complete::value(catalog, ty, attachments, &mut Vec::new()));
    }
}
