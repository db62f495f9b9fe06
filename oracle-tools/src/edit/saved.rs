//! A file as it was saved: the encoding, byte order mark and line ends that its parsed text has lost.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::ops::Range;

/// A range of a text with `\n` line ends, and what takes its place.
pub type Splice = (Range<usize>, String);

/// `splices` are in the text's order.
pub(super) fn spliced(text: &str, splices: &[Splice]) -> Option<String> {
    let (mut result, mut done) = (String::new(), 0);
    for (range, replacement) in splices {
        result.extend([text.get(done..range.start.max(done))?, replacement]);
        done = range.end.max(done);
    }
    Some(result + text.get(done..)?)
}

pub(crate) struct Saved {
    encoding: &'static Encoding,
    has_mark: bool,
    /// Decoded, with its own line ends.
    raw: String,
}

impl Saved {
    /// None if writing the text back would not give these bytes.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        Self::decode_as(bytes, None)
    }

    /// As [`decode`](Self::decode), for a file that has `encoding` unless a byte order mark names another.
    pub fn decode_as(bytes: &[u8], encoding: Option<&'static Encoding>) -> Option<Self> {
        let (raw, encoding, is_malformed) = encoding.unwrap_or(UTF_8).decode(bytes);
        (!is_malformed).then(|| Self { encoding, has_mark: Encoding::for_bom(bytes).is_some(), raw: raw.into_owned() })
    }

    /// As the compiler reads it.
    pub fn text(&self) -> String {
        self.raw.replace("\r\n", "\n").replace('\r', "\n")
    }

    /// The bytes after `splices` to [`text`](Self::text). New lines end as the file's first does.
    pub fn with_splices(&self, splices: &[Splice]) -> Option<Vec<u8>> {
        let line_end = match self.raw.find(['\r', '\n']).map(|at| &self.raw[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) => &rest[..1],
            None => "\n",
        };
        let pairs: Vec<_> = self.raw.match_indices("\r\n").enumerate().map(|(earlier, (at, _))| at - earlier).collect();
        let in_raw = |offset: usize| offset + pairs.partition_point(|pair| *pair < offset);
        let raw =
            splices.iter().map(|(range, new)| (in_raw(range.start)..in_raw(range.end), new.replace('\n', line_end)));
        let raw = spliced(&self.raw, &raw.collect::<Vec<_>>())?;
        let marked = if self.has_mark { format!("\u{FEFF}{raw}") } else { raw };
        if self.encoding == UTF_16BE || self.encoding == UTF_16LE {
            let unit = if self.encoding == UTF_16BE { u16::to_be_bytes } else { u16::to_le_bytes };
            return Some(marked.encode_utf16().flat_map(unit).collect());
        }
        let (bytes, _, lacks_letters) = self.encoding.encode(&marked);
        (!lacks_letters).then(|| bytes.into_owned())
    }

    /// The bytes for a new text, which are the old ones before the first change and after the last.
    pub fn with_text(&self, new: &str) -> Option<Vec<u8>> {
        let old = self.text();
        let start = old.floor_char_boundary(old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count());
        let same = old[start..].chars().rev().zip(new[start..].chars().rev()).take_while(|(a, b)| a == b);
        let tail: usize = same.map(|(letter, _)| letter.len_utf8()).sum();
        self.with_splices(&[(start..old.len() - tail, new[start..new.len() - tail].to_owned())])
    }
}
