//! Idle objects: a bucket for each prefab, with its settings and its counts.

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

/// The idle objects of one prefab, as a linked list of slots, with its counts and settings.
#[derive(Clone)]
pub(super) struct Bucket {
    pub first_idle: u32,
    idle: u32,
    /// The number of objects, idle or in play. A reuse does not change it.
    objects: u32,
    peak: u32,
    /// A spawn may take the fast path while more than this many objects are idle: it then sets no
    /// new peak. `u32::MAX` turns the fast path off, as for a composite.
    fast_path_above: u32,
    pub misses: u64,
    /// Whether the settings below have been read from the content.
    is_known: bool,
    pub is_composite: bool,
    idle_limit: u32,
}

impl Bucket {
    const UNKNOWN: Self = Self {
        first_idle: END,
        idle: 0,
        objects: 0,
        peak: 0,
        fast_path_above: u32::MAX,
        misses: 0,
        is_known: false,
        is_composite: false,
        idle_limit: 0,
    };

    #[inline]
    pub fn has_room(&self) -> bool {
        self.idle < self.idle_limit
    }

    /// Makes a slot the first idle one, and returns the previous first one.
    #[inline]
    pub fn push(&mut self, at: u32) -> u32 {
        self.idle += 1;
        core::mem::replace(&mut self.first_idle, at)
    }

    /// Removes the first idle slot. `next` is the slot after it.
    #[inline]
    pub fn pop(&mut self, next: u32) {
        self.first_idle = next;
        self.idle -= 1;
    }

    #[inline]
    pub fn allows_fast_path(&self) -> bool {
        self.idle > self.fast_path_above
    }

    /// Counts a new object. Call it after the object has become idle or has been spawned.
    #[inline]
    pub fn add_object(&mut self) {
        self.objects += 1;
        self.fast_path_above = u32::MAX;
        self.update_peak();
    }

    #[inline]
    pub fn remove_object(&mut self) {
        self.objects -= 1;
    }

    /// Updates the peak and the fast path's threshold after a reuse on the slow path.
    pub fn record_reuse(&mut self) {
        self.update_peak();
        self.fast_path_above = if self.is_composite { u32::MAX } else { self.objects.saturating_sub(self.peak) };
    }

    #[inline]
    fn update_peak(&mut self) {
        self.peak = self.peak.max(self.objects - self.idle);
    }

    fn stats(&self) -> Stats {
        Stats { active: self.objects - self.idle, idle: self.idle, peak: self.peak, misses: self.misses }
    }
}

impl<C: Content, O> Pool<C, O> {
    /// The counts for one prefab.
    pub fn stats(&self, prefab: C::Prefab) -> Stats {
        self.buckets.get(prefab.index()).map(Bucket::stats).unwrap_or_default()
    }

    /// The number of objects in play, parts included. It adds up the counts of all prefabs.
    pub fn active_count(&self) -> usize {
        self.buckets.iter().map(|bucket| bucket.stats().active as usize).sum()
    }

    /// The number of idle objects.
    pub fn idle_count(&self) -> usize {
        self.buckets.iter().map(|bucket| bucket.idle as usize).sum()
    }

    /// Destroys the idle objects beyond each prefab's `poolSize`, and returns how many.
    pub fn shrink<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H) -> usize {
        let mut destroyed = 0;
        for prefab in C::Prefab::all() {
            destroyed += self.trim(host, prefab, C::prefab(prefab).pool_size);
        }
        destroyed
    }

    /// Destroys every idle object, and returns how many. Those in play are left alone.
    pub fn clear_idle<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H) -> usize {
        self.clear_idle_only(host, (0..self.buckets.len() as u32).map(C::Prefab::from_index))
    }

    /// Destroys the idle objects of these prefabs, such as a query's, and returns how many.
    pub fn clear_idle_only<H>(&mut self, host: &mut H, prefabs: impl IntoIterator<Item = C::Prefab>) -> usize
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let mut destroyed = 0;
        for prefab in prefabs {
            destroyed += self.trim(host, prefab, 0);
        }
        destroyed
    }

    /// Destroys all but `kept` of the prefab's idle objects, and returns how many it destroyed.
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
    pub(super) fn create_idle<H>(&mut self, host: &mut H, prefab: C::Prefab) -> Result<(), Unavailable>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let at = self.slots.fill(prefab, |_| host.create(prefab))?.handle.slot;
        self.slots[at].next = self.bucket(prefab).push(at);
        self.bucket(prefab).add_object();
        // Reserve now, so that spawning with a network id does not allocate. A hash table that is
        // at most half full clears its tombstones without growing.
        self.network.reserve(2 * self.slots.len() as usize - self.network.len());
        Ok(())
    }

    /// Destroys dead objects at the front of the prefab's idle list, up to the first live one.
    #[inline]
    pub(super) fn drop_dead_idle<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, prefab: C::Prefab) {
        while self.buckets[prefab.index()].idle > 0 && !self.is_alive(host, self.buckets[prefab.index()].first_idle) {
            let at = self.pop(prefab);
            self.destroy(host, at);
        }
    }

    /// Drops the idle objects that the host no longer has, and returns how many.
    pub(super) fn sweep_bucket<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, prefab: C::Prefab) -> u32 {
        let (before, mut kept) = (self.stats(prefab).idle, END);
        let mut at = self.buckets[prefab.index()].first_idle;
        while at != END {
            let next = self.slots[at].next;
            if self.is_alive(host, at) {
                kept = at;
            } else {
                let bucket = &mut self.buckets[prefab.index()];
                if kept == END {
                    bucket.first_idle = next
                } else {
                    self.slots[kept].next = next
                }
                bucket.idle -= 1;
                self.destroy(host, at);
            }
            at = next;
        }
        before - self.stats(prefab).idle
    }

    #[inline]
    fn pop(&mut self, prefab: C::Prefab) -> u32 {
        let bucket = &mut self.buckets[prefab.index()];
        let at = bucket.first_idle;
        bucket.pop(self.slots[at].next);
        at
    }

    /// Disposes of an object that is neither in play nor in an idle list.
    #[cold]
    pub(super) fn destroy<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, at: u32) {
        let prefab = self.slots[at].prefab;
        self.buckets[prefab.index()].remove_object();
        if let Some(object) = self.slots.empty(at) {
            host.destroy(object, prefab);
        }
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
    pub(super) fn bucket(&mut self, prefab: C::Prefab) -> &mut Bucket {
        match self.buckets.get(prefab.index()) {
            Some(bucket) if bucket.is_known => &mut self.buckets[prefab.index()],
            _ => self.read_settings(prefab),
        }
    }

    #[cold]
    pub(super) fn read_settings(&mut self, prefab: C::Prefab) -> &mut Bucket {
        if prefab.index() >= self.buckets.len() {
            self.buckets.resize(C::Prefab::all().len().max(prefab.index() + 1), Bucket::UNKNOWN);
        }
        let (idle_limit, is_composite) = (self.idle_limit(prefab), !C::prefab(prefab).attachments.is_empty());
        let bucket = &mut self.buckets[prefab.index()];
        bucket.is_known = true;
        bucket.idle_limit = idle_limit;
        bucket.is_composite = is_composite;
        bucket.fast_path_above = u32::MAX;
        bucket
    }
}
