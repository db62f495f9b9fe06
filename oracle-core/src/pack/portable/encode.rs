//! Values as portable bytes.

use super::describe::{enum_member, member, stored};
use super::units::{Part, Units};
use crate::model::Model;
use crate::pack::Entry;
use crate::schema::builtin::prefab;
use crate::value::{Node, Value};
use oracle_schema::format::{dynamic, stable_id};
use oracle_schema::model::{Dynamic, Field, MessageId, Reference, Shape, Type};
use oracle_schema::portable::{self, Member, Unit, put};

#[derive(Clone, Copy)]
pub struct Encoder<'a> {
    model: &'a Model,
    group: Option<&'a str>,
    /// Whether it writes names and numbers in place of positions, so that two builds' values can be compared.
    is_for_comparing: bool,
    /// The version whose ids it writes, so that a renamed record is no change to what refers to it.
    later: Option<&'a Model>,
    /// Whether the field that it is writing is localized.
    is_localized: bool,
}

/// A record that owns the bytes of its values.
pub struct EncodedRecord<'a> {
    pub id: &'a str,
    pub aliases: Vec<&'a str>,
    pub is_whole: bool,
    pub owns_pool_key: Option<bool>,
    pub units: Vec<EncodedUnit>,
}

pub struct EncodedUnit {
    /// For a component, the position of the field that holds it.
    holder: Option<usize>,
    values: Vec<(usize, Option<Vec<u8>>)>,
}

impl EncodedRecord<'_> {
    pub fn borrowed(&self) -> portable::Record<'_> {
        let units = self.units.iter().map(|unit| match (unit.holder, unit.values.as_slice()) {
            (Some(field), [(component, value)]) => {
                Unit::Component { field, component: *component, value: value.as_deref() }
            }
            (_, values) => Unit::Fields(values.iter().map(|(field, value)| (*field, value.as_deref())).collect()),
        });
        let Self { id, is_whole, owns_pool_key, .. } = *self;
        portable::Record { id, aliases: self.aliases.clone(), is_whole, owns_pool_key, units: units.collect() }
    }
}

impl<'a> Encoder<'a> {
    pub fn new(model: &'a Model, group: Option<&'a str>) -> Self {
        Self { model, group, is_for_comparing: false, later: None, is_localized: false }
    }

    /// Its bytes are no pack's. Those of two values are equal if a game reads the same from both.
    pub fn for_comparing(model: &'a Model, group: Option<&'a str>) -> Self {
        Self { is_for_comparing: true, ..Self::new(model, group) }
    }

    pub fn with_ids_of(self, later: &'a Model) -> Self {
        Self { later: Some(later), ..self }
    }

