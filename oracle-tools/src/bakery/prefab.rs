//! Changes to prefabs, whose components are patched, and whose tags, labels and attachments add up.

use super::change::{Action, Step};
use super::cursor::Cursor;
use super::layer::Layer;
use super::patch;
use super::refusal::{Refusal, impossible};
use crate::edit::Data;
use oracle_core::prefab::{mode, route_lod};
use oracle_core::resolve::{Record, complete};
use oracle_core::schema::builtin::{Mode, prefab};
use oracle_core::value::Node;
use oracle_syntax::names::same_name;

pub(super) fn apply(
    cursor: Cursor,
    layer: &Layer,
    page: &mut Data,
    mut path: Vec<Step>,
    action: Action,
) -> Result<(), Refusal> {
    let field = if let Some(Step::Key(key)) = path.first() { cursor.member(key).1 } else { None };
    let record = &layer.record;
    let mut prefab = Prefab { cursor, record, parents: &layer.parents, page };
    match (field, path.as_mut_slice(), action) {
        (Some(prefab::COMPONENTS), [_, Step::Key(name), rest @ ..], action) => prefab.component(name, rest, action),
        (Some(prefab::TAGS), [_], Action::Add(tag)) => prefab.add_tag(tag.as_str().unwrap_or_default()),
        (Some(prefab::TAGS), [_, Step::Key(tag)], Action::Remove) => prefab.remove_tag(tag),
        (Some(prefab::TAG_OVERRIDES), [_, Step::Key(list), Step::Key(tag)], Action::Remove) => {
            prefab.take(&["tagOverrides", list], |own| own == tag).map(drop)
        }
        (Some(prefab::LABELS), [_, Step::Key(label)], Action::Remove) => {
            if prefab.take(&["labels"], |own| own == label)? {
                return Ok(());
            }
            Err(impossible("this label comes from a parent, the route or a label group"))
        }
        (Some(prefab::LABELS | prefab::ATTACHMENTS), [_], action @ Action::Add(_)) => prefab.write(&path, action),
        (Some(prefab::ATTACHMENTS), [_, Step::Position(position), ..], action) => {
            let own = record.written.list_of(prefab::ATTACHMENTS).len();
            let inherited = record.value.list_of(prefab::ATTACHMENTS).len().saturating_sub(own);
            *position = position
                .checked_sub(inherited)
                .ok_or_else(|| impossible("this attachment is a parent's; change it there"))?;
            prefab.write(&path, action)
        }
        (Some(prefab::LOD), [_, rest @ ..], action) if !rest.is_empty() && !prefab.inherits_lod() => {
            prefab.lod(rest, action)
        }
        (Some(prefab::TYPE), [_], action) => {
            // The page may give its type by number.
            prefab.write(&["typeId".into()], Action::Revert)?;
            prefab.write(&path, action)
        }
        (_, _, action) => cursor.apply(prefab.page, &path, action),
    }
}

struct Prefab<'a> {
    cursor: Cursor<'a>,
    record: &'a Record,
    parents: &'a [&'a Node],
    page: &'a mut Data,
}

impl<'a> Prefab<'a> {
    /// Changes only what the page itself writes, with no copy of what it inherits.
    fn write(&mut self, path: &[Step], action: Action) -> Result<(), Refusal> {
        Cursor { resolved: None, inherited: None, ..self.cursor }.apply(self.page, path, action)
    }

    fn find(&self, keys: &[&str]) -> Option<&Data> {
        let (mut cursor, mut data) = (self.cursor, &*self.page);
        for key in keys {
            data = data.find(|written| cursor.is_key(key, written))?;
            cursor = cursor.member(key).0;
        }
        Some(data)
    }

    /// What the page writes under `keys`, which are added if they are missing.
    fn slot(&mut self, keys: &[&str]) -> &mut Data {
        let (mut cursor, mut data) = (self.cursor, &mut *self.page);
        for key in keys {
            data = data.slot(key, |written| cursor.is_key(key, written));
            cursor = cursor.member(key).0;
        }
        data
    }

    /// Takes a name out of one of the page's lists, and tells whether it was there. An empty list goes too.
    fn take(&mut self, keys: &[&str], is_it: impl Fn(&str) -> bool) -> Result<bool, Refusal> {
        let mut list = self.find(keys).cloned().unwrap_or_default();
        let mut kept = list.elements().clone();
        kept.retain(|name| !name.text().is_some_and(&is_it));
        if kept.len() == list.elements().len() {
            return Ok(false);
        }
        list.set_elements(kept);
        match list {
            Data::Null => self.write(&keys.iter().copied().map(Step::from).collect::<Vec<_>>(), Action::Revert)?,
            list => *self.slot(keys) = list,
        }
        Ok(true)
    }

    fn parents(&self) -> impl Iterator<Item = &'a Node> + use<'a> {
        self.parents.iter().copied()
    }

    fn inherits_tag(&self, tag: &str) -> bool {
        self.record.written.bool_of(prefab::INHERIT_BASE_TAGS) != Some(false)
            && self.parents().flat_map(|parent| parent.list_of(prefab::TAGS)).any(|own| own.text() == Some(tag))
    }

