//! Ids and enums in saves: as text where people read the format, else as stable numbers.

use crate::RecordId;
use core::{fmt, marker::PhantomData};
use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserializer, Serializer};

#[doc(hidden)]
#[macro_export]
macro_rules! __serde {
    (id $id:ident) => {
        $crate::__serde!($id, $crate::__private::serialize_id, $crate::__private::deserialize_id);
    };
    (enum $enum:ident) => {
        $crate::__serde!(
            $enum,
            |value: Self, serializer: S| if serializer.is_human_readable() {
                serializer.serialize_str(value.as_str())
            } else {
                serializer.serialize_i32(value.number())
            },
            |deserializer| $crate::__private::deserialize_enum(deserializer, Self::all(), Self::as_str)
        );
    };
    ($type:ident, $serialize:expr, $deserialize:expr) => {
        impl $crate::__private::serde::Serialize for $type {
            fn serialize<S>(&self, serializer: S) -> ::core::result::Result<S::Ok, S::Error>
            where
                S: $crate::__private::serde::Serializer,
            {
                ($serialize)(*self, serializer)
            }
        }

        impl<'de> $crate::__private::serde::Deserialize<'de> for $type {
            fn deserialize<D>(deserializer: D) -> ::core::result::Result<Self, D::Error>
            where
                D: $crate::__private::serde::Deserializer<'de>,
            {
                ($deserialize)(deserializer)
            }
        }
    };
}

#[doc(hidden)]
pub fn serialize_id<I: RecordId, S: Serializer>(id: I, serializer: S) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        serializer.serialize_str(id.as_str())
    } else {
        serializer.serialize_u64(id.stable())
    }
}

#[doc(hidden)]
pub fn deserialize_id<'de, I: RecordId, D: Deserializer<'de>>(deserializer: D) -> Result<I, D::Error> {
    let visitor = IdVisitor(PhantomData);
    if deserializer.is_human_readable() {
        deserializer.deserialize_str(visitor)
    } else {
        deserializer.deserialize_u64(visitor)
    }
}

#[doc(hidden)]
pub fn deserialize_enum<'de, E: Copy + Into<i32>, D: Deserializer<'de>>(
    deserializer: D,
    values: &'static [E],
    name: fn(E) -> &'static str,
) -> Result<E, D::Error> {
    let visitor = EnumVisitor { values, name };
    if deserializer.is_human_readable() {
        deserializer.deserialize_str(visitor)
    } else {
        deserializer.deserialize_i32(visitor)
    }
}

struct IdVisitor<I>(PhantomData<I>);

impl<I: RecordId> Visitor<'_> for IdVisitor<I> {
    type Value = I;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an id or alias in `{}`", I::TABLE_NAME)
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<I, E> {
        I::find(text).ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_u64<E: Error>(self, stable: u64) -> Result<I, E> {
        I::from_stable(stable).ok_or_else(|| E::invalid_value(Unexpected::Unsigned(stable), &self))
    }
}

struct EnumVisitor<E: 'static> {
    values: &'static [E],
    name: fn(E) -> &'static str,
}

impl<T: Copy + Into<i32>> Visitor<'_> for EnumVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one of")?;
        for &value in self.values {
            write!(f, " `{}`", (self.name)(value))?;
        }
        Ok(())
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<T, E> {
        let found = self.values.iter().copied().find(|value| (self.name)(*value) == text);
        found.ok_or_else(|| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<T, E> {
        let found = self.values.iter().copied().find(|value| i64::from((*value).into()) == number);
        found.ok_or_else(|| E::invalid_value(Unexpected::Signed(number), &self))
    }

    // Formats such as MessagePack do not keep a small number's sign.
    fn visit_u64<E: Error>(self, number: u64) -> Result<T, E> {
        self.visit_i64(i64::try_from(number).unwrap_or(i64::MAX))
    }
}
