//! registry.yaml: reading it, and working out what it leaves to defaults.

use crate::check::{Checker, Extras, layer_number};
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::files::path;
use crate::resolve::{complete, merge};
use crate::schema::builtin::{label_group, layers, registry, route};
use crate::schema::{Catalog, LayerNames};
use crate::value::{Node, Value};
use oracle_schema::model::{EnumId, Type};
use oracle_syntax::Tree;

struct SchemaKey;

impl Extras for SchemaKey {
    fn takes(&self, key: &str) -> bool {
        key == "$schema"
    }

    fn names(&self) -> Vec<&str> {
        Vec::new()
    }
}

/// Type-checks the registry, and stores its layer names in the catalog. `tree` is `None` if the
/// file could not be parsed.
pub fn read(catalog: &mut Catalog, tree: Option<&Tree>, problems: &mut Problems) -> Node {
    let (id, before) = (catalog.builtin.registry, problems.len());
    let mut registry = Node::empty_message();
    if let Some(tree) = tree {
        match tree.entries() {
            Some(entries) => {
                registry =
                    Value::Message(Checker::new(catalog, false, problems).fields(id, entries, &SchemaKey)).at(tree.span)
            }
            None => problems.push(Problem::new(
                Code::Type,
                tree.span,
                format!("expected a mapping, found {}", tree.describe()),
            )),
        }
    }
    let layers = registry.get(registry::LAYERS);
    let named = |field| {
        let entries = layers.into_iter().flat_map(|layers| layers.entries_of(field));
        entries.map(|(name, number)| (name.text().unwrap_or_default().to_owned(), number.int())).collect()
    };
    let is_wrong = |node: &Node| {
        node.is_invalid()
            || [layers::PHYSICS, layers::RENDERING].iter().any(|field| node.get(*field).is_some_and(Node::is_invalid))
    };
    let is_unknown = tree.is_none() || layers.is_some_and(is_wrong);
    catalog.layers = LayerNames { physics: named(layers::PHYSICS), rendering: named(layers::RENDERING), is_unknown };

    share_types(catalog, &mut registry, problems);
    edit_each(&mut registry, registry::ROUTES, |route| fill_route(catalog, route, problems));
    edit_each(&mut registry, registry::LABEL_GROUPS, |group| {
        let label = format!("Pool/{}", group.text_of(label_group::GROUP_NAME).unwrap_or_default());
        default_text(group, label_group::ADDRESSABLE_LABEL, &label);
    });
    if let Some(layers) = registry.fields_mut().get_mut(registry::LAYERS).filter(|layers| !layers.is_invalid()) {
        layers.set(layers::COLLISION_MASKS, collision_masks(&catalog.layers, layers, problems));
    }
    check_map_properties(catalog, &registry, problems);
    let registry = complete::value(catalog, &Type::Message(id), &registry, problems);
    for problem in &mut problems[before..] {
        problem.set_record("registry", "");
    }
    registry
}

/// The routes of the category with this ordinal.
pub fn routes_of(registry: &Node, category: usize) -> impl Iterator<Item = &Node> + Clone {
    let routes = registry.list_of(registry::ROUTES).iter();
    routes.filter(move |route| route.get(route::CATEGORY).and_then(Node::ordinal) == Some(category))
}

/// The routes that give a prefab its label and LOD. Where its category has several, they are those
/// whose folder holds its asset, the deepest first; failing that, all of them as they are listed.
pub fn routes_for<'a>(registry: &'a Node, category: usize, asset: &str) -> Vec<&'a Node> {
    let asset = path::typed(asset);
    let rests = routes_of(registry, category)
        .filter_map(|route| Some((path::below(&folder_of(registry, route), &asset)?.len(), route)));
    let mut holding: Vec<_> = rests.filter(|(rest, _)| *rest > 0).collect();
    if holding.is_empty() {
        return routes_of(registry, category).collect();
    }
    holding.sort_by_key(|(rest, _)| *rest);
    holding.into_iter().map(|(_, route)| route).collect()
}

/// Returns the route's folder, relative to `assets`.
pub fn folder_of(registry: &Node, route: &Node) -> String {
    let [base, own] = [registry.text_of(registry::BASE_PATH), route.text_of(route::RELATIVE_PATH)];
    path::typed(&path::join(base.unwrap_or_default(), own.unwrap_or_default()))
}

pub fn types_of(catalog: &Catalog, route: &Node) -> Option<EnumId> {
    let name = route.text_of(route::TYPES)?;
    catalog.builtin.route_types.iter().find(|(known, _)| known == name).map(|(_, id)| *id)
}

/// An enum value as a label has it: `CHARACTER_TYPE_ROGUE_HOODED` is `RogueHooded`.
pub fn label_name(catalog: &Catalog, id: EnumId, ordinal: usize) -> String {
    heck::AsUpperCamelCase(&catalog.enum_spellings(id)[ordinal]).to_string()
}

