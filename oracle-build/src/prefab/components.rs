//! A prefab's components: `remove`, `components`, `patch`, and what they require.

use crate::diagnostic::{Code, Problem, Problems};
use crate::resolve::merge_field;
use crate::schema::Catalog;
use crate::schema::builtin::prefab;
use crate::value::{Fields, Node};
use oracle_schema::model::Span;

/// A component that was removed while another required it, and where.
pub(super) type Removal = (usize, Span);

/// The components that a record's `remove` names.
pub(super) fn removed<'a>(catalog: &'a Catalog, record: &'a Node) -> impl Iterator<Item = Removal> + 'a {
    let position = |name: &Node| catalog.field(catalog.builtin.components, name.text()?);
    record.list_of(prefab::REMOVE).iter().filter_map(move |name| Some((position(name)?, name.span)))
}

/// The components that a record lists under `field`.
pub(super) fn listed(record: &Node, field: usize) -> impl Iterator<Item = (usize, &Node)> + Clone {
    record.get(field).and_then(Node::fields).into_iter().flat_map(Fields::iter)
}

/// Applies the keys that `record` writes, in the order `remove`, `components`, `patch`.
pub(super) fn apply(catalog: &Catalog, components: &mut Node, record: &Node) {
    removed(catalog, record).for_each(|(component, _)| drop(components.fields_mut().remove(component)));
    listed(record, prefab::COMPONENTS).for_each(|(component, node)| components.set(component, node.clone()));
    patch(catalog, components, listed(record, prefab::PATCH));
}

pub(super) fn patch<'a>(catalog: &Catalog, components: &mut Node, patches: impl Iterator<Item = (usize, &'a Node)>) {
    let message = &catalog.schema[catalog.builtin.components];
    patches.for_each(|(component, node)| merge_field(&catalog.schema, message, components, component, node));
}

/// Adds what the components require, and returns each addition with a component that required it.
pub(super) fn add_required(catalog: &Catalog, components: &mut Node) -> Vec<(usize, usize)> {
    let present = components.fields().into_iter().flat_map(Fields::iter);
    let requiring = present.filter(|(component, _)| !catalog.rust.components[*component].requires.is_empty());
    let (mut queue, mut added): (Vec<_>, _) =
        (requiring.map(|(component, node)| (component, node.span)).collect(), Vec::new());
    while let Some((component, span)) = queue.pop() {
        for &required in &catalog.rust.components[component].requires {
            if components.get(required).is_none() {
                components.set(required, Node::empty_message().value.at(span));
                added.push((required, component));
                queue.push((required, span));
            }
        }
    }
    added
}

/// `requires` runs last. What it would bring back after a `remove` is an error.
pub(super) fn finish(catalog: &Catalog, components: &mut Node, removals: &[Removal], problems: &mut Problems) {
    for (required, by) in add_required(catalog, components) {
        let Some((_, span)) = removals.iter().find(|(removed, _)| *removed == required) else { continue };
        let [required, by_name] = [required, by].map(|component| &catalog.rust.components[component].name);
        let problem = Problem::new(
            Code::RequiredComponent,
            *span,
            format!("`{required}` is removed, but `{by_name}` requires it"),
        )
        .related(components.get(by).map_or(Span::NONE, |node| node.span), format!("`{by_name}` comes from here"))
        .help(format!("remove `{by_name}` too, or keep `{required}`"));
        problems.push(problem.about("remove", required));
    }
}
