//! Removes the tags and comments within a line, and evaluates its expressions.

use super::super::elements::Context;
use super::super::scanner::Scanner;
use super::super::stripped::{GAP, LINE_BREAK};
use super::super::tag::{Tag, TagKind};
use super::super::{Dialect, autolink, blocks, expression};
use super::{Previous, Stripper};
use oracle_schema::model::Span;
use std::ops::Range;

impl<'a> Stripper<'a> {
    /// Copies text up to a line end that is not inside a tag or expression.
    pub(super) fn inline(&mut self, line: &str, in_paragraph: bool, opened_container: bool) {
        let is_heading = blocks::is_heading(line);
        let may_split = self.containers.depth() == 0 && !is_heading && !line.starts_with('|');
        let mut start = self.output.markdown.len();
        let mut has_text = false;
        self.protect(Scanner::link_definition);
        while !self.scanner.at_line_end() {
            let verbatim = self.scanner.position < self.verbatim_until;
            if !verbatim && self.skip_comment() {
                self.write(GAP);
            } else if !verbatim && let Some(value) = self.expression() {
                has_text |= !value.trim_ascii().is_empty();
                if has_text {
                    self.output.set_context(self.elements.context());
                    self.output.push_value(value);
                } else {
                    self.write(GAP);
                }
            } else if !verbatim
                && !self.protect(Scanner::autolink)
                && let Some(tag) = self.scanner.attempt(|scanner| scanner.tag(has_text))
            {
                if tag.is_block() && may_split {
                    if !has_text {
                        self.output.markdown.truncate(start);
                    }
                    self.write("\n\n");
                    self.scanner.spaces();
                    start = self.output.markdown.len();
                    has_text = false;
                } else if tag.is_block() {
                    self.write(" ");
                }
                has_text |= in_paragraph && tag.is_phrasing();
                self.enter_or_leave(&tag, has_text);
                self.write(if tag.name == "br" { LINE_BREAK } else { GAP });
            } else {
                has_text |= !self.copy_text().trim_ascii().is_empty();
            }
        }
        if !has_text {
            self.output.markdown.truncate(start);
            // An empty list item would underline the paragraph before it.
            if opened_container {
                self.write(GAP);
            }
            self.previous = Previous::Markup;
        } else if !is_heading {
            self.previous = Previous::Paragraph;
        }
    }

    fn skip_comment(&mut self) -> bool {
        let scan = match (self.scanner.rest(), self.dialect) {
            ([b'<', b'!', ..], _) => Scanner::html_comment,
            ([b'{', b'/', b'*', ..], Dialect::Markdown) => Scanner::group,
            _ => return false,
        };
        self.scanner.attempt(scan).is_some()
    }

    /// Moves past an MDX expression, and returns its text. An expression without text is reported.
    fn expression(&mut self) -> Option<String> {
        let start = self.scanner.position;
        if !matches!((self.scanner.peek(), self.dialect), (Some(b'{'), Dialect::Mdx)) {
            return None;
        }
        self.scanner.attempt(Scanner::group)?;
        let source = &self.body[start..self.scanner.position];
        match expression::evaluate(source, &mut self.frontmatter) {
            Ok(value) => Some(value),
            Err(failure) => {
                let start = self.span.range().start + start;
                self.output.report(failure.problem(source, Span::new(self.span.file, start..start + source.len())));
                Some(String::new())
            }
        }
    }

    fn enter_or_leave(&mut self, tag: &Tag<'a>, within_text: bool) {
        let is_inline = within_text || (tag.is_phrasing() && !self.scanner.at_line_end());
        match tag.kind {
            TagKind::Childless => {}
            TagKind::Closing => self.elements.close(tag.name),
            TagKind::Opening if tag.hides_prose() => self.elements.open_block(tag.name, Context::Hidden),
            TagKind::Opening if is_inline => self.elements.open_inline(tag.name),
            TagKind::Opening => self.elements.open_block(tag.name, Context::Inside),
        }
    }

    /// Copies at least one character, and stops before the next that may start markup.
    fn copy_text(&mut self) -> &'a str {
        let start = self.scanner.position;
        let rest = self.scanner.rest();
        let verbatim = start < self.verbatim_until;
        let length = match rest {
            _ if verbatim => 1,
            [b'\\', escaped, ..] if escaped.is_ascii_punctuation() => 2,
            [b'`', ..] => {
                self.protect(Scanner::code_span);
                rest.iter().take_while(|byte| **byte == b'`').count()
            }
            [b'<', next, ..] if next.is_ascii_alphabetic() || b"/!?".contains(next) => {
                self.write("\\");
                1
            }
            _ => {
                self.protect(Scanner::link_target);
                1
            }
        };
        let plain = rest[length..].iter().take_while(|byte| !b"\n\\`<{]".contains(byte));
        self.scanner.position += length + plain.count();
        let text = &self.body[start..self.scanner.position];
        if !text.trim_ascii().is_empty() {
            self.output.set_context(self.elements.context());
        }
        self.write_text(start..self.scanner.position);
        text
    }

    /// Escapes the signs of emphasis in bare web addresses, such as `https://a.example/__init__`.
    fn write_text(&mut self, range: Range<usize>) {
        let mut copied = range.start;
        for at in range.start.max(self.verbatim_until)..range.end {
            match self.body.as_bytes()[at] {
                b'h' | b'H' | b'w' | b'W' if at >= self.address_until => {
                    if let Some(link) = autolink::web_address(self.body, at, |letter| "<{`|\\".contains(letter)) {
                        self.address_until = link.range.end;
                    }
                }
                b'*' | b'_' | b'~' if at < self.address_until => {
                    self.write(&self.body[copied..at]);
                    self.write("\\");
                    copied = at;
                }
                _ => {}
            }
        }
        self.write(&self.body[copied..range.end]);
    }

    /// Marks what `scan` finds ahead as text to copy untouched.
    fn protect(&mut self, scan: fn(&mut Scanner<'a>) -> Option<()>) -> bool {
        let start = self.scanner.position;
        let found = scan(&mut self.scanner).is_some();
        if found {
            self.verbatim_until = self.scanner.position;
        }
        self.scanner.position = start;
        found
    }
}
