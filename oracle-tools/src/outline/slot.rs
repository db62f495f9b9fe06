//! What a place in a record stands for, by the schema alone.

use oracle_core::check::{LIST_OPERATORS, NUMBER_OPERATORS};
use oracle_core::config::PREFABS;
use oracle_core::schema::Catalog;
use oracle_core::schema::builtin::prefab;
use oracle_schema::model::{Field, MessageId, Reference, Shape, TableId, Type};
use oracle_syntax::NESTING_LIMIT;
use oracle_syntax::names::same_name;

#[derive(Clone, Copy)]
pub(crate) enum Slot<'a> {
    /// The top level of a record or a variant.
    Record(TableId, MessageId),
    /// A value, with the field whose rules hold for it. The type is no option and no newtype.
    Value(&'a Type, &'a Field),
    Id,
    Parents,
    Aliases,
    /// `abstract` or `draft`.
    Flag,
    /// A record's translations, by language.
    Languages(TableId),
    Unknown,
}

/// What a key in a mapping stands for.
#[derive(Clone)]
pub(crate) struct Member<'a> {
    /// The key itself, where it is a value too, as in a map.
    pub key: Slot<'a>,
    pub value: Slot<'a>,
    pub field: Option<&'a Field>,
    /// Its key in the JSON export, if it has one.
    pub exported: Option<String>,
    pub is_operator: bool,
}

impl<'a> Member<'a> {
    fn new(value: Slot<'a>) -> Self {
        Self { key: Slot::Unknown, value, field: None, exported: None, is_operator: false }
    }
}

impl<'a> Slot<'a> {
    pub fn of(catalog: &'a Catalog, mut ty: &'a Type, mut field: &'a Field) -> Self {
        for _ in 0..NESTING_LIMIT {
            let Type::Message(id) = *ty.present() else { break };
            match catalog.schema[id].only_field() {
                Some(only) => (ty, field) = (&only.ty, only),
                None if id == catalog.builtin.variant => return Self::Record(PREFABS, id),
                None => break,
            }
        }
        Self::Value(ty.present(), field)
    }

    pub fn message(self) -> Option<MessageId> {
        match self {
            Self::Record(_, id) | Self::Value(&Type::Message(id), _) => Some(id),
            _ => None,
        }
    }

    pub fn reference(self) -> Option<&'a Reference> {
        if let Self::Value(Type::Ref(reference), _) = self { Some(reference) } else { None }
    }

    /// The operators that may stand for this value.
    pub fn operators(self) -> &'static [&'static str] {
        match self {
            Self::Value(ty, _) if ty.is_number() => &NUMBER_OPERATORS,
            Self::Value(Type::List(element), _) if !matches!(element.present(), Type::Dynamic(_) | Type::Map(..)) => {
                &LIST_OPERATORS
            }
            _ => &[],
        }
    }

    /// The field that names each element, if this is a list that has one.
    pub fn element_id(self, catalog: &'a Catalog) -> Option<&'a Field> {
        let Self::Value(ty, field) = self else { return None };
        Some(&catalog.schema[ty.element_message()?].fields[field.rules.id.as_ref()?.position])
    }

    /// What stands at this position if the value is written as a list.
    pub fn element(self, catalog: &'a Catalog, position: usize) -> Self {
        match self {
            Self::Parents | Self::Aliases => self,
            Self::Value(Type::List(element) | Type::Array(element, _), field) => Self::of(catalog, element, field),
            Self::Value(Type::Message(id), _) if matches!(catalog.schema[*id].shape, Shape::Tuple | Shape::Vector) => {
                catalog.schema[*id].fields.get(position).map_or(Self::Unknown, |own| Self::of(catalog, &own.ty, own))
            }
            // A mask of layers is a number that may be written as a list of names.
            Self::Value(Type::Int(_), _) => self,
            _ => Self::Unknown,
        }
    }

    /// What one value stands for here. In place of a list, it is that list's only element.
    pub fn single(mut self, catalog: &'a Catalog) -> Self {
        for _ in 0..NESTING_LIMIT {
            if !matches!(self, Self::Value(Type::List(_), _)) {
                return self;
            }
            self = self.element(catalog, 0);
        }
        Self::Unknown
    }

    /// What stands under `key`. Among translations, a list's elements stand under their ids or positions.
    pub fn member(self, catalog: &'a Catalog, key: &str, is_translation: bool) -> Member<'a> {
        if let Some((id, position)) = self.message().and_then(|id| Some((id, catalog.field(id, key)?))) {
            let (message, field) = (&catalog.schema[id], &catalog.schema[id].fields[position]);
            let is_patch = matches!(self, Self::Record(PREFABS, _)) && position == prefab::PATCH;
            let exported = &message.fields[if is_patch { prefab::COMPONENTS } else { position }].json_name;
            let value = Self::of(catalog, &field.ty, field);
            return Member { field: Some(field), exported: Some(exported.clone()), ..Member::new(value) };
        }
        match self {
            Self::Record(table, _) => Member::new(own_key(catalog, table, key)),
            Self::Languages(table) => Member::new(Self::Record(table, catalog.tables[table.0].message)),
            Self::Value(Type::Map(keys, values), field) => {
                let names = if **keys == Type::Text { Self::Unknown } else { Self::Value(keys, field) };
                Member { key: names, exported: Some(key.to_owned()), ..Member::new(Self::of(catalog, values, field)) }
            }
            _ if self.operators().contains(&key) => Member { is_operator: true, ..Member::new(self) },
            Self::Value(Type::List(_) | Type::Array(..), _) if is_translation => {
                let id = self.element_id(catalog).map_or(Self::Unknown, |id| Self::of(catalog, &id.ty, id));
                Member { key: id, ..Member::new(self.element(catalog, 0)) }
            }
            Self::Value(Type::List(_), _) => {
                Member { exported: None, ..self.single(catalog).member(catalog, key, false) }
            }
            Self::Value(ty, _) if ty.axes().is_some_and(|axes| axes.contains(&key)) => {
                Member::new(self.element(catalog, 0))
            }
            _ => Member::new(Self::Unknown),
        }
    }
}

/// A top-level key that is no field of the record's message.
fn own_key<'a>(catalog: &Catalog, table: TableId, key: &str) -> Slot<'a> {
    let is = |name: &str| same_name(name, key);
    match () {
        () if is_id_key(catalog, table, key) => Slot::Id,
        () if is("inherits") || table == PREFABS && is("basePrefabId") => Slot::Parents,
        () if is("aliases") => Slot::Aliases,
        () if is("abstract") || is("draft") => Slot::Flag,
        () if translations_key(catalog).is_some_and(is) => Slot::Languages(table),
        () => Slot::Unknown,
    }
}

pub(crate) fn is_id_key(catalog: &Catalog, table: TableId, key: &str) -> bool {
    catalog.tables[table.0].id_keys.iter().any(|id| same_name(id, key))
}

pub(crate) fn translations_key(catalog: &Catalog) -> Option<&str> {
    catalog.config.locales.as_ref()?.key.as_deref()
}
