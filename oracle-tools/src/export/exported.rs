//! The shape of the JSON export, for the emitters that describe it. `json.rs` writes the values.

use super::authoring::Range;
use foldhash::HashMap;
use oracle_core::ident::Namer;
use oracle_core::json::Exporter;
use oracle_schema::model::{EnumId, Field, Int, Message, MessageId, Origin, Rules, Shape, Type};

/// A message or an enum.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Named {
    Message(MessageId),
    Enum(EnumId),
}

/// The types that the export can reach from some messages, each after those that it uses, cycles aside.
pub(super) struct Reach<'a> {
    exporter: Exporter<'a>,
    pub order: Vec<Named>,
    pub names: HashMap<Named, String>,
    namer: Namer,
}

impl<'a> Reach<'a> {
    /// `spell` turns a type's full name into the emitter's name for it.
    pub fn new(exporter: Exporter<'a>, roots: impl IntoIterator<Item = MessageId>, spell: fn(&str) -> String) -> Self {
        let mut this = Self { exporter, order: Vec::new(), names: HashMap::default(), namer: Namer::default() };
        for root in roots {
            this.visit(&Type::Message(root), spell);
        }
        this
    }

    fn visit(&mut self, ty: &Type, spell: fn(&str) -> String) {
        let Exporter { model, group } = self.exporter;
        let schema = &model.catalog.schema;
        let (named, name) = match *ty.leaf() {
            Type::Message(id) => (Named::Message(id), &schema[id].name),
            Type::Enum(id) => (Named::Enum(id), &schema[id].name),
            _ => return,
        };
        if self.names.contains_key(&named) {
            return;
        }
        self.names.insert(named, self.namer.take(&[spell(name)]));
        if let Named::Message(id) = named {
            for field in fields(&schema[id], group) {
                self.visit(&field.ty, spell);
            }
        }
        self.order.push(named);
    }
}

/// A doc comment's lines, without the space that follows each `//`.
pub(super) fn doc_lines(doc: &str) -> Vec<&str> {
    doc.trim().lines().map(|line| line.strip_prefix(' ').unwrap_or(line).trim_end()).collect()
}

/// The fields that an export for `group` may show.
pub(super) fn fields<'m>(message: &'m Message, group: Option<&'m str>) -> impl Iterator<Item = &'m Field> + Clone {
    message.fields.iter().filter(move |field| field.exported && field.is_in_group(group))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Presence {
    Always,
    /// Always there, and null where it has no value.
    Nullable,
    /// Left out where it is zero or empty, as proto3 JSON does.
    UnlessZero,
    IfSet,
}

pub(super) fn presence(message: &Message, field: &Field) -> Presence {
    let is_optional = matches!(field.ty, Type::Optional(_));
    match (&message.origin, message.shape) {
        (_, Shape::Union | Shape::Components) => Presence::IfSet,
        (Origin::Rust(_), _) if is_optional => Presence::Nullable,
        _ if field.has_presence || is_optional => match field.rules.required || field.rules.default.is_some() {
            true => Presence::Always,
            false => Presence::IfSet,
        },
        // No id is empty.
        _ if matches!(&field.ty, Type::Ref(to) if !to.weak && to.number.is_none()) => Presence::Always,
        (Origin::Proto, _) => Presence::UnlessZero,
        _ => Presence::Always,
    }
}

/// The range of an exported number. An absent one is zero, whatever the rules say of written ones.
pub(super) fn range(int: Option<Int>, rules: &Rules, presence: Presence) -> Range {
    let range = Range::of(int, rules);
    let zero = oracle_schema::model::Number::Whole(0);
    match presence == Presence::Always && !rules.required && rules.default.is_none() {
        true => Range {
            min: range.min.map(|min| if min.is_at_most(zero) { min } else { zero }),
            max: range.max.map(|max| if zero.is_at_most(max) { max } else { zero }),
            ..range
        },
        false => range,
    }
}

/// How a whole number is exported.
pub(super) enum Whole {
    Number,
    Text,
    /// As text only where JavaScript would round it.
    Either,
}

pub(super) fn whole(int: Int, message: &Message) -> Whole {
    match int.size {
        8 if message.origin == Origin::Proto => Whole::Text,
        8.. => Whole::Either,
        _ => Whole::Number,
    }
}

pub(super) const DIGITS: &str = r"^-?\d+$";
pub(super) const NOT_FINITE: [&str; 3] = ["Infinity", "-Infinity", "NaN"];

/// Whether an arm of a Rust enum holds nothing, and so is exported as its name.
pub(super) fn is_bare(Exporter { model, group }: Exporter, arm: &Field) -> bool {
    let Type::Message(id) = arm.ty else { return false };
    let payload = &model.catalog.schema[id];
    match (payload.shape, payload.fields.as_slice()) {
        // It is exported as its one value, which may be an empty mapping.
        (Shape::Tuple, [only]) => matches!(only.ty.present(), Type::Message(_) | Type::Map(..)),
        (Shape::Tuple, [_, ..]) => false,
        _ => fields(payload, group).next().is_none(),
    }
}
