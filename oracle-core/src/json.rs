//! The JSON export. A proto message is canonical proto3 JSON; other types have every field spelled out.

use crate::config::{BUILTIN_TABLES, MAPS, PREFABS, SPAWN_TABLES, TAGS};
use crate::model::Model;
use crate::resolve::Record;
use crate::value::{Node, Value};
use base64::Engine;
use oracle_schema::model::{Dynamic, Int, MessageId, Origin, Reference, Shape, Span, TableId, Type};
use serde::{Serialize, Serializer};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;

const FORMAT: u32 = 1;

/// The largest whole number that JavaScript reads exactly.
const SAFE_INTEGER: u128 = 1 << 53;

/// JSON that keeps its keys' order, and where each value was written.
pub struct Json<'a> {
    pub span: Span,
    /// Whether this is a zero or a null that somebody wrote, and that proto JSON leaves out.
    is_omitted: bool,
    kind: Kind<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Kind<'a> {
    Null,
    Bool(bool),
    Whole(i64),
    Real(f64),
    Text(Cow<'a, str>),
    List(Vec<Json<'a>>),
    #[serde(serialize_with = "without_omitted")]
    Map(Vec<(Cow<'a, str>, Json<'a>)>),
}

fn as_map<S: Serializer, K: Serialize, V: Serialize>(entries: &[(K, V)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

fn without_omitted<S: Serializer>(entries: &[(Cow<str>, Json)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().filter(|(_, value)| !value.is_omitted).map(|(key, value)| (key, value)))
}

impl Serialize for Json<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.kind.serialize(serializer)
    }
}

impl Json<'_> {
    pub fn to_value(&self) -> serde_json::Value {
        serde_json::json!(self)
    }

    pub fn each_leaf(&self, path: &mut String, visit: &mut dyn FnMut(&str, &Self)) {
        let outer = path.len();
        match &self.kind {
            Kind::List(elements) if !elements.is_empty() => {
                for (position, element) in elements.iter().enumerate() {
                    _ = write!(path, "[{position}]");
                    element.each_leaf(path, visit);
                    path.truncate(outer);
                }
            }
            Kind::Map(entries) if !entries.is_empty() || outer == 0 => {
                for (key, value) in entries {
                    path.extend([if outer == 0 { "" } else { "." }, key]);
                    value.each_leaf(path, visit);
                    path.truncate(outer);
                }
            }
            _ => visit(path, self),
        }
    }

    /// The span of the deepest value along a JSON pointer that somebody wrote.
    pub fn span_at(&self, pointer: &str) -> Span {
        let Some(pointer) = pointer.strip_prefix('/') else { return self.span };
        let (step, rest) = pointer.split_at(pointer.find('/').unwrap_or(pointer.len()));
        let step = step.replace("~1", "/").replace("~0", "~");
        let inner = match &self.kind {
            Kind::List(elements) => step.parse().ok().and_then(|position: usize| elements.get(position)),
            Kind::Map(entries) => entries.iter().find(|(key, _)| *key == step).map(|(_, value)| value),
            _ => None,
        };
        inner.map_or(Span::NONE, |inner| inner.span_at(rest)).or(self.span)
    }
}

#[derive(Clone, Copy)]
pub struct Exporter<'a> {
    pub model: &'a Model,
    pub group: Option<&'a str>,
}

/// A table, whose records become JSON one at a time.
struct Records<'a>(Exporter<'a>, TableId);

impl Serialize for Records<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let records = self.0.model.tables[self.1].records();
        serializer.collect_map(records.map(|record| (&*record.id.text, self.0.record(self.1, record))))
    }
}

/// For each table that has any: other names for its records, each with the record's id.
type Lookups<'a, K> = BTreeMap<&'a str, BTreeMap<K, &'a str>>;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Document<'a> {
    format: u32,
    fingerprint: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    group: Option<&'a str>,
    #[serde(serialize_with = "as_map")]
    tables: Vec<(&'a str, Records<'a>)>,
    prefabs: Records<'a>,
    tags: Records<'a>,
    spawn_tables: Records<'a>,
    maps: Records<'a>,
    registry: Json<'a>,
    aliases: Lookups<'a, &'a str>,
    keys: Lookups<'a, i128>,
}

impl<'a> Exporter<'a> {
    pub fn document(self) -> String {
        let catalog = &self.model.catalog;
        let own_tables = catalog.table_ids().skip(BUILTIN_TABLES.len());
        let document = Document {
            format: FORMAT,
            fingerprint: format!("{:016x}", self.model.fingerprint()),
            group: self.group,
            tables: own_tables.map(|table| (catalog.table_name(table), Records(self, table))).collect(),
            prefabs: Records(self, PREFABS),
            tags: Records(self, TAGS),
            spawn_tables: Records(self, SPAWN_TABLES),
            maps: Records(self, MAPS),
            registry: self.value(&Type::Message(catalog.builtin.registry), Some(&self.model.registry), false),
            aliases: self.lookups(|_, record| record.aliases.iter().map(|alias| &*alias.text)),
            keys: self.lookups(|table, record| {
                let table = &catalog.tables[table.0];
                let is_visible = |key: &usize| catalog.schema[table.message].fields[*key].is_in_group(self.group);
                table.key_field.filter(is_visible).and_then(|key| record.value.int_of(key))
            }),
        };
        serde_json::to_string_pretty(&document).expect("every key is text") + "\n"
    }

