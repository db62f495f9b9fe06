//! The one type model. Protos, Rust structs and the built-in kinds are all described in it.

mod number;
mod span;

pub use number::{Int, Number};
pub use span::Span;

use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MessageId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct EnumId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct TableId(pub usize);

#[derive(Debug, Default)]
pub struct Schema {
    pub messages: Vec<Message>,
    pub enums: Vec<Enum>,
}

impl Schema {
    pub fn add_message(&mut self, message: Message) -> MessageId {
        self.messages.push(message);
        MessageId(self.messages.len() - 1)
    }

    pub fn add_enum(&mut self, definition: Enum) -> EnumId {
        self.enums.push(definition);
        EnumId(self.enums.len() - 1)
    }
}

impl Index<MessageId> for Schema {
    type Output = Message;

    fn index(&self, id: MessageId) -> &Message {
        &self.messages[id.0]
    }
}

impl IndexMut<MessageId> for Schema {
    fn index_mut(&mut self, id: MessageId) -> &mut Message {
        &mut self.messages[id.0]
    }
}

impl Index<EnumId> for Schema {
    type Output = Enum;

    fn index(&self, id: EnumId) -> &Enum {
        &self.enums[id.0]
    }
}

/// Who declared a type, which decides who writes its Rust.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    Proto,
    #[default]
    Builtin,
    /// The game's own type, with its path.
    Rust(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Message {
    /// The full name, such as `game.Item` or `Health`.
    pub name: String,
    pub origin: Origin,
    pub shape: Shape,
    pub doc: String,
    pub fields: Vec<Field>,
    pub oneofs: Vec<Oneof>,
    /// Whether it is a Rust range: a tuple of two values, of which the second is not below the first.
    pub is_range: bool,
    /// Whether its Rust type has a hand-written `impl Default`, which the compiler cannot run.
    pub has_own_default: bool,
    pub span: Span,
}

impl Message {
    pub fn position(&self, field: &str) -> Option<usize> {
        self.fields.iter().position(|candidate| candidate.name == field)
    }

    /// The field of a tuple that has exactly one. Such a tuple is written as that field's value.
    pub fn only_field(&self) -> Option<&Field> {
        match self.fields.as_slice() {
            [field] if self.shape == Shape::Tuple => Some(field),
            _ => None,
        }
    }

    pub fn is_rust(&self) -> bool {
        matches!(self.origin, Origin::Rust(_))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shape {
    /// Written as a mapping.
    #[default]
    Named,
    /// Written as a mapping, or as a list in the fields' order.
    Vector,
    /// Written as a list, or as the value itself where there is one field.
    Tuple,
    /// A Rust enum with data: exactly one field is set.
    Union,
    /// A field for each component type, stored sparsely.
    Components,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Oneof {
    pub name: String,
    pub doc: String,
    /// Whether one of its arms must be set.
    pub required: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: String,
    /// Its number in its proto.
    pub number: Option<i32>,
    /// The name in exports.
    pub json_name: String,
    /// More names that authors may write.
    pub synonyms: Vec<String>,
    pub doc: String,
    pub ty: Type,
    pub rules: Rules,
    /// The index of the message's oneof that this is an arm of.
    pub oneof: Option<usize>,
    /// Whether exports tell a zero from an absent value.
    pub has_presence: bool,
    pub reading: Reading,
    /// For a list of an enum's values that is stored as bits, the integer that holds them.
    pub flags: Option<Int>,
    /// Whether authors may write it.
    pub writable: bool,
    /// Whether children take it from their parents.
    pub inherited: bool,
    /// Whether it, and what it holds, may be written as operators on the inherited value.
    pub takes_operators: bool,
    /// Whether it is in the rows.
    pub stored: bool,
    /// Whether it is in the exports.
    pub exported: bool,
    pub span: Span,
}

impl Field {
    pub fn new(name: &str, ty: Type) -> Self {
        Self {
            name: name.to_owned(),
            number: None,
            json_name: heck::AsLowerCamelCase(name).to_string(),
            synonyms: Vec::new(),
            doc: String::new(),
            has_presence: matches!(ty, Type::Optional(_)),
            ty,
            rules: Rules::default(),
            oneof: None,
            reading: Reading::Plain,
            flags: None,
            writable: true,
            inherited: true,
            takes_operators: true,
            stored: true,
            exported: true,
            span: Span::NONE,
        }
    }

    /// Whether a build or export for `group` may see this field.
    pub fn is_in_group(&self, group: Option<&str>) -> bool {
        match (group, &self.rules.group) {
            (Some(wanted), Some(own)) => wanted == own,
            _ => true,
        }
    }
}

/// How a built-in field's scalars are read, where their type alone does not say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Plain,
    ComponentName,
    PhysicsLayer,
    RenderingMask,
    Color,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    pub required: bool,
    pub default: Option<(Literal, Span)>,
    pub min: Option<Number>,
    pub max: Option<Number>,
    /// The value is the path of a file that must exist.
    pub asset: bool,
    pub group: Option<String>,
    /// The number is one of Rust's `NonZero` types.
    pub non_zero: bool,
    /// The duration is the standard library's, which cannot be negative.
    pub non_negative: bool,
    /// For a list of messages, the field that names each element.
    pub id: Option<ElementField>,
    /// For a list of messages, the field that gives each element's chance.
    pub weight: Option<ElementField>,
    /// Following the reference never comes back.
    pub acyclic: bool,
    /// No element of the list comes twice, or no two records have the same value.
    pub unique: bool,
    /// Each number of the list is above the one before.
    pub ascending: bool,
    /// The text can be translated.
    pub localized: bool,
}

/// A field of a list's elements.
#[derive(Clone, Debug, PartialEq)]
pub struct ElementField {
    pub name: String,
    /// Set once every message has its fields.
    pub position: usize,
}

/// A value written in a schema. It is typed like any that an author writes.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Scalar(String),
    List(Vec<Literal>),
    Map(Vec<(String, Literal)>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Bool,
    Int(Int),
    F32,
    F64,
    Text,
    Bytes,
    Timestamp,
    Duration,
    Dynamic(Dynamic),
    Enum(EnumId),
    Message(MessageId),
    Ref(Box<Reference>),
    Optional(Box<Type>),
    List(Box<Type>),
    Array(Box<Type>, usize),
    Map(Box<Type>, Box<Type>),
    /// A type whose declaration has an error. It takes any value, so that the error stands alone.
    Unknown,
}

impl Type {
    pub const I32: Self = Self::Int(Int::I32);
    pub const U32: Self = Self::Int(Int::U32);

    pub fn optional(self) -> Self {
        Self::Optional(Box::new(self))
    }

    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub fn map(key: Self, value: Self) -> Self {
        Self::Map(Box::new(key), Box::new(value))
    }

    /// A required reference, by id, into one table.
    pub fn id_of(table: TableId) -> Self {
        Self::Ref(Box::new(Reference::to(vec![table])))
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int(_) | Self::F32 | Self::F64)
    }

    /// The keys that may stand for the elements of an array of two to four numbers.
    pub fn axes(&self) -> Option<&'static [&'static str]> {
        match self.present() {
            Self::Array(element, length @ 2..=4) if element.is_number() => Some(&["x", "y", "z", "w"][..*length]),
            _ => None,
        }
    }

    /// The type without `Optional` around it.
    pub fn present(&self) -> &Self {
        match self {
            Self::Optional(inner) => inner.present(),
            _ => self,
        }
    }

    /// The type inside every option, list and map.
    pub fn leaf(&self) -> &Self {
        match self {
            Self::Optional(inner) | Self::List(inner) | Self::Array(inner, _) | Self::Map(_, inner) => inner.leaf(),
            _ => self,
        }
    }

    /// The reference that this type holds, as a value or as a map's key.
    pub fn reference(&self) -> Option<&Reference> {
        match (self, self.leaf()) {
            (_, Self::Ref(reference)) => Some(reference),
            (Self::Map(key, _), _) => key.reference(),
            _ => None,
        }
    }

    /// The message of each element, if this is a list or an array of messages.
    pub fn element_message(&self) -> Option<MessageId> {
        match self.present() {
            Self::List(element) | Self::Array(element, _) => match **element {
                Self::Message(id) => Some(id),
                _ => None,
            },
            _ => None,
        }
    }
}

/// `google.protobuf.Struct`, `ListValue` or `Value`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dynamic {
    Struct,
    List,
    Any,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    /// Tried in order. There are none if it names an element of a list.
    pub tables: Vec<TableId>,
    /// The list whose element it names, in the nearest enclosing message that has the list.
    pub list: Option<ListField>,
    /// The target's fields to look up by. Empty means its id, or for a number its key.
    pub by: Vec<String>,
    pub weak: bool,
    /// The field's type, where it is a number and not text.
    pub number: Option<Int>,
    /// Whether it is stored as the target's id or key, for a Rust type that cannot name the generated ids.
    pub is_plain: bool,
}

