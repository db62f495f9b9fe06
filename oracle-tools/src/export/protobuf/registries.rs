//! The prefabs and the tags, in the fields of export.proto.

use oracle_core::config::{PREFABS, TAGS};
use oracle_core::json::Exporter;
use oracle_core::resolve::Record;
use oracle_core::schema::builtin::{prefab, registry, route};
use oracle_core::value::Node;
use oracle_schema::model::Type;
use rayon::prelude::*;
use serde_json::{Value as Json, json};

const VERSION: i32 = 1;

pub(super) fn prefabs(exporter: Exporter) -> Json {
    let model = exporter.model;
    let own = exporter.value(&Type::Message(model.catalog.builtin.registry), Some(&model.registry), false).to_value();
    let routes = model.registry.list_of(registry::ROUTES).iter().map(|route| {
        json!({
            "category": category(exporter, route.get(route::CATEGORY)).unwrap_or(0),
            "subPath": route.text_of(route::RELATIVE_PATH),
            "addressableLabel": route.text_of(route::ADDRESSABLE_LABEL),
        })
    });
    let prefabs = model.tables[PREFABS].par_records().map(|record| definition(exporter, record));
    let mut json = json!({
        "version": VERSION,
        "registryId": own["registryId"],
        "displayName": own["displayName"],
        "description": own["description"],
        "basePath": own["basePath"],
        "routeMappings": routes.collect::<Vec<_>>(),
    });
    json["prefabs"] = Json::Array(prefabs.collect());
    json
}

/// Most fields have the name that the JSON export gives them, and the encoder passes over the rest.
fn definition(exporter: Exporter, record: &Record) -> Json {
    let mut json = exporter.record(PREFABS, record).to_value();
    let category = category(exporter, record.value.get(prefab::CATEGORY));
    json["prefabId"] = json!(&*record.id.text);
    json["prefabPath"] = json["assetPath"].take();
    json["category"] = json!(category.unwrap_or(0));
    json["uncategorized"] = json!(category.is_none());
    for size in ["poolSize", "maxPoolSize"] {
        json[size] = json!(json[size].as_i64().map(|size| size.min(i32::MAX.into())));
    }
    if let Some(lod) = json.get("lod") {
        json["lodSettings"] = json!({
            "mode": "DISTANCE",
            "distances": lod["distances"],
            "crossfade": lod["useCrossFade"],
            "crossfadeDuration": lod["crossFadeDuration"],
            "cullDistance": lod["cull"],
            "impostor": lod["impostor"],
        });
    }
    json
}

pub(super) fn tags(exporter: Exporter) -> Json {
    let tags = exporter.model.tables[TAGS].records().map(|record| {
        let mut json = exporter.record(TAGS, record).to_value();
        json["tagName"] = json!(&*record.id.text);
        json["colorHex"] = json!(json["editorColor"].as_str().unwrap_or_default().trim_start_matches('#'));
        json
    });
    json!({ "version": VERSION, "tags": tags.collect::<Vec<_>>() })
}

fn category(exporter: Exporter, value: Option<&Node>) -> Option<i32> {
    let catalog = &exporter.model.catalog;
    Some(catalog.schema[catalog.builtin.category?].values[value?.ordinal()?].number)
}
