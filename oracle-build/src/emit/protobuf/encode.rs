//! The JSON that we export, as protobuf bytes that are the same on every run.

use base64::Engine;
use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage, FieldDescriptor, Kind, MessageDescriptor, Value};
use prost_types::DescriptorProto;
use serde_json::{Value as Json, json};
use std::str::FromStr;

/// prost-reflect writes a map in hash order. So these descriptors have each map as the list of
/// entries that it is on the wire, and a list keeps its order.
pub(super) struct Encoder(DescriptorPool);

impl Encoder {
    pub fn new(pool: &DescriptorPool) -> Self {
        fn unmap(message: &mut DescriptorProto) {
            message.options = None;
            message.nested_type.iter_mut().for_each(unmap);
        }
        let mut files: Vec<_> = pool.file_descriptor_protos().cloned().collect();
        files.iter_mut().flat_map(|file| &mut file.message_type).for_each(unmap);
        let mut unmapped = DescriptorPool::new();
        unmapped.add_file_descriptor_protos(files).expect("they were valid as maps");
        Self(unmapped)
    }

    pub fn encode(&self, message_name: &str, json: &Json) -> Vec<u8> {
        let descriptor = self.0.get_message_by_name(message_name).expect("the model has its messages from this pool");
        message(descriptor, json).encode_to_vec()
    }
}

fn message(descriptor: MessageDescriptor, json: &Json) -> DynamicMessage {
    let mut message = DynamicMessage::new(descriptor.clone());
    for field in descriptor.fields() {
        if let Some(json) = json.get(field.json_name()) {
            message.set_field(&field, field_value(&field, json));
        }
    }
    message
}

fn field_value(field: &FieldDescriptor, json: &Json) -> Value {
    let kind = field.kind();
    match json {
        Json::Array(elements) if field.is_list() => Value::List(elements.iter().map(|one| value(&kind, one)).collect()),
        Json::Object(entries) if field.is_list() => {
            Value::List(entries.iter().map(|(key, one)| value(&kind, &json!({ "key": key, "value": one }))).collect())
        }
        _ => value(&kind, json),
    }
}

fn value(kind: &Kind, json: &Json) -> Value {
    let text = json.as_str().unwrap_or_default();
    match kind {
        Kind::Double => Value::F64(scalar(json)),
        Kind::Float => Value::F32(scalar(json)),
        Kind::Int32 | Kind::Sint32 | Kind::Sfixed32 => Value::I32(scalar(json)),
        Kind::Int64 | Kind::Sint64 | Kind::Sfixed64 => Value::I64(scalar(json)),
        Kind::Uint32 | Kind::Fixed32 => Value::U32(scalar(json)),
        Kind::Uint64 | Kind::Fixed64 => Value::U64(scalar(json)),
        Kind::Bool => Value::Bool(scalar(json)),
        Kind::String => Value::String(text.to_owned()),
        Kind::Bytes => Value::Bytes(base64::prelude::BASE64_STANDARD.decode(text).unwrap_or_default().into()),
        Kind::Enum(values) => {
            Value::EnumNumber(values.get_value_by_name(text).map_or_else(|| scalar(json), |value| value.number()))
        }
        Kind::Message(descriptor) => {
            let fields = well_known_fields(descriptor.full_name(), json);
            Value::Message(message(descriptor.clone(), fields.as_ref().unwrap_or(json)))
        }
    }
}

/// JSON has map keys, 64-bit numbers and infinities as text.
fn scalar<T: FromStr + Default>(json: &Json) -> T {
    json.as_str().map_or_else(|| json.to_string().parse(), str::parse).unwrap_or_default()
}

/// The fields of a type that JSON writes in a form of its own.
fn well_known_fields(name: &str, json: &Json) -> Option<Json> {
    Some(match name.strip_prefix("google.protobuf.")? {
        "Timestamp" => {
            let prost_types::Timestamp { seconds, nanos } = scalar(json);
            json!({ "seconds": seconds, "nanos": nanos })
        }
        "Duration" => {
            let prost_types::Duration { seconds, nanos } = scalar(json);
            json!({ "seconds": seconds, "nanos": nanos })
        }
        "Struct" => json!({ "fields": json }),
        "ListValue" => json!({ "values": json }),
        "Value" => match json {
            Json::Null => json!({ "nullValue": 0 }),
            Json::Bool(_) => json!({ "boolValue": json }),
            Json::Number(_) => json!({ "numberValue": json }),
            Json::String(_) => json!({ "stringValue": json }),
            Json::Array(_) => json!({ "listValue": json }),
            Json::Object(_) => json!({ "structValue": json }),
        },
        wrapper if wrapper.ends_with("Value") => json!({ "value": json }),
        _ => return None,
    })
}
