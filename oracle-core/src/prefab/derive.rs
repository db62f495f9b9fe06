//! The values of the built-in kinds that the compiler works out.

use super::inherit::add_unique;
use super::registry::{label_name, routes_for, types_of};
use crate::config::{PREFABS, SPAWN_TABLES};
use crate::diagnostic::{Code, Problem, Problems};
use crate::model::Model;
use crate::resolve::Record;
use crate::schema::Catalog;
use crate::schema::builtin::{
    LOD0_ONLY, NO_SHADOWS, label_group, lod, prefab, registry, route, spawn_entry, spawn_table, tag,
};
use crate::value::{Node, Value};
use foldhash::HashMap;
use oracle_schema::model::{EnumId, TableId};
use oracle_syntax::names::same_name;

/// What prefabs look up in the registry.
pub struct Routing {
    /// The positions of the label groups that each tag is in.
    groups_by_tag: HashMap<String, Vec<usize>>,
}

impl Routing {
    pub fn new(registry: &Node) -> Self {
        let mut groups_by_tag = HashMap::<_, Vec<_>>::default();
        for (position, group) in registry.list_of(registry::LABEL_GROUPS).iter().enumerate() {
            for tag in group.list_of(label_group::INCLUDED_TAGS).iter().filter_map(Node::text) {
                groups_by_tag.entry(tag.to_owned()).or_default().push(position);
            }
        }
        Self { groups_by_tag }
    }
}

/// Adds the values that follow from one record and the registry.
pub fn derive(model: &Model, routing: &Routing, table: TableId, record: &mut Record, problems: &mut Problems) {
    match table {
        PREFABS => problems.extend(route_prefab(&model.catalog, &model.registry, routing, record)),
        SPAWN_TABLES => {
            let entries = record.value.list_of(spawn_table::ENTRIES).iter();
            let total: i128 = entries.filter_map(|entry| entry.int_of(spawn_entry::WEIGHT)).sum();
            record.value.set(spawn_table::TOTAL_WEIGHT, Value::int(total).derived());
        }
        _ => {}
    }
}

/// Makes `incompatibleTags` symmetric. `tags` must hold every tag.
pub fn mirror_incompatibility(mut tags: Vec<&mut Record>) {
    tags.retain(|tag| !tag.is_abstract);
    tags.sort_by(|a, b| a.id.text.cmp(&b.id.text));
    let mut added = vec![Vec::new(); tags.len()];
    for (position, record) in tags.iter().enumerate() {
        for other in record.value.list_of(tag::INCOMPATIBLE_TAGS) {
            added[position].push(other.clone());
            if let Ok(position) = tags.binary_search_by(|tag| Some(&*tag.id.text).cmp(&other.text())) {
                added[position].push(Value::Text(record.id.text.clone()).at(other.span));
            }
        }
    }
    for (record, added) in tags.into_iter().zip(added) {
        add_unique(&mut record.value, tag::INCOMPATIBLE_TAGS, &added);
    }
}

/// Sets the values that a prefab gets from its route. Returns the error in its type, if any.
fn route_prefab(catalog: &Catalog, registry: &Node, routing: &Routing, record: &mut Record) -> Option<Problem> {
    let routes = routes_of_prefab(registry, &record.value);
    let routes = routes.iter().copied();
    let types = routes.clone().find_map(|route| types_of(catalog, route));
    let is_unknown =
        record.is_broken || catalog.layers.is_unknown || routes.clone().any(|route| route.get(route::TYPES).is_some());
    let typed = resolve_type(catalog, &mut record.value, types, is_unknown);
    if typed.is_err() {
        record.value.set(prefab::TYPE_NUMBER, Value::Invalid.derived());
    }
    let (ordinal, value) = (typed.as_ref().ok().copied().flatten(), &mut record.value);

    let mut labels = Vec::new();
    if let Some(label) =
        routes.clone().find_map(|route| route.get(route::ADDRESSABLE_LABEL)).filter(|label| !label.is_zero())
    {
        labels.push(label.clone());
        if let (Some(types), Some(ordinal)) = (types, ordinal) {
            let text = format!("{}/{}", label.text().unwrap_or_default(), label_name(catalog, types, ordinal));
            labels.push(Value::text(&text).at(label.span));
        }
    }
    let tags = value.list_of(prefab::TAGS).iter().filter_map(Node::text);
    let mut positions: Vec<_> = tags.filter_map(|tag| routing.groups_by_tag.get(tag)).flatten().collect();
    positions.sort_unstable();
    for position in positions {
        let group = &registry.list_of(registry::LABEL_GROUPS)[*position];
        if let Some(label) = group.get(label_group::ADDRESSABLE_LABEL)
            && !label.is_zero()
        {
            labels.push(label.clone());
        }
    }
    add_unique(value, prefab::LABELS, &labels);

    if value.get(prefab::ADDRESSABLE_KEY).is_none() {
        value.set(prefab::ADDRESSABLE_KEY, Value::Text(record.id.text.clone()).derived());
    }
    let lod = value.get(prefab::LOD).or_else(|| route_lod(registry, value));
    if let Some(lod) = lod.cloned() {
        value.set(prefab::WEBGL_LOD, webgl_lod(catalog, value, lod.clone()));
        value.set(prefab::LOD, lod);
    }
    typed.err().flatten().map(|problem| problem.in_record("prefabs", &record.id.text))
}

