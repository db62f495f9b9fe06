//! Changes to prefabs, whose components are patched, and whose tags, labels and attachments add up.

use super::change::impossible;
use super::place::{Action, Place, Step};
use super::{Refusal, snapshot};
use crate::config::PREFABS;
use crate::edit::Data;
use crate::names::same_name;
use crate::resolve::Record;
use crate::schema::builtin::prefab;
use crate::value::Node;

pub(super) fn apply(
    place: Place,
    record: &Record,
    page: &mut Data,
    mut path: Vec<Step>,
    action: Action,
) -> Result<(), Refusal> {
    let field = if let Some(Step::Key(key)) = path.first() { place.member(key).1 } else { None };
    let mut prefab = Prefab { place, record, page };
    match (field, path.as_mut_slice(), action) {
        (Some(prefab::COMPONENTS), [_, Step::Key(name), rest @ ..], action) => prefab.component(name, rest, action),
        (Some(prefab::TAGS), [_], Action::Add(tag)) => prefab.add_tag(tag.as_str().unwrap_or_default()),
        (Some(prefab::TAGS), [_, Step::Key(tag)], Action::Remove) => prefab.remove_tag(tag),
        (Some(prefab::LABELS), [_, Step::Key(label)], Action::Remove) => {
            match prefab.take(&["labels"], |own| own == label) {
                true => Ok(()),
                false => Err(impossible("this label comes from a parent, the route or a label group")),
            }
        }
        (Some(prefab::LABELS | prefab::ATTACHMENTS), [_], action @ Action::Add(_)) => prefab.write(&path, action),
        (Some(prefab::ATTACHMENTS), [_, Step::Position(position), ..], action) => {
            let own = prefab
                .find(&["attachments"])
                .cloned()
                .unwrap_or_default()
                .elements()
                .iter()
                .filter(|one| **one != Data::Null)
                .count();
            let inherited = record.value.list_of(prefab::ATTACHMENTS).len().saturating_sub(own);
            *position = position
                .checked_sub(inherited)
                .ok_or_else(|| impossible("this attachment is a parent's; change it there"))?;
            prefab.write(&path, action)
        }
        (Some(prefab::LOD), [_, _, ..], action) if !matches!(action, Action::Revert) && prefab.has_lod_of_route() => {
            // A prefab's own `lod` starts from the defaults, so the route's values come along.
            let lod = place.member("lod").0;
            prefab.write(&["lod".into()], Action::Set(super::fields::written(place.model, lod.ty, lod.resolved)))?;
            place.apply(prefab.page, &path, action)
        }
        (Some(prefab::TYPE), [_], action) => {
            // The page may give its type by number.
            prefab.write(&["typeId".into()], Action::Revert)?;
            prefab.write(&path, action)
        }
        (_, _, action) => place.apply(prefab.page, &path, action),
    }
}

struct Prefab<'a> {
    place: Place<'a>,
    record: &'a Record,
    page: &'a mut Data,
}

impl Prefab<'_> {
    /// Changes only what the page itself writes, with no copy of what it inherits.
    fn write(&mut self, path: &[Step], action: Action) -> Result<(), Refusal> {
        Place { resolved: None, ..self.place }.apply(self.page, path, action)
    }

    fn find(&self, keys: &[&str]) -> Option<&Data> {
        let found = keys.iter().try_fold((self.place, &*self.page), |(place, data), key| {
            Some((place.member(key).0, data.find(|written| place.is_key(key, written))?))
        });
        found.map(|(_, data)| data)
    }

    /// Takes a name out of one of the page's lists, and tells whether it was there. An empty list goes too.
    fn take(&mut self, keys: &[&str], is_it: impl Fn(&str) -> bool) -> bool {
        let mut list = self.find(keys).cloned().unwrap_or_default();
        let names = list.elements().iter().filter_map(Data::text);
        let (gone, kept): (Vec<_>, Vec<_>) = names.partition(|name| is_it(name));
        let path: Vec<_> = keys.iter().copied().map(Step::from).collect();
        !gone.is_empty()
            && self.write(&path, if kept.is_empty() { Action::Revert } else { Action::Set(kept.into()) }).is_ok()
    }

    fn parents(&self) -> impl Iterator<Item = &Node> {
        let parents = self
            .record
            .parents
            .iter()
            .filter_map(|parent| snapshot::find(self.place.model, PREFABS, &parent.text).ok());
        parents.map(|parent| &parent.value)
    }

    fn inherits_tag(&self, tag: &str) -> bool {
        self.record.value.bool_of(prefab::INHERIT_BASE_TAGS) != Some(false)
            && self.parents().flat_map(|parent| parent.list_of(prefab::TAGS)).any(|own| own.text() == Some(tag))
    }

    fn add_tag(&mut self, tag: &str) -> Result<(), Refusal> {
        match self.take(&["tagOverrides", "removeTags"], |own| own == tag) && self.inherits_tag(tag) {
            true => Ok(()),
            false => self.write(&["tags".into()], Action::Add(tag.into())),
        }
    }

    fn remove_tag(&mut self, tag: &str) -> Result<(), Refusal> {
        self.take(&["tags"], |own| own == tag);
        self.take(&["tagOverrides", "addTags"], |own| own == tag);
        match self.inherits_tag(tag) {
            true => self.write(&["tagOverrides".into(), "removeTags".into()], Action::Add(tag.into())),
            false => Ok(()),
        }
    }

    fn has_lod_of_route(&self) -> bool {
        let registry = self.place.model.registry.span.file;
        self.record.value.get(prefab::LOD).is_some_and(|lod| lod.span.file == registry)
    }

    fn component(&mut self, name: &str, rest: &[Step], action: Action) -> Result<(), Refusal> {
        let under = |key: &str, rest: &[Step]| [&[key.into(), name.into()], rest].concat();
        let (component, position) = self.place.member("components").0.member(name);
        match (rest.first(), action) {
            (None, Action::Remove) => {
                self.component(name, &[], Action::Revert)?;
                let has_it = |parent: &Node| {
                    position.and_then(|position| parent.get(prefab::COMPONENTS)?.get(position)).is_some()
                };
                let is_inherited = self.parents().any(has_it);
                if is_inherited { self.write(&["remove".into()], Action::Add(name.into())) } else { Ok(()) }
            }
            (_, Action::Revert) => {
                self.write(&under("components", rest), Action::Revert)?;
                self.write(&under("patch", rest), Action::Revert)?;
                let is_empty = matches!(self.find(&["patch", name]), Some(Data::Map(entries)) if entries.is_empty());
                if is_empty { self.write(&under("patch", &[]), Action::Revert) } else { Ok(()) }
            }
            (None, action)
                if self.take(&["remove"], |own| same_name(own, name)) && matches!(action, Action::Set(_)) =>
            {
                Ok(())
            }
            (None, action) => self.write(&under("components", &[]), action),
            (Some(first), action) => {
                let is_patched = matches!(first, Step::Key(field) if self.find(&["patch", name, field]).is_some());
                let key =
                    if self.find(&["components", name]).is_some() && !is_patched { "components" } else { "patch" };
                let (place, holder) = (self.place, self.place.member(key).0);
                let components = self.page.slot(key, |written| place.is_key(key, written));
                component.apply(components.slot(name, |written| holder.is_key(name, written)), rest, action)
            }
        }
    }
}
