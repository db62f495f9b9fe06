//! registry.binpb and tags.binpb, as the JSON registries that say the same.

use crate::export::protobuf::fixed_message;
use prost_reflect::{DynamicMessage, ReflectMessage, Value};
use serde_json::{Value as Json, json};

/// The default of `lod.cull`.
const DEFAULT_CULL: f64 = 100.0;

pub(super) fn to_json(bytes: &[u8]) -> Result<String, String> {
    let decode = |name| DynamicMessage::decode(fixed_message(name), bytes);
    let json = match decode("TagRegistry") {
        Ok(tags) if is_tag_registry(&tags) => tag_registry(versioned(&tags)?),
        _ => {
            let registry =
                decode("PrefabRegistry").map_err(|error| format!("this is no registry or tag registry: {error}"))?;
            prefab_registry(versioned(&registry)?)
        }
    };
    Ok(format!("{json:#}\n"))
}

/// Both registries start with a version, and a tag has the field number of a registry's id. A file
/// with nothing but a version counts as one with no tags, since importing that changes nothing.
fn is_tag_registry(message: &DynamicMessage) -> bool {
    let has_name = |tag: &Json| tag["tagName"] != "";
    message.unknown_fields().next().is_none() && elements(&mut fields(message)["tags"]).all(|tag| has_name(tag))
}

fn versioned(message: &DynamicMessage) -> Result<Json, String> {
    let json = fields(message);
    // Many other messages decode as a registry too, and would blank its keys.
    if !["version", "prefabs", "tags"].iter().any(|field| message.has_field_by_name(field)) {
        return Err("this file holds no registry".to_owned());
    }
    if json["version"].as_i64() > Some(1) {
        return Err(format!("this file has the format version {}, and only 1 can be read", json["version"]));
    }
    Ok(json)
}

fn tag_registry(mut json: Json) -> Json {
    for tag in elements(&mut json["tags"]) {
        rename(tag, "colorHex", "editorColor");
        if tag["category"] == "" {
            tag["category"] = Json::Null;
        }
    }
    json!({ "tags": json["tags"].take() })
}

fn prefab_registry(mut json: Json) -> Json {
    take(&mut json, "version");
    for route in elements(&mut json["routeMappings"]) {
        rename(route, "subPath", "relativePath");
    }
    for prefab in elements(&mut json["prefabs"]) {
        rename(prefab, "prefabPath", "assetPath");
        if take(prefab, "uncategorized") == true {
            take(prefab, "category");
        }
        let lod = take(prefab, "lodSettings");
        match lod["mode"].as_i64() {
            None | Some(0) => {}
            Some(1) => prefab["lod"] = by_distance(lod),
            // LODs by screen size are not supported. This unknown key produces a warning later.
            Some(_) => prefab["lodByScreenSize"] = lod,
        }
    }
    json
}

fn by_distance(lod: Json) -> Json {
    let last = lod["distances"].as_array().and_then(|all| all.last());
    let beyond_default = last.filter(|last| last.as_f64() > Some(DEFAULT_CULL));
    json!({
        "distances": lod["distances"],
        "useCrossFade": lod["crossfade"],
        "crossFadeDuration": lod["crossfadeDuration"],
        "cull": lod.get("cullDistance").or(beyond_default),
        "impostor": lod["impostor"],
    })
}

/// Converts a message to JSON. Zeros are kept, since a page's defaults may not be zero.
fn fields(message: &DynamicMessage) -> Json {
    let descriptor = message.descriptor();
    let given = descriptor.fields().filter(|field| !field.supports_presence() || message.has_field(field));
    Json::Object(given.map(|field| (field.json_name().to_owned(), value(&message.get_field(&field)))).collect())
}

fn value(value: &Value) -> Json {
    match value {
        Value::Bool(flag) => json!(flag),
        Value::I32(whole) | Value::EnumNumber(whole) => json!(whole),
        Value::F32(real) if real.is_finite() => json!(real),
        Value::F32(real) => json!(real.to_string()),
        Value::List(elements) => elements.iter().map(self::value).collect(),
        Value::Message(message) => fields(message),
        other => json!(other.as_str()),
    }
}

fn elements(list: &mut Json) -> impl Iterator<Item = &mut Json> {
    list.as_array_mut().into_iter().flatten()
}

fn take(object: &mut Json, key: &str) -> Json {
    object.as_object_mut().and_then(|entries| entries.remove(key)).unwrap_or_default()
}

fn rename(object: &mut Json, from: &str, to: &str) {
    object[to] = take(object, from);
}
