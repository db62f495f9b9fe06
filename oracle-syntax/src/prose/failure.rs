//! The reasons why an MDX expression is left out of a page's text.

use crate::problem::{Code, Problem, quoted};
use oracle_schema::model::Span;

/// Why an expression gives no text.
#[derive(Clone, Copy)]
pub(super) enum Failure {
    /// It needs a JavaScript engine.
    Unsupported,
    /// The frontmatter has nothing at its path.
    Missing,
    /// Its value is null or false, of which Astro shows nothing.
    Blank,
    /// Its value is a mapping.
    Mapping,
    /// The page's budget for expressions is spent.
    TooLarge,
}

impl Failure {
    pub(super) fn problem(self, source: &str, span: Span) -> Problem {
        let (reason, help) = match self {
            Self::Unsupported => (
                "only the site can evaluate it",
                "write the text out, or put it in the frontmatter and write `{frontmatter.key}`",
            ),
            Self::Missing => (
                "this page's frontmatter has no such value",
                "spell each key as this page does; `frontmatter` holds no inherited values, on the site either",
            ),
            Self::Blank => ("its value is null or false", "the site shows nothing here either"),
            Self::Mapping => ("its value is a mapping", "name one of its keys"),
            Self::TooLarge => ("this page's expressions read too much", "write the text out"),
        };
        let message = format!("{} is left out of the page's text: {reason}", quoted(source));
        Problem::new(Code::PageExpression, span, message).help(help).about("", source)
    }
}
