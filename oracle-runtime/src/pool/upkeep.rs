//! Updates the pool after content was reloaded, or after the game destroyed objects itself.

use super::slot::OUTDATED;
use super::{END, Host, Instance, Occasion, Pool};
use crate::{Content, RecordId};
use alloc::collections::BTreeSet;

/// Which objects [`Pool::refresh`] brings up to date.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Refresh {
    /// Idle objects and later spawns. Those in play stay as they are.
    #[default]
    Idle,
    /// Those in play too: every component of theirs takes the prefab's new value, through
    /// [`Host::on_updated`]. Their parts stay.
    Active,
}

impl<C: Content, O> Pool<C, O> {
    /// Applies the changed content of these prefabs: their settings are read again, and their
    /// idle objects are remade. An object that is in play now is not reused after its release.
    pub fn refresh<H>(&mut self, host: &mut H, prefabs: impl IntoIterator<Item = C::Prefab>, reach: Refresh)
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let prefabs: BTreeSet<_> = prefabs.into_iter().collect();
        for &prefab in &prefabs {
            let idle = self.trim(host, prefab, 0);
            host.on_refreshed(prefab);
            self.read_settings(prefab);
            let count = idle.min(self.idle_limit(prefab) as usize);
            // What the host cannot make now is made when it is spawned.
            for _ in 0..count {
                if self.create_idle(host, prefab).is_err() {
                    break;
                }
            }
        }
        for at in 0..self.slots.len() {
            let prefab = self.slots[at].prefab;
            if !self.slots[at].is_live() || !prefabs.contains(&prefab) {
                continue;
            }
            self.slots[at].flags |= OUTDATED;
            if reach == Refresh::Active && self.is_alive(host, at) {
                let spawn = self.current_request(host, at, prefab);
                let instance = Instance::new(self.slots.handle(at), prefab, Occasion::Refreshed, &spawn);
                if let Some(object) = &mut self.slots[at].object {
                    host.on_updated(object, &instance);
                }
                self.slots.touch(at);
            }
        }
    }

    /// Applies a reload or a stack of packs: [refreshes](Self::refresh) the prefabs that it changed, and destroys the
    /// idle objects of those that it removed.
    #[cfg(feature = "packs")]
    pub fn reload<H>(&mut self, host: &mut H, changes: &crate::Changes<C>, reach: Refresh)
    where
        C: crate::Reload,
        H: Host<C, Object = O> + ?Sized,
    {
        self.clear_idle_only(host, changes.removed());
        // An added prefab may be one that was removed earlier, and that the host still knows.
        self.refresh(host, changes.changed().chain(changes.added()), reach);
    }

    /// Forgets every object that is no longer [alive](Host::is_alive), and releases the parts
    /// attached to one. Returns how many objects the pool lost or released.
    ///
    /// Without this such an object only stays in the counts: it is never spawned again.
    pub fn sweep<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H) -> usize {
        let active = self.active_count();
        for at in 0..self.slots.len() {
            if self.slots[at].is_live() && !self.slots.is_part(at) {
                self.sweep_with_parts(host, at);
            }
        }
        let mut idle = 0;
        for index in 0..self.buckets.len() as u32 {
            idle += self.sweep_bucket(host, C::Prefab::from_index(index));
        }
        active - self.active_count() + idle as usize
    }

    /// As [`sweep`](Self::sweep), for one object and the composite that it is in.
    #[cfg(feature = "hecs")]
    pub(crate) fn sweep_composite_of<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, handle: super::Handle) {
        let ancestors = core::iter::successors(self.slots.live(handle).map(|_| handle), |part| self.parent(*part));
        if let Some(root) = ancestors.last() {
            self.sweep_with_parts(host, root.slot);
        }
    }

    fn sweep_with_parts<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, root: u32) {
        if self.is_alive(host, root) { self.sweep_parts(host, root) } else { self.release_with_parts(host, root) }
    }

    fn sweep_parts<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, root: u32) {
        let mut before = root;
        while self.slots.details(before).next_part != END {
            // Parts come before their parents, so none of this part's ancestors is released yet.
            let part = self.slots.details(before).next_part;
            let mut ancestors =
                core::iter::successors(Some(part), |at| Some(self.slots.details(*at).parent).filter(|at| *at != root));
            if ancestors.all(|at| self.is_alive(host, at)) {
                before = part;
            } else {
                self.slots.details_mut(before).next_part = self.release_part(host, part);
            }
        }
    }
}
