//! Turns the body of an Astro or Starlight page into a plain summary or inert HTML.
//!
//! `strip` rewrites the body as plain Markdown, and pulldown-cmark parses that. Neither output
//! trusts the rewrite: whatever markup it misses comes out as text.

mod autolink;
mod blocks;
mod elements;
mod expression;
mod failure;
mod footnotes;
mod frontmatter;
mod javascript;
mod paragraph;
mod render;
mod scanner;
mod strip;
mod stripped;
mod tag;
#[cfg(test)]
mod tests;

use crate::problem::Problem;
use crate::tree::Tree;
use oracle_schema::model::Span;

#[derive(Clone, Copy)]
pub enum Dialect {
    Markdown,
    Mdx,
}

/// A page's text, with the frontmatter that its expressions may read.
pub struct Body<'a> {
    /// What follows the frontmatter.
    pub text: &'a str,
    /// Where `text` stands in its file.
    pub span: Span,
    pub dialect: Dialect,
    pub frontmatter: Tree<'a>,
}

pub struct Rendered {
    pub text: String,
    /// One for each expression that is missing from `text`.
    pub problems: Vec<Problem>,
}

impl Body<'_> {
    /// The first paragraph as plain text, which is empty if there is none.
    pub fn summary(&self) -> Rendered {
        let stripped = strip::strip(self);
        let (text, end) = paragraph::first(&stripped);
        Rendered { text, problems: stripped.into_problems(end) }
    }

    pub fn html(&self) -> Rendered {
        let stripped = strip::strip(self);
        Rendered { text: render::inert_html(&stripped), problems: stripped.into_problems(usize::MAX) }
    }
}
