//! What content needs to be reloaded. Without the feature, none of it is in the game.

/// Implements `Reload`, given the hash of the schema and every table.
#[cfg(feature = "reload")]
#[doc(hidden)]
#[macro_export]
macro_rules! __reload {
    ($schema:literal, [$($table:ident),*]) => {
        static RELOADED: $crate::__private::Shared = $crate::__private::Shared::EMPTY;

        impl $crate::Reload for Content {
            const SCHEMA: u64 = $schema;
            const PROJECT: &'static str = ::core::env!("CARGO_MANIFEST_DIR");
            const TABLES: &'static [&'static $crate::__private::Table] = &[$($table),*];
        }
    };
}

/// A table's `live`.
#[cfg(feature = "reload")]
#[doc(hidden)]
#[macro_export]
macro_rules! __live {
    ($number:literal, $name:literal, $has_constants:literal, $count:literal, $digests:expr, [$($index_keys:path),*]) => {
        $crate::__private::Live {
            shared: &RELOADED,
            number: $number,
            name: $name,
            has_constants: $has_constants,
            digests: $digests,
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

#[cfg(not(feature = "reload"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __reload {
    ($($ignored:tt)*) => {};
}

#[cfg(not(feature = "reload"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __live {
    ($($ignored:tt)*) => {
        ()
    };
}
