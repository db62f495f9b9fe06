//! Scalars. The field's type decides what the text means, never the text's look.

use super::Checker;
use super::number::{self, Wrong};
use super::time::{duration, timestamp};
use crate::diagnostic::{Code, Help, Problem, quoted};
use crate::schema::{Catalog, EnumMatch};
use crate::value::{Node, Value};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use oracle_schema::model::{EnumId, Int, Number, Origin, Rules, Span, Type};
use oracle_syntax::Tree;
use oracle_syntax::names;

impl Checker<'_> {
    pub(super) fn scalar(&mut self, ty: &Type, rules: &Rules, tree: &Tree) -> Option<Node> {
        let span = tree.span;
        let mismatch =
            || Problem::new(Code::Type, span, format!("expected {}, found {}", self.noun(ty), tree.describe()));
        let Some(text) = tree.text() else {
            let help = "if this is one text, put it in quotes: `: `, `[` and `{` mean something in YAML";
            let key = tree.entries().and_then(<[_]>::first).map(|entry| &*entry.key).filter(|key| key.starts_with('$'));
            let operator =
                key.and_then(|key| names::nearest(key, ["$add", "$mul", "$remove"]).filter(|near| *near != key));
            let problem = mismatch().maybe_help((*ty == Type::Text).then_some(help));
            return self.wrong(problem.maybe_help(operator.map(Help::did_you_mean)), tree);
        };
        let value = match ty {
            Type::Ref(reference) => match reference.number {
                Some(int) => whole(text, int, rules, span, mismatch),
                None if text.is_empty() => Ok(Value::Null),
                None => Ok(Value::text(text)),
            },
            Type::Int(int) => whole(text, *int, rules, span, mismatch),
            Type::F32 | Type::F64 => real(text, *ty == Type::F32, rules, span, mismatch),
            Type::Bool => number::bool(text).map(Value::Bool).ok_or_else(|| mismatch().help("write `true` or `false`")),
            Type::Enum(id) => self.catalog.enum_ordinal(*id, text, span).map(Value::Enum),
            Type::Bytes => bytes(text).ok_or_else(mismatch),
            Type::Timestamp => {
                timestamp(text).ok_or_else(|| mismatch().help("write `2024-01-02` or `2024-01-02T15:04:05Z`"))
            }
            Type::Duration => match duration(text) {
                Some(Value::Time(seconds, nanos)) if rules.non_negative && (seconds < 0 || nanos < 0) => {
                    Err(Problem::new(
                        Code::Range,
                        span,
                        format!("{} is negative, which a `Duration` cannot be", quoted(text)),
                    ))
                }
                value => {
                    value.ok_or_else(|| mismatch().help("write it with its unit, as in `500ms`, `1.5s`, `2m` or `1h`"))
                }
            },
            _ => Ok(Value::text(text)),
        };
        value.map_or_else(|problem| self.wrong(problem, tree), |value| Some(value.at(span)))
    }

    fn noun(&self, ty: &Type) -> String {
        match ty {
            Type::Bool => "a bool".to_owned(),
            Type::Int(_) => "a whole number".to_owned(),
            Type::F32 | Type::F64 => "a number".to_owned(),
            Type::Bytes => "bytes in base64".to_owned(),
            Type::Timestamp => "a date or time".to_owned(),
            Type::Duration => "a duration".to_owned(),
            Type::Enum(id) => format!("a value of `{}`", self.catalog.schema[*id].name),
            Type::Ref(reference) if let Some(list) = &reference.list => format!("an id in `{}`", list.name),
            Type::Ref(reference) => {
                let what = if reference.number.is_some() { "a key" } else { "an id" };
                format!("{what} in `{}`", self.catalog.table_name(reference.tables[0]))
            }
            _ => "text".to_owned(),
        }
    }
}

