//! Protobuf's two types of time.

use super::{PrefabValue, Row};
use oracle_schema::format::{Fingerprint, TIME_SIZE};

macro_rules! time {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name {
            seconds: i64,
            nanos: i32,
        }

        impl $name {
            #[doc(hidden)]
            #[inline]
            pub const fn __read(row: Row, at: usize) -> Self {
                Self { seconds: row.i64(at), nanos: row.i32(at + 8) }
            }

            /// The whole seconds.
            #[inline]
            pub const fn seconds(self) -> i64 {
                self.seconds
            }

            /// The nanoseconds to add to [`seconds`](Self::seconds).
            #[inline]
            pub const fn nanos(self) -> i32 {
                self.nanos
            }

            /// Both parts as seconds.
            #[inline]
            pub const fn as_secs_f64(self) -> f64 {
                self.seconds as f64 + self.nanos as f64 / 1e9
            }
        }

        impl PrefabValue for $name {
            const __SIZE: usize = TIME_SIZE;
            const __FINGERPRINT: u64 = Fingerprint::of(stringify!($name)).finish();

            #[inline]
            fn __decode(row: Row, at: usize) -> Self {
                Self::__read(row, at)
            }
        }
    };
}

time! {
    /// A `google.protobuf.Timestamp`: time since 1970-01-01 UTC.
    Timestamp
}

time! {
    /// A `google.protobuf.Duration`, which may be negative.
    Duration
}

impl Duration {
    /// This duration as the standard library's, unless it is negative.
    pub const fn to_std(self) -> Option<core::time::Duration> {
        if self.seconds < 0 || self.nanos < 0 {
            return None;
        }
        Some(core::time::Duration::new(self.seconds as u64, self.nanos as u32))
    }
}
