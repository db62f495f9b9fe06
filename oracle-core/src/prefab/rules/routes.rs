//! Routes: that categories have one, and that their types are covered.

use crate::config::PREFABS;
use crate::diagnostic::{Code, Problem, Problems};
use crate::model::Model;
use crate::prefab::families::pool_keys;
use crate::prefab::registry::{routes_of, types_of};
use crate::schema::builtin::{prefab, registry, route};
use crate::value::Node;
use oracle_schema::model::TableId;
use oracle_syntax::names::same_name;
use std::collections::BTreeMap;

pub(super) fn default_variant(model: &Model, _: TableId, problems: &mut Problems) {
    let (catalog, prefabs) = (&model.catalog, &model.tables[PREFABS]);
    // A prefab with an error may be the missing variant, so report nothing in that case.
    let has_wrong_key = |value: &Node| {
        let type_number = value.get(prefab::TYPE_NUMBER);
        type_number.is_some_and(|ty| ty.is_invalid() || value.get(prefab::VARIANT_ID).is_some_and(Node::is_invalid))
    };
    if prefabs.is_incomplete || prefabs.records().any(|record| has_wrong_key(&record.value)) {
        return;
    }
    let keys = pool_keys(catalog, prefabs);
    for route in model.registry.list_of(registry::ROUTES) {
        let category = catalog.builtin.category.zip(route.get(route::CATEGORY).and_then(Node::ordinal));
        let (Some((categories, category)), Some(types), Some(written)) =
            (category, types_of(catalog, route), route.get(route::TYPES))
        else {
            continue;
        };
        let category_number = catalog.schema[categories].values[category].number;
        for (value, short) in catalog.schema[types].values.iter().zip(catalog.enum_spellings(types)) {
            let is_placeholder = ["none", "unspecified"].iter().any(|name| same_name(short, name))
                || value.name.ends_with("_UNSPECIFIED");
            if !is_placeholder && !keys.contains_key(&(category_number, value.number, 0)) {
                let help = format!(
                    "add a prefab with `category: {}` and `type: {short}`",
                    catalog.enum_spellings(categories)[category]
                );
                let problem = Problem::new(
                    Code::DefaultVariant,
                    written.span,
                    format!("no prefab is variant 0 of the type `{}`", value.name),
                );
                problems.push(problem.help(help).about("types", &value.name).in_record("registry", ""));
            }
        }
    }
}

pub(super) fn missing_route(model: &Model, _: TableId, problems: &mut Problems) {
    let routes = model.registry.list_of(registry::ROUTES);
    let are_sound = !model.catalog.layers.is_unknown
        && routes.iter().all(|route| route.get(route::CATEGORY).and_then(Node::ordinal).is_some());
    let Some(categories) = model.catalog.builtin.category.filter(|_| are_sound) else { return };
    let mut first_uses = BTreeMap::new();
    for category in model.tables[PREFABS].records().filter_map(|record| record.value.get(prefab::CATEGORY)) {
        if let Some(ordinal) = category.ordinal() {
            first_uses.entry(ordinal).or_insert(category.span);
        }
    }
    for (category, span) in
        first_uses.into_iter().filter(|(category, _)| routes_of(&model.registry, *category).next().is_none())
    {
        let name = &model.catalog.enum_spellings(categories)[category];
        let problem = Problem::new(Code::MissingRoute, span, format!("the category `{name}` has no route"))
            .help(format!("add `{{ category: {name}, relativePath: … }}` under `routes` in registry.yaml"));
        problems.push(problem.about("routes", name).in_record("registry", ""));
    }
}
