//! Inserts components whose types are known only at run time, in one archetype move.
//!
//! Bevy caches a dynamic bundle by its list of component ids. If a hook or an observer panics during
//! an insert, Bevy 0.20 loses that bundle's storage types, and later inserts of the same list leave
//! their components uninitialised. So after a panic every list gets one more id, which no earlier
//! list had.

#![allow(unsafe_code)]

use bevy_ecs::bundle::{BundleScratch, BundleWriter};
use bevy_ecs::component::{ComponentDescriptor, ComponentId};
use bevy_ecs::prelude::*;
use bevy_ecs::ptr::OwningPtr;
use std::alloc::Layout;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Inserts batches into one world.
pub(crate) struct Inserter {
    scratch: BundleScratch,
    panics: PanicCount,
    /// The count of panics when `marker` was registered.
    panics_seen: usize,
    /// The id that is added to each list. None until an insert has panicked.
    marker: Option<ComponentId>,
}

/// How many inserts have panicked in a world. The plugins of all contents share it, as they share
/// the world's bundles.
#[derive(Resource, Clone, Default)]
struct PanicCount(Arc<AtomicUsize>);

/// Makes a bundle differ from those that a panic has damaged. An entity has it only during an insert.
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Marker;

impl Inserter {
    pub fn new(world: &mut World) -> Self {
        let panics = world.get_resource_or_init::<PanicCount>().clone();
        Self { scratch: BundleScratch::default(), panics, panics_seen: 0, marker: None }
    }

    /// Inserts what `fill` pushes, if the entity exists. No type may be pushed twice.
    pub fn insert(&mut self, world: &mut World, entity: Entity, fill: impl FnOnce(&mut Batch<'_>)) {
        if !world.entities().contains_spawned(entity) {
            return;
        }
        let marker = self.current_marker(world);
        let mut batch = Batch { writer: self.scratch.writer(), world };
        fill(&mut batch);
        let Batch { mut writer, world } = batch;
        if writer.is_empty() {
            return;
        }
        if let Some(id) = marker {
            // SAFETY: the id was registered for this type, in the one world that holds this inserter.
            OwningPtr::make(Marker, |value| unsafe { writer.push_component_by_id(id, value, Layout::new::<Marker>()) });
        }

        let guard = CountOnDrop(&self.panics);
        // SAFETY: every component was registered in this world.
        unsafe { writer.write(&mut world.entity_mut(entity)) };
        // Only a panic drops the guard.
        std::mem::forget(guard);

        if let Some(id) = marker
            && let Ok(mut entity) = world.get_entity_mut(entity)
        {
            entity.remove_by_id(id);
        }
    }

    /// Registers a new marker if an insert has panicked since the last call.
    fn current_marker(&mut self, world: &mut World) -> Option<ComponentId> {
        let panics = self.panics.0.load(Ordering::Relaxed);
        if panics != self.panics_seen {
            self.panics_seen = panics;
            // A descriptor gets a new id each time that it is registered.
            self.marker = Some(world.register_component_with_descriptor(ComponentDescriptor::new::<Marker>()));
        }
        self.marker
    }
}

struct CountOnDrop<'a>(&'a PanicCount);

impl Drop for CountOnDrop<'_> {
    fn drop(&mut self) {
        self.0.0.fetch_add(1, Ordering::Relaxed);
    }
}

/// The components gathered so far. It borrows the world throughout, so that they are inserted into
/// the world that gave them their ids, which is all that Bevy's writer asks.
pub(crate) struct Batch<'a> {
    writer: BundleWriter<'a>,
    world: &'a mut World,
}

impl Batch<'_> {
    #[inline]
    pub fn push(&mut self, component: impl Component) {
        // SAFETY: this is the world of every other push, and of the write.
        unsafe { self.writer.push_component(&mut self.world.components_registrator(), component) };
    }
}
