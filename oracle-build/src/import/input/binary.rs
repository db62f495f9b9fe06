//! registry.binpb and tags.binpb, as the JSON registries that say the same.

use crate::emit::protobuf::fixed_message;
use prost_reflect::{DynamicMessage, ReflectMessage, Value};
use serde_json::{Value as Json, json};

/// The default of `lod.cull`.
const USUAL_CULL: f64 = 100.0;

pub(super) fn to_json(bytes: &[u8]) -> Result<String, String> {
    let decode = |name| DynamicMessage::decode(fixed_message(name), bytes);
    // The two agree on their first field, and a tag can pass for the registry's id.
    let tags =
        decode("TagRegistry").ok().filter(|all| all.unknown_fields().next().is_none() && all.has_field_by_name("tags"));
    let json = match tags {
        Some(tags) => tag_registry(versioned(&tags)?),
        None => {
            let registry =
                decode("PrefabRegistry").map_err(|error| format!("this is no registry or tag registry: {error}"))?;
            prefab_registry(versioned(&registry)?)
        }
    };
    Ok(format!("{json:#}\n"))
}

fn versioned(message: &DynamicMessage) -> Result<Json, String> {
    match fields(message) {
        _ if message.fields().next().is_none() => Err("this file holds no registry".to_owned()),
        json if json["version"].as_i64() > Some(1) => {
            Err(format!("this file has the format version {}, and only 1 can be read", json["version"]))
        }
        json => Ok(json),
    }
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
    elements(&mut json["routeMappings"]).for_each(|route| rename(route, "subPath", "relativePath"));
    for prefab in elements(&mut json["prefabs"]) {
        rename(prefab, "prefabPath", "assetPath");
        if take(prefab, "uncategorized") == true {
            take(prefab, "category");
        }
        let lod = take(prefab, "lodSettings");
        match lod["mode"].as_i64() {
            None | Some(0) => {}
            Some(1) => prefab["lod"] = by_distance(lod),
            // No key takes shares of the screen, so this one is warned of.
            Some(_) => prefab["lodByScreenSize"] = lod,
        }
    }
    json
}

fn by_distance(lod: Json) -> Json {
    let last = lod["distances"].as_array().and_then(|all| all.last());
    let beyond_usual = last.filter(|last| last.as_f64() > Some(USUAL_CULL));
    json!({
        "distances": lod["distances"],
        "useCrossFade": lod["crossfade"],
        "crossFadeDuration": lod["crossfadeDuration"],
        "cull": lod.get("cullDistance").or(beyond_usual),
        "impostor": lod["impostor"],
    })
}

/// Zeros are values here, since a page's defaults are not zero.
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
