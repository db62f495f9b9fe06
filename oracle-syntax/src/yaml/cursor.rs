//! Converts the parser's lines and columns to byte offsets.

use saphyr_parser::Marker;

pub(super) struct Cursor<'a> {
    text: &'a str,
    line: usize,
    column: usize,
    line_start: usize,
    offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, line: 1, column: 0, line_start: 0, offset: 0 }
    }

    pub fn move_to(&mut self, marker: Marker) -> usize {
        let text = self.text;
        while self.line != marker.line().max(1) {
            let forward = self.line < marker.line();
            let start = if forward {
                let Some(length) = text[self.offset..].find('\n') else { return text.len() };
                self.offset + length + 1
            } else {
                text[..self.line_start - 1].rfind('\n').map_or(0, |line_break| line_break + 1)
            };
            let line = if forward { self.line + 1 } else { self.line - 1 };
            *self = Self { text, line, column: 0, line_start: start, offset: start };
        }
        while self.column > marker.col() {
            (self.column, self.offset) = (self.column - 1, text.floor_char_boundary(self.offset - 1));
        }
        if self.column == 0 {
            // The parser gives no column to a byte order mark that was pasted in with a line.
            self.offset = text.len() - text[self.offset..].trim_start_matches('\u{FEFF}').len();
        }
        for letter in text[self.offset..].chars().take(marker.col() - self.column).take_while(|letter| *letter != '\n')
        {
            (self.column, self.offset) = (self.column + 1, self.offset + letter.len_utf8());
        }
        self.offset
    }
}
