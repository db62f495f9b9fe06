//! What `$remove` and `$patch` do to the elements of a list.

use super::equality::{hash, same};
use super::{complete, merge, operators};
use crate::diagnostic::{Code, Help, Problem, Problems, quoted};
use crate::schema::Catalog;
use crate::value::{ElementId, Node, Operator};
use foldhash::{HashMap, HashSet};
use oracle_schema::model::{Schema, Type};

/// Returns the elements that are none of `removed`, and reports each of those that is not there.
pub(super) fn remove(
    catalog: &Catalog,
    operator: &Operator,
    elements: &[Node],
    removed: &[Node],
    failures: &mut Problems,
) -> Vec<Node> {
    if removed.is_empty() || is_unclear(operator, elements) || is_unclear(operator, removed) {
        return elements.to_vec();
    }
    if operator.rules.id.is_none() {
        return remove_by_value(catalog, operator, elements, removed, failures);
    }
    let present: HashSet<_> = elements.iter().map(|element| id_of(operator, element)).collect();
    for node in removed.iter().filter(|node| !present.contains(&id_of(operator, node))) {
        failures.push(not_there(catalog, operator, elements, node, "removed"));
    }
    let removed: HashSet<_> = removed.iter().map(|node| id_of(operator, node)).collect();
    elements.iter().filter(|element| !removed.contains(&id_of(operator, element))).cloned().collect()
}

fn remove_by_value(
    catalog: &Catalog,
    operator: &Operator,
    elements: &[Node],
    removed: &[Node],
    failures: &mut Problems,
) -> Vec<Node> {
    let Type::List(ty) = &operator.ty else { return Vec::new() };
    // A field that is left out equals its default.
    let completed = |node: &Node| complete::value(catalog, ty, node, &mut Vec::new());
    let mut wanted = HashMap::<u64, Vec<(Node, bool)>>::default();
    for node in removed.iter().map(completed) {
        wanted.entry(hash(&node)).or_default().push((node, false));
    }

    let mut kept = Vec::new();
    for element in elements {
        let whole = completed(element);
        let mut is_removed = false;
        for (node, is_found) in wanted.get_mut(&hash(&whole)).into_iter().flatten() {
            if same(&catalog.schema, ty, Some(node), Some(&whole)) {
                (is_removed, *is_found) = (true, true);
            }
        }
        if !is_removed {
            kept.push(element.clone());
        }
    }

    for (node, _) in wanted.values().flatten().filter(|(_, is_found)| !is_found) {
        failures.push(not_there(catalog, operator, elements, node, "removed"));
    }
    kept
}

/// Lays each of `patches` over the element with its id. `on_merged` sees that element before its operators are worked out.
pub(super) fn patch(
    catalog: &Catalog,
    operator: &Operator,
    elements: &mut [Node],
    patches: &[Node],
    failures: &mut Problems,
    on_merged: &mut dyn FnMut(&Node),
) {
    let Type::List(ty) = &operator.ty else { return };
    if patches.is_empty() {
        return;
    }
    let is_unclear = is_unclear(operator, elements);
    let positions: HashMap<_, _> =
        elements.iter().enumerate().rev().map(|(position, element)| (id_of(operator, element), position)).collect();
    let valid = patches.iter().filter(|patch| !patch.is_invalid());
    let found: Vec<_> = valid.map(|patch| (patch, positions.get(&id_of(operator, patch)).copied())).collect();
    for (patch, position) in found {
        match position {
            Some(position) => {
                merge(catalog, ty, &mut elements[position], patch);
                on_merged(&elements[position]);
                failures.append(&mut operators::finish(catalog, &mut elements[position]));
            }
            None if is_unclear => {}
            None => failures.push(not_there(catalog, operator, elements, patch, "patched")),
        }
    }
}

/// What the author writes to name an element: its id, or with no ids the element itself.
fn naming<'a>(operator: &Operator, element: &'a Node) -> Option<&'a Node> {
    operator.rules.id.as_ref().map_or(Some(element), |id| element.get(id.position))
}

fn id_of<'a>(operator: &Operator, element: &'a Node) -> Option<ElementId<'a>> {
    naming(operator, element)?.as_element_id()
}

/// Whether one of the elements has an error that hides which one it is.
fn is_unclear(operator: &Operator, elements: &[Node]) -> bool {
    elements.iter().any(|element| element.is_invalid() || naming(operator, element).is_some_and(Node::is_invalid))
}

/// The element's id or value as text, if it is a scalar.
pub(super) fn name_of(schema: &Schema, operator: &Operator, element: &Node) -> Option<String> {
    let ty = match (&operator.rules.id, operator.ty.element_message()) {
        (Some(id), Some(message)) => &schema[message].fields[id.position].ty,
        _ => &operator.ty,
    };
    naming(operator, element)?.label(schema, ty.leaf())
}

fn not_there(catalog: &Catalog, operator: &Operator, elements: &[Node], wanted: &Node, verb: &str) -> Problem {
    let name = name_of(&catalog.schema, operator, wanted).unwrap_or_default();
    let what = if name.is_empty() { "this element".to_owned() } else { quoted(&name) };
    // A search of a long list for each missing element would take the square of its size.
    let known = elements.iter().take(100).filter_map(|element| naming(operator, element)?.text());
    let help: Help = match oracle_syntax::names::advice(&name, known) {
        _ if elements.is_empty() => "no elements are inherited here".into(),
        Some(advice) => advice,
        None if operator.rules.id.is_some() => "write the id of an inherited element".into(),
        None => "write the whole element, as the list has it".into(),
    };
    let span = naming(operator, wanted).unwrap_or(wanted).span;
    let problem = Problem::new(Code::Operator, span, format!("{what} is not in the list to be {verb}"));
    problem.help(help).about(&operator.path, &name)
}
