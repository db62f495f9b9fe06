//! What a variant may change: its mode, and what it preserves.

use super::components;
use crate::diagnostic::{Code, Problem, Problems};
use crate::resolve::{complete, same};
use crate::schema::builtin::{Mode, child_layers, layer_settings, prefab, preservation};
use crate::schema::{Catalog, Component};
use crate::value::{Node, Value};
use oracle_schema::model::Span;

/// None for a prefab that is no variant.
pub(crate) fn mode(prefab: &Node) -> Option<Mode> {
    prefab.get(prefab::INHERITANCE_MODE)?.ordinal().map(|ordinal| Mode::ALL[ordinal])
}

/// Checks `variant` against what it inherits, and takes out of it what it must not change.
pub(super) fn guard(catalog: &Catalog, base: &Node, variant: &mut Node) -> Problems {
    let mut problems = Vec::new();
    if let Some(mode) = mode(variant).filter(|mode| *mode != Mode::FullReplace) {
        guard_components(catalog, mode, base, variant, &mut problems);
        guard_layers(catalog, base, variant, &mut problems);
    }
    problems
}

fn guard_components(catalog: &Catalog, mode: Mode, base: &Node, variant: &mut Node, problems: &mut Problems) {
    let mut before = base.get(prefab::COMPONENTS).cloned().unwrap_or_else(components::none);
    components::add_required(catalog, &mut before);
    // A null would clear every component, which only `FullReplace` may do.
    variant.fields_mut().retain(|field, node| field != prefab::COMPONENTS || !node.is_null());
    let mut after = before.clone();
    components::apply(catalog, &mut after, variant);

    let written = variant.clone();
    let listed = components::listed(&written, prefab::COMPONENTS).chain(components::listed(&written, prefab::PATCH));
    let listed =
        listed.filter(|(_, node)| !node.is_invalid()).map(|(position, node)| (position, node.span, Some(node)));
    for (position, span, node) in
        components::removed(catalog, &written).map(|(position, span)| (position, span, None)).chain(listed)
    {
        let (component, is_inherited) = (&catalog.rust.components[position], before.get(position).is_some());
        let breach = mode_breach(mode, component, is_inherited, span);
        let mode_span = written.get(prefab::INHERITANCE_MODE).map_or(Span::NONE, |mode| mode.span);
        let first_field =
            node.and_then(|node| node.fields()?.iter().next()).map_or(Span::NONE, |(_, value)| value.span);
        let has_breach = breach.is_some();
        problems.extend(
            breach.map(|problem| problem.related(mode_span, "the mode is set here").about(&component.name, "")),
        );
        if !is_inherited || !is_preserved(catalog, component, &written) {
            continue;
        }
        let ty = &catalog.schema[catalog.builtin.components].fields[position].ty;
        let [old, new] = [&before, &after]
            .map(|all| all.get(position).map(|node| complete::value(catalog, ty, node, &mut Vec::new())));
        if !has_breach && !same(&catalog.schema, ty, old.as_ref(), new.as_ref()) {
            let name = &component.name;
            let problem = Problem::new(
                Code::VariantPreservation,
                first_field.or(span),
                format!("variants preserve `{name}`, so the base's value stays"),
            )
            .help(format!("add `preservation: {{ preserve{name}: false }}`, or use the mode `FullReplace`"));
            problems.push(problem.related(span, "changed here").about(name, ""));
        }
        for field in [prefab::COMPONENTS, prefab::PATCH] {
            variant.fields_mut().get_mut(field).and_then(|listed| listed.fields_mut().remove(position));
        }
        let still_removed =
            variant.list_of(prefab::REMOVE).iter().filter(|name| name.text() != Some(&component.name)).cloned();
        variant.set(prefab::REMOVE, Value::list(still_removed).derived());
    }
}

fn mode_breach(mode: Mode, component: &Component, is_inherited: bool, span: Span) -> Option<Problem> {
    let name = &component.name;
    let (message, help) = match mode {
        Mode::MaterialOnly if !component.visual => (
            format!("a `MaterialOnly` variant cannot touch `{name}`, which is not visual"),
            format!("use the mode `PropertyOverride`, or mark `{name}` with `#[oracle(visual)]`"),
        ),
        Mode::Additive if is_inherited => (
            format!("an `Additive` variant cannot touch `{name}`, which its base has"),
            "use the mode `PropertyOverride`".to_owned(),
        ),
        _ => return None,
    };
    Some(Problem::new(Code::VariantMode, span, message).help(help))
}

