//! The object pool.

mod bucket;
mod compound;
mod error;
mod host;
mod instance;
mod lease;
mod life;
mod overrides;
mod prefab_ref;
mod prewarm;
mod release;
mod slot;
mod slots;
mod snapshot;
mod spawn;
mod switch;
mod touched;
mod upkeep;
#[doc(hidden)]
mod values;
mod version;

pub use bucket::Stats;
pub use compound::SpawnGroup;
pub use error::{PoolError, Unavailable};
pub use host::Host;
pub use instance::Instance;
pub use lease::Leases;
pub use overrides::Overrides;
pub use prefab_ref::PrefabRef;
pub use prewarm::{Prewarm, Progress};
pub use slots::Handle;
pub use snapshot::Snapshot;
pub use spawn::Spawn;
pub use switch::Switched;
pub use upkeep::Refresh;
pub use values::{Occasion, Values};

use crate::Content;
use alloc::vec::Vec;
use core::fmt;
use slot::{CREATED, END};
use slots::Slots;
use spawn::Request;

/// A map whose order does not depend on the hasher's seed, so all peers iterate it alike.
type OrderedMap<K, V> = indexmap::IndexMap<K, V, foldhash::fast::RandomState>;

/// Keeps released objects of type `O`, by prefab, to spawn them again.
///
/// ```
/// # use oracle_runtime::{Pool, Spawn};
/// # use pool_oracle::{content::{Content, prefabs}, scene::{Node, Scene}};
/// # let mut scene = Scene::default();
/// let mut pool = Pool::<Content, Node>::new();
/// pool.prewarm(&mut scene);
/// let slime = pool.spawn(&mut scene, Spawn::new(prefabs::SLIME).at([4.0, 0.0, 2.0]))?;
/// pool.release(&mut scene, slime)?;
/// # Ok::<(), oracle_runtime::PoolError<Content>>(())
/// ```
///
/// While prewarmed objects last, neither spawning nor releasing allocates. Dropping a pool drops
/// its objects and tells no host: call [`release_all`](Self::release_all) and
/// [`clear_idle`](Self::clear_idle) first if it must know.
pub struct Pool<C: Content, O> {
    slots: Slots<C::Prefab, O>,
    /// One for each prefab, by index. The list grows on first use.
    buckets: Vec<bucket::Bucket>,
    /// The slots of objects with a network id.
    network: OrderedMap<u64, u32>,
    latest_snapshot: Option<u64>,
    is_pooled: fn(C::Prefab) -> bool,
}

impl<C: Content, O> Pool<C, O> {
    /// An empty pool. It allocates nothing yet.
    pub fn new() -> Self {
        Self::pooling_only(|_| true)
    }

    /// An empty pool that treats the prefabs which fail `test` as if they had `pooled: false`.
    pub fn pooling_only(test: fn(C::Prefab) -> bool) -> Self {
        Self {
            slots: Slots::new(),
            buckets: Vec::new(),
            network: OrderedMap::default(),
            latest_snapshot: None,
            is_pooled: test,
        }
    }

    /// Whether the handle's object is in play.
    #[inline]
    pub fn contains(&self, handle: Handle) -> bool {
        self.slots.live(handle).is_some()
    }

    /// The handle's object, while it is in play.
    #[inline]
    pub fn get(&self, handle: Handle) -> Option<&O> {
        self.slots.live(handle)?.object.as_ref()
    }

    /// The handle's object, while it is in play.
    #[inline]
    pub fn get_mut(&mut self, handle: Handle) -> Option<&mut O> {
        self.slots.live(handle)?;
        self.slots[handle.slot].object.as_mut()
    }

    /// The prefab that the handle's object was made from.
    #[inline]
    pub fn prefab(&self, handle: Handle) -> Option<C::Prefab> {
        self.slots.live(handle).map(|slot| slot.prefab)
    }

    /// If the handle's object is a fallback: the prefab that was asked for, and why it was not made.
    #[inline]
    pub fn stands_in_for(&self, handle: Handle) -> Option<(C::Prefab, Unavailable)> {
        self.slots.live(handle)?;
        self.slots.details(handle.slot).fallback_for
    }

    /// The network id that the handle's object was spawned with.
    #[inline]
    pub fn network_id(&self, handle: Handle) -> Option<u64> {
        self.slots.live(handle)?;
        self.slots.details(handle.slot).network_id
    }

    /// Every object in play, parts included.
    pub fn iter(&self) -> impl Iterator<Item = (Handle, &O)> {
        let handles = (0..self.slots.len()).filter(|at| self.slots[*at].is_live()).map(|at| self.slots.handle(at));
        handles.filter_map(|handle| Some((handle, self.get(handle)?)))
    }

    /// Empties the lists of [`spawned`](Self::spawned) and [`updated`](Self::updated) objects.
    /// Both are in the order of [`Handle::index`], and do not grow without bound if this is never called.
    pub fn begin_frame(&mut self) {
        self.slots.begin_frame();
    }

    /// The objects in play that were spawned in this frame, or that replaced another in it.
    pub fn spawned(&self) -> impl Iterator<Item = Handle> {
        self.updated().filter(|handle| self.slots[handle.slot].has_any(CREATED))
    }

    /// The objects in play that were created, switched, refreshed or listed by a snapshot in this frame.
    pub fn updated(&self) -> impl Iterator<Item = Handle> {
        self.slots.touched.iter().filter(|at| self.slots[*at].is_live()).map(|at| self.slots.handle(at))
    }

    /// The slot of an object that is in play and is not part of a composite.
    #[inline]
    fn root(&self, handle: Handle) -> Result<u32, PoolError<C>> {
        match self.slots.live(handle) {
            Some(_) if self.slots.is_part(handle.slot) => Err(PoolError::Part),
            Some(_) => Ok(handle.slot),
            None if handle.version.pool() == self.slots.pool => Err(PoolError::Stale),
            None => Err(PoolError::OtherPool),
        }
    }
}

impl<C: Content, O> Default for Pool<C, O> {
    fn default() -> Self {
        Self::new()
    }
}

impl<C: Content, O> fmt::Debug for Pool<C, O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool")
            .field("active", &self.active_count())
            .field("idle", &self.idle_count())
            .finish_non_exhaustive()
    }
}
