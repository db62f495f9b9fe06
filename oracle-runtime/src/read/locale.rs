//! Languages, and text that has translations.

use super::{PrefabValue, Row};
use core::{fmt, ops::Deref};
use oracle_schema::format::SPAN_SIZE;
use oracle_schema::translated;

/// One of the game's languages. The generated `locales` module has a constant for each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Locale {
    /// The numbers of the locales to try, from the lowest byte up. Zero is the source's.
    fallbacks: u64,
    tag: &'static str,
}

impl Locale {
    #[doc(hidden)]
    pub const fn __new(tag: &'static str, fallbacks: u64) -> Self {
        Self { fallbacks, tag }
    }

    #[doc(hidden)]
    pub fn __find(all: &[Self], name: &str) -> Option<Self> {
        // A system may add an encoding or a variant, as in `de_DE.UTF-8@euro`.
        let mut name = name.trim().split(['.', '@']).next()?;
        let fold = |letter: u8| if letter == b'_' { b'-' } else { letter.to_ascii_lowercase() };
        loop {
            if let Some(found) = all.iter().find(|locale| locale.tag.bytes().map(fold).eq(name.bytes().map(fold))) {
                return Some(*found);
            }
            name = name.rsplit_once(['-', '_'])?.0;
        }
    }

    /// Its language tag, such as `pt-BR`. Store this, and give it to `locales::find` later.
    pub const fn as_str(self) -> &'static str {
        self.tag
    }

    /// The best translation of the text that starts at `start` in `strings`.
    #[inline(always)]
    pub(super) const fn translation(self, strings: &'static str, start: usize) -> Option<&'static str> {
        let (before, mut fallbacks) = (strings.as_bytes().split_at(start).0, self.fallbacks);
        while fallbacks != 0 {
            if let Some((start, end)) = translated::find(before, fallbacks as u8) {
                return Some(strings.split_at(end).0.split_at(start).1);
            }
            fallbacks >>= 8;
        }
        None
    }
}

impl fmt::Display for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.tag)
    }
}

impl fmt::Debug for Locale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Locale").field(&self.tag).finish()
    }
}

/// A component's text with its translations. As a `str`, it is the source text.
///
/// ```
/// use oracle_runtime::{Localized, PrefabComponent};
///
/// #[derive(PrefabComponent)]
/// pub struct Sign {
///     pub text: Localized,
/// }
/// ```
///
/// Two are equal if their source texts and all their translations are.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Localized {
    /// The translations, and from `start` on the source text.
    block: &'static str,
    start: usize,
}

impl Localized {
    /// The source text.
    #[inline]
    pub const fn as_str(self) -> &'static str {
        self.block.split_at(self.start).1
    }

    /// The text in `locale`, or in the nearest language that has it, or else the source text.
    #[inline]
    pub const fn in_locale(self, locale: Locale) -> &'static str {
        match locale.translation(self.block, self.start) {
            Some(text) => text,
            None => self.as_str(),
        }
    }
}

/// A text with no translations.
impl From<&'static str> for Localized {
    fn from(text: &'static str) -> Self {
        Self { block: text, start: 0 }
    }
}

impl PrefabValue for Localized {
    const __SIZE: usize = SPAN_SIZE;
    const __FINGERPRINT: u64 = <&str>::__FINGERPRINT;

    #[inline]
    fn __decode(row: Row, at: usize) -> Self {
        let (strings, start) = row.strings(at);
        let size = translated::prefix_size(&strings.as_bytes()[..start]);
        Self { block: &strings[start - size..start + row.usize(at + 4)], start: size }
    }
}

impl Deref for Localized {
    type Target = str;

    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl AsRef<str> for Localized {
    fn as_ref(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Localized {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Localized {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
