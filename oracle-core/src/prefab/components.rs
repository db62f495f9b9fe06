//! A prefab's components: `remove`, `components`, `patch`, and what they require.

use crate::diagnostic::{Code, Problem, Problems};
use crate::resolve::{complete, merge_field, operators, same};
use crate::schema::Catalog;
use crate::schema::builtin::prefab;
use crate::value::{Fields, Node, Value};
use oracle_schema::model::{Span, Type};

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
    for (component, _) in removed(catalog, record) {
        components.fields_mut().remove(component);
    }
    for (component, node) in listed(record, prefab::COMPONENTS) {
        let mut value = components.get(component).cloned().unwrap_or(Value::Null.derived());
        operators::replace(catalog, &mut value, node);
        components.set(component, value.value.at(node.span));
    }
    patch(catalog, components, listed(record, prefab::PATCH));
}

pub(super) fn patch<'a>(catalog: &Catalog, components: &mut Node, patches: impl Iterator<Item = (usize, &'a Node)>) {
    let message = &catalog.schema[catalog.builtin.components];
    for (component, node) in patches {
        merge_field(catalog, message, components, component, node);
    }
}

/// Reports each component that `record` replaces whole, if that resets inherited values.
pub(super) fn note_resets(catalog: &Catalog, before: &Node, after: &Node, record: &Node, problems: &mut Problems) {
    for (position, written) in listed(record, prefab::COMPONENTS) {
        let component = &catalog.rust.components[position];
        let (Some(old), Some(new), Some(id)) = (before.get(position), after.get(position), component.message) else {
            continue;
        };
        if written.is_invalid() || removed(catalog, record).any(|(removed, _)| removed == position) {
            continue;
        }
        let is_written = |field: usize| new.fields().is_some_and(|all| all.span_of(field).is_some());
        let defaults = complete::value(catalog, &Type::Message(id), &Node::empty_message(), &mut Vec::new());
        let mut lost = Vec::new();
        for (at, field) in catalog.schema[id].fields.iter().enumerate() {
            let Some(value) = old.get(at).filter(|value| !value.is_invalid() && !is_written(at)) else { continue };
            let value = complete::value(catalog, &field.ty, value, &mut Vec::new());
            if !same(&catalog.schema, &field.ty, Some(&value), defaults.get(at)) {
                lost.push((format!("`{}`", field.json_name), value.span));
            }
        }
        let Some((first, first_span)) = lost.first() else { continue };
        let (name, fields): (_, Vec<_>) = (&component.name, lost.iter().map(|(field, _)| field.as_str()).collect());
        let message = format!("this replaces the inherited `{name}` whole, and so resets {}", fields.join(", "));
        let help = format!("move it under `patch` to keep the rest, or add `remove: [{name}]` to start afresh");
        let problem = Problem::new(Code::ComponentReset, written.span, message).help(help);
        problems.push(problem.related(*first_span, format!("{first} is inherited from here")).about(name, ""));
    }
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

/// Adds the required components, and reports each one that `remove` had taken away.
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
