//! The protocol's positions, which count UTF-16 units, and the compiler's byte offsets.

use gen_lsp_types::{Position, Range};
use oracle_core::source::Source;

/// A text as the compiler has it: with no byte order mark, and with `\n` for every line end.
#[derive(Clone, Copy)]
pub struct Positions<'a> {
    pub source: &'a Source,
    /// Whether the editor's text starts with a byte order mark, which it then counts as a character.
    pub has_mark: bool,
}

impl Positions<'_> {
    pub fn position(self, offset: usize) -> Position {
        let offset = self.source.text.floor_char_boundary(offset);
        let line = self.source.line_and_column(offset).0;
        let units = self.source.text[self.source.line_start(line)..offset].encode_utf16().count();
        Position::new(line as u32 - 1, (units + usize::from(self.has_mark && line == 1)) as u32)
    }

    pub fn range(self, range: std::ops::Range<usize>) -> Range {
        Range::new(self.position(range.start), self.position(range.end))
    }

    pub fn offset(self, position: Position) -> usize {
        let start = self.source.line_start(position.line as usize + 1);
        let units = position.character.saturating_sub(u32::from(self.has_mark && position.line == 0));
        start + in_line(&self.source.text[start..], units)
    }
}

/// The offset of a position in an editor's own text, whose lines may end in any way.
pub fn offset_in(text: &str, position: Position) -> usize {
    let mut start = 0;
    for _ in 0..position.line {
        let Some(length) = text[start..].find(['\r', '\n']) else { return text.len() };
        start += length + if text[start + length..].starts_with("\r\n") { 2 } else { 1 };
    }
    start + in_line(&text[start..], position.character)
}

/// The bytes in this many units of the first line. Past the line's end counts as its end.
fn in_line(text: &str, mut units: u32) -> usize {
    for (at, letter) in text.char_indices() {
        if matches!(letter, '\r' | '\n') || units < letter.len_utf16() as u32 {
            return at;
        }
        units -= letter.len_utf16() as u32;
    }
    text.len()
}
