//! The types that content can fill.

use super::Row;
use alloc::{boxed::Box, string::String};
use oracle_schema::format::{Fingerprint, POINTER_SIZE, SPAN_SIZE};

/// A type that can be a field of a component. Derive it; never implement it by hand.
///
/// Numbers, `NonZero`, `bool`, text, `Duration`, ranges, tuples, arrays, `Option`, `Box`, `Vec`, `BTreeMap`, ids,
/// generated enums and views have it already. So has `HashMap`, with the feature `std`.
///
/// ```
/// use oracle_runtime::PrefabValue;
///
/// #[derive(PrefabValue)]
/// pub enum Shape {
///     Point,
///     Circle { #[oracle(default = 1.0, min = 0)] radius: f32 },
/// }
/// ```
///
/// A page writes `shape: point` or `shape: { circle: { radius: 4 } }`.
#[diagnostic::on_unimplemented(
    message = "content cannot fill a field of type `{Self}`",
    label = "no `PrefabValue`",
    note = "if this is your own type, add `#[derive(PrefabValue)]` to it",
    note = "for another crate's type, write `#[oracle(from = [f32; 2])]` or `#[oracle(skip)]` on the field",
    note = "a `HashMap` needs the feature `std` of oracle-runtime"
)]
pub trait PrefabValue: Sized + 'static {
    #[doc(hidden)]
    const __SIZE: usize;
    /// A hash of the names and types within, which generated code compares with the compiler's.
    #[doc(hidden)]
    const __FINGERPRINT: u64;
    /// How many values it has, if it is an enum with no data.
    #[doc(hidden)]
    const __VALUE_COUNT: usize = 0;
    /// Whether it is a message's view. An `Option` holds one behind a pointer.
    #[doc(hidden)]
    const __IS_VIEW: bool = false;
    #[doc(hidden)]
    fn __decode(row: Row, at: usize) -> Self;
}

macro_rules! leaves {
    ($($ty:ty: $read:ident, $size:expr;)*) => {$(
        impl PrefabValue for $ty {
            const __SIZE: usize = $size;
            const __FINGERPRINT: u64 = Fingerprint::of(stringify!($read)).finish();

            #[inline]
            fn __decode(row: Row, at: usize) -> Self {
                row.$read(at).into()
            }
        }
    )*};
}

leaves! {
    bool: bool, 1;
    i8: i8, 1; i16: i16, 2; i32: i32, 4; i64: i64, 8; i128: i128, 16; isize: isize, 4;
    u8: u8, 1; u16: u16, 2; u32: u32, 4; u64: u64, 8; u128: u128, 16; usize: usize, 4;
    f32: f32, 4; f64: f64, 8;
    &'static str: str, SPAN_SIZE;
    String: str, SPAN_SIZE;
    Box<str>: str, SPAN_SIZE;
    &'static [u8]: bytes, SPAN_SIZE;
}

impl<T: PrefabValue> PrefabValue for Option<T> {
    const __SIZE: usize = if T::__IS_VIEW { POINTER_SIZE } else { 1 + T::__SIZE };
    const __FINGERPRINT: u64 = Fingerprint::of("option").number(T::__FINGERPRINT).finish();

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        if T::__IS_VIEW {
            return (row.u32(at) != 0).then(|| T::__decode(row.pooled(at), 0));
        }
        row.bool(at).then(|| T::__decode(row, at + 1))
    }
}

impl<T: PrefabValue, const N: usize> PrefabValue for [T; N] {
    const __SIZE: usize = N * T::__SIZE;
    const __FINGERPRINT: u64 = Fingerprint::of("array").number(T::__FINGERPRINT).number(N as u64).finish();

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        core::array::from_fn(|index| T::__decode(row, at + index * T::__SIZE))
    }
}
