//! Reads one JSX or HTML tag.

use super::javascript::is_word_byte;
use super::scanner::Scanner;

pub(super) struct Tag<'a> {
    /// Empty for a fragment.
    pub(super) name: &'a str,
    pub(super) kind: TagKind,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TagKind {
    Opening,
    Closing,
    Childless,
}

impl Tag<'_> {
    /// Whether a browser ends the paragraph at this tag.
    pub(super) fn is_block(&self) -> bool {
        self.hides_prose()
            || self.is_one_of("article aside blockquote center dd details div dl dt figcaption")
            || self.is_one_of("figure footer header hr li main nav ol p section summary td th ul")
    }

    /// Whether this tag marks up words within a sentence.
    pub(super) fn is_phrasing(&self) -> bool {
        self.is_one_of("a abbr b br cite code del em i kbd mark q s small span strong sub sup u")
    }

    /// Whether this is a heading, table or code block, whose text is never a summary.
    pub(super) fn hides_prose(&self) -> bool {
        self.is_one_of("h1 h2 h3 h4 h5 h6 pre table")
    }

    fn is_one_of(&self, names: &str) -> bool {
        names.split_ascii_whitespace().any(|name| name == self.name)
    }
}

impl<'a> Scanner<'a> {
    /// A tag. A script or style sheet is read whole, since its children are not prose.
    pub(super) fn tag(&mut self, within_text: bool) -> Option<Tag<'a>> {
        self.expect("<")?;
        let closing = self.eat("/");
        let name = self.take_while(is_name_byte)?;
        if name.is_empty() {
            if self.peek()? != b'>' {
                return None;
            }
        } else if name.starts_with(char::is_alphabetic) {
            self.attributes(within_text)?;
        } else {
            return None;
        }
        let mut tag = Tag { name, kind: TagKind::Opening };
        let self_closing = self.eat("/");
        self.whitespace()?;
        self.expect(">")?;
        if closing {
            tag.kind = TagKind::Closing;
        } else if self_closing
            || tag.is_one_of("area base br col embed hr img input link meta source track wbr")
            || self.attempt(|scanner| scanner.raw_text(name)).is_some()
        {
            tag.kind = TagKind::Childless;
        }
        Some(tag)
    }

    pub(super) fn html_comment(&mut self) -> Option<()> {
        self.expect("<!--")?;
        self.skip_past("-->")
    }

    fn raw_text(&mut self, name: &str) -> Option<()> {
        let is_raw = name.eq_ignore_ascii_case("script") || name.eq_ignore_ascii_case("style");
        if is_raw { self.skip_past(&format!("</{name}>")) } else { None }
    }

    fn attributes(&mut self, within_text: bool) -> Option<()> {
        loop {
            // A stray `x <y` must not reach for a `>` in a later paragraph.
            if self.whitespace()?.matches('\n').count() > 1 && within_text {
                return None;
            }
            match self.peek()? {
                b'/' | b'>' => return Some(()),
                b'{' => self.group()?,
                b'=' => self.attribute_value()?,
                _ => _ = self.take_while(is_name_byte).filter(|name| !name.is_empty())?,
            }
        }
    }

    fn attribute_value(&mut self) -> Option<()> {
        self.expect("=")?;
        self.whitespace()?;
        if self.eat("\"") {
            self.skip_past("\"")
        } else if self.eat("'") {
            self.skip_past("'")
        } else if self.peek()? == b'{' {
            self.group()
        } else {
            self.take_while(|byte| byte > b' ' && byte != b'>').map(drop)
        }
    }
}

fn is_name_byte(byte: u8) -> bool {
    is_word_byte(byte) || matches!(byte, b'-' | b'.' | b':')
}
