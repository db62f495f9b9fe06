//! What a row held when it was exported, in few letters. With it, an import can tell which side has changed a cell.
//!
//! A stamp is `v1`, a mark for the id, and a mark for each cell that was not empty. A mark is a hash of the heading, and one
//! of the text.

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use xxhash_rust::xxh3::xxh3_64;

/// It starts with `#`, so the column is passed over if the export is named under `sheets`.
pub(super) const HEADING: &str = "#exported";
const VERSION: &str = "v1";
const HEADING_SIZE: usize = 3;
const MARK_SIZE: usize = 9;

fn mark(heading: &str, text: &str) -> [u8; MARK_SIZE] {
    let mut mark = [0; MARK_SIZE];
    mark[..HEADING_SIZE].copy_from_slice(&xxh3_64(heading.as_bytes()).to_le_bytes()[..HEADING_SIZE]);
    mark[HEADING_SIZE..].copy_from_slice(&xxh3_64(text.as_bytes()).to_le_bytes()[..MARK_SIZE - HEADING_SIZE]);
    mark
}

pub(super) fn write<'a>(id: &str, cells: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let marks = cells.filter(|(_, text)| !text.is_empty()).map(|(heading, text)| mark(heading, text));
    let bytes: Vec<_> = [mark("", id)].into_iter().chain(marks).flatten().collect();
    format!("{VERSION}{}", URL_SAFE_NO_PAD.encode(bytes))
}

pub(super) struct Stamp(Vec<u8>);

impl Stamp {
    /// None if `text` is no stamp.
    pub fn parse(text: &str) -> Option<Self> {
        let bytes = URL_SAFE_NO_PAD.decode(text.trim().strip_prefix(VERSION)?).ok()?;
        (!bytes.is_empty() && bytes.len() % MARK_SIZE == 0).then_some(Self(bytes))
    }

    /// False for a row that was copied from another.
    pub fn is_of(&self, id: &str) -> bool {
        self.0.starts_with(&mark("", id))
    }

    /// Whether the cell under `heading` had this text.
    pub fn had(&self, heading: &str, text: &str) -> bool {
        let wanted = mark(heading, text);
        let mut own = self.0.chunks(MARK_SIZE).skip(1).filter(|mark| mark[..HEADING_SIZE] == wanted[..HEADING_SIZE]);
        if text.is_empty() { own.next().is_none() } else { own.any(|mark| mark == wanted) }
    }
}
