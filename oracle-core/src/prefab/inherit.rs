//! Inheritance for prefabs. Tags, labels and attachments add up; components follow their own keys.

use super::attachments::{self, PART_LIMIT};
use super::components::{self, Removal};
use super::variant;
use crate::diagnostic::Problems;
use crate::read::Authored;
use crate::resolve::{Lineage, Record, keep_inherited, merge_field, operators, scalar_fields};
use crate::schema::Catalog;
use crate::schema::builtin::{Mode, prefab, tag_overrides};
use crate::value::{Fields, Node, Value};
use foldhash::HashSet;

#[derive(Clone)]
struct Resolved {
    value: Node,
    removals: Vec<Removal>,
    /// Whether `components` or `patch` had an error. If so, missing components are not reported.
    has_unread_components: bool,
    attachments: usize,
    /// The errors from the operators on its tags and labels.
    failures: Problems,
}

/// The prefabs, parents first, each with its position in `authored`. `problems` has a list for each position.
pub fn inherit(
    catalog: &Catalog,
    authored: &[&Authored],
    lineage: &Lineage,
    problems: &mut [Problems],
) -> Vec<(usize, Record)> {
    let mut layers: Vec<_> = authored.iter().map(|record| record.value.clone()).collect();
    // If two branches add a tag and `inheritBaseTags: false` drops one, the tag must stay. So
    // duplicates are kept until the end, but only when that can happen, because they pile up with
    // the depth of inheritance.
    let keeps_repeats = layers.iter().any(|layer| layer.bool_of(prefab::INHERIT_BASE_TAGS) == Some(false))
        && authored.iter().any(|record| record.parents.len() > 1);
    // A variant's layer is changed as it is applied, and the keys that are not inherited steer inheritance.
    let message = &catalog.schema[catalog.builtin.prefab];
    let scalars = authored.iter().map(|record| {
        scalar_fields(message, &record.value, |field| message.fields[field].inherited)
            .filter(|_| record.owner.is_none())
    });
    let resolved = lineage.fold(&scalars.collect::<Vec<_>>(), |inherited: Option<Resolved>, step| {
        let (layer, own) = (&mut layers[step.record], &authored[step.record]);
        let problems = &mut problems[step.record];
        let (id, mut resolved) = (&own.id, inherited.unwrap_or_else(Resolved::new));
        let is_variant = step.is_own && own.owner.is_some() && !lineage.is_broken(step.record);
        if let Some(base) = step.parents().next().filter(|_| is_variant) {
            let mixin = own.parents[1..].last().map(|mixin| mixin.span);
            if let Some(span) = mixin {
                variant::adopt_mixins(catalog, &base.value, &mut resolved.value, layer, span);
            }
            for problem in variant::guard(catalog, &base.value, layer, mixin) {
                problems.push(problem.related(id.span, "in this variant").in_record("prefabs", &id.text));
            }
        }
        drop_uninherited(&mut resolved.value, layer, step.parents().map(|parent| &parent.value));
        resolved.attachments = attachments::count_after(resolved.attachments, layer);
        let is_over_limit = resolved.attachments > PART_LIMIT;
        if step.is_own && !is_over_limit {
            attachments::complete_once(catalog, layer);
        } else if step.is_own && step.parents().all(|parent| parent.attachments <= PART_LIMIT) {
            problems.push(attachments::too_many_parts(id.span).in_record("prefabs", &id.text));
        }
        let inherited_components = resolved.value.get(prefab::COMPONENTS).filter(|_| step.is_own).cloned();
        resolved.apply(catalog, layer, step.below.map(|below| &below.value));
        if let (Some(before), Some(after)) = (inherited_components, resolved.value.get(prefab::COMPONENTS)) {
            let mut notes = Vec::new();
            components::note_resets(catalog, &before, after, &own.value, &mut notes);
            problems.extend(notes.into_iter().map(|note| note.in_record("prefabs", &id.text)));
        }
        if is_over_limit {
            resolved.value.set(prefab::ATTACHMENTS, Value::Invalid.derived());
        }
        if !keeps_repeats {
            drop_repeats(&mut resolved.value, prefab::TAGS);
        }
        resolved
    });
    let resolved: Vec<_> = resolved.collect();
    let mut records = Vec::with_capacity(resolved.len());
    for (record, Resolved { mut value, removals, has_unread_components, failures, .. }) in resolved {
        let authored = &authored[record];
        let mut found = if authored.is_abstract || lineage.is_broken(record) { Vec::new() } else { failures };
        drop_repeats(&mut value, prefab::TAGS);
        if has_unread_components {
            value.set(prefab::COMPONENTS, Value::Invalid.derived());
        }
        if let Some(components) = value.fields_mut().get_mut(prefab::COMPONENTS).filter(|_| !authored.is_abstract) {
            components::finish(catalog, components, &removals, &mut found);
        }
        for problem in found {
            let problem = problem.related(authored.id.span, "in this prefab");
            problems[record].push(problem.in_record("prefabs", &authored.id.text));
        }
        records.push((record, Record::new(authored, lineage.is_broken(record), value)));
    }
    records
}

