//! A resolved value as rules see it: zeros are present, enums are their names, and references are ids.

use crate::model::Model;
use crate::value::{Node, Value};
use oracle_schema::model::{Dynamic, Field, Message, MessageId, Reference, Schema, Shape, Type};
use std::borrow::Cow;

static ANY: Type = Type::Dynamic(Dynamic::Any);
static TEXT: Type = Type::Text;

/// A value with its type. There is no node if nobody wrote it.
#[derive(Clone, Copy, Debug)]
pub struct Typed<'a> {
    pub ty: &'a Type,
    pub node: Option<&'a Node>,
}

#[cfg_attr(not(feature = "rules"), expect(dead_code, reason = "only rules read every kind of value"))]
pub enum Reading<'a> {
    /// An unset message, optional or arm, or a null in a `Struct`.
    Absent,
    /// The value has an error, which has been reported.
    Invalid,
    Bool(bool),
    Int(i128),
    Float(f64),
    Text(Cow<'a, str>),
    Bytes(&'a [u8]),
    Timestamp(i64, i32),
    Duration(i64, i32),
    /// Also an array, a tuple or a range.
    List(Vec<Typed<'a>>),
    Map(Vec<(Typed<'a>, Typed<'a>)>),
    Message(MessageId, Option<&'a Node>),
}

/// The type without options and tuples of one field around it.
pub fn unwrapped<'a>(schema: &'a Schema, ty: &'a Type) -> &'a Type {
    match ty.present() {
        Type::Message(id) if let Some(only) = schema[*id].only_field() => unwrapped(schema, &only.ty),
        ty => ty,
    }
}

/// The fields that a rule can read, with their positions.
pub fn readable(message: &Message) -> impl Iterator<Item = (usize, &Field)> + Clone {
    let is_readable = |field: &Field| field.exported || field.stored && !field.name.starts_with("__");
    message.fields.iter().enumerate().filter(move |(_, field)| is_readable(field))
}

impl<'a> Typed<'a> {
    pub fn new(ty: &'a Type, node: Option<&'a Node>) -> Self {
        Self { ty, node: node.filter(|node| !node.is_null()) }
    }

    /// A field of `node`, which is a `message`. None for an arm of a Rust enum that is not the one set.
    pub fn field(message: &'a Message, node: Option<&'a Node>, position: usize) -> Option<Self> {
        let field = Self::new(&message.fields[position].ty, node.and_then(|node| node.get(position)));
        (message.shape != Shape::Union || field.node.is_some()).then_some(field)
    }

    pub fn read(self, model: &'a Model) -> Reading<'a> {
        let (schema, node) = (&model.catalog.schema, self.node);
        let elements = node.map_or(&[][..], Node::elements);
        let time = if let Some(&Value::Time(seconds, nanos)) = node.map(|node| &node.value) {
            (seconds, nanos)
        } else {
            (0, 0)
        };
        match (self.ty, node.map(|node| &node.value)) {
            (Type::Unknown, _) | (_, Some(Value::Invalid | Value::Computed(_))) => Reading::Invalid,
            (Type::Optional(_) | Type::Dynamic(_), None) => Reading::Absent,
            (Type::Optional(inner), Some(_)) => match &**inner {
                Type::Ref(reference) if is_unset_key(model, reference, node) => Reading::Absent,
                inner => Self::new(inner, node).read(model),
            },
            (Type::Ref(reference), _) => reference_in(model, reference, node),
            (Type::Message(id), _) => {
                let message = &schema[*id];
                let mut fields = (0..message.fields.len()).filter_map(|position| Self::field(message, node, position));
                match (message.shape, message.fields.len()) {
                    (Shape::Tuple, 1) => fields.next().map_or(Reading::Absent, |only| only.read(model)),
                    (Shape::Tuple, 2..) => Reading::List(fields.collect()),
                    _ => Reading::Message(*id, node),
                }
            }
            (Type::List(ty), _) => Reading::List(elements.iter().map(|one| Self::new(ty, Some(one))).collect()),
            (Type::Array(ty, length), _) => {
                Reading::List((0..*length).map(|at| Self::new(ty, elements.get(at))).collect())
            }
            (Type::Map(key, value), _) => entries(key, value, node),
            (_, Some(Value::List(_))) => Reading::List(elements.iter().map(|one| Self::new(&ANY, Some(one))).collect()),
            (_, Some(Value::Map(_))) => entries(&TEXT, &ANY, node),
            (Type::Enum(id), _) => {
                Reading::Text(schema[*id].values[node.and_then(Node::ordinal).unwrap_or(0)].name.as_str().into())
            }
            (Type::Int(_), _) => Reading::Int(node.and_then(Node::int).unwrap_or(0)),
            (Type::F32, Some(Value::Float(real))) => Reading::Float(shortest(*real as f32)),
            (Type::F64 | Type::F32, _) | (_, Some(Value::Float(_))) => {
                Reading::Float(node.and_then(Node::float).unwrap_or(0.0))
            }
            (Type::Bool, _) | (_, Some(Value::Bool(_))) => Reading::Bool(node.and_then(Node::bool).unwrap_or(false)),
            (_, Some(Value::Bytes(bytes))) => Reading::Bytes(bytes),
            (Type::Bytes, _) => Reading::Bytes(&[]),
            (Type::Timestamp, _) => Reading::Timestamp(time.0, time.1),
            (Type::Duration, _) => Reading::Duration(time.0, time.1),
            _ => Reading::Text(node.and_then(Node::text).unwrap_or_default().into()),
        }
    }
}

/// The author wrote 0.1, and not the 0.10000000149 that an `f32` holds.
fn shortest(real: f32) -> f64 {
    if real.fract() == 0.0 && real.abs() < 1e7 { real.into() } else { real.to_string().parse().unwrap_or(real.into()) }
}

fn entries<'a>(key: &'a Type, ty: &'a Type, node: Option<&'a Node>) -> Reading<'a> {
    let entries = node.map_or(&[][..], Node::entries).iter();
    let present = entries.filter(|(_, value)| !value.is_null() || matches!(ty, Type::Dynamic(_)));
    Reading::Map(present.map(|(name, value)| (Typed::new(key, Some(name)), Typed::new(ty, Some(value)))).collect())
}

/// As in protobuf, a zero that names no record means that the reference is not set.
fn is_unset_key(model: &Model, reference: &Reference, node: Option<&Node>) -> bool {
    let names_nothing = |node: &Node| model.tables.target(&model.catalog, reference, node).is_none();
    reference.list.is_none() && node.is_some_and(|node| node.int() == Some(0) && names_nothing(node))
}

/// A weak reference that dangles is what its author wrote.
fn reference_in<'a>(model: &'a Model, reference: &Reference, node: Option<&'a Node>) -> Reading<'a> {
    if let Some(target) = node.and_then(|node| model.tables.target(&model.catalog, reference, node)) {
        return Reading::Text((&*target.record.id.text).into());
    }
    match node {
        None if !reference.weak => Reading::Invalid,
        _ if reference.list.is_some() && reference.number.is_some() => {
            Reading::Int(node.and_then(Node::int).unwrap_or(0))
        }
        _ if reference.list.is_none() && !reference.weak => Reading::Invalid,
        _ => Reading::Text(node.and_then(Node::as_name).unwrap_or_default()),
    }
}
