//! Dotted paths to the fields of components, such as `Health.max` and `Bag.items.0`.

use crate::schema::Catalog;
use oracle_schema::model::{Field, Type};
use oracle_syntax::NESTING_LIMIT;
use oracle_syntax::names::is_near_miss;

/// The field, or the part of a field, that a path leads to.
#[derive(Clone, Copy)]
pub(super) struct Target<'a> {
    /// The type, without any options or one-field tuples around it.
    pub ty: &'a Type,
    /// Whether the field has the `asset` rule.
    pub is_asset: bool,
}

impl<'a> Target<'a> {
    /// Follows a path that starts with a component. If it leads nowhere, the type is unknown, and
    /// the checker reports the path later.
    pub fn of(catalog: &'a Catalog, path: &str) -> Self {
        let mut keys = path.split('.');
        let components = catalog.builtin.components;
        let component = keys.next().and_then(|key| catalog.field(components, key));
        let fields = &catalog.schema[components].fields;
        let mut target = component.map(|position| Self::of_field(catalog, &fields[position]));
        for key in keys {
            target = target.and_then(|outer| outer.step(catalog, key));
        }
        target.unwrap_or(Self { ty: &Type::Unknown, is_asset: false })
    }

    pub fn is_list(self) -> bool {
        matches!(self.ty, Type::List(_) | Type::Array(..))
    }

    /// Returns the target of a list's elements. Any other target is returned unchanged.
    pub fn element(self, catalog: &'a Catalog) -> Self {
        match self.ty {
            Type::List(ty) | Type::Array(ty, _) => Self { ty, ..self }.unwrapped(catalog),
            _ => self,
        }
    }

    fn of_field(catalog: &'a Catalog, field: &'a Field) -> Self {
        Self { ty: &field.ty, is_asset: field.rules.asset }.unwrapped(catalog)
    }

    fn step(self, catalog: &'a Catalog, key: &str) -> Option<Self> {
        match self.ty {
            Type::Message(id) => {
                let position = catalog.field(*id, key).or_else(|| key.parse().ok())?;
                Some(Self::of_field(catalog, catalog.schema[*id].fields.get(position)?))
            }
            Type::List(ty) | Type::Array(ty, _) | Type::Map(_, ty) => Some(Self { ty, ..self }.unwrapped(catalog)),
            _ => None,
        }
    }

    /// Looks through options and one-field tuples, which are written as the value inside them.
    fn unwrapped(mut self, catalog: &'a Catalog) -> Self {
        // The limit ends the loop for a tuple that holds itself.
        for _ in 0..NESTING_LIMIT {
            self.ty = self.ty.present();
            let Type::Message(id) = self.ty else { break };
            let Some(field) = catalog.schema[*id].only_field() else { break };
            self = Self { ty: &field.ty, is_asset: field.rules.asset };
        }
        self
    }
}

/// Returns the position of the component that `path` starts with.
pub(super) fn component_of(catalog: &Catalog, path: &str) -> Option<usize> {
    catalog.field(catalog.builtin.components, path.split('.').next()?)
}

/// Whether `path` starts with a component and one of its fields, or with a component of one value.
pub(super) fn names_field(catalog: &Catalog, path: &str) -> bool {
    let Some(component) = component_of(catalog, path) else { return false };
    let Some(id) = catalog.rust.components[component].message else { return false };
    if catalog.schema[id].only_field().is_some() {
        return true;
    }
    path.split('.').nth(1).is_some_and(|key| catalog.field(id, key).is_some())
}

/// Returns the `Component.field` that `name` is one letter from.
pub(super) fn similar_path(catalog: &Catalog, name: &str) -> Option<String> {
    if !name.contains('.') {
        return None;
    }
    for component in &catalog.rust.components {
        let Some(id) = component.message else { continue };
        for field in &catalog.schema[id].fields {
            let path = format!("{}.{}", component.name, field.json_name);
            if is_near_miss(name, &path) {
                return Some(path);
            }
        }
    }
    None
}
