//! The JSON that we export, as protobuf bytes that are the same on every run.

use base64::Engine;
use prost::Message;
use prost_reflect::{DescriptorPool, DynamicMessage, FieldDescriptor, Kind, MessageDescriptor, Value};
use prost_types::DescriptorProto;
use prost_types::field_descriptor_proto::Type;
use serde_json::{Value as Json, json};
use std::str::FromStr;

/// Encodes through descriptors that differ from the real ones, and give the same format on the wire:
///
/// - A map is a list of entries, since prost-reflect writes a map in hash order.
/// - A float is a whole number with its bits, since prost-reflect leaves out `-0.0` as a zero.
pub(super) struct Encoder {
    pool: DescriptorPool,
    /// The full names of the fields that are really floats.
    floats: foldhash::HashSet<String>,
}

impl Encoder {
    pub fn new(real: &DescriptorPool) -> Self {
        let mut files: Vec<_> = real.file_descriptor_protos().cloned().collect();
        for message in files.iter_mut().flat_map(|file| &mut file.message_type) {
            use_wire_types(message);
        }
        let mut pool = DescriptorPool::new();
        pool.add_file_descriptor_protos(files).expect("they were valid with their real types");

        let mut floats = foldhash::HashSet::default();
        for message in real.all_messages() {
            for field in message.fields().filter(|field| matches!(field.kind(), Kind::Float | Kind::Double)) {
                floats.insert(field.full_name().to_owned());
            }
        }
        Self { pool, floats }
    }

    pub fn encode(&self, message_name: &str, json: &Json) -> Vec<u8> {
        let descriptor =
            self.pool.get_message_by_name(message_name).expect("the model has its messages from this pool");
        self.message(descriptor, json).encode_to_vec()
    }

    fn message(&self, descriptor: MessageDescriptor, json: &Json) -> DynamicMessage {
        let mut message = DynamicMessage::new(descriptor.clone());
        for field in descriptor.fields() {
            if let Some(json) = json.get(field.json_name()) {
                message.set_field(&field, self.field(&field, json));
            }
        }
        message
    }

    fn field(&self, field: &FieldDescriptor, json: &Json) -> Value {
        match json {
            Json::Array(elements) if field.is_list() => {
                Value::List(elements.iter().map(|element| self.value(field, element)).collect())
            }
            Json::Object(entries) if field.is_list() => {
                let entries = entries.iter().map(|(key, value)| json!({ "key": key, "value": value }));
                Value::List(entries.map(|entry| self.value(field, &entry)).collect())
            }
            _ => self.value(field, json),
        }
    }

    /// The value of a field, or one element of a repeated field.
    fn value(&self, field: &FieldDescriptor, json: &Json) -> Value {
        let text = json.as_str().unwrap_or_default();
        let is_float = || self.floats.contains(field.full_name());
        match field.kind() {
            Kind::Fixed64 if is_float() => Value::U64(scalar::<f64>(json).to_bits()),
            Kind::Fixed32 if is_float() => Value::U32(scalar::<f32>(json).to_bits()),
            Kind::Double | Kind::Float => unreachable!("`use_wire_types` leaves no floats"),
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
                Value::Message(self.message(descriptor, fields.as_ref().unwrap_or(json)))
            }
        }
    }
}

/// Makes the changes that [`Encoder`] lists.
fn use_wire_types(message: &mut DescriptorProto) {
    // It is an option that marks a message as a map's entry.
    message.options = None;
    for field in &mut message.field {
        match field.r#type() {
            // A field that only names its type has none here, which would read as `double`.
            _ if field.type_name.is_some() => continue,
            Type::Float => field.set_type(Type::Fixed32),
            Type::Double => field.set_type(Type::Fixed64),
            _ => continue,
        }
        field.default_value = None;
    }
    for nested in &mut message.nested_type {
        use_wire_types(nested);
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
