//! What content needs for packs and hot reload. Without either feature, none of it is in the game.

/// Implements `Reload`, given the hash of the schema, its description, and every table.
#[cfg(feature = "packs")]
#[doc(hidden)]
#[macro_export]
macro_rules! __reload {
    ($schema:literal, $game:expr, [$($table:ident),*]) => {
        static RELOADED: $crate::__private::Shared = $crate::__private::Shared::EMPTY;

        impl $crate::Reload for Content {
            const SCHEMA: u64 = $schema;
            const PROJECT: &'static str = ::core::env!("CARGO_MANIFEST_DIR");
            const GAME: &'static [u8] = $game;
            const TABLES: &'static [&'static $crate::__private::Table] = &[$($table),*];
        }
    };
}

/// A table's `live`.
#[cfg(feature = "packs")]
#[doc(hidden)]
#[macro_export]
macro_rules! __live {
    ($number:literal, $name:literal, $has_constants:literal, $count:literal, $digests:expr, [$($index_keys:path),*]) => {
        $crate::__private::Live {
            shared: &RELOADED,
            number: $number,
            name: $name,
            has_constants: $has_constants,
            count: $count,
            digests: $crate::__digests!($digests),
            index_keys: &[$($index_keys),*],
            touched: {
                use ::core::sync::atomic::AtomicU64;
                const WORDS: usize = usize::div_ceil($count, 64);
                static TOUCHED: [AtomicU64; WORDS] = [const { AtomicU64::new(0) }; WORDS];
                &TOUCHED
            },
        }
    };
}

#[cfg(not(feature = "packs"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __reload {
    ($($ignored:tt)*) => {};
}

#[cfg(not(feature = "packs"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __live {
    ($($ignored:tt)*) => {
        ()
    };
}

#[cfg(feature = "reload")]
#[doc(hidden)]
#[macro_export]
macro_rules! __digests {
    ($digests:expr) => {
        $digests
    };
}

#[cfg(not(feature = "reload"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __digests {
    ($digests:expr) => {
        &[]
    };
}
