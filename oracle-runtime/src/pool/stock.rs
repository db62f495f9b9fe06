//! Idle objects: making them ahead, handing them out and taking them back.

use super::{END, Host, Pool, SpawnError};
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
    first_idle: u32,
    stats: Stats,
}

impl<C: Content, O> Pool<C, O> {
    /// Makes idle objects for every prefab with `prewarmOnLoad`, until it has `poolSize` of them
    /// (at most `maxPoolSize`). A prefab that the host cannot make is passed over. Returns how
    /// many were made.
    pub fn prewarm<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H) -> usize {
        self.prewarm_only(host, C::Prefab::all().filter(|prefab| C::prefab(*prefab).prewarm_on_load))
    }

    /// Prewarms these prefabs, such as a query's, whatever their `prewarmOnLoad`.
    pub fn prewarm_only<H>(&mut self, host: &mut H, prefabs: impl IntoIterator<Item = C::Prefab>) -> usize
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let mut made = 0;
        for prefab in prefabs {
            let Stats { active, idle, .. } = self.stats(prefab);
            for _ in active + idle..C::prefab(prefab).pool_size.min(idle_limit::<C>(prefab)) {
                let Ok(object) = host.create(prefab) else { break };
                let at = self.slots.insert(prefab, object);
                self.shelve(at, prefab);
                made += 1;
            }
        }
        made
    }

    /// The counts for one prefab.
    pub fn stats(&self, prefab: C::Prefab) -> Stats {
        self.shelves.get(prefab.index()).map(|shelf| shelf.stats).unwrap_or_default()
    }

    /// The number of objects in play, parts included.
    pub fn active(&self) -> usize {
        self.shelves.iter().map(|shelf| shelf.stats.active as usize).sum()
    }

    /// The number of idle objects.
    pub fn idle(&self) -> usize {
        self.shelves.iter().map(|shelf| shelf.stats.idle as usize).sum()
    }

    /// The slot of an object of `wanted`, or of the first of its fallbacks that can be had.
    #[inline]
    pub(super) fn take<H>(&mut self, host: &mut H, wanted: C::Prefab) -> Result<u32, SpawnError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        match self.take_idle(wanted) {
            Some(at) => Ok(at),
            None => self.make(host, wanted),
        }
    }

    #[inline]
    fn take_idle(&mut self, prefab: C::Prefab) -> Option<u32> {
        let shelf = self.shelves.get_mut(prefab.index()).filter(|shelf| shelf.first_idle != END)?;
        let at = shelf.first_idle;
        shelf.first_idle = self.slots[at].next;
        shelf.stats.idle -= 1;
        shelf.stats.active += 1;
        shelf.stats.peak = shelf.stats.peak.max(shelf.stats.active);
        Some(at)
    }

    #[cold]
    fn make<H>(&mut self, host: &mut H, wanted: C::Prefab) -> Result<u32, SpawnError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let (mut prefab, mut first_cause) = (wanted, None);
        loop {
            if let Some(at) = self.take_idle(prefab) {
                return Ok(at);
            }
            match host.create(prefab) {
                Ok(object) => {
                    let at = self.slots.insert(prefab, object);
                    self.shelve(at, prefab);
                    self.shelf(prefab).stats.misses += 1;
                }
                Err(cause) => {
                    let cause = *first_cause.get_or_insert(cause);
                    prefab = C::prefab(prefab).fallback.ok_or(SpawnError { prefab: wanted, cause })?;
                }
            }
        }
    }

    #[inline]
    pub(super) fn put_back<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H, at: u32) {
        let (prefab, is_spent) = (self.slots[at].prefab, self.slots[at].is_spent());
        let stats = &mut self.shelf(prefab).stats;
        stats.active -= 1;
        if stats.idle < idle_limit::<C>(prefab) && !is_spent {
            self.shelve(at, prefab);
        } else if let Some(object) = self.slots.remove(at) {
            host.destroy(object, prefab);
        }
    }

    #[inline]
    fn shelve(&mut self, at: u32, prefab: C::Prefab) {
        let shelf = self.shelf(prefab);
        shelf.stats.idle += 1;
        self.slots[at].next = core::mem::replace(&mut shelf.first_idle, at);
    }

    #[inline]
    fn shelf(&mut self, prefab: C::Prefab) -> &mut Shelf {
        if prefab.index() >= self.shelves.len() {
            self.shelves.resize(C::Prefab::all().len(), Shelf { first_idle: END, stats: Stats::default() });
        }
        &mut self.shelves[prefab.index()]
    }
}

#[inline]
fn idle_limit<C: Content>(prefab: C::Prefab) -> u32 {
    match C::prefab(prefab).max_pool_size {
        0 => u32::MAX,
        limit => limit,
    }
}
