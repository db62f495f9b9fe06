//! Conversions from what accessors return to the fields of prost's owned types.

use crate::{Duration, Element, IdList, List, Map, PrefabValue, RecordId, Timestamp, Value, WeakRef, Weighted};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use prost_types::value::Kind;

#[doc(hidden)]
#[macro_export]
macro_rules! __wire {
    ($($item:item)*) => { $($item)* };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __to_wire {
    ($view:ty => boxed $owned:ty) => {
        $crate::__to_wire!($view => $owned);

        impl $crate::__private::ToWire<$crate::__private::Box<$owned>> for $view {
            fn to_wire(self) -> $crate::__private::Box<$owned> {
                $crate::__private::Box::new(::core::convert::From::from(self))
            }
        }
    };
    ($view:ty => $owned:ty) => {
        impl $crate::__private::ToWire<$owned> for $view {
            fn to_wire(self) -> $owned {
                ::core::convert::From::from(self)
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __referent {
    ($enum:ident, $($variant:ident)*) => {
        impl $crate::__private::Referent for $enum {
            fn text(self) -> &'static str {
                self.as_str()
            }

            fn key(self) -> u64 {
                match self {
                    $(Self::$variant(id) => $crate::__private::Referent::key(id),)*
                }
            }
        }
    };
}

/// A reference, which goes on the wire as its target's id or key.
#[doc(hidden)]
pub trait Referent: Copy {
    fn text(self) -> &'static str;
    fn key(self) -> u64;
}

impl<I: RecordId> Referent for I {
    fn text(self) -> &'static str {
        self.as_str()
    }

    fn key(self) -> u64 {
        I::TABLE.key(self.index() as u32)
    }
}

impl<T> Referent for Element<T> {
    fn text(self) -> &'static str {
        self.as_str()
    }

    fn key(self) -> u64 {
        self.as_str().parse::<i128>().unwrap_or(0) as u64
    }
}

impl<R: Referent> Referent for Option<R> {
    fn text(self) -> &'static str {
        self.map_or("", R::text)
    }

    fn key(self) -> u64 {
        self.map_or(0, R::key)
    }
}

impl<R: Referent> Referent for WeakRef<R> {
    fn text(self) -> &'static str {
        self.id().map_or(WeakRef::text(self), R::text)
    }

    fn key(self) -> u64 {
        self.id().map_or_else(|| WeakRef::text(self).parse::<i128>().unwrap_or(0) as u64, R::key)
    }
}

impl<R: Referent> ToWire<String> for R {
    fn to_wire(self) -> String {
        self.text().into()
    }
}

macro_rules! as_key {
    ($($number:ty),*) => {$(
        impl<R: Referent> ToWire<$number> for R {
            fn to_wire(self) -> $number {
                self.key() as $number
            }
        }
    )*};
}

as_key!(i32, u32, i64, u64);

/// Like `Into`, but it reaches into options, lists and maps. The wire field's type picks the impl.
#[doc(hidden)]
pub trait ToWire<W> {
    fn to_wire(self) -> W;
}

macro_rules! through_into {
    ($($from:ty => $to:ty),*) => {$(
        impl ToWire<$to> for $from {
            fn to_wire(self) -> $to {
                self.into()
            }
        }
    )*};
}

through_into!(bool => bool, i32 => i32, u32 => u32, i64 => i64, u64 => u64, f32 => f32, f64 => f64);
through_into!(&'static str => String, &'static [u8] => Vec<u8>);

impl<T: ToWire<W>, W> ToWire<Option<W>> for Option<T> {
    fn to_wire(self) -> Option<W> {
        self.map(T::to_wire)
    }
}

impl<T: PrefabValue + ToWire<W>, W> ToWire<Vec<W>> for List<T> {
    fn to_wire(self) -> Vec<W> {
        self.iter().map(T::to_wire).collect()
    }
}

impl<T: PrefabValue + ToWire<W>, K, W> ToWire<Vec<W>> for IdList<T, K> {
    fn to_wire(self) -> Vec<W> {
        (*self).to_wire()
    }
}

impl<L: Copy + ToWire<Vec<W>>, W> ToWire<Vec<W>> for Weighted<L> {
    fn to_wire(self) -> Vec<W> {
        (*self).to_wire()
    }
}

impl<K, V, WireKey: Ord, WireValue> ToWire<BTreeMap<WireKey, WireValue>> for Map<K, V>
where
    K: PrefabValue + ToWire<WireKey>,
    V: PrefabValue + ToWire<WireValue>,
{
    fn to_wire(self) -> BTreeMap<WireKey, WireValue> {
        self.iter().map(|(key, value)| (key.to_wire(), value.to_wire())).collect()
    }
}

impl ToWire<prost_types::Timestamp> for Timestamp {
    fn to_wire(self) -> prost_types::Timestamp {
        prost_types::Timestamp { seconds: self.seconds(), nanos: self.nanos() }
    }
}

impl ToWire<prost_types::Duration> for Duration {
    fn to_wire(self) -> prost_types::Duration {
        prost_types::Duration { seconds: self.seconds(), nanos: self.nanos() }
    }
}

impl ToWire<prost_types::Struct> for Value {
    fn to_wire(self) -> prost_types::Struct {
        prost_types::Struct { fields: self.as_map().unwrap_or_default().to_wire() }
    }
}

impl ToWire<prost_types::ListValue> for Value {
    fn to_wire(self) -> prost_types::ListValue {
        prost_types::ListValue { values: self.as_list().unwrap_or_default().to_wire() }
    }
}

impl ToWire<prost_types::Value> for Value {
    fn to_wire(self) -> prost_types::Value {
        let kind = match self {
            Self::Null => Kind::NullValue(0),
            Self::Bool(flag) => Kind::BoolValue(flag),
            Self::Number(number) => Kind::NumberValue(number),
            Self::String(text) => Kind::StringValue(text.into()),
            Self::List(_) => Kind::ListValue(self.to_wire()),
            Self::Map(_) => Kind::StructValue(self.to_wire()),
        };
        prost_types::Value { kind: Some(kind) }
    }
}
