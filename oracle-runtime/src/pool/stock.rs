//! Idle objects: a shelf for each prefab, with its settings and its counts.

use super::{END, Host, Pool, Unavailable};
use crate::{Content, RecordId};

/// A pool's counts for one prefab.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Objects in play.
    pub active: u32,
    /// Objects waiting to be spawned.
    pub idle: u32,
    /// The most that were in play at once.
    pub peak: u32,
    /// Spawns that found none idle and made one.
    pub misses: u64,
}

#[derive(Clone, Default)]
pub(super) struct Shelf {
    /// Meaningless while none is idle.
    pub first_idle: u32,
    pub stats: Stats,
    /// Whether the settings below have been read from the content.
    is_known: bool,
    pub is_composite: bool,
    idle_limit: u32,
}

impl Shelf {
    #[inline]
    pub fn has_room(&self) -> bool {
        self.stats.idle < self.idle_limit
    }

    /// Makes a slot the first idle one, and returns what it must link to.
    #[inline]
    pub fn push(&mut self, at: u32) -> u32 {
        self.stats.idle += 1;
        core::mem::replace(&mut self.first_idle, at)
    }

    /// Takes the first idle slot off, given what it links to.
    #[inline]
    pub fn pop(&mut self, next: u32) {
        (self.first_idle, self.stats.idle) = (next, self.stats.idle - 1);
    }

    #[inline]
    pub fn count_in(&mut self) {
        self.stats.active += 1;
        self.stats.peak = self.stats.peak.max(self.stats.active);
    }
}

impl<C: Content, O> Pool<C, O> {
    /// The counts for one prefab.
    pub fn stats(&self, prefab: C::Prefab) -> Stats {
        self.shelves.get(prefab.index()).map(|shelf| shelf.stats).unwrap_or_default()
    }

    /// The number of objects in play, parts included.
    pub fn active_count(&self) -> usize {
        self.active as usize
    }

    /// The number of idle objects.
    pub fn idle_count(&self) -> usize {
        self.shelves.iter().map(|shelf| shelf.stats.idle as usize).sum()
    }

    /// Destroys the idle objects beyond each prefab's `poolSize`, and returns how many.
    pub fn shrink<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H) -> usize {
        C::Prefab::all().map(|prefab| self.trim(host, prefab, C::prefab(prefab).pool_size)).sum()
    }

    /// Destroys every idle object, and returns how many. Those in play are left alone.
    pub fn clear_idle<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H) -> usize {
        self.clear_idle_only(host, (0..self.shelves.len() as u32).map(C::Prefab::from_index))
    }

    /// Destroys the idle objects of these prefabs, such as a query's, and returns how many.
    pub fn clear_idle_only<H>(&mut self, host: &mut H, prefabs: impl IntoIterator<Item = C::Prefab>) -> usize
    where
        H: Host<C, Object = O> + ?Sized,
    {
        prefabs.into_iter().map(|prefab| self.trim(host, prefab, 0)).sum()
    }

    pub(super) fn trim<H>(&mut self, host: &mut H, prefab: C::Prefab, kept: u32) -> usize
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let surplus = self.stats(prefab).idle.saturating_sub(kept);
        for _ in 0..surplus {
            let at = self.pop(prefab);
            self.destroy(host, at);
        }
        surplus as usize
    }

    /// Makes one idle object.
    pub(super) fn stock<H>(&mut self, host: &mut H, prefab: C::Prefab) -> Result<(), Unavailable>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let at = self.slots.fill(prefab, host.create(prefab)?);
        self.slots[at].next = self.shelf(prefab).push(at);
        // So that spawning it with a network id will not allocate. A table that is at most half
        // full clears the marks of removed entries in place.
        self.network.reserve(2 * self.slots.len() as usize - self.network.len());
        Ok(())
    }

    /// The slot of an idle object that the host still has.
    fn take_idle<H>(&mut self, host: &mut H, prefab: C::Prefab) -> Option<u32>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        while self.shelves[prefab.index()].stats.idle > 0 {
            let at = self.pop(prefab);
            if self.is_alive(host, at) {
                return Some(at);
            }
            self.destroy(host, at);
        }
        None
    }

    /// Drops the idle objects that the host no longer has, and returns how many.
    pub(super) fn sweep_shelf<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, prefab: C::Prefab) -> u32 {
        let (before, mut kept) = (self.stats(prefab).idle, END);
        while let Some(at) = self.take_idle(host, prefab) {
            self.slots[at].next = core::mem::replace(&mut kept, at);
        }
        while kept != END {
            let below = self.shelves[prefab.index()].push(kept);
            let at = kept;
            kept = core::mem::replace(&mut self.slots[at].next, below);
        }
        before - self.stats(prefab).idle
    }

    #[inline]
    fn pop(&mut self, prefab: C::Prefab) -> u32 {
        let shelf = &mut self.shelves[prefab.index()];
        let at = shelf.first_idle;
        shelf.pop(self.slots[at].next);
        at
    }

    /// Disposes of an object that is out of play and on no shelf.
    #[cold]
    pub(super) fn destroy<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, at: u32) {
        let prefab = self.slots[at].body.prefab;
        self.slots.empty(at).into_iter().for_each(|object| host.destroy(object, prefab));
    }

    /// The most idle objects that are kept of a prefab.
    pub(super) fn idle_limit(&self, prefab: C::Prefab) -> u32 {
        let facts = C::prefab(prefab);
        match facts.max_pool_size {
            _ if !(facts.pooled && (self.is_pooled)(prefab)) => 0,
            0 => u32::MAX,
            limit => limit,
        }
    }

    #[inline]
    pub(super) fn shelf(&mut self, prefab: C::Prefab) -> &mut Shelf {
        if !self.shelves.get(prefab.index()).is_some_and(|shelf| shelf.is_known) {
            self.read_settings(prefab);
        }
        &mut self.shelves[prefab.index()]
    }

    #[cold]
    pub(super) fn read_settings(&mut self, prefab: C::Prefab) {
        if prefab.index() >= self.shelves.len() {
            self.shelves.resize(C::Prefab::all().len().max(prefab.index() + 1), Shelf::default());
        }
        let (idle_limit, is_composite) = (self.idle_limit(prefab), !C::prefab(prefab).attachments.is_empty());
        let shelf = &mut self.shelves[prefab.index()];
        (shelf.is_known, shelf.idle_limit, shelf.is_composite) = (true, idle_limit, is_composite);
    }
}
