//! prefab-registry.json and tag-registry.json. They have only lists and objects with fixed keys,
//! which map onto plain C# classes. Enums are written as names.

use foldhash::HashMap;
use oracle_core::config::{PREFABS, TAGS};
use oracle_core::json::{Exporter, Json};
use oracle_core::model::Model;
use oracle_core::prefab::registry::label_name;
use oracle_core::resolve::Record;
use oracle_core::schema::builtin::{prefab, registry, route, tag};
use oracle_core::value::Node;
use oracle_schema::model::MessageId;
use serde::{Serialize, Serializer};
use serde_json::json;
use std::collections::BTreeSet;

pub(crate) const TAG_REGISTRY_ID: &str = "default-tags";

const PREFAB_FIELDS: [usize; 14] = [
    prefab::VARIANT_ID,
    prefab::ASSET_PATH,
    prefab::ADDRESSABLE_KEY,
    prefab::DISPLAY_NAME,
    prefab::DESCRIPTION,
    prefab::THUMBNAIL,
    prefab::LABELS,
    prefab::POOL_SIZE,
    prefab::MAX_POOL_SIZE,
    prefab::PREWARM_ON_LOAD,
    prefab::IS_DEFAULT_VARIANT,
    prefab::FALLBACK_VARIANT_ID,
    prefab::LAYER_SETTINGS,
    prefab::LOD,
];

#[derive(Serialize)]
#[serde(untagged)]
enum Member<'a> {
    Exported(Json<'a>),
    Made(serde_json::Value),
    Objects(Vec<Object<'a>>),
}

/// Keeps its keys' order.
#[derive(Default)]
struct Object<'a>(Vec<(&'a str, Member<'a>)>);

impl Serialize for Object<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, member)| (key, member)))
    }
}

impl<'a> Object<'a> {
    /// Null leaves the key out.
    fn with(mut self, key: &'a str, value: serde_json::Value) -> Self {
        if !value.is_null() {
            self.0.push((key, Member::Made(value)));
        }
        self
    }

    fn with_list(mut self, key: &'a str, objects: impl Iterator<Item = Self>) -> Self {
        self.0.push((key, Member::Objects(objects.collect())));
        self
    }

    /// Adds fields of `node` as the JSON export has them.
    fn with_fields(mut self, exporter: Exporter<'a>, message: MessageId, node: &'a Node, fields: &[usize]) -> Self {
        for &position in fields {
            let (field, value) = (&exporter.model.catalog.schema[message].fields[position], node.get(position));
            if value.is_some() || !field.has_presence {
                self.0.push((&field.json_name, Member::Exported(exporter.value(&field.ty, value, false))));
            }
        }
        self
    }

    fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is text") + "\n"
    }
}

pub(crate) fn prefab_registry(exporter: Exporter) -> String {
    let (model, builtin) = (exporter.model, &exporter.model.catalog.builtin);
    let table = &model.tables[PREFABS];
    let mut by_owner = HashMap::<Option<&str>, Vec<&Record>>::default();
    for record in table.records() {
        by_owner.entry(record.value.text_of(prefab::VARIANT_OF)).or_default().push(record);
    }
    let prefabs = by_owner.remove(&None).unwrap_or_default().into_iter().map(|owner| {
        let mut variants = by_owner.remove(&Some(&*owner.id.text)).unwrap_or_default();
        variants.sort_by_key(|variant| variant.value.int_of(prefab::VARIANT_ID));
        definition(exporter, owner)
            .with_fields(exporter, builtin.prefab, &owner.value, &[prefab::TYPE_ID, prefab::TAGS])
            .with_fields(exporter, builtin.prefab, &owner.value, &PREFAB_FIELDS)
            .with_list("variants", variants.into_iter().map(|one| variant(exporter, owner, one)))
    });
    let routes = model.registry.list_of(registry::ROUTES).iter().map(|route| {
        Object::default()
            .with("category", category(exporter, route.get(route::CATEGORY)))
            .with("relativePath", json!(route.text_of(route::RELATIVE_PATH).unwrap_or_default()))
            .with("addressableLabel", json!(route.text_of(route::ADDRESSABLE_LABEL).unwrap_or_default()))
    });
    let heading =
        [registry::REGISTRY_ID, registry::DISPLAY_NAME, registry::DESCRIPTION, registry::VERSION, registry::BASE_PATH];
    Object::default()
        .with_fields(exporter, builtin.registry, &model.registry, &heading)
        .with_list("prefabs", prefabs)
        .with_list("routes", routes)
        .with_fields(exporter, builtin.registry, &model.registry, &[registry::LABEL_GROUPS])
        .text()
}

