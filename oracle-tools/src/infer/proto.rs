//! The proto's text. Every type is declared inside the message that uses it, so none can clash
//! with the project's own.

use super::link::Link;
use super::naming::{numbered, singular};
use super::shape::{Field, Shape};
use foldhash::HashSet;
use heck::{ToShoutySnakeCase, ToUpperCamelCase};
use oracle_syntax::names::fold;
use std::fmt::Write;

const ZERO: &str = "UNSPECIFIED";

/// The file, and each reference with its field's full name.
pub(super) fn file(message: &str, fields: Vec<Field>) -> (String, Vec<(String, Link)>) {
    let mut writer = Writer::default();
    let lines = writer.message(message, fields);
    let mut text = "syntax = \"proto3\";\n\n".to_owned();
    if let Some((package, _)) = message.rsplit_once('.') {
        _ = writeln!(text, "package {package};\n");
    }
    if writer.needs_struct {
        text.push_str("import \"google/protobuf/struct.proto\";\n\n");
    }
    (text + &lines.join("\n") + "\n", writer.links)
}

#[derive(Default)]
struct Writer {
    links: Vec<(String, Link)>,
    needs_struct: bool,
}

/// What one message declares.
struct Scope<'a> {
    name: &'a str,
    /// The folded names that are in use.
    taken: HashSet<String>,
    declarations: Vec<Vec<String>>,
}

impl Writer {
    fn message(&mut self, name: &str, fields: Vec<Field>) -> Vec<String> {
        // A map declares a message of its own.
        let maps = fields.iter().filter(|field| matches!(field.shape, Shape::Map(..)));
        let taken = maps.map(|field| fold(&field.name.name) + "entry").collect();
        let mut scope = Scope { name, taken, declarations: Vec::new() };
        let mut lines = Vec::new();
        for (Field { name, shape, is_optional }, number) in fields.into_iter().zip(1..) {
            let has_presence = match &shape {
                Shape::Simple(name) => name.contains('.'),
                Shape::Reference(..) | Shape::Enum(_) => false,
                Shape::Message(_) | Shape::List(_) | Shape::Map(..) => true,
            };
            let label = if is_optional && !has_presence { "optional " } else { "" };
            let ty = self.type_name(shape, &name.name, &name.name, &mut scope);
            let option = name.json_name.map(|key| format!(" [json_name = {}]", literal(&key))).unwrap_or_default();
            lines.push(format!("{label}{ty} {} = {number}{option};", name.name));
        }
        for declaration in scope.declarations {
            lines.push(String::new());
            lines.extend(declaration);
        }
        block("message", name.rsplit('.').next().unwrap_or(name), lines)
    }

    fn type_name(&mut self, shape: Shape, field: &str, noun: &str, scope: &mut Scope) -> String {
        match shape {
            Shape::Simple(name) => {
                self.needs_struct |= name.contains('.');
                name.to_owned()
            }
            Shape::Reference(name, link) => {
                self.links.push((format!("{}.{field}", scope.name), link));
                name.to_owned()
            }
            Shape::List(element) => format!("repeated {}", self.type_name(*element, field, &singular(noun), scope)),
            Shape::Map(key, value) => {
                let key = self.type_name(*key, field, noun, scope);
                format!("map<{key}, {}>", self.type_name(*value, field, &singular(noun), scope))
            }
            Shape::Message(fields) => {
                let name = numbered(&noun.to_upper_camel_case(), |name| scope.taken.insert(fold(name)));
                let lines = self.message(&format!("{}.{name}", scope.name), fields);
                scope.declarations.push(lines);
                name
            }
            Shape::Enum(choices) => enumeration(noun, &choices, scope),
        }
    }
}

fn enumeration(noun: &str, choices: &[String], scope: &mut Scope) -> String {
    // Values share their message's scope, and a full name would win over another value's short one.
    let name = numbered(&noun.to_upper_camel_case(), |name| {
        let values: Vec<_> = values(name, choices).iter().map(|value| fold(value)).collect();
        let is_captured = !are_full_names(name, choices) && choices.iter().any(|choice| values.contains(&fold(choice)));
        !is_captured && values.iter().chain([&fold(name)]).all(|name| !scope.taken.contains(name))
    });
    let values = values(&name, choices);
    scope.taken.extend(values.iter().chain([&name]).map(|name| fold(name)));
    let lines = values.iter().enumerate().map(|(number, value)| format!("{value} = {number};"));
    scope.declarations.push(block("enum", &name, lines.collect()));
    name
}

fn values(name: &str, choices: &[String]) -> Vec<String> {
    let own = name.to_shouty_snake_case();
    let prefix = if are_full_names(name, choices) { String::new() } else { format!("{own}_") };
    let zero = format!("{own}_{ZERO}");
    let values = choices.iter().map(|choice| format!("{prefix}{}", choice.to_shouty_snake_case()));
    [zero.clone()].into_iter().chain(values.filter(|value| fold(value) != fold(&zero))).collect()
}

fn are_full_names(name: &str, choices: &[String]) -> bool {
    let prefix = name.to_shouty_snake_case() + "_";
    choices.iter().all(|choice| choice.to_shouty_snake_case().starts_with(&prefix))
}

fn block(keyword: &str, name: &str, lines: Vec<String>) -> Vec<String> {
    let inner = lines.into_iter().map(|line| if line.is_empty() { line } else { format!("  {line}") });
    [format!("{keyword} {name} {{")].into_iter().chain(inner).chain(["}".to_owned()]).collect()
}

fn literal(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