/// A list whose elements have ids.
#[derive(Clone, Debug, PartialEq)]
pub struct ListField {
    /// Such as `game.Dialogue.nodes`.
    pub name: String,
    /// This and `position` are set once every message has its fields.
    pub message: MessageId,
    pub position: usize,
}

impl Reference {
    /// The type of the field without its `ref`.
    pub fn as_written(&self) -> Type {
        self.number.map_or(Type::Text, Type::Int)
    }

    /// A strong reference by id.
    pub fn to(tables: Vec<TableId>) -> Self {
        Self { tables, list: None, by: Vec::new(), weak: false, number: None, is_plain: false }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Enum {
    pub name: String,
    pub origin: Origin,
    pub doc: String,
    /// One for each number. Rows store the position, so the first is the default.
    pub values: Vec<EnumValue>,
    /// Whether its Rust type has a hand-written `impl Default`, which the compiler cannot run.
    pub has_own_default: bool,
    pub span: Span,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EnumValue {
    pub name: String,
    pub number: i32,
    pub doc: String,
    /// Other declared names with this number.
    pub aliases: Vec<String>,
    /// What oracle.toml lets authors write besides.
    pub spellings: Vec<String>,
}

impl Enum {
    /// `name` without the prefix made from the enum's name, and without the one that all values share.
    pub fn short_names<'a>(&self, name: &'a str, shared_prefix: &str) -> impl Iterator<Item = &'a str> {
        let own = self.name.rsplit('.').next().unwrap_or_default();
        let own = format!("{}_", heck::AsShoutySnakeCase(own));
        let shared = Some(shared_prefix).filter(|prefix| !prefix.is_empty());
        [name.strip_prefix(&own), shared.and_then(|prefix| name.strip_prefix(prefix))]
            .into_iter()
            .flatten()
            .filter(|short| !short.is_empty())
    }

    /// The whole words that every value's name starts with.
    pub fn shared_prefix(&self) -> &str {
        let [first, rest @ ..] = self.values.as_slice() else { return "" };
        let prefixes = first.name.rmatch_indices('_').map(|(at, _)| &first.name[..=at]);
        prefixes
            .filter(|_| !rest.is_empty())
            .find(|prefix| rest.iter().all(|value| value.name.starts_with(prefix)))
            .unwrap_or_default()
    }
}