/// Removes the values that `layer` chooses not to inherit from its own parents. Values from other
/// branches stay.
fn drop_uninherited<'a>(value: &mut Node, layer: &Node, parents: impl Iterator<Item = &'a Node> + Clone) {
    if layer.bool_of(prefab::INHERIT_BASE_TAGS) == Some(false) {
        let theirs: HashSet<_> =
            parents.clone().flat_map(|parent| parent.list_of(prefab::TAGS)).map(|tag| tag.span).collect();
        edit_list(value, prefab::TAGS, |tags| tags.retain(|tag| !theirs.contains(&tag.span)));
    }
    let no_data = layer.bool_of(prefab::INHERIT_BASE_DATA) == Some(false);
    let no_components = variant::mode(layer) == Some(Mode::FullReplace);
    for (field, is_cut) in
        [(prefab::DATA, no_data), (prefab::DATA_OVERRIDES, no_data), (prefab::COMPONENTS, no_components)]
    {
        let is_theirs = |key, node: &Node| {
            parents
                .clone()
                .any(|parent| parent.get(field).and_then(|own| own.get(key)).is_some_and(|own| own.span == node.span))
        };
        if is_cut && let Some(inherited) = value.fields_mut().get_mut(field) {
            inherited.fields_mut().retain(|key, node| !is_theirs(key, node));
        }
    }
}

impl Resolved {
    fn new() -> Self {
        Self {
            value: Node::empty_message(),
            removals: Vec::new(),
            has_unread_components: false,
            attachments: 0,
            failures: Vec::new(),
        }
    }

    fn apply(&mut self, catalog: &Catalog, layer: &Node, below: Option<&Node>) {
        let (message, value) = (&catalog.schema[catalog.builtin.prefab], &mut self.value);
        value.span = layer.span;
        keep_inherited(value, below, |field| message.fields[field].inherited);
        // These two name one type, so an overlay that writes either replaces both.
        if below.is_some() && layer.get(prefab::TYPE).or(layer.get(prefab::TYPE_ID)).is_some() {
            value.fields_mut().retain(|field, _| field != prefab::TYPE && field != prefab::TYPE_ID);
        }
        drop_unlinked_overrides(value, layer);
        for (field, node) in layer.fields().map_or(&[][..], Fields::written) {
            match *field {
                prefab::PATCH | prefab::REMOVE | prefab::TAG_OVERRIDES => {}
                _ if node.is_null() => drop(value.fields_mut().remove(*field)),
                prefab::COMPONENTS => {}
                prefab::TAGS | prefab::LABELS if matches!(node.value, Value::Computed(_)) => {
                    let mut list = value.fields_mut().remove(*field).unwrap_or(Value::Null.derived());
                    let inherited = list.clone();
                    operators::replace(catalog, &mut list, node);
                    self.failures.append(&mut operators::finish(catalog, &mut list));
                    let elements = if list.is_invalid() { inherited.elements() } else { list.elements() };
                    let add = if *field == prefab::TAGS { add_sorted } else { add_unique };
                    add(value, *field, elements);
                }
                prefab::TAGS => add_sorted(value, *field, node.elements()),
                prefab::LABELS => add_unique(value, *field, node.elements()),
                prefab::ATTACHMENTS => edit_list(value, *field, |list| list.extend_from_slice(node.elements())),
                _ => merge_field(catalog, message, value, *field, node),
            }
        }
        if let Some(overrides) = layer.get(prefab::TAG_OVERRIDES) {
            add_sorted(value, prefab::TAGS, overrides.list_of(tag_overrides::ADD_TAGS));
            let removed: HashSet<_> = overrides.list_of(tag_overrides::REMOVE_TAGS).iter().map(Node::text).collect();
            edit_list(value, prefab::TAGS, |tags| tags.retain(|tag| !removed.contains(&tag.text())));
        }

        let mut components = value.fields_mut().remove(prefab::COMPONENTS).unwrap_or_else(Node::empty_message);
        components::apply(catalog, &mut components, layer);
        self.removals.retain(|(removed, _)| components.get(*removed).is_none());
        self.has_unread_components |=
            [prefab::COMPONENTS, prefab::PATCH].iter().any(|field| layer.get(*field).is_some_and(Node::is_invalid));
        // Skip this if `remove` has an invalid name, which may have meant the component that
        // requires the others.
        if layer.get(prefab::REMOVE).is_some_and(|names| !names.elements().iter().any(Node::is_invalid)) {
            let required = components::add_required(catalog, &mut components.clone());
            self.removals.extend(
                components::removed(catalog, layer)
                    .filter(|(removed, _)| required.iter().any(|(needed, _)| needed == removed)),
            );
        }
        value.set(prefab::COMPONENTS, components);
    }
}

/// Drops the inherited `dataOverrides` of each link that `layer` clears.
fn drop_unlinked_overrides(value: &mut Node, layer: &Node) {
    let written = layer.fields().map_or(&[][..], Fields::written);
    let Some((_, links)) = written.iter().find(|(field, _)| *field == prefab::DATA) else { return };
    let cleared = links.fields().map_or(&[][..], Fields::written).iter().filter(|(_, link)| link.is_null());
    if let Some(overrides) = value.fields_mut().get_mut(prefab::DATA_OVERRIDES) {
        overrides.fields_mut().retain(|table, _| !links.is_null() && cleared.clone().all(|(own, _)| *own != table));
    }
}

fn edit_list(value: &mut Node, field: usize, edit: impl FnOnce(&mut Vec<Node>)) {
    let mut list = value.list_of(field).to_vec();
    edit(&mut list);
    value.set(field, Value::list(list).derived());
}

/// Adds texts to a sorted list. Of duplicates, the first is kept with its span.
pub(super) fn add_unique(value: &mut Node, field: usize, added: &[Node]) {
    add_sorted(value, field, added);
    drop_repeats(value, field);
}

fn add_sorted(value: &mut Node, field: usize, added: &[Node]) {
    if !added.is_empty() {
        edit_list(value, field, |list| {
            list.extend_from_slice(added);
            list.sort_by(Node::key_order);
        });
    }
}

fn drop_repeats(value: &mut Node, field: usize) {
    if value.list_of(field).windows(2).any(|pair| pair[0] == pair[1]) {
        edit_list(value, field, Vec::dedup);
    }
}
