//! Spawns of more than one object: composites and loot.

use super::{END, Handle, Host, Pool, Request, Spawn, SpawnError};
use crate::prefab::{expand, roll};
use crate::random::signed_unit;
use crate::{Content, Part, Roll};
use core::ops::ControlFlow;
use rand_core::Rng;

impl<C: Content, O> Pool<C, O> {
    /// The parts of a composite, at every depth, latest first.
    pub fn parts(&self, composite: Handle) -> impl Iterator<Item = Handle> {
        let root = self.slots.live(composite).ok().filter(|slot| slot.part.is_none());
        let link = |at: u32| (at != END).then_some(at);
        let first = root.and_then(|root| link(root.next));
        core::iter::successors(first, move |at| link(self.slots[*at].next)).map(|at| self.slots.handle(at))
    }

    /// What a composite's part hangs from.
    pub fn parent(&self, part: Handle) -> Option<Handle> {
        self.slots.live(part).ok()?.part.map(|(parent, _)| self.slots.handle(parent))
    }

    /// Rolls a spawn table and spawns what it gives, each up to `scatter` away from `position`
    /// along each axis. `spawned` gets the handles; those that it got before an error stay in play.
    pub fn spawn_roll<H, R>(
        &mut self,
        host: &mut H,
        table: C::SpawnTable,
        rng: &mut R,
        position: [f32; 3],
        scatter: [f32; 3],
        mut spawned: impl FnMut(Handle),
    ) -> Result<Roll<C>, SpawnError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
        R: Rng + ?Sized,
    {
        let roll = roll::<C, R>(C::entries(table), rng);
        for _ in 0..roll.count {
            let position = [0, 1, 2].map(|axis| position[axis] + signed_unit(rng.next_u64()) * scatter[axis]);
            spawned(self.spawn(host, Spawn::new(roll.prefab).at(position).seed(rng.next_u64()))?);
        }
        Ok(roll)
    }

    /// Spawns the parts of `root`. If one cannot be made, the whole composite is released.
    pub(super) fn spawn_parts<H>(
        &mut self,
        host: &mut H,
        root: Handle,
        request: &Request<'_, C>,
    ) -> Result<(), SpawnError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let prefab = self.slots[root.slot].prefab;
        let outcome =
            expand(prefab, request.seed, request.conditions, |part| match self.spawn_part(host, root.slot, part) {
                Ok(()) => ControlFlow::Continue(()),
                Err(error) => ControlFlow::Break(error),
            });
        outcome.break_value().map_or(Ok(()), |error| {
            self.release_whole(host, root.slot);
            Err(error)
        })
    }

    fn spawn_part<H>(&mut self, host: &mut H, root: u32, part: Part<C>) -> Result<(), SpawnError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let Some(parent_index) = part.parent else { return Ok(()) };
        // Parts come depth first, so the parent is the latest part or one that it hangs from.
        let latest = self.slots[root].next;
        let mut parent = if latest == END { root } else { latest };
        while let Some((above, _)) = self.slots[parent].part.filter(|(_, index)| *index as usize != parent_index) {
            parent = above;
        }
        let at = self.spawn_one(host, &Spawn::new(part.prefab).transform(part.transform).request, &())?.slot;
        (self.slots[at].part, self.slots[at].next) = (Some((parent, part.index as u32)), latest);
        self.slots[root].next = at;
        if let Some((object, parent)) = self.slots.both(at, parent) {
            host.on_attached(object, parent, part.attach_point);
        }
        Ok(())
    }
}