fn edit_each(message: &mut Node, field: usize, mut edit: impl FnMut(&mut Node)) {
    if let Some(Node { value: Value::List(elements), .. }) = message.fields_mut().get_mut(field) {
        for element in std::sync::Arc::make_mut(elements).iter_mut() {
            if !element.is_invalid() {
                edit(element);
            }
        }
    }
}

fn default_text(message: &mut Node, field: usize, text: &str) {
    if message.get(field).is_none() {
        message.set(field, Value::text(text).derived());
    }
}

/// Gives all routes of a category the same `types`, and reports any that name a different enum.
fn share_types(catalog: &Catalog, registry: &mut Node, problems: &mut Problems) {
    let listed = registry.clone();
    edit_each(registry, registry::ROUTES, |own| {
        let Some(category) = own.get(route::CATEGORY).and_then(Node::ordinal) else { return };
        let Some(first) = routes_of(&listed, category).find(|route| route.get(route::TYPES).is_some()) else { return };
        let Some(types) = first.get(route::TYPES) else { return };
        let both = types_of(catalog, first).zip(types_of(catalog, own));
        if let Some(other) = own.get(route::TYPES).filter(|_| both.is_some_and(|(first, own)| first != own)) {
            let problem = Problem::new(Code::DuplicateKey, other.span, "this category has other types already")
                .related(types.span, "they are named here");
            problems.push(problem.help("the routes of a category share one enum: name it once"));
        }
        own.set(route::TYPES, types.clone());
    });
}

fn fill_route(catalog: &Catalog, route: &mut Node, problems: &mut Problems) {
    if let Some((categories, category)) =
        catalog.builtin.category.zip(route.get(route::CATEGORY).and_then(Node::ordinal))
    {
        default_text(route, route::ADDRESSABLE_LABEL, &format!("Pool/{}", label_name(catalog, categories, category)));
    }
    let types = types_of(catalog, route);
    let mut by_type: Vec<(Node, Node)> = Vec::new();
    for (name, own) in route.entries_of(route::LOD_BY_TYPE) {
        let text = name.text().unwrap_or_default();
        let found = match types {
            Some(types) => {
                catalog.enum_ordinal(types, text, name.span).map(|ordinal| &catalog.schema[types].values[ordinal].name)
            }
            None if route.get(route::TYPES).is_some() => continue,
            None => Err(Problem::new(Code::UnknownEnum, name.span, "this route has no types")
                .help("name their enum under `types`")),
        };
        let full_name = match found {
            Ok(full_name) => full_name,
            Err(problem) => {
                problems.push(problem);
                continue;
            }
        };
        if let Some((first, _)) = by_type.iter().find(|(known, _)| known.text() == Some(full_name)) {
            problems.push(
                Problem::new(Code::DuplicateKey, name.span, format!("`{full_name}` is given twice"))
                    .related(first.span, "first given here"),
            );
        }
        let mut lod = route.get(route::LOD).cloned().unwrap_or_else(Node::empty_message);
        merge(catalog, &Type::Message(catalog.builtin.lod), &mut lod, own);
        by_type.push((Value::text(full_name).at(name.span), lod));
    }
    route.set(route::LOD_BY_TYPE, Value::map(by_type).derived());
}

fn collision_masks(names: &LayerNames, layers: &Node, problems: &mut Problems) -> Node {
    let mut number = |layer: &Node| match layer_number(layer.text()?, layer.span, &names.physics, names.is_unknown) {
        Ok(number) => number.derived().int(),
        Err(problem) => {
            problems.push(problem);
            None
        }
    };
    let mut presets = Vec::new();
    for (name, pairs) in layers.entries_of(layers::COLLISION_PRESETS) {
        let mut masks = [0u32; 32];
        for pair in pairs.elements() {
            if let [Some(a), Some(b)] = pair.elements().iter().map(&mut number).collect::<Vec<_>>()[..] {
                masks[a as usize] |= 1 << b;
                masks[b as usize] |= 1 << a;
            }
        }
        let masks = Value::list(masks.map(|mask| Value::int(mask).derived()));
        presets.push((name.clone(), masks.at(pairs.span)));
    }
    Value::map(presets).derived()
}

/// Checks that each target in `mapProperties` is a field, even if no map uses it.
fn check_map_properties(catalog: &Catalog, registry: &Node, problems: &mut Problems) {
    for (target, _) in registry.entries_of(registry::MAP_PROPERTIES).flat_map(|(_, targets)| targets.entries()) {
        let path = target.text().unwrap_or_default();
        let tree = super::dotted::nested([(path, target.span, Tree::new(target.span, oracle_syntax::Kind::Null))]);
        Checker::new(catalog, false, problems).fields(
            catalog.builtin.components,
            tree.entries().unwrap_or_default(),
            &(),
        );
        if !path.contains('.') {
            let problem = Problem::new(Code::UnknownField, target.span, format!("{} names no field", quoted(path)));
            problems.push(problem.help("write a component and its field, as in `Health.max`"));
        }
    }
}
