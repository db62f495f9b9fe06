//! Views that hold a pooled object only while they are needed.

use super::{Handle, Host, OrderedMap, Overrides, Pool, PoolError, Spawn};
use crate::Content;
use alloc::vec::Vec;
use core::{hash::Hash, time::Duration};

/// One container of views, such as labels, health bars or floating text, by their owners `K`.
///
/// Each frame, [`hold`](Self::hold) the view of every owner that is visible, and then
/// [`tick`](Self::tick). A view that is no longer held goes back to the pool, so an owner that
/// dies or leaves needs no call.
///
/// ```
/// # use oracle_runtime::{Leases, Pool};
/// # use pool_oracle::{content::{Content, prefabs}, scene::{Node, Scene}};
/// # use std::time::Duration;
/// # let (mut pool, mut scene) = (Pool::<Content, Node>::new(), Scene::default());
/// # let (visible_enemies, health_bar, frame_time) = ([1, 2], prefabs::SLIME, Duration::from_millis(16));
/// let mut bars = Leases::new("health bars").linger(Duration::from_millis(250));
/// for enemy in visible_enemies {
///     let bar = bars.hold(&mut pool, &mut scene, enemy, health_bar)?;
/// }
/// bars.tick(&mut pool, &mut scene, frame_time);
/// # Ok::<(), oracle_runtime::PoolError<Content>>(())
/// ```
#[derive(Debug)]
pub struct Leases<C: Content, K> {
    container: &'static str,
    linger: Duration,
    lifetime: Duration,
    owned: OrderedMap<K, Lease<C>>,
    /// Views with no owner, and the time that each has left.
    timed: Vec<(Handle, Duration)>,
}

#[derive(Debug)]
struct Lease<C: Content> {
    /// None once its lifetime is over.
    view: Option<Handle>,
    prefab: C::Prefab,
    age: Duration,
    /// How long it has gone without being held; none if it was held since the last tick.
    unheld: Option<Duration>,
}

impl<C: Content, K: Hash + Eq> Leases<C, K> {
    /// No views yet. The host gets the name as each one's [`container`](crate::Instance::container).
    pub fn new(container: &'static str) -> Self {
        let (linger, lifetime) = (Duration::from_millis(250), Duration::MAX);
        Self { container, linger, lifetime, owned: OrderedMap::default(), timed: Vec::new() }
    }

    /// Sets how long a view outlasts its last `hold`, so that it does not flicker while its owner
    /// is at the edge of sight. The default is 250 ms.
    #[must_use]
    pub fn linger(self, linger: Duration) -> Self {
        Self { linger, ..self }
    }

    /// Ends each held view after this long. Its owner gets a new one only after being out of sight.
    #[must_use]
    pub fn lifetime(self, lifetime: Duration) -> Self {
        Self { lifetime, ..self }
    }

    /// Says that `owner` is visible, and returns its view; none if its lifetime is over. The
    /// request is spawned only if the owner has no view of that prefab.
    ///
    /// # Errors
    ///
    /// As [`Pool::spawn`].
    pub fn hold<'a, H: Host<C> + ?Sized, V: Overrides<C>>(
        &mut self,
        pool: &mut Pool<C, H::Object>,
        host: &mut H,
        owner: K,
        view: impl Into<Spawn<'a, C, V>>,
    ) -> Result<Option<Handle>, PoolError<C>> {
        let spawn = view.into().container(self.container);
        let (prefab, mut old) = (spawn.request.prefab, None);
        if let Some(lease) = self.owned.get_mut(&owner) {
            lease.unheld = None;
            let is_there = |view| pool.get(view).is_some_and(|object| host.is_alive(object));
            if lease.prefab == prefab && lease.view.is_none_or(is_there) {
                return Ok(lease.view);
            }
            old = lease.view;
        }
        let view = Some(pool.spawn(host, spawn)?);
        release_view(pool, host, old);
        self.owned.insert(owner, Lease { view, prefab, age: Duration::ZERO, unheld: None });
        Ok(view)
    }

    /// Spawns a view that has no owner and ends after `lifetime`, such as floating text.
    pub fn emit<'a, H: Host<C> + ?Sized, V: Overrides<C>>(
        &mut self,
        pool: &mut Pool<C, H::Object>,
        host: &mut H,
        view: impl Into<Spawn<'a, C, V>>,
        lifetime: Duration,
    ) -> Result<Handle, PoolError<C>> {
        let view = pool.spawn(host, view.into().container(self.container))?;
        self.timed.push((view, lifetime));
        Ok(view)
    }

    /// Lets `elapsed` pass, and releases the views whose time is up.
    pub fn tick<H: Host<C> + ?Sized>(&mut self, pool: &mut Pool<C, H::Object>, host: &mut H, elapsed: Duration) {
        self.owned.retain(|_, lease| {
            let unheld = lease.unheld.map(|unheld| unheld.saturating_add(elapsed));
            let has_lapsed = unheld.is_some_and(|unheld| unheld >= self.linger);
            (lease.unheld, lease.age) = (Some(unheld.unwrap_or_default()), lease.age.saturating_add(elapsed));
            if has_lapsed || lease.age >= self.lifetime {
                release_view(pool, host, lease.view.take());
            }
            !has_lapsed
        });
        self.timed.retain_mut(|(view, left)| {
            *left = left.saturating_sub(elapsed);
            if left.is_zero() {
                release_view(pool, host, Some(*view));
            }
            pool.contains(*view)
        });
    }

    /// Releases the owner's view at once, as on its death.
    pub fn end<H: Host<C> + ?Sized>(&mut self, pool: &mut Pool<C, H::Object>, host: &mut H, owner: &K) {
        release_view(pool, host, self.owned.swap_remove(owner).and_then(|lease| lease.view));
    }

    /// Releases every view.
    pub fn clear<H: Host<C> + ?Sized>(&mut self, pool: &mut Pool<C, H::Object>, host: &mut H) {
        for view in self.views() {
            release_view(pool, host, Some(view));
        }
        self.owned.clear();
        self.timed.clear();
    }

    /// The owner's view.
    pub fn get(&self, owner: &K) -> Option<Handle> {
        self.owned.get(owner)?.view
    }

    /// Every view in the container.
    pub fn views(&self) -> impl Iterator<Item = Handle> {
        self.owned.values().filter_map(|lease| lease.view).chain(self.timed.iter().map(|(view, _)| *view))
    }
}

/// Releases the view, if there is one. An error is ignored, since the game may have released it already.
fn release_view<C: Content, H: Host<C> + ?Sized>(pool: &mut Pool<C, H::Object>, host: &mut H, view: Option<Handle>) {
    if let Some(view) = view {
        _ = pool.release(host, view);
    }
}
