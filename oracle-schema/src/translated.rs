//! How a text's translations lie in the strings. They stand just before the source text, so a row has only that text's
//! span, and a text with no translations takes no more room.
//!
//! Going backwards from the source text there are a zero byte, the number of translations, an entry for each, and their texts.
//! An entry is a locale's number, and how far back its text starts. Entries are sorted by locale. Every byte of them is
//! below 128, since the strings must be UTF-8.

use alloc::string::String;

const MARK: u8 = 0;
const ENTRY_SIZE: usize = 4;

/// The most locales besides the source.
pub const MAX_LOCALES: usize = 127;
/// The most bytes in all translations of one text.
pub const MAX_SIZE: usize = (1 << 21) - 1;

/// Appends `text`, so that the next one does not seem to have translations.
pub fn push(strings: &mut String, text: &str) {
    strings.push_str(text);
    if text.as_bytes().last() == Some(&MARK) {
        strings.push(' ');
    }
}

/// What stands before a text that has these translations, which are sorted by locale. None if they are too long.
pub fn prefix(translations: &[(u8, impl AsRef<str>)]) -> Option<String> {
    let mut prefix: String = translations.iter().rev().map(|(_, text)| text.as_ref()).collect();
    let mut distance = Some(prefix.len()).filter(|size| *size <= MAX_SIZE)?;
    for (locale, text) in translations.iter().rev() {
        let digit = |shift: usize| (distance >> shift) as u8 & 127;
        prefix.extend([*locale, digit(0), digit(7), digit(14)].map(char::from));
        distance -= text.as_ref().len();
    }
    if !translations.is_empty() {
        prefix.extend([translations.len() as u8, MARK].map(char::from));
    }
    Some(prefix)
}

/// The locale and the distance of the entry that `entries` start with.
#[inline(always)]
const fn entry(entries: &[u8]) -> (u8, usize) {
    let Some(bytes) = entries.first_chunk() else { return (0, 0) };
    let all = u32::from_le_bytes(*bytes) as usize;
    (all as u8, (all >> 8 & 0x7F) | (all >> 9 & 0x7F << 7) | (all >> 10 & 0x7F << 14))
}

/// The start and the end in `before` of one translation. `before` is all that stands before the source text.
#[inline(always)]
pub const fn find(before: &[u8], locale: u8) -> Option<(usize, usize)> {
    let [rest @ .., count, MARK] = before else { return None };
    // If every locale is there, the first entry that is tried is the right one.
    let mut number = if locale < *count { locale } else { *count } as usize;
    while number > 0 {
        let entries = rest.split_at(rest.len() - number * ENTRY_SIZE).1;
        if let (own, start) = entry(entries)
            && own == locale
        {
            let (base, end) = (rest.len() - *count as usize * ENTRY_SIZE, entry(entries.split_at(ENTRY_SIZE).1).1);
            return Some((base - start, base - end));
        }
        number -= 1;
    }
    None
}

/// How many bytes at the end of `before` are a [`prefix`].
pub const fn prefix_size(before: &[u8]) -> usize {
    let [rest @ .., count, MARK] = before else { return 0 };
    let entries = *count as usize * ENTRY_SIZE;
    entry(rest.split_at(rest.len() - entries).1).1 + entries + 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_translation_is_found_and_no_other() {
        let long = "é".repeat(40_000);
        let translations = [(1, "Axt"), (3, long.as_str()), (4, "\0"), (127, "斧")];
        let mut before = String::new();
        push(&mut before, "other\0");
        assert_eq!((find(before.as_bytes(), 1), prefix_size(before.as_bytes())), (None, 0));
        let own = prefix(&translations).unwrap();
        before += &own;
        assert_eq!(prefix_size(before.as_bytes()), own.len());
        for locale in 0..=127 {
            let expected = translations.iter().find(|(own, _)| *own == locale).map(|(_, text)| *text);
            assert_eq!(find(before.as_bytes(), locale).map(|(start, end)| &before[start..end]), expected);
        }
        assert!(prefix(&[(1, "a".repeat(MAX_SIZE + 1))]).is_none());
    }
}