    fn lookups<K: Ord, I: IntoIterator<Item = K>>(self, names: impl Fn(TableId, &'a Record) -> I) -> Lookups<'a, K> {
        let Model { catalog, tables, .. } = self.model;
        let of_table = |table| {
            let of_record = |record: &'a Record| names(table, record).into_iter().map(|name| (name, &*record.id.text));
            (catalog.table_name(table), tables[table].records().flat_map(of_record).collect::<BTreeMap<_, _>>())
        };
        catalog.table_ids().map(of_table).filter(|(_, names)| !names.is_empty()).collect()
    }

    pub fn record(self, table: TableId, record: &'a Record) -> Json<'a> {
        self.value(&Type::Message(self.model.catalog.tables[table.0].message), Some(&record.value), false)
    }

    /// An absent value is its type's zero. `is_proto` says whose field this is.
    pub fn value(self, ty: &Type, node: Option<&'a Node>, is_proto: bool) -> Json<'a> {
        let node = node.filter(|node| !node.is_null());
        let elements = node.map_or(&[][..], Node::elements);
        let kind = match (ty, node.map(|node| &node.value)) {
            (Type::Optional(inner), Some(_)) => return self.value(inner, node, is_proto),
            (Type::Optional(_) | Type::Unknown, _) | (Type::Dynamic(_), None) => Kind::Null,
            (Type::Message(id), _) => self.message(*id, node),
            (Type::Ref(reference), _) => self.reference(reference, node, is_proto),
            (Type::Int(int), _) => whole(node.and_then(Node::int).unwrap_or(0), *int, is_proto),
            (Type::Enum(id), _) => Kind::Text(
                self.model.catalog.schema[*id].values[node.and_then(Node::ordinal).unwrap_or(0)].name.as_str().into(),
            ),
            (Type::List(inner), _) => {
                Kind::List(elements.iter().map(|one| self.value(inner, Some(one), is_proto)).collect())
            }
            (Type::Array(inner, length), _) => {
                Kind::List((0..*length).map(|at| self.value(inner, elements.get(at), is_proto)).collect())
            }
            (Type::Map(key, inner), _) => self.entries(key, inner, node, is_proto),
            (_, Some(Value::List(_))) => return self.value(&Type::Dynamic(Dynamic::Any).list(), node, is_proto),
            (_, Some(Value::Map(_))) => self.entries(&Type::Text, &Type::Dynamic(Dynamic::Any), node, is_proto),
            (_, Some(Value::Bool(flag))) => Kind::Bool(*flag),
            (_, Some(Value::Float(value))) => real(*value, *ty == Type::F32),
            (_, Some(Value::Text(text))) => Kind::Text((&**text).into()),
            (_, Some(Value::Translated(own))) => Kind::Text((&*own.text).into()),
            (_, Some(Value::Bytes(bytes))) => Kind::Text(base64::prelude::BASE64_STANDARD.encode(bytes).into()),
            (Type::Timestamp, Some(&Value::Time(seconds, nanos))) => {
                Kind::Text(prost_types::Timestamp { seconds, nanos }.to_string().into())
            }
            (_, Some(&Value::Time(seconds, nanos))) => Kind::Text(duration(seconds, nanos).into()),
            (Type::Timestamp, _) => Kind::Text(prost_types::Timestamp::default().to_string().into()),
            (Type::Duration, _) => Kind::Text(duration(0, 0).into()),
            (Type::Bool, _) => Kind::Bool(false),
            (Type::F32 | Type::F64, _) => Kind::Whole(0),
            _ => Kind::Text("".into()),
        };
        Json { span: node.map_or(Span::NONE, |node| node.span), is_omitted: false, kind }
    }

    fn message(self, id: MessageId, node: Option<&'a Node>) -> Kind<'a> {
        let message = &self.model.catalog.schema[id];
        let is_proto = message.origin == Origin::Proto;
        let fields = message.fields.iter().enumerate().filter_map(|(position, field)| {
            let is_visible = field.exported && field.is_in_group(self.group);
            let value = node
                .and_then(|node| node.get(position))
                .filter(|value| is_visible && !self.is_unset_key(&field.ty, value));
            let is_shown = match (&message.origin, message.shape) {
                (_, Shape::Tuple) => true,
                (_, Shape::Union | Shape::Components) => value.is_some(),
                (Origin::Proto, _) => value.is_some_and(|value| field.has_presence || !is_empty(&field.ty, value)),
                (Origin::Builtin, _) => is_visible && (value.is_some() || !field.has_presence),
                (Origin::Rust(_), _) => is_visible,
            };
            let json = || self.value(&field.ty, value, is_proto);
            if is_shown {
                return Some((Cow::from(&field.json_name), json()));
            }
            let span =
                node?.fields()?.span_of(position).filter(|span| is_proto && is_visible && *span != Span::NONE)?;
            Some((Cow::from(&field.json_name), Json { span, is_omitted: true, ..json() }))
        });
        let mut fields: Vec<_> = fields.collect();
        match (message.shape, fields.as_slice()) {
            (Shape::Tuple, [_]) => fields.remove(0).1.kind,
            (Shape::Tuple, [_, ..]) => Kind::List(fields.into_iter().map(|(_, value)| value).collect()),
            (Shape::Union, [(_, Json { kind: Kind::Map(payload), .. })]) if payload.is_empty() => {
                Kind::Text(fields.remove(0).0)
            }
            _ => Kind::Map(fields),
        }
    }

    /// A zero that names no record, in a reference that need not be set.
    fn is_unset_key(self, ty: &Type, node: &Node) -> bool {
        let Type::Optional(inner) = ty else { return false };
        let is_dangling = |reference| self.model.tables.target(&self.model.catalog, reference, node).is_none();
        node.int() == Some(0)
            && inner
                .reference()
                .is_some_and(|reference| !reference.weak && reference.list.is_none() && is_dangling(reference))
    }

    fn entries(self, key: &Type, ty: &Type, node: Option<&'a Node>, is_proto: bool) -> Kind<'a> {
        let entries = node
            .map_or(&[][..], Node::entries)
            .iter()
            .filter(|(_, value)| !value.is_null() || matches!(ty, Type::Dynamic(_)));
        Kind::Map(entries.map(|(name, value)| (self.key(key, name), self.value(ty, Some(value), is_proto))).collect())
    }

    /// A map's key as text.
    pub fn key(self, ty: &Type, key: &'a Node) -> Cow<'a, str> {
        match (ty, &key.value) {
            (Type::Enum(id), Value::Enum(ordinal)) => {
                self.model.catalog.schema[*id].values[*ordinal].name.as_str().into()
            }
            (_, Value::Bool(flag)) => flag.to_string().into(),
            _ => key.as_name().unwrap_or_default(),
        }
    }

    /// Text gives its target's id and a number its key; what dangles stays as written.
    fn reference(self, reference: &Reference, node: Option<&'a Node>, is_proto: bool) -> Kind<'a> {
        let Model { catalog, tables, .. } = self.model;
        let target = node.and_then(|node| tables.target(catalog, reference, node));
        let record = target.map(|target| (target.record, catalog.tables[target.key.table().0].key_field));
        match reference.number {
            Some(int) => {
                let key = record.and_then(|(record, key)| record.value.int_of(key?));
                whole(key.or(node.and_then(Node::int)).unwrap_or(0), int, is_proto)
            }
            None => Kind::Text(
                record.map(|(record, _)| &*record.id.text).or(node.and_then(Node::text)).unwrap_or_default().into(),
            ),
        }
    }
}

fn is_empty(ty: &Type, node: &Node) -> bool {
    if matches!(ty, Type::Map(_, value) if matches!(**value, Type::Dynamic(_))) {
        node.entries().is_empty()
    } else {
        node.is_zero()
    }
}

fn whole<'a>(whole: i128, int: Int, is_proto: bool) -> Kind<'a> {
    if is_proto && int.size == 8 || whole.unsigned_abs() > SAFE_INTEGER {
        Kind::Text(whole.to_string().into())
    } else {
        Kind::Whole(whole as i64)
    }
}

fn real<'a>(real: f64, single: bool) -> Kind<'a> {
    match real {
        f64::INFINITY => Kind::Text("Infinity".into()),
        f64::NEG_INFINITY => Kind::Text("-Infinity".into()),
        _ if real.is_nan() => Kind::Text("NaN".into()),
        _ if real.abs() < 1e7 && (real as i64 as f64).to_bits() == real.to_bits() => Kind::Whole(real as i64),
        // Through its shortest text, so that 0.1 is not 0.10000000149011612.
        _ if single && real.abs() < f64::from(f32::MAX) => {
            Kind::Real((real as f32).to_string().parse().unwrap_or(real))
        }
        _ => Kind::Real(real),
    }
}

fn duration(seconds: i64, nanos: i32) -> String {
    let sign = if seconds < 0 || nanos < 0 { "-" } else { "" };
    let fraction = format!(".{:09}", nanos.unsigned_abs());
    format!("{sign}{}{}s", seconds.unsigned_abs(), fraction.trim_end_matches("000").trim_end_matches('.'))
}
