//! Turns the body of an Astro or Starlight page into a plain summary or inert HTML.
//!
//! `strip` rewrites the body as plain Markdown, and pulldown-cmark parses that. Neither output
//! trusts the rewrite: whatever markup it misses comes out as text.

mod blocks;
mod elements;
mod javascript;
mod paragraph;
mod render;
mod scanner;
mod strip;
mod stripped;
mod tag;
#[cfg(test)]
mod tests;

#[derive(Clone, Copy)]
pub(crate) enum Dialect {
    Markdown,
    Mdx,
}

/// The first paragraph of a page's body (the text after the frontmatter, LF line ends) as plain
/// text; empty if there is none.
pub(crate) fn summary(body: &str, dialect: Dialect) -> String {
    paragraph::first(&strip::strip(body, dialect))
}

/// The body as HTML.
pub(crate) fn html(body: &str, dialect: Dialect) -> String {
    render::inert_html(&strip::strip(body, dialect))
}
