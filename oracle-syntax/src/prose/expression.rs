//! Evaluates the MDX expressions that need no JavaScript engine: a comment, a string, a number,
//! and a path into the page's frontmatter.

use super::failure::Failure;
use super::frontmatter::{self, Frontmatter};
use super::scanner::Scanner;

/// The text that Astro shows for `source`, which includes its braces.
pub(super) fn evaluate(source: &str, frontmatter: &mut Frontmatter) -> Result<String, Failure> {
    match Scanner::new(source).expression().ok_or(Failure::Unsupported)? {
        Expression::Literal(text) => Ok(text),
        Expression::Path(keys) => frontmatter.text_at(&keys),
    }
}

enum Expression {
    Literal(String),
    /// The keys and indexes after `frontmatter`.
    Path(Vec<String>),
}

impl Scanner<'_> {
    fn expression(&mut self) -> Option<Expression> {
        self.expect("{")?;
        self.skip_comments()?;
        let expression = match self.peek()? {
            b'}' => Expression::Literal(String::new()),
            b'f' => Expression::Path(self.path()?),
            _ => Expression::Literal(self.literal()?),
        };
        self.skip_comments()?;
        self.expect("}")?;
        Some(expression)
    }

    fn path(&mut self) -> Option<Vec<String>> {
        self.expect("frontmatter")?;
        let mut keys = Vec::new();
        loop {
            self.skip_comments()?;
            if self.eat("[") || self.eat("?.[") {
                self.skip_comments()?;
                keys.push(self.literal()?);
                self.skip_comments()?;
                self.expect("]")?;
            } else if self.eat(".") || self.eat("?.") {
                self.skip_comments()?;
                keys.push(self.word()?.to_owned());
            } else {
                return Some(keys);
            }
        }
    }

    /// A string or a decimal number, as text.
    fn literal(&mut self) -> Option<String> {
        if matches!(self.peek()?, b'"' | b'\'' | b'`') {
            return self.string();
        }
        let digits = self.take_while(|byte| byte.is_ascii_digit() || matches!(byte, b'.' | b'-'))?;
        digits.parse().ok().map(frontmatter::number_text)
    }

    fn string(&mut self) -> Option<String> {
        let quote = self.bump()?;
        let mut text = String::new();
        loop {
            text += self.take_while(|byte| byte != quote && !matches!(byte, b'\\' | b'$'))?;
            match self.bump()? {
                b'\\' => text.push(self.escape()?),
                b'$' if quote == b'`' && self.peek() == Some(b'{') => return None,
                b'$' => text.push('$'),
                _ => return Some(text),
            }
        }
    }

    /// The character that a backslash and what follows it stand for.
    fn escape(&mut self) -> Option<char> {
        let digits = match self.bump()? {
            b'n' => return Some('\n'),
            b't' => return Some('\t'),
            sign if sign.is_ascii_punctuation() => return Some(sign.into()),
            b'x' => 2,
            b'u' => 4,
            _ => return None,
        };
        let mut code = 0;
        for _ in 0..digits {
            code = code * 16 + char::from(self.bump()?).to_digit(16)?;
        }
        char::from_u32(code)
    }

    /// Moves past white space and comments.
    fn skip_comments(&mut self) -> Option<()> {
        loop {
            self.whitespace()?;
            if self.eat("/*") {
                self.skip_past("*/")?;
            } else if self.eat("//") {
                self.rest_of_line()?;
            } else {
                return Some(());
            }
        }
    }
}
