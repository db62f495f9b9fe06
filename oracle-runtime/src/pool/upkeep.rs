//! Catching up with what happened behind the pool's back: content that was reloaded, and objects
//! that the game destroyed.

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
    /// Takes up the changed content of these prefabs: their settings are read again, and their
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
            _ = (0..count).try_for_each(|_| self.stock(host, prefab));
        }
        for at in 0..self.slots.len() {
            let prefab = self.slots[at].prefab;
            if !self.slots[at].is_live() || !prefabs.contains(&prefab) {
                continue;
            }
            self.slots[at].marks |= OUTDATED;
            if reach == Refresh::Active && self.is_alive(host, at) {
                let spawn = self.describe(host, at, prefab);
                let instance = Instance::new(self.slots.handle(at), prefab, Occasion::Refreshed, &spawn);
                self.slots[at].object.iter_mut().for_each(|object| host.on_updated(object, &instance));
                self.slots.touch(at);
            }
        }
    }

    /// Takes up a reload: [refreshes](Self::refresh) the prefabs that it changed, and destroys the
    /// idle objects of those that it removed.
    #[cfg(feature = "reload")]
    pub fn reload<H>(&mut self, host: &mut H, changes: &crate::Changes<C>, reach: Refresh)
    where
        C: crate::Reload,
        H: Host<C, Object = O> + ?Sized,
    {
        self.clear_idle_only(host, changes.removed());
        // An added prefab may be one that was removed earlier, and that the host still knows.
        self.refresh(host, changes.changed().chain(changes.added()), reach);
    }

    /// Lets go of every object that is no longer [alive](Host::is_alive), and releases the parts
    /// that hung from one. Returns how many objects the pool lost or released.
    ///
    /// Without this such an object only stays in the counts: it is never spawned again.
    pub fn sweep<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H) -> usize {
        let active = self.active_count();
        for at in 0..self.slots.len() {
            if self.slots[at].is_live() && !self.slots.is_part(at) {
                self.sweep_whole(host, at);
            }
        }
        let prefabs = (0..self.shelves.len() as u32).map(C::Prefab::from_index);
        let idle: u32 = prefabs.map(|prefab| self.sweep_shelf(host, prefab)).sum();
        active - self.active_count() + idle as usize
    }

    /// As [`sweep`](Self::sweep), for one object and the composite that it is in.
    #[cfg(feature = "hecs")]
    pub(crate) fn sweep_around<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, handle: super::Handle) {
        let line = core::iter::successors(self.slots.live(handle).map(|_| handle), |part| self.parent(*part));
        if let Some(root) = line.last() {
            self.sweep_whole(host, root.slot);
        }
    }

    fn sweep_whole<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, root: u32) {
        if self.is_alive(host, root) { self.sweep_parts(host, root) } else { self.release_whole(host, root) }
    }

    fn sweep_parts<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, root: u32) {
        let mut before = root;
        while self.slots.details(before).next_part != END {
            // Parts come before their parents, so all that this one hangs from are still there.
            let part = self.slots.details(before).next_part;
            let mut line =
                core::iter::successors(Some(part), |at| Some(self.slots.details(*at).parent).filter(|at| *at != root));
            if line.all(|at| self.is_alive(host, at)) {
                before = part;
            } else {
                self.slots.details_mut(before).next_part = self.release_part(host, part);
            }
        }
    }
}
