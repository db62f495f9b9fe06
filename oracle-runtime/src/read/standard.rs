//! The standard library's compound types as fields of components.

use super::{List, Map, PrefabValue, Row};
use alloc::{boxed::Box, collections::BTreeMap};
use core::num::NonZero;
use core::ops::{Range, RangeInclusive};
use core::time::Duration;
use oracle_schema::format::{Fingerprint, SPAN_SIZE, TIME_SIZE};

/// A tuple lies in a row as a tuple struct does.
macro_rules! tuples {
    ($(($($element:ident $name:literal),+))*) => {$(
        impl<$($element: PrefabValue),+> PrefabValue for ($($element,)+) {
            const __SIZE: usize = 0 $(+ $element::__SIZE)+;
            const __FINGERPRINT: u64 = Fingerprint::of("struct")$(.text($name).number($element::__FINGERPRINT))+.finish();

            #[inline]
            fn __decode(row: Row, mut at: usize) -> Self {
                ($(next::<$element>(row, &mut at),)+)
            }
        }
    )*};
}

tuples! {
    (A "0")
    (K "0", V "1")
    (A "0", B "1", C "2")
    (A "0", B "1", C "2", D "3")
    (A "0", B "1", C "2", D "3", E "4")
    (A "0", B "1", C "2", D "3", E "4", F "5")
    (A "0", B "1", C "2", D "3", E "4", F "5", G "6")
    (A "0", B "1", C "2", D "3", E "4", F "5", G "6", H "7")
}

/// Reads the value at `at`, and moves `at` past it.
#[inline]
fn next<T: PrefabValue>(row: Row, at: &mut usize) -> T {
    let value = T::__decode(row, *at);
    *at += T::__SIZE;
    value
}

macro_rules! ranges {
    ($($range:ident $operator:tt)*) => {$(
        impl<T: PrefabValue> PrefabValue for $range<T> {
            const __SIZE: usize = 2 * T::__SIZE;
            const __FINGERPRINT: u64 =
                Fingerprint::of("struct").text("start").number(T::__FINGERPRINT).text("end").number(T::__FINGERPRINT).finish();

            #[inline]
            fn __decode(row: Row, at: usize) -> Self {
                T::__decode(row, at) $operator T::__decode(row, at + T::__SIZE)
            }
        }
    )*};
}

ranges!(Range .. RangeInclusive ..=);

macro_rules! non_zero {
    ($($int:ident)*) => {$(
        impl PrefabValue for NonZero<$int> {
            const __SIZE: usize = $int::__SIZE;
            const __FINGERPRINT: u64 = Fingerprint::of("non-zero").number($int::__FINGERPRINT).finish();

            #[inline]
            fn __decode(row: Row, at: usize) -> Self {
                Self::new(row.$int(at)).expect("the compiler refuses a zero here")
            }
        }
    )*};
}

non_zero!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

impl PrefabValue for Duration {
    const __SIZE: usize = TIME_SIZE;
    const __FINGERPRINT: u64 = Fingerprint::of("core duration").finish();

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        Self::new(row.u64(at), row.u32(at + 8))
    }
}

impl<T: PrefabValue> PrefabValue for Box<T> {
    const __SIZE: usize = T::__SIZE;
    const __FINGERPRINT: u64 = T::__FINGERPRINT;
    const __IS_VIEW: bool = T::__IS_VIEW;

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        Self::new(T::__decode(row, at))
    }
}

impl<T: PrefabValue> PrefabValue for Box<[T]> {
    const __SIZE: usize = SPAN_SIZE;
    const __FINGERPRINT: u64 = List::<T>::__FINGERPRINT;

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        List::__decode(row, at).iter().collect()
    }
}

impl<K: PrefabValue + Ord, V: PrefabValue> PrefabValue for BTreeMap<K, V> {
    const __SIZE: usize = SPAN_SIZE;
    const __FINGERPRINT: u64 = Map::<K, V>::__FINGERPRINT;

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        Map::__decode(row, at).iter().collect()
    }
}

#[cfg(feature = "std")]
impl<K, V, S> PrefabValue for std::collections::HashMap<K, V, S>
where
    K: PrefabValue + Eq + core::hash::Hash,
    V: PrefabValue,
    S: core::hash::BuildHasher + Default + 'static,
{
    const __SIZE: usize = SPAN_SIZE;
    const __FINGERPRINT: u64 = Map::<K, V>::__FINGERPRINT;

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        Map::__decode(row, at).iter().collect()
    }
}