    /// A record with all of its values. `units` are those of its table.
    pub fn whole(self, entry: &Entry<'a>, units: &Units) -> EncodedRecord<'a> {
        let mut encoded = Vec::new();
        for part in units.parts(&self.model.catalog) {
            let is_absent = match part {
                Part::Fields(fields) => fields.iter().all(|field| self.is_left_out(entry.message, entry.value, *field)),
                Part::Component(at) => entry.value.get(prefab::COMPONENTS).and_then(|all| all.get(at)).is_none(),
            };
            if !is_absent {
                let mut unit = self.unit(entry, part);
                unit.values.retain(|(_, value)| value.is_some());
                encoded.push(unit);
            }
        }
        let aliases = entry.aliases.iter().map(|alias| &*alias.text).collect();
        EncodedRecord {
            id: entry.id,
            aliases,
            is_whole: true,
            owns_pool_key: entry.pool_key.map(|_| true),
            units: encoded,
        }
    }

    pub fn unit(self, entry: &Entry, part: Part) -> EncodedUnit {
        let position = |field| self.position(entry.message, field);
        match part {
            Part::Fields(fields) => {
                let values =
                    fields.iter().map(|field| (position(*field), self.field(entry.message, entry.value, *field)));
                EncodedUnit { holder: None, values: values.collect() }
            }
            Part::Component(component) => {
                let (message, all) = (self.model.catalog.builtin.components, entry.value.get(prefab::COMPONENTS));
                let value = all.and_then(|all| self.field(message, all, component));
                EncodedUnit { holder: Some(position(prefab::COMPONENTS)), values: vec![(component, value)] }
            }
        }
    }

    /// A field's position among those that the portable schema has.
    pub(super) fn position(self, message: MessageId, field: usize) -> usize {
        stored(&self.model.catalog, self.group, message).take_while(|(position, _)| *position < field).count()
    }

    /// The value of a field of `node`, unless it is left out.
    pub fn field(self, message: MessageId, node: &Node, field: usize) -> Option<Vec<u8>> {
        (!self.is_left_out(message, node, field)).then(|| {
            let (mut out, Field { ty, rules, .. }) = (Vec::new(), &self.model.catalog.schema[message].fields[field]);
            Self { is_localized: rules.localized, ..self }.value(&mut out, ty, node.get(field));
            out
        })
    }

    fn is_left_out(self, message: MessageId, node: &Node, field: usize) -> bool {
        let message = &self.model.catalog.schema[message];
        match (&message.fields[field].ty, node.get(field)) {
            // Zero stands for an enum's first value, and another build may have another first.
            (Type::Enum(_), _) if message.shape != Shape::Union => false,
            (Type::Optional(_) | Type::Dynamic(_) | Type::Ref(_) | Type::Map(..), Some(_)) => false,
            (_, Some(value)) => self.is_for_comparing && value.is_zero(),
            (_, None) => true,
        }
    }

    pub(super) fn value(self, out: &mut Vec<u8>, ty: &Type, node: Option<&Node>) {
        let node = node.filter(|node| !node.is_null());
        let (value, elements) = (node.map(|node| &node.value), node.map_or(&[][..], Node::elements));
        match ty {
            Type::Bool => put(out, &node.and_then(Node::bool).unwrap_or(false)),
            Type::Int(_) => put(out, &node.and_then(Node::int).unwrap_or(0)),
            Type::F32 => put(out, &(node.and_then(Node::float).unwrap_or(0.0) as f32)),
            Type::F64 => put(out, &node.and_then(Node::float).unwrap_or(0.0)),
            Type::Text => self.text(out, node),
            Type::Bytes => put(out, if let Some(Value::Bytes(bytes)) = value { &**bytes } else { &[] }),
            Type::Timestamp | Type::Duration => {
                put(out, &if let Some(&Value::Time(seconds, nanos)) = value { (seconds, nanos) } else { (0, 0) });
            }
            Type::Dynamic(_) | Type::Unknown => self.dynamic(out, node),
            Type::Enum(id) => {
                let ordinal = node.and_then(Node::ordinal).unwrap_or(0);
                put(out, &self.name(ordinal, enum_member(&self.model.catalog, *id, ordinal)));
            }
            Type::Message(id) => self.message(out, *id, node.unwrap_or(&Node::empty_message())),
            Type::Ref(reference) if reference.list.is_some() => {
                put(out, &*node.and_then(Node::as_name).unwrap_or_default())
            }
            Type::Ref(reference) => self.reference(out, reference, node),
            Type::Optional(inner) => {
                let node = node.filter(|node| !self.is_unset_key(inner, node));
                put(out, &node.is_some());
                if node.is_some() {
                    self.value(out, inner, node);
                }
            }
            Type::List(element) | Type::Array(element, _) => {
                let count = if let Type::Array(_, length) = ty { *length } else { elements.len() };
                put(out, &count);
                for position in 0..count {
                    self.value(out, element, elements.get(position));
                }
            }
            Type::Map(key, value) => self.map(out, key, value, node.map_or(&[][..], Node::entries)),
        }
    }

    fn text(self, out: &mut Vec<u8>, node: Option<&Node>) {
        put(out, node.and_then(Node::text).unwrap_or_default());
        let (tags, own) = (self.model.catalog.config.locale_tags(), node.map_or(&[][..], Node::translations));
        // To make a field localized changes none of its values.
        if self.is_localized && !(self.is_for_comparing && own.is_empty()) {
            let mut all: Vec<_> =
                own.iter().map(|(locale, text)| (tags[usize::from(*locale)].as_str(), &**text)).collect();
            all.sort_unstable();
            put(out, &all);
        }
    }

    /// What stands for a field or an enum's value.
    fn name(self, position: usize, member: Member) -> u64 {
        match member.number {
            _ if !self.is_for_comparing => position as u64,
            Some(number) => number as u64,
            None => stable_id(member.name),
        }
    }

    fn message(self, out: &mut Vec<u8>, id: MessageId, node: &Node) {
        let (catalog, mut fields) = (&*self.model.catalog, Vec::new());
        for (position, (own, field)) in stored(catalog, self.group, id).enumerate() {
            fields.extend(self.field(id, node, own).map(|value| (self.name(position, member(field)), value)));
        }
        fields.sort_by_key(|(name, _)| *name);
        put(out, &fields);
    }

    fn map(self, out: &mut Vec<u8>, key_type: &Type, value_type: &Type, entries: &[(Node, Node)]) {
        let present = entries.iter().filter(|(_, value)| !value.is_null() || matches!(value_type, Type::Dynamic(_)));
        put(out, &present.clone().count());
        for (key, value) in present {
            Self { is_localized: false, ..self }.value(out, key_type, Some(key));
            self.value(out, value_type, Some(value));
        }
    }

    fn dynamic(self, out: &mut Vec<u8>, node: Option<&Node>) {
        let any = Type::Dynamic(Dynamic::Any);
        match node.map(|node| &node.value) {
            Some(Value::Bool(flag)) => put(out, &(dynamic::BOOL, flag)),
            Some(Value::Float(real)) => put(out, &(dynamic::NUMBER, real)),
            Some(Value::Text(text)) => put(out, &(dynamic::STRING, &**text)),
            Some(Value::List(_)) => {
                out.push(dynamic::LIST);
                self.value(out, &any.list(), node);
            }
            Some(Value::Map(entries)) => {
                out.push(dynamic::MAP);
                self.map(out, &Type::Text, &any, entries);
            }
            _ => out.push(dynamic::NULL),
        }
    }

    /// A zero that names no record, in a reference that need not be set.
    fn is_unset_key(self, ty: &Type, node: &Node) -> bool {
        let Type::Ref(reference) = ty else { return false };
        let is_strong = !reference.weak && !reference.is_plain && reference.list.is_none();
        is_strong && self.model.tables.target(&self.model.catalog, reference, node).is_none()
    }

    fn reference(self, out: &mut Vec<u8>, reference: &Reference, node: Option<&Node>) {
        let Model { catalog, tables, .. } = self.model;
        let target = node.and_then(|node| tables.target(catalog, reference, node));
        let id = target.map(|target| &*target.record.id.text);
        let key = target.and_then(|to| to.record.value.int_of(catalog.tables[to.key.table().0].key_field?));
        let written = match node {
            Some(_) if reference.is_plain && reference.number.is_some() && key.is_some() => {
                key.map(|key| key.to_string().into())
            }
            Some(node) if target.is_none() => node.as_name().filter(|_| node.int() != Some(0)),
            Some(node) if reference.weak && !reference.is_plain => node.as_name(),
            Some(node) if reference.is_plain && reference.number.is_some() => node.as_name(),
            _ => None,
        };
        let written = written.as_deref().filter(|written| Some(*written) != id);
        if self.is_for_comparing {
            let table = target.map(|target| catalog.table_name(target.key.table()));
            let renamed = || self.later?.tables[self.later?.catalog.config.table(table?)?].named(id?);
            // A game sees the very text of a weak or a plain reference.
            let renamed = renamed().filter(|_| !reference.weak && !reference.is_plain);
            return put(out, &(table, renamed.map(|record| &*record.id.text).or(id), written));
        }
        put(out, &portable::Reference { target: target.map(|target| target.arm).zip(id), written });
    }
}
