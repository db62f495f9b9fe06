//! Macros for the code that all generated packs, tables, views and enums share.

/// Embeds the string pool as a sized static, so that every module shares one copy.
#[doc(hidden)]
#[macro_export]
macro_rules! __strings {
    ($file:literal, $len:literal) => {{
        static BYTES: [u8; $len] = match ::core::include_str!($file).as_bytes().split_first_chunk() {
            ::core::option::Option::Some((bytes, [])) => *bytes,
            _ => ::core::panic!("the string pool is not the one that was generated"),
        };
        // SAFETY: these are all the bytes of a `str`. Checking them again in const takes seconds.
        unsafe { ::core::str::from_utf8_unchecked(&BYTES) }
    }};
}

/// Embeds a packed file as a sized static.
#[doc(hidden)]
#[macro_export]
macro_rules! __bytes {
    ($file:literal, $len:literal) => {{
        static BYTES: [u8; $len] = *::core::include_bytes!($file);
        &BYTES
    }};
}

/// Implements `PrefabValue` through the type's const `__read`.
#[doc(hidden)]
#[macro_export]
macro_rules! __value {
    ($type:ty, $size:expr, $kind:literal, $name:literal $(, $more:item)?) => {
        impl $crate::PrefabValue for $type {
            const __SIZE: usize = $size;
            const __FINGERPRINT: u64 = $crate::__private::Fingerprint::of($kind).text($name).finish();
            $($more)?

            #[inline]
            fn __decode(row: $crate::__private::Row, at: usize) -> Self {
                Self::__read(row, at)
            }
        }
    };
}

/// Implements `Display` through the type's `as_str`, and `FromStr` through `$find`.
#[doc(hidden)]
#[macro_export]
macro_rules! __text {
    ($type:ident) => {
        impl ::core::fmt::Display for $type {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                f.pad(self.as_str())
            }
        }
    };
    ($type:ident, $among:literal, $find:expr) => {
        $crate::__text!($type);

        impl ::core::str::FromStr for $type {
            type Err = $crate::UnknownName;

            #[inline]
            fn from_str(text: &str) -> ::core::result::Result<Self, $crate::UnknownName> {
                ($find)(text).ok_or_else(|| $crate::UnknownName::__new(text, $among))
            }
        }
    };
}

/// Joins a component to the content, given its index and the fingerprint that the compiler read.
#[doc(hidden)]
#[macro_export]
macro_rules! __component {
    ($type:ty, $index:literal, $fingerprint:literal) => {
        impl $crate::ComponentOf<Content> for $type {
            const INDEX: u32 = $index;
        }

        const _: () = ::core::assert!(
            <$type as $crate::PrefabValue>::__FINGERPRINT == $fingerprint,
            ::core::concat!(
                "the content compiler read the fields of `",
                ::core::stringify!($type),
                "` as other types than rustc does; spell out their paths, ",
                "and list the files of their types under `rust` in oracle.toml",
            ),
        );
    };
}

/// Completes a view, given its size, its name and its accessors.
#[doc(hidden)]
#[macro_export]
macro_rules! __view {
    ($view:ident, $size:literal, $name:literal, [$($field:ident),*]) => {
        $crate::__value!($view, $size, "view", $name, const __IS_VIEW: bool = true;);

        impl $view {
            #[inline]
            pub(crate) const fn __read(row: $crate::__private::Row, at: usize) -> Self {
                Self(row.slice(at, $size))
            }
        }

        impl ::core::fmt::Debug for $view {
            #[inline]
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                let mut fields = f.debug_struct(::core::stringify!($view));
                $(fields.field(::core::stringify!($field), &Self::$field(*self));)*
                fields.finish()
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __view_eq {
    ($view:ident, [$($field:ident),*]) => {
        impl ::core::cmp::PartialEq for $view {
            fn eq(&self, _other: &Self) -> bool {
                $(Self::$field(*self) == Self::$field(*_other) &&)* true
            }
        }
    };
}

/// Completes an enum, given its name and each variant with the name that its schema gives it.
#[doc(hidden)]
#[macro_export]
macro_rules! __enum {
    ($enum:ident, $name:literal, [$(($variant:ident, $text:literal)),*]) => {
        $crate::__value!($enum, 4, "proto enum", $name, const __VALUE_COUNT: usize = $enum::all().len(););
        $crate::__serde!(enum $enum);
        $crate::__text!($enum, $name, |text| Self::all().iter().copied().find(|value| value.as_str() == text));

        impl $enum {
            /// Every value, in the order declared.
            pub const fn all() -> &'static [Self] {
                &[$(Self::$variant),*]
            }

            /// The value's name in its schema.
            pub const fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }

            /// The value's number in its schema.
            #[inline]
            pub const fn number(self) -> i32 {
                self as i32
            }

            /// The value with this number.
            pub fn from_number(number: i32) -> ::core::option::Option<Self> {
                Self::all().iter().copied().find(|value| value.number() == number)
            }

            #[inline]
            pub(crate) const fn __read(row: $crate::__private::Row, at: usize) -> Self {
                Self::all()[row.usize(at)]
            }
        }

        impl ::core::convert::From<$enum> for i32 {
            #[inline]
            fn from(value: $enum) -> i32 {
                value.number()
            }
        }
    };
}

/// Completes the enum of a reference into several tables, given each table's position, variant and id.
#[doc(hidden)]
#[macro_export]
macro_rules! __reference {
    ($enum:ident, [$(($arm:literal, $variant:ident, $id:ty)),*]) => {
        $crate::__value!($enum, 8, "reference", "");
        $crate::__text!($enum);
        $crate::__referent!($enum, $($variant)*);

        impl $enum {
            /// The record's id, as its author wrote it.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant(id) => id.as_str(),)*
                }
            }

            #[inline]
            pub(crate) const fn __key(self) -> $crate::__private::IndexKey<'static> {
                match self {
                    $(Self::$variant(id) => $crate::__private::IndexKey::record($arm, id.index()),)*
                }
            }

            #[inline]
            pub(crate) const fn __read(row: $crate::__private::Row, at: usize) -> Self {
                match row.u32(at) {
                    $($arm => Self::$variant(<$id>::__read(row, at + 4)),)*
                    _ => ::core::panic!("a reference names a table that it cannot"),
                }
            }
        }
    };
}