fn routes_of_prefab<'a>(registry: &'a Node, prefab: &Node) -> Vec<&'a Node> {
    let category = prefab.get(prefab::CATEGORY).and_then(Node::ordinal);
    let asset = prefab.text_of(prefab::ASSET_PATH).unwrap_or_default();
    category.map(|category| routes_for(registry, category, asset)).unwrap_or_default()
}

/// The LOD that a prefab has if neither it nor an ancestor writes one: its type's, or else its route's.
pub fn route_lod<'a>(registry: &'a Node, prefab: &Node) -> Option<&'a Node> {
    let routes = routes_of_prefab(registry, prefab);
    let mut by_type = routes.iter().flat_map(|route| route.entries_of(route::LOD_BY_TYPE));
    match by_type.find(|(name, _)| Some(name) == prefab.get(prefab::TYPE)) {
        Some((_, lod)) => Some(lod),
        None => routes.iter().find_map(|route| route.get(route::LOD)),
    }
}

/// Makes `type` and `typeId` agree, and returns the type's ordinal among `types`.
/// `is_unknown` says that an error elsewhere may be why there are no types.
fn resolve_type(
    catalog: &Catalog,
    value: &mut Node,
    types: Option<EnumId>,
    is_unknown: bool,
) -> Result<Option<usize>, Option<Problem>> {
    let by_name = value.fields_mut().remove(prefab::TYPE).filter(|name| !name.is_zero());
    let by_number = value.get(prefab::TYPE_ID).filter(|number| number.int() != Some(-1)).cloned();
    let Some(written) = by_name.as_ref().or(by_number.as_ref()) else { return Ok(None) };
    let (text, span) = (written.as_name().ok_or(None)?, written.span);
    match value.get(prefab::CATEGORY) {
        Some(category) if category.is_invalid() => return Err(None),
        Some(_) => {}
        None => {
            let problem = Problem::new(Code::MissingField, span, "this prefab has a type, but no `category`");
            return Err((!is_unknown).then(|| problem.help("add the category whose route has this type")));
        }
    }
    let (ordinal, number) = match types.map(|id| (id, &catalog.schema[id])) {
        Some((id, definition)) => {
            let numbered = definition.values.iter().position(|value| Some(value.number.into()) == written.int());
            let ordinal = numbered.map_or_else(|| catalog.enum_ordinal(id, &text, span), Ok).map_err(Some)?;
            value.set(prefab::TYPE, Value::text(&definition.values[ordinal].name).at(span));
            (Some(ordinal), definition.values[ordinal].number)
        }
        None => {
            let problem = || Problem::new(Code::UnknownEnum, span, "this prefab's category has no types to name");
            let help = "give its route `types` in registry.yaml, or write a number under `typeId`";
            (None, text.parse().map_err(|_| (!is_unknown).then(|| problem().help(help)))?)
        }
    };
    if let Some(other) = by_number.as_ref().filter(|other| other.int().is_some_and(|other| other != number.into())) {
        let problem = Problem::new(
            Code::DuplicateKey,
            other.span,
            format!("`typeId` differs from `type`, whose number is {number}"),
        );
        return Err(Some(problem.related(span, "the type is here").help("keep one of them")));
    }
    for field in [prefab::TYPE_ID, prefab::TYPE_NUMBER] {
        value.set(field, Value::int(number).at(span));
    }
    Ok(ordinal)
}

impl Catalog {
    pub fn is_environment(&self, prefab: &Node) -> bool {
        let category = self.builtin.category.zip(prefab.get(prefab::CATEGORY).and_then(Node::ordinal));
        category
            .is_some_and(|(categories, ordinal)| same_name(&self.enum_spellings(categories)[ordinal], "environment"))
    }
}

fn webgl_lod(catalog: &Catalog, prefab: &Node, mut lod: Node) -> Node {
    let nearer = |distance: &Node| Value::Float(f64::from(distance.float().unwrap_or_default() as f32 * 0.7)).derived();
    lod.set(lod::DISTANCES, Value::list(lod.list_of(lod::DISTANCES).iter().map(nearer)).derived());
    if prefab.list_of(prefab::TAGS).iter().any(|tag| matches!(tag.text(), Some("heavy" | "complex"))) {
        lod.set(lod::IMPOSTOR, Value::Bool(true).derived());
    }
    if catalog.is_environment(prefab) && lod.get(lod::SHADOW_MODE).and_then(Node::ordinal) != Some(NO_SHADOWS) {
        let cull = lod.get(lod::SHADOW_CULL_DISTANCE).and_then(Node::float).map_or(30.0, |own| own.min(30.0));
        lod.set(lod::SHADOW_MODE, Value::Enum(LOD0_ONLY).derived());
        lod.set(lod::SHADOW_CULL_DISTANCE, Value::Float(cull).derived());
    }
    lod
}
