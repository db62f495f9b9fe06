//! The defaults that schemas give, typed as if an author had written them.

use super::Checker;
use crate::diagnostic::Problems;
use crate::graph::{self, Edge};
use crate::schema::Catalog;
use crate::source::default_span;
use crate::value::{Node, Value};
use foldhash::HashMap;
use oracle_schema::model::{MessageId, Schema, Span, Type};
use oracle_syntax::Tree;

/// A field that has a default: its message, and its position there.
type FieldId = (MessageId, usize);

/// Gives the positions and the defaults of each message's fields that have one, and the places where those are
/// written. Records keep these values, so their spans name a default by its number, which an edit does not move.
pub fn typed_defaults(catalog: &Catalog, problems: &mut Problems) -> (Vec<Vec<(usize, Node)>>, Vec<Span>) {
    let (mut defaults, mut places) = (Vec::new(), Vec::new());
    for (id, message) in catalog.schema.messages.iter().enumerate() {
        for (position, field) in message.fields.iter().enumerate() {
            let Some((literal, span)) = &field.rules.default else { continue };
            let numbered = if *span == Span::NONE { Span::NONE } else { default_span(places.len()) };
            places.push(*span);
            let mut found = Vec::new();
            let node = Checker::new(catalog, false, &mut found).field(field, &Tree::from_literal(literal, numbered));
            for wrong in found {
                let text = format!("the default of `{}` is wrong: {}", field.name, wrong.message);
                problems.push(catalog.config.problem(*span, text).maybe_help(wrong.help.clone()));
            }
            defaults.extend(node.map(|node| ((MessageId(id), position), node)));
        }
    }
    refuse_loops(catalog, &mut defaults, problems);

    let mut by_message = vec![Vec::new(); catalog.schema.messages.len()];
    for ((message, position), node) in defaults {
        by_message[message.0].push((position, node));
    }
    (by_message, places)
}

/// A default that is a message takes the defaults of the fields that it leaves out, which must not lead back to it.
fn refuse_loops(catalog: &Catalog, defaults: &mut [(FieldId, Node)], problems: &mut Problems) {
    let schema = &catalog.schema;
    let numbers: HashMap<_, _> = defaults.iter().enumerate().map(|(number, (field, _))| (*field, number)).collect();
    let mut edges = Vec::new();
    for ((message, position), node) in defaults.iter() {
        let mut absent = Vec::new();
        absent_fields(schema, &schema[*message].fields[*position].ty, node, &mut absent);
        let taken = absent.iter().filter_map(|field| Some((*numbers.get(field)?, node.span)));
        edges.push(taken.collect::<Vec<Edge>>());
    }

    let mut cut = Vec::new();
    for cycle in graph::sort(&mut edges, |_| "", |number| cut.push(number)).cycles {
        let ((message, position), _) = defaults[cycle[0].0];
        let span = schema[message].fields[position].rules.default.as_ref().map_or(Span::NONE, |(_, span)| *span);
        let name = format!("{}.{}", schema[message].name, schema[message].fields[position].name);
        let text = format!("the default of `{name}` holds that field again, so it never ends");
        problems
            .push(catalog.config.problem(span, text).help("remove the default, and set the field in a base record"));
    }
    for number in cut {
        defaults[number].1.value = Value::Invalid;
    }
}

/// Adds the fields that are not set, in each message inside `node`.
fn absent_fields(schema: &Schema, ty: &Type, node: &Node, absent: &mut Vec<FieldId>) {
    match (ty.present(), &node.value) {
        (Type::Message(id), Value::Message(fields)) => {
            for (position, field) in schema[*id].fields.iter().enumerate() {
                match fields.get(position) {
                    Some(value) => absent_fields(schema, &field.ty, value, absent),
                    None => absent.push((*id, position)),
                }
            }
        }
        (Type::List(inner) | Type::Array(inner, _), Value::List(elements)) => {
            for element in elements.iter() {
                absent_fields(schema, inner, element, absent);
            }
        }
        (Type::Map(_, inner), Value::Map(entries)) => {
            for (_, value) in entries.iter() {
                absent_fields(schema, inner, value, absent);
            }
        }
        _ => {}
    }
}
