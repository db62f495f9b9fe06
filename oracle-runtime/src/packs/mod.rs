//! Packs: changes to the content of a game that is already built.

pub(crate) mod build;
pub(crate) mod changes;
mod checks;
mod error;
mod graph;
mod names;
mod report;
mod stack;
pub(crate) mod state;

pub use changes::Changes;
pub use error::{PackError, PackErrorKind};
pub use report::{Conflict, PackReport, Skipped};

use crate::Content;
use crate::read::Table;
use alloc::{boxed::Box, format, string::ToString, vec::Vec};
use oracle_schema::portable::{MAX_BYTES, MAX_PACKS, Pack, Unreadable};
use state::State;

/// Content that can change while the game runs, through packs or hot reload. With the feature `packs` or `reload`, all
/// generated content is.
pub trait Reload: Content {
    #[doc(hidden)]
    const SCHEMA: u64;
    #[doc(hidden)]
    const PROJECT: &'static str;
    /// A `portable::Game`.
    #[doc(hidden)]
    const GAME: &'static [u8];
    /// By number. The registry is the last.
    #[doc(hidden)]
    const TABLES: &'static [&'static Table];
}

/// Lays packs over the built content, each over those before it. `get()`, `find`, `all()`, queries and indexes then see
/// them on every thread, and `baked()` does not.
///
/// The call sets the whole stack, so an empty one brings back the built content. Other threads see all of the new stack or
/// none of it, and are never blocked.
///
/// ```
/// # use oracle_runtime::{PackError, Reload};
/// fn load<C: Reload>(fix: &[u8], winter: &[u8]) -> Result<(), PackError> {
///     let report = oracle_runtime::apply_packs::<C>(&[fix, winter])?;
///     println!("{report}");
///     Ok(())
/// }
/// ```
///
/// Views and strings are `'static`, so the values of each different stack stay in memory. A stack that comes back takes no more.
///
/// # Errors
///
/// If a pack is damaged, or does not fit this game or the other packs. The content then stays as it was.
pub fn apply_packs<C: Reload>(packs: &[&[u8]]) -> Result<PackReport<C>, PackError> {
    let size = packs.iter().fold(0usize, |size, pack| size.saturating_add(pack.len()));
    if packs.len() > MAX_PACKS || size > MAX_BYTES {
        let reason = format!("a stack may have {MAX_PACKS} packs and {} MiB", MAX_BYTES >> 20);
        return Err(PackError::new(PackErrorKind::TooLarge, None, reason));
    }
    let bodies =
        packs.iter().enumerate().map(|(position, pack)| Pack::body(pack).map_err(|why| unreadable(position, why)));
    let bodies = bodies.collect::<Result<Vec<_>, _>>()?;
    let checksums: Vec<_> = bodies.iter().map(|(checksum, _)| *checksum).collect();

    let (mut state, game) = State::of::<C>();
    let stack = match state.stacks.get(&checksums) {
        Some(known) => *known,
        None => Box::leak(Box::new(stack::build::<C>(&mut state, game, &bodies)?)),
    };
    state.stacks.insert(checksums, stack);
    let changes = Changes::new(state.set_stack(C::TABLES, stack), stack.fingerprint);
    Ok(PackReport { changes, conflicts: &stack.conflicts, skipped: &stack.skipped })
}

fn unreadable(pack: usize, why: Unreadable) -> PackError {
    let kind = if why == Unreadable::NewerFormat { PackErrorKind::NewerFormat } else { PackErrorKind::Damaged };
    PackError::new(kind, Some(pack), why.to_string())
}
