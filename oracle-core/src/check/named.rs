//! Built-in fields whose scalars name something: a component, a layer, a colour.

use super::{Checker, number};
use crate::diagnostic::{Code, Problem, quoted};
use crate::value::{Node, Value};
use oracle_schema::model::{Reading, Span};
use oracle_syntax::Tree;
use oracle_syntax::names::{self, same_name};

type Layers = [(String, Option<i128>)];

impl Checker<'_> {
    pub(super) fn named(&mut self, reading: Reading, tree: &Tree) -> Option<Node> {
        let layers = &self.catalog.layers;
        let value = match (reading, tree.text()) {
            (Reading::RenderingMask, _) => return self.rendering_mask(tree),
            (_, None) => return self.expected("text", tree),
            (Reading::PhysicsLayer, Some(text)) => layer_number(text, tree.span, &layers.physics, layers.is_unknown),
            (Reading::ComponentName, Some(text)) => self.component_name(text, tree.span),
            (_, Some(text)) => color(text, tree.span),
        };
        value.map_or_else(|problem| self.wrong(problem, tree), |value| Some(value.at(tree.span)))
    }

    /// A name may be a full type name, as Unity's are.
    fn component_name(&self, text: &str, span: Span) -> Result<Value, Problem> {
        let name = text.rsplit(['.', ':']).next().unwrap_or(text);
        match self.catalog.field(self.catalog.builtin.components, name) {
            Some(position) => Ok(Value::text(&self.catalog.rust.components[position].name)),
            None => self.catalog.unknown_component(name, span).map_or(Ok(Value::Invalid), Err),
        }
    }

    /// Bits, a name, or a list of either.
    fn rendering_mask(&mut self, tree: &Tree) -> Option<Node> {
        let layers = &self.catalog.layers;
        let mut mask = Some(0);
        for one in tree.elements() {
            let Some(text) = one.text() else { return self.expected("a rendering layer's name or bits", one) };
            let bits = match number::whole(text) {
                // Unity shows "everything" as -1.
                Ok(-1) => Ok(Some(u32::MAX.into())),
                Ok(bits) if u32::try_from(bits).is_ok() => Ok(Some(bits)),
                Ok(_) => Err(Problem::new(
                    Code::Range,
                    one.span,
                    format!("{} does not fit a mask of 32 layers", quoted(text)),
                )),
                Err(_) => find(text, one.span, "rendering", &layers.rendering, layers.is_unknown),
            };
            match bits {
                Ok(bits) => mask = mask.zip(bits).map(|(mask, bits)| mask | bits),
                Err(problem) => mask = self.wrong(problem, one).map_or(mask, |_| None),
            }
        }
        Some(mask.map_or(Value::Invalid, Value::int).at(tree.span))
    }
}

impl crate::schema::Catalog {
    /// None while a Rust file is broken: the component may be in it.
    pub fn unknown_component(&self, name: &str, span: Span) -> Option<Problem> {
        if let Some(problem) = self.rust.why_unusable(name, span) {
            return Some(problem);
        }
        let known = self.rust.components.iter().map(|component| component.name.as_str());
        let is_tag = self.rust.tags.iter().find(|tag| same_name(&tag.name, name));
        let help = is_tag
            .map(|tag| format!("it is a tag: write `tags: [{}]`", tag.name).into())
            .or_else(|| names::advice(name, known));
        let problem = Problem::new(Code::UnknownComponent, span, format!("there is no component {}", quoted(name)))
            .help("derive `PrefabComponent` on a struct, in a file that oracle.toml names under `rust`");
        (!self.rust.is_broken).then(|| problem.maybe_help(help))
    }
}

/// A physics layer, by number or by name.
pub fn layer_number(text: &str, span: Span, layers: &Layers, is_unknown: bool) -> Result<Value, Problem> {
    match number::whole(text) {
        Ok(layer @ 0..32) => Ok(Value::int(layer)),
        Err(number::Wrong::NotANumber) => {
            Ok(find(text, span, "physics", layers, is_unknown)?.map_or(Value::Invalid, Value::int))
        }
        _ => Err(Problem::new(Code::Layer, span, format!("there is no physics layer {}", quoted(text)))
            .help("physics layers go from 0 to 31")),
    }
}

fn find(name: &str, span: Span, kind: &str, layers: &Layers, is_unknown: bool) -> Result<Option<i128>, Problem> {
    let exact = layers.iter().find(|(known, _)| known == name);
    match exact.or_else(|| layers.iter().find(|(known, _)| same_name(known, name))) {
        Some((_, number)) => Ok(*number),
        None if is_unknown => Ok(None),
        None => Err(Problem::new(Code::Layer, span, format!("no {kind} layer is named {}", quoted(name)))
            .help(format!("name it under `layers.{kind}` in registry.yaml, or write its number"))
            .maybe_help(names::advice(name, layers.iter().map(|(known, _)| known.as_str())))),
    }
}

fn color(text: &str, span: Span) -> Result<Value, Problem> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    match digits.len() {
        _ if text.is_empty() => Ok(Value::text("")),
        _ if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => Err(()),
        3 | 4 => Ok(Value::text(&format!("#{}", digits.chars().flat_map(|digit| [digit; 2]).collect::<String>()))),
        6 | 8 => Ok(Value::text(&format!("#{digits}"))),
        _ => Err(()),
    }
    .map_err(|()| {
        Problem::new(Code::Type, span, format!("expected a colour, found {}", quoted(text)))
            .help("write it like `\"#4CAF50\"`, in quotes")
    })
}
