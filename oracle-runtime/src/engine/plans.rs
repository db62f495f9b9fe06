//! What each prefab needs of an engine, worked out at its first spawn.

use super::{Key, Rows};
use crate::pool::{Occasion, Values};
use crate::read::Row;
use crate::{Content, RecordId};
use alloc::{boxed::Box, vec::Vec};
use core::marker::PhantomData;

/// An engine's functions for each member, `M`, and for each shape, `S`, with the prefabs' plans.
pub struct Plans<C, M, S> {
    /// Sorted by key.
    members: Vec<(Key, M)>,
    shapes: Vec<(Box<[Key]>, S)>,
    /// By prefab index; grown on first use.
    plans: Vec<Option<Plan<S>>>,
    content: PhantomData<C>,
}

struct Plan<S> {
    /// All of the prefab's components and tags, members or not.
    keys: Box<[Key]>,
    shape: Option<(S, Rows)>,
    /// The components and tags that a reload removed from the prefab.
    dropped: Box<[Key]>,
}

impl<C, M, S> Default for Plans<C, M, S> {
    fn default() -> Self {
        Self { members: Vec::new(), shapes: Vec::new(), plans: Vec::new(), content: PhantomData }
    }
}

impl<C: Content, M, S: Copy> Plans<C, M, S> {
    pub fn add_member(&mut self, key: Key, member: M) {
        self.members.insert(self.members.partition_point(|(other, _)| *other < key), (key, member));
    }

    pub fn add_shape(&mut self, keys: impl IntoIterator<Item = Key>, shape: S) {
        self.shapes.push((keys.into_iter().collect(), shape));
    }

    pub fn member(&self, key: Key) -> Option<&M> {
        self.members.binary_search_by_key(&key, |(key, _)| *key).ok().map(|at| &self.members[at].1)
    }

    /// The shape that holds every member of a new object, with the members' fields.
    #[inline(always)]
    pub fn shape(&mut self, values: &Values<'_, C>) -> Option<&(S, Rows)> {
        let plan = self.plan(values.prefab);
        plan.shape.as_ref().filter(|_| !has_extras(&plan.keys, values))
    }

    /// Visits once each member that the object's prefab has or that its spawn gives.
    pub fn for_each_member(&mut self, values: &Values<'_, C>, mut visit: impl FnMut(&M)) {
        self.plan(values.prefab);
        let keys = self.keys(values.prefab);
        for &key in keys {
            if let Some(member) = self.member(key) {
                visit(member);
            }
        }
        if has_extras(keys, values) {
            for (key, member) in &self.members {
                if !keys.contains(key) && values.any_given(|index| Key::Component(index) == *key) {
                    visit(member);
                }
            }
        }
    }

    /// Visits the components and tags that a switch or a refresh takes from the object.
    pub fn for_each_lost(&mut self, values: &Values<'_, C>, mut visit: impl FnMut(Key, Option<&M>)) {
        self.plan(values.prefab);
        let had = match (values.occasion, self.get(values.prefab)) {
            (Occasion::Switched(from), _) => self.keys(from),
            (Occasion::Refreshed, Some(plan)) => &plan.dropped,
            _ => &[],
        };
        for &key in had {
            if !self.keys(values.prefab).contains(&key) {
                visit(key, self.member(key));
            }
        }
    }

    /// The components and tags of a prefab that has been made.
    pub fn keys(&self, prefab: C::Prefab) -> &[Key] {
        self.get(prefab).map_or(&[], |plan| &plan.keys)
    }

    /// Reads a prefab again, after a reload.
    pub fn refresh(&mut self, prefab: C::Prefab) {
        let Some(old) = self.get(prefab) else { return };
        let mut plan = self.make(prefab);
        plan.dropped = old.keys.iter().chain(&old.dropped).copied().filter(|key| !plan.keys.contains(key)).collect();
        self.plans[prefab.index()] = Some(plan);
    }

    #[inline]
    fn get(&self, prefab: C::Prefab) -> Option<&Plan<S>> {
        self.plans.get(prefab.index())?.as_ref()
    }

    #[inline]
    fn plan(&mut self, prefab: C::Prefab) -> &Plan<S> {
        if self.get(prefab).is_none() {
            self.insert_plan(prefab);
        }
        self.get(prefab).expect("the plan has just been inserted")
    }

    #[cold]
    fn insert_plan(&mut self, prefab: C::Prefab) {
        self.plans.resize_with(self.plans.len().max(prefab.index() + 1), || None);
        self.plans[prefab.index()] = Some(self.make(prefab));
    }

    fn make(&self, prefab: C::Prefab) -> Plan<S> {
        let facts = C::prefab(prefab);
        let components = facts.components.rows().map(|(index, row)| (Key::Component(index), row));
        let tags = facts.tags.iter().map(|tag| (Key::Tag(tag.index() as u32), Row::EMPTY));
        let mut all: Vec<_> = components.chain(tags).collect();
        all.sort_by_key(|(key, _)| *key);
        let (members, rows): (Vec<_>, Vec<_>) =
            all.iter().copied().filter(|(key, _)| self.member(*key).is_some()).unzip();
        Plan {
            keys: all.iter().map(|(key, _)| *key).collect(),
            shape: self.shapes.iter().find(|(keys, _)| **keys == *members).map(|(_, shape)| (*shape, Rows::new(&rows))),
            dropped: Box::default(),
        }
    }
}

/// Whether the spawn gives a component that the prefab does not have.
#[inline]
fn has_extras<C: Content>(keys: &[Key], values: &Values<'_, C>) -> bool {
    values.any_given(|index| !keys.contains(&Key::Component(index)))
}
