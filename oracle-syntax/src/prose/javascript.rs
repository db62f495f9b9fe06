//! Finds where expressions and import/export statements end, without parsing JavaScript.

use super::Dialect;
use super::scanner::Scanner;

const EXPORTED: [&str; 7] = ["async", "class", "const", "default", "function", "let", "var"];

/// No import has more parts before its path than `type A , * as B from`.
const MAX_IMPORT_PARTS: usize = 7;

impl<'a> Scanner<'a> {
    /// Moves from an opening bracket or backtick past the one that closes it.
    pub(super) fn group(&mut self) -> Option<()> {
        let mut openers = vec![self.bump()?];
        while let Some(&opener) = openers.last() {
            if opener != b'`' && self.attempt(Self::literal_or_comment).is_some() {
                continue;
            }
            match (opener, self.bump()?) {
                (b'{', b'}') | (b'(', b')') | (b'[', b']') | (b'`', b'`') => _ = openers.pop(),
                (_, b'\\') => _ = self.bump()?,
                (b'`', b'$') if self.eat("{") => openers.push(b'{'),
                // Other kinds of bracket need not balance: they may be JSX text.
                (_, byte) if byte == opener || byte == b'`' => openers.push(byte),
                _ => {}
            }
        }
        Some(())
    }

    /// An import or export statement, up to the end of its last line.
    pub(super) fn statement(&mut self, dialect: Dialect) -> Option<()> {
        match self.word()? {
            "import" => self.import_clause()?,
            "export" => self.export_clause(dialect)?,
            _ => return None,
        }
        while let Some(byte) = self.peek() {
            if byte == b'\n' && self.statement_ends_here(dialect) {
                break;
            } else if b"{([`".contains(&byte) {
                self.group()?;
            } else if self.attempt(Self::literal_or_comment).is_none() {
                self.bump()?;
            }
        }
        Some(())
    }

    fn statement_ends_here(&mut self, dialect: Dialect) -> bool {
        let line_end = self.position;
        let unfinished = matches!(self.before(), [.., b'=' | b','] | [.., b'=', b'>']);
        self.position += 1;
        let blank_follows = self.spaces().is_some() && self.at_line_end();
        self.position = line_end;
        // In MDX everything up to the next blank line is code, comments included.
        !unfinished && (blank_follows || matches!(dialect, Dialect::Markdown))
    }

    fn import_clause(&mut self) -> Option<()> {
        let mut path_may_follow = true;
        for _ in 0..=MAX_IMPORT_PARTS {
            self.whitespace()?;
            path_may_follow = match self.peek()? {
                b'"' | b'\'' if path_may_follow => {
                    self.quoted()?;
                    self.spaces()?;
                    let endings = [";", "//", "/*", "with {", "assert {"];
                    let ends = |ending: &&str| self.rest().starts_with(ending.as_bytes());
                    return (self.at_line_end() || endings.iter().any(ends)).then_some(());
                }
                b'{' => {
                    self.group()?;
                    false
                }
                b'*' | b',' => {
                    self.bump()?;
                    false
                }
                _ => self.word()? == "from",
            };
        }
        None
    }

    fn export_clause(&mut self, dialect: Dialect) -> Option<()> {
        self.spaces()?;
        let start = self.position;
        let declares = self.eat("{") || self.eat("* ") || EXPORTED.contains(&self.word()?);
        self.position = start;
        // "export default settings first" is a sentence in Markdown.
        let is_code = matches!(dialect, Dialect::Mdx) || self.rest_of_line()?.contains(['=', '{', ';']);
        self.position = start;
        (declares && is_code).then_some(())
    }

    pub(super) fn word(&mut self) -> Option<&'a str> {
        self.take_while(is_word_byte).filter(|word| !word.is_empty())
    }

    /// Moves past a string, a regular expression or a comment. The previous byte decides whether
    /// this is code, or JSX text such as `don't`, `https://` and `</b>`.
    fn literal_or_comment(&mut self) -> Option<()> {
        match (self.before(), self.rest()) {
            (_, [b'/', b'*', ..]) => self.expect("/*").and_then(|()| self.skip_past("*/")),
            ([.., b':'], [b'/', b'/', ..]) => self.expect("//"),
            (_, [b'/', b'/', ..]) => self.rest_of_line().map(drop),
            ([.., b'(' | b'='] | [.., b'=' | b',' | b':', b' '], [b'/', ..]) => self.quoted(),
            ([.., last], [b'"' | b'\'', ..]) if !is_word_byte(*last) => self.quoted(),
            _ => None,
        }
    }

    /// A string or regular expression, which must close on its own line.
    fn quoted(&mut self) -> Option<()> {
        let quote = self.bump()?;
        loop {
            match self.bump()? {
                b'\n' => return None,
                b'\\' => _ = self.bump()?,
                byte if byte == quote => return Some(()),
                _ => {}
            }
        }
    }
}

pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$') || !byte.is_ascii()
}