impl Catalog {
    pub fn enum_ordinal(&self, id: EnumId, text: &str, span: Span) -> Result<usize, Problem> {
        let definition = &self.schema[id];
        // Only a proto's values and the default categories have numbers that anyone can rely on.
        let is_numbered = definition.origin == Origin::Proto || Some(id) == self.builtin.category;
        let is_position = !is_numbered && text.parse::<i64>().is_ok();
        match if is_position { EnumMatch::Unknown } else { self.enum_value(id, text.trim()) } {
            EnumMatch::Value(ordinal) => Ok(ordinal),
            EnumMatch::Ambiguous => {
                let message = format!("{} could mean more than one value of `{}`", quoted(text), definition.name);
                Err(Problem::new(Code::UnknownEnum, span, message).help("write the value's full name"))
            }
            EnumMatch::Unknown => {
                let help = self.enum_advice(id, text);
                let message = format!("{} is no value of `{}`", quoted(text), definition.name);
                Err(Problem::new(Code::UnknownEnum, span, message).maybe_help(help))
            }
        }
    }
}

/// Checks that the text of a number fits its type and its rules.
pub fn number_value(ty: &Type, rules: &Rules, text: &str, span: Span) -> Result<Value, Problem> {
    let mismatch = || Problem::new(Code::Type, span, format!("{} is no number", quoted(text)));
    match ty {
        Type::Int(int) => whole(text, *int, rules, span, mismatch),
        _ => real(text, *ty == Type::F32, rules, span, mismatch),
    }
}

fn whole(text: &str, int: Int, rules: &Rules, span: Span, mismatch: impl Fn() -> Problem) -> Result<Value, Problem> {
    let range = int.range();
    match number::whole(text) {
        Ok(0) if rules.non_zero => Err(Problem::new(Code::Range, span, "0 is no value of a `NonZero`")),
        Ok(whole) if range.contains(&whole) => {
            within(rules, text, span, Number::Whole(whole), |bound| bound).map(|()| Value::int(whole))
        }
        Ok(_) | Err(Wrong::DoesNotFit) => {
            Err(Problem::new(Code::Range, span, format!("{} does not fit the type `{}`", quoted(text), int.name))
                .help(format!("expected a number from {} to {}", range.start(), range.end())))
        }
        Err(Wrong::Fraction) => {
            Err(mismatch().help("it is never rounded: round it yourself, or make the field a float"))
        }
        Err(Wrong::NotANumber) => Err(mismatch().maybe_help(separator_help(text))),
    }
}

fn real(text: &str, single: bool, rules: &Rules, span: Span, mismatch: impl Fn() -> Problem) -> Result<Value, Problem> {
    // A bound is rounded as the value was, or `0.1` would be above `max = 0.1`.
    let rounded = |bound: Number| Number::Real(if single { f64::from(bound.as_f64() as f32) } else { bound.as_f64() });
    match number::real(text, single) {
        Ok(real) => within(rules, text, span, Number::Real(real), rounded).map(|()| Value::Float(real)),
        Err(Wrong::DoesNotFit) => {
            let name = if single { "f32" } else { "f64" };
            Err(Problem::new(Code::Range, span, format!("{} does not fit the type `{name}`", quoted(text))))
        }
        Err(_) => Err(mismatch().maybe_help(separator_help(text))),
    }
}

fn within(
    rules: &Rules,
    text: &str,
    span: Span,
    value: Number,
    rounded: impl Fn(Number) -> Number,
) -> Result<(), Problem> {
    if rules.min.is_none_or(|min| rounded(min).is_at_most(value))
        && rules.max.is_none_or(|max| value.is_at_most(rounded(max)))
    {
        return Ok(());
    }
    let bounds = [rules.min.map(|min| format!("at least {min}")), rules.max.map(|max| format!("at most {max}"))];
    let bounds: Vec<_> = bounds.into_iter().flatten().collect();
    Err(Problem::new(Code::Range, span, format!("{} is out of range", quoted(text)))
        .help(format!("expected {}", bounds.join(" and "))))
}

fn separator_help(text: &str) -> Option<String> {
    let bare = text.replace([',', '_', ' ', '\u{A0}', '\'', '.'], "");
    number::whole(&bare).is_ok().then(|| "write the digits with no separators, and `.` before a fraction".to_owned())
}

fn bytes(text: &str) -> Option<Value> {
    let config = GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let standard = text.replace(char::is_whitespace, "").replace('-', "+").replace('_', "/");
    GeneralPurpose::new(&base64::alphabet::STANDARD, config)
        .decode(standard)
        .ok()
        .map(|bytes| Value::Bytes(bytes.into()))
}
