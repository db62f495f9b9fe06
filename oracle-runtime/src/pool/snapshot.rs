//! Objects that a server owns: finding them, and following its snapshots.

use super::{Handle, Host, Overrides, Pool, PoolError, PrefabRef, Spawn};
use crate::{Content, RecordId};
use core::fmt;

impl<C: Content, O> Pool<C, O> {
    /// The object in play that has this network id.
    #[inline]
    pub fn by_network_id(&self, id: u64) -> Option<Handle> {
        self.network.get(&id).map(|at| self.slots.handle(*at))
    }

    /// The object at this position of [`networked`](Self::networked).
    #[inline]
    pub fn by_dense_index(&self, index: usize) -> Option<Handle> {
        self.network.get_index(index).map(|(_, at)| self.slots.handle(*at))
    }

    /// The objects that have a network id, with it. After a snapshot, those that it listed come
    /// first and in its order; a later release moves the last one into the gap.
    pub fn networked(&self) -> impl ExactSizeIterator<Item = (u64, Handle)> {
        self.network.iter().map(|(id, at)| (*id, self.slots.handle(*at)))
    }

    /// Begins to apply a server's snapshot. `sequence` must be above that of every earlier one.
    ///
    /// ```
    /// # use oracle_runtime::{Pool, PoolKey};
    /// # use pool_oracle::{content::{Content, prefabs}, scene::{Node, Scene}};
    /// # let (mut pool, mut scene) = (Pool::<Content, Node>::new(), Scene::default());
    /// # let (tick, entities) = (1, [(7, PoolKey::new(2, 1, 0), [0.0; 3])]);
    /// let mut snapshot = pool.begin_snapshot(&mut scene, tick)?;
    /// for (network_id, key, position) in entities {
    ///     if let Err(error) = snapshot.put(network_id, key, |spawn| spawn.at(position)) {
    ///         eprintln!("{error}");
    ///     }
    /// }
    /// snapshot.release_unlisted();
    /// # Ok::<(), oracle_runtime::PoolError<Content>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the snapshot is no newer than the last.
    pub fn begin_snapshot<'a, H>(
        &'a mut self,
        host: &'a mut H,
        sequence: u64,
    ) -> Result<Snapshot<'a, C, H>, PoolError<C>>
    where
        H: Host<C, Object = O> + ?Sized,
    {
        if let Some(latest) = self.latest_snapshot.filter(|latest| sequence <= *latest) {
            return Err(PoolError::OldSnapshot { latest });
        }
        self.latest_snapshot = Some(sequence);
        Ok(Snapshot { pool: self, host, listed: 0 })
    }

    /// Accepts any sequence number for the next snapshot, as after joining another server.
    pub fn restart_snapshots(&mut self) {
        self.latest_snapshot = None;
    }

    /// The dense index of the object with this network id. If the game has destroyed the
    /// object, it is released and `None` is returned.
    pub(super) fn live_network_index<H: Host<C, Object = O> + ?Sized>(
        &mut self,
        host: &mut H,
        id: u64,
    ) -> Option<usize> {
        let (index, _, &at) = self.network.get_full(&id)?;
        if self.is_alive(host, at) {
            return Some(index);
        }
        self.release_with_parts(host, at);
        None
    }
}

/// A snapshot that is being applied, from [`Pool::begin_snapshot`]. Each entry takes effect at once.
#[must_use]
pub struct Snapshot<'a, C: Content, H: Host<C> + ?Sized> {
    pool: &'a mut Pool<C, H::Object>,
    host: &'a mut H,
    /// How many objects the snapshot has listed. They are at the front of `Pool::network`.
    listed: usize,
}

impl<C: Content, H: Host<C> + ?Sized> Snapshot<'_, C, H> {
    /// Spawns the object with this network id, or updates it, switching it if its prefab differs.
    /// A fallback is switched to the prefab that it stands in for, once that can be made.
    ///
    /// `adjust` gets a request with what the object has now, and sets what the entry says. After
    /// an error, an object that has the id stays as it was, and counts as listed.
    ///
    /// # Errors
    ///
    /// If the prefab is unknown or cannot be made, or the id is listed twice.
    pub fn put<'s, V: Overrides<C>>(
        &mut self,
        network_id: u64,
        prefab: impl Into<PrefabRef>,
        adjust: impl FnOnce(Spawn<'s, C>) -> Spawn<'s, C, V>,
    ) -> Result<Handle, PoolError<C>> {
        if self.pool.network.get_index_of(&network_id).is_some_and(|index| index < self.listed) {
            return Err(PoolError::DuplicateEntry(network_id));
        }
        let known = self.pool.live_network_index(self.host, network_id).map(|index| self.list(index));
        let name = prefab.into();
        let prefab = match name {
            PrefabRef::Key(key) => key.find::<C>(),
            PrefabRef::Stable(stable) => C::Prefab::from_stable(stable),
        };
        let prefab = prefab.ok_or(PoolError::UnknownPrefab(name))?;
        match known {
            Some(handle) => {
                self.pool.switch(self.host, handle, prefab, adjust)?;
                Ok(handle)
            }
            None => {
                self.pool.spawn(self.host, adjust(Spawn::<C>::new(prefab)).network_id(network_id))?;
                Ok(self.list(self.pool.network.len() - 1))
            }
        }
    }

    /// Releases the object with this network id, and says whether there was one.
    pub fn release(&mut self, network_id: u64) -> bool {
        let Some((index, _, &at)) = self.pool.network.get_full(&network_id) else { return false };
        if index < self.listed {
            self.listed -= 1;
            self.pool.network.move_index(index, self.listed);
        }
        self.pool.release_with_parts(self.host, at);
        true
    }

    /// Ends a snapshot of the whole world: releases every object with a network id that it did not
    /// list, and returns how many. A snapshot of changes alone is simply dropped.
    pub fn release_unlisted(self) -> usize {
        let unlisted = self.listed..self.pool.network.len();
        for index in unlisted.clone().rev() {
            self.pool.release_with_parts(self.host, self.pool.network[index]);
        }
        unlisted.len()
    }

    /// Moves the object at this dense index behind those listed so far, and returns its handle.
    fn list(&mut self, index: usize) -> Handle {
        let at = self.pool.network[index];
        if index != self.listed {
            self.pool.network.swap_indices(index, self.listed);
        }
        self.listed += 1;
        self.pool.slots.handle(at)
    }
}

impl<C: Content, H: Host<C> + ?Sized> fmt::Debug for Snapshot<'_, C, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Snapshot").field("listed", &self.listed).finish_non_exhaustive()
    }
}
