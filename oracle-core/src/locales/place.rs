//! The path of a text in its record, and the `table/id/path` that names it in a PO file.

use crate::schema::builtin::prefab;
use crate::schema::{Catalog, EnumMatch};
use oracle_schema::model::{Field, MessageId, TableId, Type};
use oracle_syntax::names::same_name;

/// A value of a record, by its type alone.
#[derive(Clone)]
pub(super) struct Place<'a> {
    pub ty: &'a Type,
    /// The innermost field on the way.
    pub field: Option<&'a Field>,
    /// In the one spelling that is exported.
    pub path: String,
}

pub(super) fn joined(path: &str, step: &str) -> String {
    if path.is_empty() || step.is_empty() { [path, step].concat() } else { [path, ".", step].concat() }
}

/// A field's step in a path. A prefab's `patch` sets the same text as its `components`, and a newtype takes no step.
pub(super) fn step_of(catalog: &Catalog, message: MessageId, field: usize) -> &str {
    let own = &catalog.schema[message];
    match field {
        _ if own.only_field().is_some() => "",
        prefab::PATCH if message == catalog.builtin.prefab => &own.fields[prefab::COMPONENTS].name,
        _ => &own.fields[field].name,
    }
}

/// The path of the page's body, if that is localized.
pub(super) fn body_path(catalog: &Catalog, table: TableId) -> Option<&str> {
    let described = &catalog.tables[table.0];
    let html = &catalog.schema[described.message].fields[described.page_fields?.1];
    html.rules.localized.then(|| if catalog.field(described.message, "body").is_some() { &html.name } else { "body" })
}

impl<'a> Place<'a> {
    pub fn of_record(catalog: &'a Catalog, table: TableId) -> Self {
        Self { ty: &catalog.tables[table.0].ty, field: None, path: String::new() }
    }

    pub fn is_localized(&self) -> bool {
        *self.ty == Type::Text && self.field.is_some_and(|field| field.rules.localized)
    }

    /// The field that names each element, if this is a list that has one.
    pub fn element_id(&self, catalog: &'a Catalog) -> Option<&'a Field> {
        Some(&catalog.schema[self.ty.element_message()?].fields[self.field?.rules.id.as_ref()?.position])
    }

    /// The place under a key, an element's id or a position, in any spelling that a page may use.
    pub fn enter(&self, catalog: &'a Catalog, table: TableId, key: &str) -> Option<Self> {
        let label = |ty: &Type| match *ty.present() {
            Type::Enum(id) if let EnumMatch::Value(ordinal) = catalog.enum_value(id, key) => {
                &catalog.schema[id].values[ordinal].name
            }
            _ => key,
        };
        let (mut ty, mut field, step) = match self.ty {
            Type::Message(id) => {
                let fields = &catalog.schema[*id].fields;
                let body = body_path(catalog, table).filter(|body| self.field.is_none() && same_name(body, key));
                let at = match body.and(catalog.tables[table.0].page_fields) {
                    Some((_, html)) => html,
                    None => {
                        catalog.field(*id, key).or_else(|| fields.iter().position(|own| same_name(&own.name, key)))?
                    }
                };
                (&fields[at].ty, Some(&fields[at]), body.unwrap_or_else(|| step_of(catalog, *id, at)))
            }
            Type::List(element) | Type::Array(element, _) => match self.element_id(catalog) {
                Some(id) => (&**element, self.field, label(&id.ty)),
                None => (&**element, self.field, key.parse::<usize>().map(|_| key).ok()?),
            },
            Type::Map(keys, values) => (&**values, self.field, label(keys)),
            _ => return None,
        };
        while let Type::Message(id) = ty.present()
            && let Some(only) = catalog.schema[*id].only_field()
        {
            (ty, field) = (&only.ty, Some(only));
        }
        Some(Self { ty: ty.present(), field, path: joined(&self.path, step) })
    }

    /// As [`enter`](Self::enter), for several steps with dots between them.
    pub fn follow(&self, catalog: &'a Catalog, table: TableId, path: &str) -> Option<Self> {
        path.split('.').try_fold(self.clone(), |place, key| place.enter(catalog, table, key))
    }
}

/// What a `msgctxt` says.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Context<'a> {
    pub table: TableId,
    pub id: &'a str,
    pub path: String,
}

impl<'a> Context<'a> {
    /// None unless it has three parts, and names a table. An id may hold `/`, so a path has that escaped.
    pub fn parse(catalog: &Catalog, text: &'a str) -> Option<Self> {
        let (table, rest) = text.split_once('/')?;
        let (table, (id, path)) = (catalog.config.table(table)?, rest.rsplit_once('/')?);
        let path = path.replace("%2F", "/").replace("%25", "%");
        // An id or a key with a dot in it cannot be followed, and must be spelled as it is exported.
        let followed = Place::of_record(catalog, table).follow(catalog, table, &path).filter(Place::is_localized);
        Some(Self { table, id, path: followed.map_or(path, |place| place.path) })
    }

    pub fn text(&self, catalog: &Catalog) -> String {
        format!("{}/{}/{}", catalog.table_name(self.table), self.id, self.path.replace('%', "%25").replace('/', "%2F"))
    }
}
