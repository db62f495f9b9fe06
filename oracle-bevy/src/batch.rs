//! Components whose types are known only at run time, inserted in one archetype move.

#![allow(unsafe_code)]

use bevy_ecs::bundle::{BundleScratch, BundleWriter};
use bevy_ecs::prelude::*;

/// The components gathered so far. It borrows the world throughout, so that they are inserted into
/// the world that gave them their ids, which is all that Bevy's writer asks.
pub(crate) struct Batch<'a> {
    writer: BundleWriter<'a>,
    world: &'a mut World,
}

impl Batch<'_> {
    /// Inserts what `fill` pushes, if the entity exists. No type may be pushed twice.
    pub fn insert(scratch: &mut BundleScratch, world: &mut World, entity: Entity, fill: impl FnOnce(&mut Batch<'_>)) {
        if !world.entities().contains_spawned(entity) {
            return;
        }
        let mut batch = Batch { writer: scratch.writer(), world };
        fill(&mut batch);
        if !batch.writer.is_empty() {
            // SAFETY: every component was registered in this world.
            unsafe { batch.writer.write(&mut batch.world.entity_mut(entity)) };
        }
    }

    #[inline]
    pub fn push(&mut self, component: impl Component) {
        // SAFETY: this is the world of every other push, and of the write.
        unsafe { self.writer.push_component(&mut self.world.components_registrator(), component) };
    }
}
