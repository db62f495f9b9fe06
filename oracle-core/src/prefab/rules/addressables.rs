//! The keys and labels that Unity's Addressables package refuses.

use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::model::Model;
use crate::resolve::Record;
use crate::schema::builtin::{label_group, prefab, registry, route};
use crate::value::Node;
use oracle_schema::model::{Span, TableId};

const OTHER_MARKS: &str = "use other marks, such as `(` and `)`";

pub(super) fn names(_: &Model, _: TableId, record: &Record, found: &mut Problems) {
    if let Some(key) = record.value.get(prefab::ADDRESSABLE_KEY) {
        // A key that nobody wrote is the prefab's id.
        let help = if key.span == Span::NONE { "give it an `addressableKey` without them" } else { OTHER_MARKS };
        found.extend(refused("key", key, record.id.span, help));
    }
    // A label that nobody wrote comes from the registry, and is reported there.
    for label in record.value.list_of(prefab::LABELS).iter().filter(|label| label.span != Span::NONE) {
        found.extend(refused("label", label, record.id.span, OTHER_MARKS));
    }
}

pub(super) fn names_in_registry(model: &Model, problems: &mut Problems) {
    let lists =
        [(registry::ROUTES, route::ADDRESSABLE_LABEL), (registry::LABEL_GROUPS, label_group::ADDRESSABLE_LABEL)];
    for (list, field) in lists {
        for entry in model.registry.list_of(list) {
            let Some(label) = entry.get(field) else { continue };
            let help =
                if label.span == Span::NONE { "give it an `addressableLabel` without them" } else { OTHER_MARKS };
            problems.extend(refused("label", label, entry.span, help));
        }
    }
}

/// Addressables reads `a[b]` as the part `b` of the asset `a`, so it keeps `[` out of names.
fn refused(what: &str, name: &Node, holder: Span, help: &str) -> Option<Problem> {
    let text = name.text().filter(|text| text.contains('['))?;
    let message = format!("Unity's Addressables refuses the {what} {}, since it has a `[`", quoted(text));
    Some(Problem::new(Code::AddressableName, name.span.or(holder), message).help(help))
}
