//! TOML, for oracle.toml.

use crate::problem::{Code, Problem};
use crate::tree::{Entry, Kind, Tree};
use oracle_schema::model::Span;
use toml::de::{DeTable, DeValue};

pub fn parse(file: u32, text: &str) -> Result<Tree<'static>, Problem> {
    match DeTable::parse(text) {
        Ok(table) => Ok(tree(Span::new(file, 0..0), &DeValue::Table(table.into_inner()))),
        Err(error) => {
            let span = Span::new(file, error.span().unwrap_or_default());
            let before = text[..text.floor_char_boundary(span.start as usize)].matches('\n').count();
            let line = text.lines().nth(before).unwrap_or_default();
            let help = match line {
                _ if line.contains('\u{A0}') => Some("this line has a no-break space; type an ordinary one"),
                _ if line.contains(['“', '”']) => Some("TOML's text stands in straight quotes"),
                _ if error.message().contains("escape") => Some("write a path with `/`, or in single quotes"),
                _ => None,
            };
            let problem = Problem::new(Code::Config, span, format!("invalid TOML: {}", error.message()));
            Err(problem.maybe_help(help.map(str::to_owned)))
        }
    }
}

fn tree(span: Span, value: &DeValue) -> Tree<'static> {
    let at = |range| Span::new(span.file, range);
    let plain = |text: String| Tree::new(span, Kind::Plain(text.into()));
    match value {
        DeValue::String(text) => Tree::quoted(span, text.to_string()),
        DeValue::Integer(whole) => plain(
            i128::from_str_radix(whole.as_str(), whole.radix()).map_or(whole.to_string(), |whole| whole.to_string()),
        ),
        DeValue::Float(real) => plain(real.to_string()),
        DeValue::Boolean(flag) => plain(flag.to_string()),
        DeValue::Datetime(time) => plain(time.to_string()),
        DeValue::Array(elements) => {
            Tree::list(span, elements.iter().map(|one| tree(at(one.span()), one.get_ref())).collect())
        }
        DeValue::Table(table) => {
            let entries = table.iter().map(|(key, value)| {
                Entry::new(key.get_ref().to_string(), at(key.span()), tree(at(value.span()), value.get_ref()))
            });
            Tree::map(span, entries.collect())
        }
    }
}
