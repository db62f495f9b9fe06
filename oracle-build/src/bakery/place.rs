//! Finding where a page writes a resolved value, under whichever spelling, and changing it there.

use super::change::impossible;
use super::{Refusal, fields};
use crate::edit::Data;
use crate::model::Model;
use crate::names::same_name;
use crate::value::Node;
use oracle_schema::model::{Shape, Type};
use serde::Deserialize;
use serde_json::Value;

#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub(super) enum Step {
    Position(usize),
    Key(String),
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.to_owned())
    }
}

#[derive(Clone, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Action {
    Set(Value),
    /// Takes the page's own value away, so that an inherited one or the default holds.
    Revert,
    /// Appends to a list.
    Add(Value),
    /// Takes an element out of a list, or a component off a prefab.
    Remove,
}

/// A value's type, and what it resolves to now.
#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub model: &'a Model,
    pub ty: &'a Type,
    pub resolved: Option<&'a Node>,
}

impl<'a> Place<'a> {
    /// `data` is what the page writes here.
    pub fn apply(self, data: &mut Data, path: &[Step], action: Action) -> Result<(), Refusal> {
        match (path, action) {
            ([], Action::Set(value)) => *data = value.into(),
            ([], Action::Add(value)) => self.own_list(data).push(value.into()),
            ([], _) => return Err(impossible("a record as a whole cannot be reverted")),
            // One value where a list belongs is a list of one, and stays written so.
            ([Step::Position(0), rest @ ..], action @ Action::Set(_))
                if !matches!(data, Data::List(_) | Data::Null) =>
            {
                self.element(0).apply(data, rest, action)?;
            }
            ([Step::Position(position), rest @ ..], action) => {
                let (elements, at) = self.entry(data, *position)?;
                match (rest, action) {
                    ([], Action::Remove | Action::Revert) => drop(elements.remove(at)),
                    (_, action) => self.element(*position).apply(&mut elements[at], rest, action)?,
                }
            }
            ([Step::Key(key), rest @ ..], action) => self.apply_under(data, key, rest, action)?,
        }
        Ok(())
    }

    /// The page's list, and where in it the resolved list's entry at `position` is.
    pub fn entry(self, data: &mut Data, position: usize) -> Result<(&mut Vec<Data>, usize), Refusal> {
        // The compiler passes over a null element, unless the elements may be null.
        let counts_nulls = matches!(self.element(0).ty, Type::Optional(_) | Type::Dynamic(_));
        let elements = self.own_list(data);
        let mut counted = (0..elements.len()).filter(|at| counts_nulls || elements[*at] != Data::Null);
        if self.resolved.is_some_and(|list| counted.clone().count() > list.elements().len()) {
            return Err(impossible("the page has entries in this list that are left out; edit the file's source"));
        }
        let at = counted.nth(position).ok_or_else(|| impossible(format!("the list has no entry {}", position + 1)))?;
        Ok((elements, at))
    }

    fn apply_under(self, data: &mut Data, key: &str, rest: &[Step], action: Action) -> Result<(), Refusal> {
        let (inner, field) = self.member(key);
        if let (Data::List(elements), Some(field), Type::Message(id)) = (&mut *data, field, self.ty.present())
            && self.model.catalog.schema[*id].shape == Shape::Vector
            && let Some(element) = elements.get_mut(field)
        {
            // A list of coordinates has no gaps, so a reverted one is written as its default.
            let default =
                || Action::Set(fields::written(self.model, inner.ty, fields::default(self.model, *id, field)));
            return inner.apply(element, rest, if matches!(action, Action::Revert) { default() } else { action });
        }
        let is_removal = matches!(action, Action::Revert | Action::Remove);
        if matches!(action, Action::Revert) && data.find(|written| self.is_key(key, written)).is_none() {
            return Ok(());
        }
        if !matches!(data, Data::Map(_) | Data::Null) {
            *data = fields::written(self.model, self.ty, self.resolved).into();
        }
        if is_removal && rest.is_empty() {
            data.entries().retain(|(written, _)| !self.is_key(key, written));
            return Ok(());
        }
        data.entries().retain(|(written, _)| !self.is_other_arm(field, written));
        let slot = data.slot(key, |written| self.is_key(key, written));
        let was_empty = matches!(slot, Data::Map(entries) if entries.is_empty());
        inner.apply(slot, rest, action)?;
        // An empty mapping says that an optional message is present, which a revert inside it must not change.
        let is_emptied = is_removal && !was_empty && matches!(slot, Data::Map(entries) if entries.is_empty());
        if is_emptied && !matches!(inner.ty, Type::Optional(_)) {
            data.entries().retain(|(written, _)| !self.is_key(key, written));
        }
        Ok(())
    }

    /// The place under `key`, and its position if it is a message's field.
    pub fn member(self, key: &str) -> (Self, Option<usize>) {
        match self.ty.present() {
            Type::Message(id) if let Some(field) = self.model.catalog.field(*id, key) => {
                let ty = &self.model.catalog.schema[*id].fields[field].ty;
                (Self { ty, resolved: self.resolved.and_then(|node| node.get(field)), ..self }, Some(field))
            }
            Type::Map(_, ty) => {
                let entry = self.resolved.into_iter().flat_map(Node::entries).find(|(own, _)| fields::key(own) == key);
                (Self { ty, resolved: entry.map(|(_, value)| value), ..self }, None)
            }
            _ => (Self { ty: &Type::Unknown, resolved: None, ..self }, None),
        }
    }

    pub fn element(self, position: usize) -> Self {
        let ty = if let Type::List(ty) | Type::Array(ty, _) = self.ty.present() { ty } else { &Type::Unknown };
        Self { ty, resolved: self.resolved.and_then(|node| node.elements().get(position)), ..self }
    }

    /// Whether a page that writes `written` means `key`.
    pub fn is_key(self, key: &str, written: &str) -> bool {
        match (self.ty.present(), self.member(key).1) {
            (Type::Map(..), _) => key == written,
            (_, Some(field)) => self.member(written).1 == Some(field),
            _ => same_name(key, written) || key == "inherits" && same_name("basePrefabId", written),
        }
    }

    fn is_other_arm(self, field: Option<usize>, written: &str) -> bool {
        let (Type::Message(id), Some(field), Some(other)) = (self.ty.present(), field, self.member(written).1) else {
            return false;
        };
        let fields = &self.model.catalog.schema[*id].fields;
        field != other && fields[field].oneof.is_some() && fields[field].oneof == fields[other].oneof
    }

    /// A list replaces the inherited one whole, so a page that has none starts from a copy.
    fn own_list(self, data: &mut Data) -> &mut Vec<Data> {
        if *data == Data::Null {
            *data = fields::written(self.model, self.ty, self.resolved).into();
        }
        data.elements()
    }
}
