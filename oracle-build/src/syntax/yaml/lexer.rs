//! Steps over YAML's tokens without decoding them, for [`skim`](super::skim).

use std::ops::Range;

pub(super) struct Lexer<'a> {
    text: &'a [u8],
    pub at: usize,
    pub line_start: usize,
    pub in_flow: bool,
    /// The least column of a line that continues a scalar outside of brackets.
    pub indent: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, range: Range<usize>) -> Self {
        let (text, at) = (&text.as_bytes()[..range.end], range.start);
        Self { text, at, line_start: at, in_flow: false, indent: 0 }
    }

    /// NUL is the end, since no source holds one.
    pub fn peek(&self, ahead: usize) -> u8 {
        self.text.get(self.at + ahead).copied().unwrap_or(0)
    }

    pub fn column(&self) -> usize {
        self.at - self.line_start
    }

    /// Whether a blank follows the next byte, so that `-`, `?` or `:` is no part of a scalar.
    pub fn stands_alone(&self) -> bool {
        is_blank(self.peek(1))
    }

    pub fn is_at_colon(&self) -> bool {
        self.peek(0) == b':' && self.ends_word(self.peek(1))
    }

    /// `---` or `...`.
    pub fn is_at_marker(&self) -> bool {
        self.column() == 0 && matches!(self.text[self.at..].get(..3), Some(b"---" | b"...")) && is_blank(self.peek(3))
    }

    pub fn skip_line(&mut self) {
        self.take_while(|byte| byte != b'\n');
    }

    /// Moves past blanks and comments, and gives the first byte of the next token.
    pub fn next_token(&mut self) -> u8 {
        self.skip_blanks();
        loop {
            match self.text[self.at..] {
                [b'#', ..] => self.skip_line(),
                // A byte order mark has no column.
                [0xEF, 0xBB, 0xBF, ..] => (self.at, self.line_start) = (self.at + 3, self.line_start + 3),
                _ => return self.peek(0),
            }
            self.skip_blanks();
        }
    }

    /// The name after a `&` or a `*`.
    pub fn name(&mut self) -> &'a [u8] {
        self.advance();
        self.take_while(|byte| !is_blank(byte) && !is_punctuation(byte))
    }

    /// Moves past the tag and the anchor on this line, and gives the anchor.
    pub fn properties(&mut self) -> Option<&'a [u8]> {
        let mut anchor = None;
        loop {
            match [self.peek(0), self.peek(1)] {
                [b'&', _] => anchor = Some(self.name()),
                [b'!', b'<'] => {
                    self.take_while(|byte| byte != b'>');
                    self.advance();
                }
                [b'!', _] => _ = self.name(),
                [b' ' | b'\t', _] => self.at += 1,
                _ => return anchor,
            }
        }
    }

    /// Moves past a scalar, and gives its length as written.
    pub fn scalar(&mut self) -> usize {
        match self.peek(0) {
            quote @ (b'"' | b'\'') => self.quoted(quote),
            b'|' | b'>' if !self.in_flow => self.block(),
            _ => self.plain(),
        }
    }

    fn quoted(&mut self, quote: u8) -> usize {
        let start = self.at;
        loop {
            self.advance();
            match [quote, self.peek(0), self.peek(1)] {
                [b'"', b'\\', _] | [b'\'', b'\'', b'\''] => self.advance(),
                [_, byte, _] if byte == quote || byte == 0 => break,
                _ => {}
            }
        }
        self.advance();
        self.at - start
    }

    fn block(&mut self) -> usize {
        let header = self.take_while(|byte| !is_blank(byte));
        let stated = header.iter().find(|byte| matches!(byte, b'1'..=b'9')).map(|digit| usize::from(digit - b'0'));
        let mut indent = stated.map(|stated| self.indent.saturating_sub(1) + stated);
        let mut content = None;
        self.skip_line();
        loop {
            while matches!(self.peek(0), b' ' | b'\n') {
                self.advance();
            }
            let least = *indent.get_or_insert(self.column().max(self.indent));
            if self.peek(0) == 0 || self.column() < least || self.is_at_boundary() {
                return content.map_or(0, |content: Range<usize>| content.len());
            }
            let start = content.map_or(self.at, |content| content.start);
            self.skip_line();
            content = Some(start..self.at);
        }
    }

    fn plain(&mut self) -> usize {
        let (start, mut end) = (self.at, self.at);
        while !self.ends_word(self.peek(0)) && !self.is_at_colon() {
            self.at += 1;
            end = self.at;
            if is_blank(self.peek(0)) {
                self.skip_blanks();
                if self.peek(0) == b'#' || self.is_at_boundary() || (!self.in_flow && self.column() < self.indent) {
                    break;
                }
            }
        }
        end - start
    }

    /// A marker or a byte order mark, which end any scalar but a quoted one.
    fn is_at_boundary(&self) -> bool {
        self.is_at_marker() || (self.column() == 0 && self.text[self.at..].starts_with("\u{FEFF}".as_bytes()))
    }

    fn ends_word(&self, byte: u8) -> bool {
        is_blank(byte) || (self.in_flow && is_punctuation(byte))
    }

    fn skip_blanks(&mut self) {
        while matches!(self.peek(0), b' ' | b'\t' | b'\n') {
            self.advance();
        }
    }

    fn advance(&mut self) {
        if self.peek(0) == b'\n' {
            self.line_start = self.at + 1;
        }
        self.at = self.text.len().min(self.at + 1);
    }

    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> &'a [u8] {
        let rest = &self.text[self.at..];
        let taken = &rest[..rest.iter().position(|byte| !test(*byte)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | 0)
}

fn is_punctuation(byte: u8) -> bool {
    matches!(byte, b',' | b'[' | b']' | b'{' | b'}')
}
