//! A content file as a whole: its format, and what it parses to.

use crate::problem::{Problem, Problems};
use crate::prose::{Body, Dialect};
use crate::tree::Tree;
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
    let mut notes = Vec::new();
    let (tree, body) = match format {
        Format::Page(dialect) => {
            let (block, body) = frontmatter::split(file, text)?;
            let tree = yaml::parse(file, text, block, &mut notes)?;
            let span = Span::new(file, text.len() - body.len()..text.len());
            (tree.clone(), Some(Body { text: body, span, dialect, frontmatter: tree }))
        }
        Format::Json => (json::parse(file, text)?, None),
        Format::Yaml | Format::Tiled => (yaml::parse(file, text, 0..text.len(), &mut notes)?, None),
    };
    Ok(Document { tree, body, notes })
}
