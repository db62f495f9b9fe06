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

#[derive(Clone)]
pub(super) struct Shelf {
    pub first_idle: u32,
    idle: u32,
    /// Idle or in play, so that a reuse need not count both.
    objects: u32,
    peak: u32,
    /// While more than this are idle, a reuse sets no peak and has no parts to spawn.
    simple_above: u32,
    pub misses: u64,
    /// Whether the settings below have been read from the content.
    is_known: bool,
    pub is_composite: bool,
    idle_limit: u32,
}

impl Shelf {
    const UNKNOWN: Self = Self {
        first_idle: END,
        idle: 0,
        objects: 0,
        peak: 0,
        simple_above: u32::MAX,
        misses: 0,
        is_known: false,
        is_composite: false,
        idle_limit: 0,
    };

    #[inline]
    pub fn has_room(&self) -> bool {
        self.idle < self.idle_limit
    }

    /// Makes a slot the first idle one, and returns what it must link to.
    #[inline]
    pub fn push(&mut self, at: u32) -> u32 {
        self.idle += 1;
        core::mem::replace(&mut self.first_idle, at)
    }

    /// Takes the first idle slot off, given what it links to.
    #[inline]
    pub fn pop(&mut self, next: u32) {
        (self.first_idle, self.idle) = (next, self.idle - 1);
    }

    #[inline]
    pub fn is_reuse_simple(&self) -> bool {
        self.idle > self.simple_above
    }

    /// Counts one more object, once it is on the shelf or in play.
    #[inline]
    pub fn count_in(&mut self) {
        (self.objects, self.simple_above) = (self.objects + 1, u32::MAX);
        self.note_peak();
    }

    #[inline]
    pub fn count_out(&mut self) {
        self.objects -= 1;
    }

    /// Follows a reuse that was not simple.
    pub fn note_reuse(&mut self) {
        self.note_peak();
        self.simple_above = if self.is_composite { u32::MAX } else { self.objects.saturating_sub(self.peak) };
    }

    #[inline]
    fn note_peak(&mut self) {
        self.peak = self.peak.max(self.objects - self.idle);
    }

    fn stats(&self) -> Stats {
        Stats { active: self.objects - self.idle, idle: self.idle, peak: self.peak, misses: self.misses }
    }
}

impl<C: Content, O> Pool<C, O> {
    /// The counts for one prefab.
    pub fn stats(&self, prefab: C::Prefab) -> Stats {
        self.shelves.get(prefab.index()).map(Shelf::stats).unwrap_or_default()
    }

    /// The number of objects in play, parts included. It adds up the counts of all prefabs.
    pub fn active_count(&self) -> usize {
        self.shelves.iter().map(|shelf| shelf.stats().active as usize).sum()
    }

    /// The number of idle objects.
    pub fn idle_count(&self) -> usize {
        self.shelves.iter().map(|shelf| shelf.idle as usize).sum()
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
        let at = self.slots.fill(prefab, |_| host.create(prefab))?.handle.slot;
        self.slots[at].next = self.shelf(prefab).push(at);
        self.shelf(prefab).count_in();
        // So that spawning it with a network id will not allocate. A table that is at most half
        // full clears the marks of removed entries in place.
        self.network.reserve(2 * self.slots.len() as usize - self.network.len());
        Ok(())
    }

    /// Leaves the prefab's shelf empty, or with a first object that the host still has.
    #[inline]
    pub(super) fn drop_dead_idle<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, prefab: C::Prefab) {
        while self.shelves[prefab.index()].idle > 0 && !self.is_alive(host, self.shelves[prefab.index()].first_idle) {
            let at = self.pop(prefab);
            self.destroy(host, at);
        }
    }

    /// Drops the idle objects that the host no longer has, and returns how many.
    pub(super) fn sweep_shelf<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, prefab: C::Prefab) -> u32 {
        let (before, mut kept) = (self.stats(prefab).idle, END);
        let mut at = self.shelves[prefab.index()].first_idle;
        while at != END {
            let next = self.slots[at].next;
            if self.is_alive(host, at) {
                kept = at;
            } else {
                let shelf = &mut self.shelves[prefab.index()];
                if kept == END {
                    shelf.first_idle = next
                } else {
                    self.slots[kept].next = next
                }
                shelf.idle -= 1;
                self.destroy(host, at);
            }
            at = next;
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
        let prefab = self.slots[at].prefab;
        self.shelves[prefab.index()].count_out();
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
        match self.shelves.get(prefab.index()) {
            Some(shelf) if shelf.is_known => &mut self.shelves[prefab.index()],
            _ => self.read_settings(prefab),
        }
    }

    #[cold]
    pub(super) fn read_settings(&mut self, prefab: C::Prefab) -> &mut Shelf {
        if prefab.index() >= self.shelves.len() {
            self.shelves.resize(C::Prefab::all().len().max(prefab.index() + 1), Shelf::UNKNOWN);
        }
        let (idle_limit, is_composite) = (self.idle_limit(prefab), !C::prefab(prefab).attachments.is_empty());
        let shelf = &mut self.shelves[prefab.index()];
        (shelf.is_known, shelf.idle_limit, shelf.is_composite) = (true, idle_limit, is_composite);
        shelf.simple_above = u32::MAX;
        shelf
    }
}
