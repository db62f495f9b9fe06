//! Where the current generation is kept, and each table's way to it.

use super::overlay::Overlay;
use alloc::vec::Vec;
use core::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError, RwLock};

/// One content's current generation: an overlay for each table, or none before the first reload.
#[doc(hidden)]
pub struct Shared {
    has_reloaded: AtomicBool,
    current: RwLock<Vec<Overlay>>,
    preparing: Mutex<()>,
}

impl Shared {
    #[expect(clippy::declare_interior_mutable_const, reason = "it only initialises a static")]
    pub const EMPTY: Self =
        Self { has_reloaded: AtomicBool::new(false), current: RwLock::new(Vec::new()), preparing: Mutex::new(()) };

    /// Readers go on with the current generation while `prepare` makes the next from it.
    pub(super) fn replace<T, E>(
        &self,
        prepare: impl FnOnce(&[Overlay]) -> Result<(Vec<Overlay>, T), E>,
    ) -> Result<T, E> {
        let _alone = self.preparing.lock().unwrap_or_else(PoisonError::into_inner);
        let (next, result) = prepare(&self.current.read().unwrap_or_else(PoisonError::into_inner))?;
        let _last = core::mem::replace(&mut *self.current.write().unwrap_or_else(PoisonError::into_inner), next);
        self.has_reloaded.store(true, Ordering::Release);
        Ok(result)
    }
}

/// What a table needs to be reloaded.
#[doc(hidden)]
pub struct Live {
    pub shared: &'static Shared,
    pub number: usize,
    pub name: &'static str,
    pub has_constants: bool,
    /// Eight bytes for each record that was built in.
    pub digests: &'static [u8],
}

impl Live {
    /// `read` holds a lock, so it must not read content itself.
    #[inline(always)]
    pub(crate) fn overlay<T>(&self, read: impl FnOnce(&Overlay) -> Option<T>) -> Option<T> {
        if self.shared.has_reloaded.load(Ordering::Acquire) { self.locked(read) } else { None }
    }

    #[cold]
    fn locked<T>(&self, read: impl FnOnce(&Overlay) -> Option<T>) -> Option<T> {
        read(self.shared.current.read().unwrap_or_else(PoisonError::into_inner).get(self.number)?)
    }

    pub(super) fn baked_digest(&self, index: u32) -> Option<u64> {
        self.digests.as_chunks().0.get(index as usize).map(|digest| u64::from_le_bytes(*digest))
    }
}
