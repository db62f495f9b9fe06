//! Spawns of more than one object: composites, maps and loot.

use super::error::Failure;
use super::{END, Handle, Host, Overrides, Pool, PoolError, Spawn};
use crate::prefab::{expand, roll};
use crate::random::signed_unit;
use crate::{Content, Part, Roll};
use alloc::vec::Vec;
use core::ops::ControlFlow;
use rand_core::Rng;

/// Objects that were spawned together, such as a map's, for [`Pool::release_group`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpawnGroup {
    pool: u32,
    handles: Vec<Handle>,
}

impl SpawnGroup {
    /// A handle for each request or placement, in their order. Each may be released by itself.
    pub fn handles(&self) -> &[Handle] {
        &self.handles
    }
}

impl<C: Content, O> Pool<C, O> {
    /// The parts of a composite, at every depth, latest first.
    pub fn parts(&self, composite: Handle) -> impl Iterator<Item = Handle> {
        self.root(composite).into_iter().flat_map(|root| self.slots.parts(root)).map(|at| self.slots.handle(at))
    }

    /// The object that a composite's part is attached to.
    pub fn parent(&self, part: Handle) -> Option<Handle> {
        (self.contains(part) && self.slots.is_part(part.slot))
            .then(|| self.slots.handle(self.slots.details(part.slot).parent))
    }

    /// Spawns every placement of a map, or none of them.
    ///
    /// # Errors
    ///
    /// As [`spawn`](Self::spawn).
    pub fn spawn_map<H>(&mut self, host: &mut H, map: C::Map) -> Result<SpawnGroup, PoolError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        self.spawn_group(host, C::placements(map))
    }

    /// Spawns every one of `spawns`, or none of them. The list of handles is the one allocation.
    ///
    /// # Errors
    ///
    /// As [`spawn`](Self::spawn).
    pub fn spawn_group<'a, H, V>(
        &mut self,
        host: &mut H,
        spawns: impl IntoIterator<Item: Into<Spawn<'a, C, V>>>,
    ) -> Result<SpawnGroup, PoolError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
        V: Overrides<C>,
    {
        let spawns = spawns.into_iter();
        let mut group = SpawnGroup { pool: self.slots.pool, handles: Vec::with_capacity(spawns.size_hint().0) };
        for spawn in spawns {
            match self.spawn(host, spawn) {
                Ok(handle) => group.handles.push(handle),
                Err(error) => {
                    self.release_group(host, &group)?;
                    return Err(error);
                }
            }
        }
        Ok(group)
    }

    /// Releases those of a group's objects that are still in play, and returns how many.
    ///
    /// # Errors
    ///
    /// If the group is of another pool.
    pub fn release_group<H>(&mut self, host: &mut H, group: &SpawnGroup) -> Result<usize, PoolError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        if group.pool != self.slots.pool {
            return Err(PoolError::OtherPool);
        }
        let mut released = 0;
        for &handle in group.handles.iter().rev() {
            if self.release(host, handle).is_ok() {
                released += 1;
            }
        }
        Ok(released)
    }

    /// Rolls a spawn table and spawns what it gives, each up to `scatter` away from `position`
    /// along each axis. `spawned` gets the handles; those that it got before an error stay in play.
    ///
    /// # Errors
    ///
    /// As [`spawn`](Self::spawn).
    pub fn spawn_roll<H, R>(
        &mut self,
        host: &mut H,
        table: C::SpawnTable,
        rng: &mut R,
        position: [f32; 3],
        scatter: [f32; 3],
        mut spawned: impl FnMut(Handle),
    ) -> Result<Roll<C>, PoolError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
        R: Rng + ?Sized,
    {
        let roll = roll::<C, R>(C::entries(table), rng);
        for _ in 0..roll.count {
            let position = [0, 1, 2].map(|axis| position[axis] + signed_unit(rng.next_u64()) * scatter[axis]);
            spawned(self.spawn(host, Spawn::<C>::new(roll.prefab).at(position).seed(rng.next_u64()))?);
        }
        Ok(roll)
    }

    /// Spawns the parts of the composite in `root`. If a part fails, the composite is released.
    #[inline(never)]
    pub(super) fn spawn_parts<H>(
        &mut self,
        host: &mut H,
        root: u32,
        seed: u64,
        conditions: &[&str],
    ) -> Result<(), Failure<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let outcome = expand(self.slots[root].prefab, seed, conditions, |part| {
            self.spawn_part(host, root, part).map_or_else(ControlFlow::Break, ControlFlow::Continue)
        });
        if let ControlFlow::Break(error) = outcome {
            self.release_with_parts(host, root);
            return Err(error);
        }
        Ok(())
    }

    fn spawn_part<H>(&mut self, host: &mut H, root: u32, part: Part<C>) -> Result<(), Failure<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let Some(parent_ordinal) = part.parent else { return Ok(()) };
        // Parts come depth first, so the parent is the latest part or one of its ancestors.
        let latest = self.slots.details(root).next_part;
        let mut parent = if latest == END { root } else { latest };
        while parent != root && self.slots.details(parent).ordinal as usize != parent_ordinal {
            parent = self.slots.details(parent).parent;
        }
        let at = self.spawn_or_fall_back(host, &Spawn::<C>::new(part.prefab).transform(part.transform), false)?.slot;
        self.slots.details_mut(root).next_part = at;
        let details = self.slots.details_mut(at);
        (details.parent, details.ordinal, details.next_part) = (parent, part.index as u32, latest);
        let [slot, parent_slot] = self.slots.pair_mut(at, parent);
        if let Some((object, parent)) = slot.object.as_mut().zip(parent_slot.object.as_mut()) {
            host.on_attached(object, parent, part.attach_point);
        }
        Ok(())
    }
}
