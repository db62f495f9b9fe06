//! `Struct` and its like, where there is no schema and YAML's core schema types the scalars.

use super::{Checker, commented_color, number};
use crate::diagnostic::{Code, Problem, quoted};
use crate::value::{Node, Value};
use oracle_schema::model::Dynamic;
use oracle_syntax::{Kind, Tree};

impl Checker<'_> {
    pub(super) fn dynamic_field(&mut self, kind: Dynamic, tree: &Tree) -> Option<Node> {
        match (kind, &tree.kind) {
            (Dynamic::Any, _) | (Dynamic::Struct, Kind::Map(_)) => self.dynamic(tree),
            (Dynamic::Struct, _) if tree.is_null() => Some(Value::map([]).at(tree.span)),
            (Dynamic::Struct, _) => self.expected("a mapping", tree),
            (Dynamic::List, _) => {
                Some(Value::list(tree.elements().iter().filter_map(|one| self.dynamic(one))).at(tree.span))
            }
        }
    }

    fn dynamic(&mut self, tree: &Tree) -> Option<Node> {
        let value = match &tree.kind {
            Kind::Null => Value::Null,
            Kind::CommentedColor => return self.wrong(commented_color(tree), tree),
            Kind::Quoted(text) => Value::text(text),
            Kind::Plain(text) => match core_schema(text) {
                Some(value) => value,
                None => {
                    let message = format!("{} does not fit a `Struct`, whose numbers are finite `f64`s", quoted(text));
                    return self.wrong(
                        Problem::new(Code::Range, tree.span, message).help("put it in quotes to keep it as text"),
                        tree,
                    );
                }
            },
            Kind::List(_) => return self.dynamic_field(Dynamic::List, tree),
            Kind::Map(entries) => {
                let checked = entries.iter().filter_map(|entry| {
                    let value = self
                        .under(&entry.key, |this| this.refuse_bare(entry).and_then(|()| this.dynamic(&entry.value)))?;
                    Some((entry, Value::text(&entry.key).at(entry.span), value))
                });
                let checked = checked.collect();
                self.sorted_map(checked)
            }
        };
        Some(value.at(tree.span))
    }
}

/// None for a number that would not be kept as written.
pub fn core_schema(text: &str) -> Option<Value> {
    let unsigned = text.trim_start_matches(['-', '+']);
    let is_word = !unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.');
    let is_odd_radix =
        unsigned.starts_with("0X") || unsigned != text && (unsigned.starts_with("0x") || unsigned.starts_with("0o"));
    match (text, number::real(text, false)) {
        ("true" | "True" | "TRUE", _) => Some(Value::Bool(true)),
        ("false" | "False" | "FALSE", _) => Some(Value::Bool(false)),
        (_, Err(number::Wrong::NotANumber)) => Some(Value::text(text)),
        _ if is_word || is_odd_radix => Some(Value::text(text)),
        (_, Ok(real)) => {
            let is_integer = unsigned.starts_with("0x") || !unsigned.contains(['.', 'e', 'E']);
            let is_exact = !is_integer || number::whole(text) == Ok(real as i128);
            (real.is_finite() && is_exact).then_some(Value::Float(real))
        }
        (_, Err(_)) => None,
    }
}