    fn add_tag(&mut self, tag: &str) -> Result<(), Refusal> {
        if self.take(&["tagOverrides", "removeTags"], |own| own == tag)? && self.inherits_tag(tag) {
            return Ok(());
        }
        self.write(&["tags".into()], Action::Add(tag.into()))
    }

    fn remove_tag(&mut self, tag: &str) -> Result<(), Refusal> {
        self.take(&["tags"], |own| own == tag)?;
        self.take(&["tagOverrides", "addTags"], |own| own == tag)?;
        if !self.inherits_tag(tag) {
            return Ok(());
        }
        self.write(&["tagOverrides".into(), "removeTags".into()], Action::Add(tag.into()))
    }

    /// Whether an ancestor writes a `lod`. One that a parent has from its route is not inherited.
    fn inherits_lod(&self) -> bool {
        let registry = self.cursor.model.registry.span.file;
        self.parents().filter_map(|parent| parent.get(prefab::LOD)).any(|lod| lod.span.file != registry)
    }

    /// A prefab's own `lod` replaces its route's whole. So it starts as a copy, and goes once it equals that again.
    fn lod(&mut self, path: &[Step], action: Action) -> Result<(), Refusal> {
        let model = self.cursor.model;
        let lod = Cursor { inherited: None, ..self.cursor.member("lod").0 };
        let has_own = self.find(&["lod"]).is_some_and(|own| *own != Data::Null);
        match (action, route_lod(&model.registry, &self.record.value)) {
            (Action::Revert, _) if !has_own => Ok(()),
            (Action::Revert, Some(of_route)) => {
                if lod.revert_to(of_route, self.slot(&["lod"]), path)? {
                    self.write(&["lod".into()], Action::Revert)?;
                }
                Ok(())
            }
            (action, _) => {
                if !has_own {
                    *self.slot(&["lod"]) = lod.written().into();
                }
                lod.apply(self.slot(&["lod"]), path, action)
            }
        }
    }

    fn component(&mut self, name: &str, path: &[Step], action: Action) -> Result<(), Refusal> {
        let under = |key: &str| [key.into(), name.into()];
        let component = self.cursor.member("components").0.member(name).0;
        match (path.first(), action) {
            (None, Action::Revert) => {
                self.write(&under("components"), Action::Revert)?;
                self.write(&under("patch"), Action::Revert)?;
                self.take(&["remove"], |own| same_name(own, name)).map(drop)
            }
            (None, Action::Remove) => {
                self.component(name, &[], Action::Revert)?;
                if self.inherited_components(name).is_empty() {
                    return Ok(());
                }
                self.write(&["remove".into()], Action::Add(name.into()))
            }
            (None, Action::Set(values)) if self.take(&["remove"], |own| same_name(own, name))? => {
                // The inherited component is back, and the given values change it.
                if values.as_object().is_some_and(|values| values.is_empty()) {
                    return Ok(());
                }
                self.write(&under("patch"), Action::Set(values))
            }
            (None, action) => self.write(&under("components"), action),
            (Some(_), Action::Revert) => self.revert_in_component(name, path),
            (Some(first), action) => {
                let is_patched = matches!(first, Step::Key(field) if self.find(&["patch", name, field]).is_some());
                let is_listed = self.find(&["components", name]).is_some();
                let key = if is_listed && !is_patched { "components" } else { "patch" };
                component.apply(self.slot(&[key, name]), path, action)
            }
        }
    }

    /// Only a patch lets an inherited field show through, so a component that is listed whole becomes one.
    fn revert_in_component(&mut self, name: &str, path: &[Step]) -> Result<(), Refusal> {
        let parents = self.inherited_components(name);
        let mut component = self.cursor.member("components").0.member(name).0;
        component.inherited = component.inherited.filter(|_| !parents.is_empty());
        if !parents.is_empty()
            && let Some(listed) = self.find(&["components", name])
            && let Some(resolved) = component.resolved
        {
            let resolved = complete::value(&component.model.catalog, component.ty, resolved, &mut Vec::new());
            let is_all = self.find(&["patch", name]).is_none() && matches!(listed, Data::Map(_));
            let mut data = if is_all { listed.clone() } else { component.written().into() };
            patch::pin(Cursor { resolved: Some(&resolved), ..component }, &mut data, &Vec::from_iter(&parents));
            self.component(name, &[], Action::Revert)?;
            *self.slot(&["patch", name]) = data;
        }
        for key in ["components", "patch"] {
            if self.find(&[key, name]).is_some() {
                component.apply(self.slot(&[key, name]), path, Action::Revert)?;
            }
        }
        let is_there_anyway = !parents.is_empty() || self.find(&["components", name]).is_some();
        if is_there_anyway && self.find(&["patch", name]).is_some_and(Data::is_empty_map) {
            self.write(&["patch".into(), name.into()], Action::Revert)?;
        }
        Ok(())
    }

    /// The component as each parent that passes it on has it, with its defaults.
    fn inherited_components(&self, name: &str) -> Vec<Node> {
        let mut all = Vec::new();
        if mode(&self.record.value) == Some(Mode::FullReplace) {
            return all;
        }
        for parent in self.parents() {
            let component = Cursor { resolved: Some(parent), ..self.cursor }.member("components").0.member(name).0;
            if let Some(node) = component.resolved {
                all.push(complete::value(&component.model.catalog, component.ty, node, &mut Vec::new()));
            }
        }
        all
    }
}
