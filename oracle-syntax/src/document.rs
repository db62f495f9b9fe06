//! A content file as a whole: its format, and what it parses to.

use crate::problem::{Problem, Problems};
use crate::prose::{Body, Dialect};
use crate::tree::{Kind, Tree};
use crate::{frontmatter, json, path, yaml};
use oracle_schema::model::Span;

#[derive(Clone, Copy)]
pub enum Format {
    Page(Dialect),
    Yaml,
    Json,
    Tiled,
}

impl Format {
    pub fn of(file: &str) -> Option<Self> {
        match path::extension(file).as_str() {
            "mdx" => Some(Self::Page(Dialect::Mdx)),
            "md" => Some(Self::Page(Dialect::Markdown)),
            "yaml" | "yml" => Some(Self::Yaml),
            "json" => Some(Self::Json),
            "tmx" | "tmj" => Some(Self::Tiled),
            _ => None,
        }
    }
}

pub struct Document<'a> {
    pub tree: Tree<'a>,
    /// A page's text after its frontmatter.
    pub body: Option<Body<'a>>,
    /// What is legal, but may not mean what its author thinks.
    pub notes: Problems,
}

/// Parses a page, or a YAML or JSON file.
pub fn parse(format: Format, file: u32, text: &str) -> Result<Document<'_>, Problem> {
    match parse_partial(format, file, text) {
        (document, None) => Ok(document),
        (_, Some(error)) => Err(error),
    }
}

/// Like [`parse`], but returns the error together with the part of the file that came before it.
///
/// Collections that are open at the error are closed there, and a key that has no value yet gets
/// null. The tree is null if nothing was parsed.
pub fn parse_partial(format: Format, file: u32, text: &str) -> (Document<'_>, Option<Problem>) {
    let mut notes = Vec::new();
    let mut body = None;
    let (tree, error) = match format {
        Format::Page(dialect) => match frontmatter::split(file, text) {
            Ok((block, rest)) => {
                let (tree, error) = yaml::parse(file, text, block, &mut notes);
                let span = Span::new(file, text.len() - rest.len()..text.len());
                body = Some(Body { text: rest, span, dialect, frontmatter: tree.clone() });
                (tree, error)
            }
            Err(error) => (Tree::new(Span::new(file, 0..0), Kind::Null), Some(error)),
        },
        Format::Json => json::parse(file, text),
        Format::Yaml | Format::Tiled => yaml::parse(file, text, 0..text.len(), &mut notes),
    };
    (Document { tree, body, notes }, error)
}
