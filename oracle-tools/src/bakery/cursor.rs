//! Finding where a page writes a resolved value, under whichever spelling, and changing it there.

use super::change::{Action, Step, json_at, names};
use super::fields;
use super::list_with_ids::ListWithIds;
use super::refusal::{Refusal, impossible};
use crate::edit::Data;
use oracle_core::model::Model;
use oracle_core::value::Node;
use oracle_schema::model::{Field, Shape, Type};
use oracle_syntax::names::same_name;
use serde_json::Value;

/// A position in a record's resolved value.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub model: &'a Model,
    pub ty: &'a Type,
    /// The innermost field on the way here.
    pub field: Option<&'a Field>,
    pub resolved: Option<&'a Node>,
    /// What the record's parents have here.
    pub inherited: Option<&'a Node>,
}

impl<'a> Cursor<'a> {
    pub fn new(model: &'a Model, ty: &'a Type, resolved: &'a Node) -> Self {
        Self { model, ty, field: None, resolved: Some(resolved), inherited: None }
    }

    /// Makes the change at `path`. `data` is what the page writes here.
    pub fn apply(self, data: &mut Data, path: &[Step], action: Action) -> Result<(), Refusal> {
        if fields::inside(self.model, self.ty).is_some() {
            return self.unwrapped().apply(data, path, action);
        }
        if let Some(list) = ListWithIds::at(self, data)
            && list.apply(data, path, &action)?
        {
            return Ok(());
        }
        let is_single = !matches!(data, Data::List(_) | Data::Null) && !data.is_list_operators();
        match (path, action) {
            ([], Action::Set(value)) => *data = value.into(),
            ([], Action::Add(value)) => self.own_list(data).push(value.into()),
            ([], _) => return Err(impossible("a record as a whole cannot be reverted")),
            // An array that is written as `{ x, y }` stays written so.
            ([Step::Position(position)], Action::Set(value))
                if let (Data::Map(_), Some(axis)) = (&*data, self.ty.axes().and_then(|axes| axes.get(*position))) =>
            {
                *data.slot(axis, |written| same_name(axis, written)) = value.into();
            }
            // One value where a list belongs is a list of one, and stays written so.
            ([Step::Position(0), rest @ ..], action @ Action::Set(_)) if is_single => {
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
    pub fn entry(self, data: &mut Data, mut position: usize) -> Result<(&mut Vec<Data>, usize), Refusal> {
        if data.is_list_operators()
            && let Some(list) = self.resolved
        {
            // What `$add` gives comes last. To change an entry before that, the page needs its own copy.
            let inherited = list.elements().len().saturating_sub(data.clone().elements().len());
            match position.checked_sub(inherited) {
                Some(among_added) => position = among_added,
                None => *data = Data::Null,
            }
        }
        // The compiler skips null elements, unless the element type allows null.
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
            && self.model.catalog.schema[*id].shape != Shape::Named
            && let Some(element) = elements.get_mut(field)
        {
            // A list of coordinates has no gaps, so a reverted one is written as its default.
            let default =
                || Action::Set(fields::written(self.model, inner.ty, fields::default(self.model, *id, field)));
            return inner.apply(element, rest, if matches!(action, Action::Revert) { default() } else { action });
        }
        let is_revert = matches!(action, Action::Revert);
        if is_revert && data.find(|written| self.is_key(key, written)).is_none() {
            return Ok(());
        }
        if !matches!(data, Data::Map(_) | Data::Null) {
            *data = self.written().into();
        }
        if rest.is_empty() && matches!(action, Action::Revert | Action::Remove) {
            self.remove_key(data, key);
            if !is_revert {
                self.clear_inherited(data, key);
            }
            return Ok(());
        }

        let other_arms = self.other_arms(key);
        data.entries().retain(|(written, _)| !other_arms.iter().any(|arm| self.is_key(arm, written)));
        let slot = data.slot(key, |written| self.is_key(key, written));
        let was_empty = slot.is_empty_map();
        // An arm replaces the inherited one whole, so a change inside it starts from a copy.
        let is_arm = field.is_some() && inner.field.is_some_and(|field| field.oneof.is_some());
        if is_arm && !rest.is_empty() && *slot == Data::Null {
            *slot = inner.written().into();
        }
        let is_copy = is_arm || matches!(inner.ty, Type::List(_)) && !slot.is_list_operators();
        let is_needless = match inner.inherited.filter(|_| is_copy && is_revert) {
            Some(inherited) => inner.revert_to(inherited, slot, rest)?,
            None => {
                let is_removal = matches!(action, Action::Revert | Action::Remove);
                inner.apply(slot, rest, action)?;
                // An empty mapping says that an optional message is present, unless a parent says so already.
                let says_something = matches!(inner.ty, Type::Optional(_)) && (is_arm || inner.inherited.is_none());
                is_removal && !was_empty && slot.is_empty_map() && !says_something
            }
        };
        if is_needless {
            self.remove_key(data, key);
        }
        Ok(())
    }

    /// Reverts a value in a message or a list that replaces `base` whole, by writing the value that `base` has.
    /// Tells whether the two are then equal.
    pub fn revert_to(self, base: &'a Node, data: &mut Data, path: &[Step]) -> Result<bool, Refusal> {
        let base = Self { resolved: Some(base), ..self };
        let (own, theirs) = (self.plain(), base.plain());
        // A list entry is copied only from the same entry of the base, not from another at the same
        // position.
        let is_copied = |depth: usize| {
            let [own, theirs] = [&own, &theirs].map(|value| json_at(value, &path[..=depth]));
            let rest = &path[depth + 1..];
            matches!(path[depth], Step::Key(_)) || names(own) == names(theirs) || is_equal_but_at(own, theirs, rest)
        };
        let action = match json_at(&base.written(), path) {
            value if !value.is_null() && (0..path.len()).all(is_copied) => Action::Set(value.clone()),
            _ => Action::Revert,
        };
        Self { inherited: None, ..self }.apply(data, path, action)?;
        Ok(is_equal_but_at(&own, &theirs, path))
    }

    fn remove_key(self, data: &mut Data, key: &str) {
        data.entries().retain(|(written, _)| !self.is_key(key, written));
    }

    /// Writes null over what is inherited under `key`, or under another arm of its oneof.
    fn clear_inherited(self, data: &mut Data, key: &str) {
        for name in self.other_arms(key).into_iter().chain([key]) {
            if self.member(name).0.inherited.is_some() {
                *data.slot(name, |written| self.is_key(name, written)) = Data::Null;
            }
        }
    }

    /// The cursor inside any tuples of one field, which are written as that field's value.
    fn unwrapped(self) -> Self {
        let Some(ty) = fields::inside(self.model, self.ty) else { return self };
        let [resolved, inherited] = [self.resolved, self.inherited].map(|node| node?.get(0));
        Self { ty, resolved, inherited, ..self }.unwrapped()
    }

    /// The cursor under `key`, and its position if it is a message's field.
    pub fn member(mut self, key: &str) -> (Self, Option<usize>) {
        self = self.unwrapped();
        match self.ty.present() {
            Type::Message(id) if let Some(position) = self.model.catalog.field(*id, key) => {
                let field = &self.model.catalog.schema[*id].fields[position];
                let [resolved, inherited] = [self.resolved, self.inherited].map(|node| node?.get(position));
                (Self { ty: &field.ty, field: Some(field), resolved, inherited, ..self }, Some(position))
            }
            Type::Map(_, ty) => {
                let [resolved, inherited] = [self.resolved, self.inherited].map(|map| {
                    let (_, value) = self.map_entry(map?, key)?;
                    Some(value).filter(|value| !value.is_null())
                });
                (Self { ty, resolved, inherited, ..self }, None)
            }
            _ => (Self { ty: &Type::Unknown, resolved: None, inherited: None, ..self }, None),
        }
    }

    pub fn element(mut self, position: usize) -> Self {
        self = self.unwrapped();
        let ty = if let Type::List(ty) | Type::Array(ty, _) = self.ty.present() { ty } else { &Type::Unknown };
        Self { ty, resolved: self.resolved.and_then(|node| node.elements().get(position)), inherited: None, ..self }
    }

    pub fn at(mut self, path: &[Step]) -> Self {
        for step in path {
            self = match step {
                Step::Position(position) => self.element(*position),
                Step::Key(key) => self.member(key).0,
            };
        }
        self
    }

    /// The entry whose key is `key`, either as it resolves or as it is spelt in its file.
    fn map_entry(self, map: &'a Node, key: &str) -> Option<&'a (Node, Node)> {
        let spelling = |node: &Node| {
            let text = self.model.sources.of(node.span)?.text.get(node.span.range())?;
            Some(text.trim_matches(['"', '\'']))
        };
        let resolves_to_key = map.entries().iter().find(|(own, _)| fields::key(self.model, self.ty, own) == key);
        resolves_to_key.or_else(|| map.entries().iter().find(|(own, _)| spelling(own) == Some(key)))
    }

    /// Whether a page that writes `written` means `key`.
    pub fn is_key(self, key: &str, written: &str) -> bool {
        match (self.ty.present(), self.member(key).1) {
            (Type::Map(..), _) => {
                let entry = self.resolved.and_then(|map| self.map_entry(map, written));
                key == written || entry.is_some_and(|(own, _)| fields::key(self.model, self.ty, own) == key)
            }
            (_, Some(field)) => self.member(written).1 == Some(field),
            _ => same_name(key, written) || key == "inherits" && same_name("basePrefabId", written),
        }
    }

    /// The other arms of the oneof that `key` belongs to.
    pub fn other_arms(self, key: &str) -> Vec<&'a str> {
        let (Type::Message(id), Some(position)) = (self.ty.present(), self.member(key).1) else { return Vec::new() };
        let (fields, mut other_arms) = (&self.model.catalog.schema[*id].fields, Vec::new());
        for (other, field) in fields.iter().enumerate() {
            if other != position && field.oneof.is_some() && field.oneof == fields[position].oneof {
                other_arms.push(field.json_name.as_str());
            }
        }
        other_arms
    }

    /// The resolved value as an author would write it, without its defaults.
    pub fn written(self) -> Value {
        fields::written(self.model, self.ty, self.resolved)
    }

    /// The resolved value as a form shows it.
    pub fn plain(self) -> Value {
        fields::plain(fields::shown(self.model, self.ty, self.resolved, &|_| Value::Null))
    }

    /// A list replaces the inherited one whole, so a page that has none starts from a copy.
    fn own_list(self, data: &mut Data) -> &mut Vec<Data> {
        if *data == Data::Null {
            *data = self.written().into();
        }
        data.elements()
    }
}

/// Whether two JSON values are equal everywhere except at `path`.
fn is_equal_but_at(a: &Value, b: &Value, path: &[Step]) -> bool {
    match (path, a, b) {
        ([], ..) => true,
        ([Step::Key(key), rest @ ..], Value::Object(a), Value::Object(b)) => a.keys().chain(b.keys()).all(|name| {
            let [a, b] = [a, b].map(|members| members.get(name).unwrap_or(&Value::Null));
            if name == key { is_equal_but_at(a, b, rest) } else { a == b }
        }),
        ([Step::Position(position), rest @ ..], Value::Array(a), Value::Array(b)) => {
            let agrees =
                |at: usize| if at == *position { is_equal_but_at(&a[at], &b[at], rest) } else { a[at] == b[at] };
            a.len() == b.len() && (0..a.len()).all(agrees)
        }
        _ => false,
    }
}