fn is_preserved(catalog: &Catalog, component: &Component, variant: &Node) -> bool {
    let rules = variant.get(prefab::PRESERVATION);
    let flag = catalog.field(catalog.builtin.preservation, &format!("preserve{}", component.name));
    let listed = rules.map_or(&[][..], |rules| rules.list_of(preservation::PRESERVED_COMPONENT_TYPES));
    let by_default = component.physics || listed.iter().any(|name| name.text() == Some(&component.name));
    rules.zip(flag).and_then(|(rules, flag)| rules.bool_of(flag)).unwrap_or(by_default)
}

fn guard_layers(catalog: &Catalog, base: &Node, variant: &mut Node, problems: &mut Problems) {
    let Some(written) = variant.fields_mut().remove(prefab::LAYER_SETTINGS) else { return };
    let ty = &catalog.schema[catalog.builtin.prefab].fields[prefab::LAYER_SETTINGS].ty;
    let old = base.get(prefab::LAYER_SETTINGS).cloned().unwrap_or_else(components::none);
    let mut new = old.clone();
    crate::resolve::merge(&catalog.schema, ty, &mut new, &written);
    new.fields_mut();
    let [old, mut new] = [old, new].map(|settings| complete::value(catalog, ty, &settings, &mut Vec::new()));

    let rules = variant.get(prefab::PRESERVATION);
    let is_guarded = |flag| rules.and_then(|rules| rules.bool_of(flag)).unwrap_or(true);
    let preserved_paths = rules.map_or(&[][..], |rules| rules.list_of(preservation::PRESERVED_CHILD_PATHS));
    let old_children = old.list_of(layer_settings::CHILD_OVERRIDES);
    let mut children = new.list_of(layer_settings::CHILD_OVERRIDES).to_vec();
    let has_path = |children: &[Node], path: Option<&Node>| {
        children.iter().position(|child| child.get(child_layers::CHILD_PATH) == path)
    };
    // A child that the variant's list leaves out loses its layers, which is a change too.
    let dropped =
        old_children.iter().filter(|child| has_path(&children, child.get(child_layers::CHILD_PATH)).is_none());
    let dropped: Vec<_> = dropped.cloned().collect();
    children.extend(dropped.into_iter().map(|mut child| {
        child.fields_mut().retain(|field, _| field == child_layers::CHILD_PATH);
        child
    }));

    let kinds = [
        (
            "physics",
            "preservePhysicsLayers",
            preservation::PRESERVE_PHYSICS_LAYERS,
            layer_settings::PHYSICS_LAYER,
            child_layers::PHYSICS_LAYER,
        ),
        (
            "rendering",
            "preserveRenderingLayers",
            preservation::PRESERVE_RENDERING_LAYERS,
            layer_settings::RENDERING_LAYER_MASK,
            child_layers::RENDERING_LAYER_MASK,
        ),
    ];
    for (kind, flag_name, flag, own_field, child_field) in kinds {
        let mut warn = |changed: Option<&Node>, whose: &str, help: String| {
            let span = changed.map_or(Span::NONE, |node| node.span).or(written.span);
            let message = format!("variants preserve the {kind} layers{whose}, so the base's stay");
            problems.push(
                Problem::new(Code::VariantPreservation, span, message)
                    .help(help)
                    .about(&format!("layerSettings.{kind}"), whose),
            );
        };
        let free = || format!("add `preservation: {{ {flag_name}: false }}`");
        let number = |settings: &Node| settings.int_of(own_field).unwrap_or(0);
        if is_guarded(flag) && number(&old) != number(&new) && !new.get(own_field).is_some_and(Node::is_invalid) {
            warn(new.get(own_field), "", free());
            new.set(own_field, old.get(own_field).cloned().unwrap_or(Value::Null.derived()));
        }
        for child in &mut children {
            let path = child.get(child_layers::CHILD_PATH);
            let was = has_path(old_children, path).and_then(|position| old_children[position].get(child_field));
            let is_listed = path.is_some_and(|path| preserved_paths.contains(path));
            if (is_guarded(flag) || is_listed)
                && child.get(child_field) != was
                && !child.get(child_field).is_some_and(Node::is_invalid)
            {
                let help = if is_listed { "take it out of `preservedChildPaths`".to_owned() } else { free() };
                warn(child.get(child_field), &format!(" of `{}`", path.and_then(Node::text).unwrap_or_default()), help);
                child.set(child_field, was.cloned().unwrap_or(Value::Null.derived()));
            }
        }
    }
    children.retain(|child| child.fields().is_some_and(|fields| fields.iter().count() > 1));
    new.set(layer_settings::CHILD_OVERRIDES, Value::list(children).derived());
    variant.set(prefab::LAYER_SETTINGS, new);
}
