//! JSON, with the numbers' text and repeated keys, which serde_json would drop.

mod tokens;

use crate::problem::{Code, Problem};
use crate::tree::{Entry, Kind, NESTING_LIMIT, Tree, too_deep};
use oracle_schema::model::Span;
pub use tokens::{Invalid, Tokens};

pub fn parse(file: u32, text: &str) -> Result<Tree<'_>, Problem> {
    let explain = |Invalid { range, message }| {
        let at = range.start;
        let help = match text[at..].chars().next() {
            Some('/') => Some("JSON has no comments; a YAML file does"),
            Some('}' | ']') if text[..at].trim_end().ends_with(',') => Some("remove the comma before this"),
            Some('\'' | '“' | '”') => Some("JSON's text stands in straight double quotes"),
            Some('`') => Some("remove the fences of the Markdown code block"),
            Some('N' | 'I') => Some("JSON has no `NaN`, `Infinity` or `None`; write `null`, or put it in quotes"),
            _ => None,
        };
        Problem::new(Code::Syntax, Span::new(file, range), message).maybe_help(help.map(str::to_owned))
    };
    let mut tokens = Tokens::new(text).map_err(explain)?;
    // First, so that a refusal does not wait for the tree of all that comes before it.
    tokens.clone().skip_value(NESTING_LIMIT).map_err(|at| too_deep(Span::new(file, at..at + 1)))?;
    tree(file, &mut tokens).map_err(explain)
}

fn tree<'a>(file: u32, tokens: &mut Tokens<'a>) -> Result<Tree<'a>, Invalid> {
    let (first, start) = (tokens.peek(), tokens.at);
    let token = if first == Some(b'"') { tokens.string()? } else { tokens.take().into() };
    let span = Span::new(file, start..tokens.at);
    Ok(match first {
        Some(b'[') => {
            let mut elements = Vec::new();
            while !tokens.closes() {
                elements.push(tree(file, tokens)?);
            }
            Tree::list(span, elements)
        }
        Some(b'{') => {
            let mut entries = Vec::new();
            while !tokens.closes() {
                let (start, key) = (tokens.at, tokens.string()?);
                entries.push(Entry::new(key, Span::new(file, start..tokens.at), tree(file, tokens)?));
            }
            Tree::map(span, entries)
        }
        Some(b'n') => Tree { span, kind: Kind::Null },
        Some(b'"') => Tree::quoted(span, token),
        _ => Tree { span, kind: Kind::Plain(token) },
    })
}
