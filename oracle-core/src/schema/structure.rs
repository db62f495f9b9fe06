//! Joins the rules that name other fields to those fields: `id`, `weight` and references to elements.
//! That can be done only once every message is there. A rule that is wrong is reported and dropped.

use super::field_rules::leaf_mut;
use super::reach::Holders;
use crate::config::Config;
use crate::diagnostic::{Help, Problem, Problems, quoted};
use oracle_schema::model::{ElementField, Field, ListField, Message, MessageId, Reference, Schema, Shape, Type};
use oracle_syntax::names::{self, same_name};

/// What is wrong with a field's rule, and how to mend it.
type Mistake = (String, Option<Help>);

/// `records` are the messages of the tables.
pub(super) fn resolve(schema: &mut Schema, records: &[MessageId], config: &Config, problems: &mut Problems) {
    let mut report = |field: &Field, (text, help): Mistake| {
        problems.push(Problem::maybe_help(config.problem(field.span, format!("`{}`: {text}", field.name)), help));
    };
    let mut references = Vec::new();
    for id in (0..schema.messages.len()).map(MessageId) {
        for position in 0..schema[id].fields.len() {
            let field = &schema[id].fields[position];
            if *field.ty.leaf() == Type::Unknown {
                continue;
            }
            if field.ty.reference().is_some_and(|reference| reference.list.is_some()) {
                references.push((id, position));
            }
            if let Err(mistake) = check_order_and_uniqueness(field, records.contains(&id)) {
                report(field, mistake);
            }
            let element_id = element_field(schema, field, "id", field.rules.id.as_ref());
            let weight = element_field(schema, field, "weight", field.rules.weight.as_ref());
            let [element_id, weight] =
                [element_id, weight].map(|found| found.map_err(|mistake| report(field, mistake)).ok().flatten());
            let rules = &mut schema[id].fields[position].rules;
            (rules.id, rules.weight) = (element_id, weight);
        }
    }
    for (id, position) in references {
        let list = list_of(schema, config, id, &schema[id].fields[position]);
        let field = &mut schema[id].fields[position];
        match (list, leaf_mut(&mut field.ty)) {
            (Ok(list), Type::Ref(reference)) => reference.list = Some(list),
            (list, leaf) => {
                *leaf = Type::Unknown;
                if let Err(mistake) = list {
                    report(field, mistake);
                }
            }
        }
    }
}

fn check_order_and_uniqueness(field: &Field, is_of_record: bool) -> Result<(), Mistake> {
    let element = match field.ty.present() {
        Type::List(element) | Type::Array(element, _) => Some(&**element),
        _ => None,
    };
    let is_ordered = |ty: &Type| ty.is_number() || matches!(ty, Type::Duration | Type::Timestamp);
    if field.rules.ascending && !element.is_some_and(is_ordered) {
        return Err(("`ascending` is for a list of numbers".to_owned(), None));
    }
    let is_scalar = !matches!(field.ty.present(), Type::Map(..) | Type::Message(_) | Type::Dynamic(_));
    if field.rules.unique && element.is_none() && !(is_scalar && is_of_record) {
        let help = "to tell the elements of a list apart by this field, name it under `id` on that list";
        return Err((
            "`unique` is for a list, or for a scalar field of a table's message".to_owned(),
            Some(help.into()),
        ));
    }
    Ok(())
}

/// The field that the rule `key` names in the elements of `list`.
fn element_field(
    schema: &Schema,
    list: &Field,
    key: &str,
    written: Option<&ElementField>,
) -> Result<Option<ElementField>, Mistake> {
    let Some(ElementField { name, .. }) = written else { return Ok(None) };
    let elements = list.ty.element_message().map(|id| &schema[id]).filter(|message| message.shape == Shape::Named);
    let elements = elements.ok_or_else(|| (format!("`{key}` is for a list of messages"), None))?;
    let position = field_named(elements, name)?;
    let ty = elements.fields[position].ty.present();
    let (fits, expected) = match key {
        "id" => (
            matches!(ty, Type::Text | Type::Int(_) | Type::Enum(_) | Type::Ref(_)),
            "text, a whole number, an enum or a reference",
        ),
        _ => (ty.is_number(), "a number"),
    };
    if !fits && *ty != Type::Unknown {
        return Err((format!("`{key}` names {}, which must be {expected}", quoted(name)), None));
    }
    Ok(Some(ElementField { name: elements.fields[position].name.clone(), position }))
}

/// The position of the field that a schema or oracle.toml calls `name`.
pub(crate) fn field_named(message: &Message, name: &str) -> Result<usize, Mistake> {
    let folded = || message.fields.iter().position(|field| same_name(&field.name, name));
    message.position(name).or_else(folded).ok_or_else(|| {
        let help = names::advice(name, message.fields.iter().map(|field| field.name.as_str()));
        (format!("`{}` has no field {}", message.name, quoted(name)), help)
    })
}

/// The `ref` that leads to values of this message: its table, or else a list of them.
fn instead_of_message(schema: &Schema, config: &Config, name: &str) -> Option<Help> {
    let table = config.tables.iter().find(|table| table.message.as_ref().is_some_and(|own| own.value == name));
    let list = || {
        let mut fields =
            schema.messages.iter().flat_map(|message| message.fields.iter().map(move |field| (message, field)));
        let (message, field) =
            fields.find(|(_, field)| field.ty.element_message().is_some_and(|id| schema[id].name == name))?;
        Some(format!("{}.{}", message.name, field.name))
    };
    Some(format!("write `{}` in its place", table.map(|table| table.name.clone()).or_else(list)?).into())
}

/// The list whose elements `field`, of the message `owner`, refers to.
fn list_of(schema: &Schema, config: &Config, owner: MessageId, field: &Field) -> Result<ListField, Mistake> {
    let Some(Reference { list: Some(ListField { name, .. }), number, .. }) = field.ty.reference() else {
        unreachable!("only references to elements are listed");
    };
    let (message_name, list_name) = name.rsplit_once('.').unwrap_or_default();
    if schema.messages.iter().any(|message| message.name == *name) {
        return Err((
            format!("`{name}` is a message, and `ref` names a table or a list"),
            instead_of_message(schema, config, name),
        ));
    }
    let holders = Holders::of(schema, |id| id == owner);
    let enclosing = (0..schema.messages.len()).map(MessageId).filter(|id| holders.contains(*id));
    let Some(message) = enclosing.clone().find(|id| schema[*id].name == message_name) else {
        let text = format!("no message {} holds a `{}`", quoted(message_name), schema[owner].name);
        return Err((text, names::advice(message_name, enclosing.map(|id| schema[id].name.as_str()))));
    };
    let position = field_named(&schema[message], list_name)?;
    let list = &schema[message].fields[position];
    let Some((elements, id)) = list.ty.element_message().zip(list.rules.id.as_ref()) else {
        let help = format!("name the field that holds them, as in `id = \"id\"` on `{name}`");
        return Err((format!("the elements of `{name}` have no ids"), Some(help.into())));
    };
    match (schema[elements].fields[id.position].ty.present(), number) {
        (Type::Text, None) | (Type::Int(_), Some(_)) | (Type::Unknown, _) => {}
        _ => {
            return Err((format!("this field and the ids of `{name}` must both be text, or both whole numbers"), None));
        }
    }
    Ok(ListField { name: format!("{message_name}.{}", list.name), message, position })
}