/// Completes the enum of a table's ids, given its variants in the order of the records.
#[doc(hidden)]
#[macro_export]
macro_rules! __known {
    ($($variant:ident),*) => {
        impl Known {
            /// Every variant, sorted by id.
            pub const fn all() -> &'static [Self] {
                &[$(Self::$variant),*]
            }

            /// The record that it stands for.
            #[inline]
            pub const fn id(self) -> Id {
                match self {
                    $(Self::$variant => Id(Self::$variant as u32),)*
                }
            }
        }

        impl Id {
            /// The id as a variant, to match on. None for a record that was added after the build.
            #[inline]
            pub const fn known(self) -> ::core::option::Option<Known> {
                if self.index() < Known::all().len() {
                    ::core::option::Option::Some(Known::all()[self.index()])
                } else {
                    ::core::option::Option::None
                }
            }
        }

        impl ::core::convert::From<Known> for Id {
            #[inline]
            fn from(known: Known) -> Self {
                known.id()
            }
        }
    };
}

/// Completes a table's module, which has defined `Id` and `Record`.
#[doc(hidden)]
#[macro_export]
macro_rules! __table {
    ($name:literal, $table:expr) => {
        $crate::__value!(Id, 4, "id", $name);
        $crate::__serde!(id Id);
        $crate::__text!(Id, $name, find);

        /// Every id, sorted by its text.
        #[inline]
        pub fn all() -> $crate::Ids<Id> {
            $crate::RecordId::all()
        }

        /// The record with this id or alias.
        #[inline]
        pub fn find(id: &str) -> ::core::option::Option<Id> {
            $crate::RecordId::find(id)
        }

        /// The record whose id, or one of whose aliases, has this [`Id::stable`] id.
        #[inline]
        pub fn from_stable(stable: u64) -> ::core::option::Option<Id> {
            $crate::RecordId::from_stable(stable)
        }

        impl Id {
            /// The record, as it is now.
            #[inline]
            pub fn get(self) -> Record {
                Record::__read($table.row(self.0), 0)
            }

            /// The record as it was built. This works in const.
            ///
            /// # Panics
            ///
            /// For a record that a hot reload added.
            #[inline]
            pub const fn baked(self) -> Record {
                Record::__read($table.baked(self.0), 0)
            }

            /// The id as its author wrote it.
            #[inline]
            pub fn as_str(self) -> &'static str {
                $table.id(self.0)
            }

            /// The 64-bit FNV-1a of the id's text, for saves and the network.
            #[inline]
            pub fn stable(self) -> u64 {
                $table.stable(self.0)
            }

            /// The record whose id, or one of whose aliases, has this [`stable`](Self::stable) id.
            #[inline]
            pub fn from_stable(stable: u64) -> ::core::option::Option<Self> {
                from_stable(stable)
            }

            /// A dense number for side arrays. It lasts for one build: store [`stable`](Self::stable).
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            pub(crate) const fn __at(index: u32) -> Self {
                Self(index)
            }

            #[inline]
            pub(crate) const fn __read(row: $crate::__private::Row, at: usize) -> Self {
                Self(row.index(at))
            }
        }

        impl $crate::RecordId for Id {
            type Record = Record;
            const TABLE_NAME: &'static str = $name;
            const TABLE: &'static $crate::__private::Table = $table;

            #[inline]
            fn from_index(index: u32) -> Self {
                Self(index)
            }

            #[inline]
            fn index(self) -> usize {
                self.index()
            }

            #[inline]
            fn get(self) -> Record {
                self.get()
            }
        }

        impl ::core::cmp::Ord for Id {
            /// The order of the ids' texts.
            #[inline]
            fn cmp(&self, other: &Self) -> ::core::cmp::Ordering {
                $table.compare(self.0, other.0)
            }
        }

        impl ::core::cmp::PartialOrd for Id {
            #[inline]
            fn partial_cmp(&self, other: &Self) -> ::core::option::Option<::core::cmp::Ordering> {
                ::core::option::Option::Some(::core::cmp::Ord::cmp(self, other))
            }
        }

        impl ::core::fmt::Debug for Id {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                ::core::write!(f, "{}/{}", $name, self.as_str())
            }
        }
    };
}
