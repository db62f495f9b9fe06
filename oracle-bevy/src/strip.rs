//! What a released entity loses before it is idle.

use bevy_ecs::archetype::{Archetype, ArchetypeId};
use bevy_ecs::component::{ComponentId, Components};
use bevy_ecs::relationship::RelationshipAccessor;
use oracle_runtime::__private::Key;

pub(crate) struct Stripper {
    /// For each `physics` component, the Bevy components that an idle entity keeps if its prefab has it.
    physics: Vec<(Key, Box<[ComponentId]>)>,
    /// The components that every idle entity keeps.
    kept: Vec<ComponentId>,
    /// By prefab index. A prefab's entities mostly end their lives in one archetype.
    last: Vec<Stripping>,
}

#[derive(Default)]
struct Stripping {
    archetype: Option<ArchetypeId>,
    removed: Vec<ComponentId>,
    is_reusable: bool,
}

impl Stripper {
    pub fn new(physics: Vec<(Key, Box<[ComponentId]>)>, kept: Vec<ComponentId>) -> Self {
        Self { physics, kept, last: Vec::new() }
    }

    /// The components to remove from an entity of the prefab at `index`, whose components are `keys`.
    /// None if the entity cannot be reused, and must be despawned.
    #[inline]
    pub fn plan(
        &mut self,
        index: usize,
        keys: &[Key],
        archetype: &Archetype,
        components: &Components,
    ) -> Option<&[ComponentId]> {
        if self.last.get(index).is_none_or(|last| last.archetype != Some(archetype.id())) {
            self.plan_anew(index, keys, archetype, components);
        }
        let last = &self.last[index];
        last.is_reusable.then_some(&last.removed)
    }

    /// Call this when the prefab's components have changed.
    pub fn forget(&mut self, index: usize) {
        if let Some(last) = self.last.get_mut(index) {
            last.archetype = None;
        }
    }

    fn plan_anew(&mut self, index: usize, keys: &[Key], archetype: &Archetype, components: &Components) {
        if self.last.len() <= index {
            self.last.resize_with(index + 1, Stripping::default);
        }
        let Stripping { archetype: planned, removed, is_reusable } = &mut self.last[index];
        let mut physics = self.physics.iter().filter(|(key, _)| keys.contains(key)).flat_map(|(_, ids)| ids);
        let is_kept = |id: &ComponentId| self.kept.contains(id) || physics.clone().any(|other| other == id);
        removed.clear();
        removed.extend(archetype.iter_components().filter(|id| !is_kept(id)));

        // Removing a linked relationship would leave its entities behind. Only a despawn removes them.
        let is_linked = |id: &ComponentId| {
            let accessor = components.get_info(*id).and_then(|info| info.relationship_accessor());
            matches!(accessor, Some(RelationshipAccessor::RelationshipTarget { linked_spawn: true, .. }))
        };
        *is_reusable = physics.all(|id| archetype.contains(*id)) && !removed.iter().any(is_linked);
        *planned = Some(archetype.id());
    }
}
