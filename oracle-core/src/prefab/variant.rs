//! What a variant may change: its mode, and what it preserves.

use super::{components, variant_layers};
use crate::diagnostic::{Code, Problem, Problems};
use crate::resolve::{complete, merge_field, operators, same};
use crate::schema::builtin::{Mode, prefab, preservation};
use crate::schema::{Catalog, Component};
use crate::value::{Fields, Node, Value};
use oracle_schema::model::Span;

/// Returns a variant's inheritance mode, or `None` if the prefab is not a variant.
pub fn mode(prefab: &Node) -> Option<Mode> {
    prefab.get(prefab::INHERITANCE_MODE)?.ordinal().map(|ordinal| Mode::ALL[ordinal])
}

/// Rewrites what a variant's own `inherits` does to components and layers as keys of the variant,
/// so that [`guard`] judges that too. `mixed` is `base` with those parents applied.
pub(super) fn adopt_mixins(catalog: &Catalog, base: &Node, mixed: &mut Node, variant: &mut Node, span: Span) {
    if mode(variant).is_none_or(|mode| mode == Mode::FullReplace) {
        return;
    }
    let own_removals: Vec<_> = components::removed(catalog, variant).map(|(position, _)| position).collect();
    let mut listed = variant.get(prefab::COMPONENTS).cloned().unwrap_or_else(Node::empty_message);
    let mut removed = variant.list_of(prefab::REMOVE).to_vec();
    for (position, component) in catalog.rust.components.iter().enumerate() {
        let [old, new] = [base, &*mixed].map(|prefab| prefab.get(prefab::COMPONENTS)?.get(position));
        if old == new || listed.get(position).is_some() || own_removals.contains(&position) {
            continue;
        }
        match new {
            Some(new) => {
                let mut new = new.value.clone().at(span);
                operators::mark_applied(catalog, &mut new);
                listed.set(position, new);
            }
            None => removed.push(Value::text(&component.name).at(span)),
        }
    }
    variant.set(prefab::COMPONENTS, listed);
    variant.set(prefab::REMOVE, Value::list(removed).derived());

    if mixed.get(prefab::LAYER_SETTINGS) != base.get(prefab::LAYER_SETTINGS) {
        if let Some(own) = variant.get(prefab::LAYER_SETTINGS) {
            merge_field(catalog, &catalog.schema[catalog.builtin.prefab], mixed, prefab::LAYER_SETTINGS, own);
        }
        let settings = mixed.get(prefab::LAYER_SETTINGS).cloned();
        variant.set(prefab::LAYER_SETTINGS, settings.unwrap_or(Value::Null.at(span)));
    }
    for field in [prefab::COMPONENTS, prefab::LAYER_SETTINGS] {
        mixed.set(field, base.get(field).cloned().unwrap_or_else(Node::empty_message));
    }
}

/// Checks `variant` against what it inherits, and takes out of it what it must not change.
/// `mixin` is where its own `inherits` is written.
pub(super) fn guard(catalog: &Catalog, base: &Node, variant: &mut Node, mixin: Option<Span>) -> Problems {
    let mut problems = Vec::from_iter(keep_category(base, variant));
    if let Some(mode) = mode(variant).filter(|mode| *mode != Mode::FullReplace) {
        expand_null_components(catalog, base, variant);
        guard_components(catalog, mode, base, variant, mixin, &mut problems);
        variant_layers::guard(catalog, base, variant, &mut problems);
    }
    problems
}

/// Makes a typed variant keep its owner's category, since a type only has meaning within a
/// category.
fn keep_category(base: &Node, variant: &mut Node) -> Option<Problem> {
    let is_typed = variant.get(prefab::TYPE).is_some_and(|name| !name.is_zero())
        || variant.int_of(prefab::TYPE_ID).is_some_and(|number| number != -1);
    let category = base.get(prefab::CATEGORY).filter(|_| is_typed)?;
    let own = variant.fields_mut().remove(prefab::CATEGORY);
    variant.set(prefab::CATEGORY, category.clone());
    let own = own.filter(|own| own != category && !own.is_invalid() && !category.is_invalid())?;
    let problem = Problem::new(Code::Type, own.span, "a variant has its owner's type, and so its category too");
    Some(problem.related(category.span, "the owner's category").help("remove it, or make this a prefab of its own"))
}

/// Rewrites `components: null` as the removal of each, which the mode and preservation then judge.
fn expand_null_components(catalog: &Catalog, base: &Node, variant: &mut Node) {
    let written = variant.fields().map_or(&[][..], Fields::written);
    let Some((_, null)) = written.iter().find(|(field, node)| *field == prefab::COMPONENTS && node.is_null()) else {
        return;
    };
    let inherited = components::listed(base, prefab::COMPONENTS);
    let names = inherited.map(|(position, _)| Value::text(&catalog.rust.components[position].name).at(null.span));
    let removed = Value::list(variant.list_of(prefab::REMOVE).iter().cloned().chain(names));
    variant.set(prefab::REMOVE, removed.derived());
    variant.fields_mut().remove(prefab::COMPONENTS);
}

fn guard_components(
    catalog: &Catalog,
    mode: Mode,
    base: &Node,
    variant: &mut Node,
    mixin: Option<Span>,
    problems: &mut Problems,
) {
    let mut before = base.get(prefab::COMPONENTS).cloned().unwrap_or_else(Node::empty_message);
    components::add_required(catalog, &mut before);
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
        let violation = mode_violation(mode, component, is_inherited, span);
        let mode_span = written.get(prefab::INHERITANCE_MODE).map_or(Span::NONE, |mode| mode.span);
        let first_field = node
            .filter(|_| Some(span) != mixin)
            .and_then(|node| node.fields()?.iter().next())
            .map_or(Span::NONE, |(_, value)| value.span);
        let violates_mode = violation.is_some();
        if let Some(problem) = violation {
            problems.push(problem.related(mode_span, "the mode is set here").about(&component.name, ""));
        }
        if !is_inherited || !is_preserved(catalog, component, &written) {
            continue;
        }
        let ty = &catalog.schema[catalog.builtin.components].fields[position].ty;
        let [old, new] = [&before, &after]
            .map(|all| all.get(position).map(|node| complete::value(catalog, ty, node, &mut Vec::new())));
        if !violates_mode && !same(&catalog.schema, ty, old.as_ref(), new.as_ref()) {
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
            if let Some(listed) = variant.fields_mut().get_mut(field) {
                listed.fields_mut().remove(position);
            }
        }
        let still_removed =
            variant.list_of(prefab::REMOVE).iter().filter(|name| name.text() != Some(&component.name)).cloned();
        variant.set(prefab::REMOVE, Value::list(still_removed).derived());
    }
}

fn mode_violation(mode: Mode, component: &Component, is_inherited: bool, span: Span) -> Option<Problem> {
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
    // An invalid flag is reported elsewhere. Treat it as false, which is probably what was meant.
    let written =
        rules.zip(flag).and_then(|(rules, flag)| rules.get(flag)).or(rules.filter(|rules| rules.is_invalid()));
    written.map_or(by_default, |flag| flag.bool() == Some(true))
}