fn definition<'a>(exporter: Exporter<'a>, record: &Record) -> Object<'a> {
    Object::default()
        .with("prefabId", json!(&*record.id.text))
        .with("category", category(exporter, record.value.get(prefab::CATEGORY)))
}

/// The base that the registry gives a variant. Abstract records are not exported, so in place of
/// one it is the prefab that the variant is listed under.
pub(crate) fn exported_base<'a>(model: &'a Model, variant: &Record) -> Option<&'a Record> {
    let prefabs = &model.tables[PREFABS];
    let owner = prefabs.get(variant.value.text_of(prefab::VARIANT_OF)?)?;
    Some(variant.parents.first().and_then(|base| prefabs.get(&base.text)).unwrap_or(owner))
}

/// A variant has its tags as changes to its base's, and all else resolved.
fn variant<'a>(exporter: Exporter<'a>, owner: &'a Record, record: &'a Record) -> Object<'a> {
    let message = exporter.model.catalog.builtin.prefab;
    let base = exported_base(exporter.model, record).unwrap_or(owner);
    let [own, inherited] = [record, base].map(|record| texts(&record.value, prefab::TAGS));
    definition(exporter, record)
        .with_fields(exporter, message, &record.value, &[prefab::VARIANT_NAME])
        .with("baseVariantId", json!(base.value.int_of(prefab::VARIANT_ID).unwrap_or(0) as i64))
        .with_fields(exporter, message, &record.value, &PREFAB_FIELDS)
        .with_fields(exporter, message, &record.value, &[prefab::INHERITANCE_MODE, prefab::PRESERVATION])
        .with("tagOverrides", json!({ "addTags": &own - &inherited, "removeTags": &inherited - &own }))
}

pub(crate) fn tag_registry(exporter: Exporter) -> String {
    let (model, builtin) = (exporter.model, &exporter.model.catalog.builtin);
    let tags = model.tables[TAGS].records().map(|Record { id, value, .. }| {
        let plain = [tag::DISPLAY_NAME, tag::DESCRIPTION, tag::CATEGORY, tag::EDITOR_COLOR, tag::IS_SYSTEM_TAG];
        let required = &texts(value, tag::REQUIRED_COMPONENTS) | &texts(value, tag::ENGINE_COMPONENTS);
        Object::default()
            .with("tagName", json!(&*id.text))
            .with_fields(exporter, builtin.tag, value, &plain)
            .with("requiredComponents", json!(required))
            .with_fields(exporter, builtin.tag, value, &[tag::INCOMPATIBLE_TAGS])
    });
    Object::default()
        .with("registryId", json!(model.registry.text_of(registry::TAG_REGISTRY_ID).unwrap_or(TAG_REGISTRY_ID)))
        .with_fields(exporter, builtin.registry, &model.registry, &[registry::VERSION])
        .with_list("tags", tags)
        .with_fields(exporter, builtin.registry, &model.registry, &[registry::LABEL_GROUPS])
        .text()
}

fn texts(message: &Node, field: usize) -> BTreeSet<&str> {
    message.list_of(field).iter().filter_map(Node::text).collect()
}

/// As C# names it: `Character`, and not `POOL_CATEGORY_CHARACTER`.
fn category(exporter: Exporter, value: Option<&Node>) -> serde_json::Value {
    let catalog = &exporter.model.catalog;
    json!(
        catalog
            .builtin
            .category
            .zip(value.and_then(Node::ordinal))
            .map(|(id, ordinal)| label_name(catalog, id, ordinal))
    )
}
