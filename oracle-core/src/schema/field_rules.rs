//! Applying a field's rules to its type. Protos, oracle.toml and Rust attributes all come here.

use crate::config::{Config, FieldRules, Text};
use crate::diagnostic::{Help, Problems, quoted};
use oracle_schema::model::{ElementField, Field, ListField, MessageId, Reference, Rules, Type};
use oracle_syntax::names;

pub(super) fn apply(field: &mut Field, written: FieldRules, config: &Config, problems: &mut Problems) {
    let span = written.span.or(field.span);
    let name = field.name.clone();
    let mut refuse = |message: &str| problems.push(config.problem(span, format!("`{name}`: {message}")));
    let is_number = matches!(field.ty.leaf(), Type::Int(_) | Type::F32 | Type::F64 | Type::Unknown);
    if written.min.or(written.max).is_some() && !is_number {
        refuse("`min` and `max` are for numbers");
    }
    if written.min.zip(written.max).is_some_and(|(min, max)| !min.is_at_most(max)) {
        refuse("`min` is above `max`");
    }
    if written.asset == Some(true) && !matches!(field.ty.leaf(), Type::Text | Type::Unknown) {
        refuse("`asset` is for text");
    }
    if written.default.is_some() && field.oneof.is_some() {
        refuse("an arm of a oneof cannot have a default");
    }
    let is_reference = written.tables.is_some() || field.ty.reference().is_some() || *field.ty.leaf() == Type::Unknown;
    if (written.by.is_some() || written.weak == Some(true)) && !is_reference {
        refuse("`by` and `weak` are for references; add `ref`");
    }

    let names_element = written.tables.iter().flatten().any(|name| name.value.contains('.'));
    if names_element && (written.by.is_some() || written.tables.as_ref().is_some_and(|names| names.len() > 1)) {
        refuse("a reference to an element names one list, by its ids, and nothing else");
    }
    if written.acyclic == Some(true) && !is_reference {
        refuse("`acyclic` is for references; add `ref`");
    }

    let localized = written.localized.unwrap_or(field.rules.localized);
    let is_words = *field.ty.leaf() == Type::Text && written.asset != Some(true) && written.tables.is_none();
    if localized && !is_words && *field.ty.leaf() != Type::Unknown {
        refuse("`localized` is for text that is no reference and no asset");
    }

    if let Some(tables) = &written.tables {
        let reference = reference(tables, written.weak == Some(true), config, problems);
        if let Err(message) =
            reference.map_or(Ok(()), |reference| refer(&mut field.ty, reference, written.by.is_some()))
        {
            problems.push(config.problem(span, format!("`{name}`: {message}")));
        }
    }
    if let (Type::Ref(reference), Some(by)) = (leaf_mut(&mut field.ty), written.by) {
        reference.by = by.into_iter().map(|name| name.value).collect();
    }

    let is_bare_id = matches!(&field.ty, Type::Ref(reference) if !reference.weak) && written.default.is_none();
    let required = written.required.unwrap_or(is_bare_id);
    if is_bare_id && !required {
        field.ty = field.ty.clone().optional();
    }
    let FieldRules { default, min, max, group, .. } = written;
    let [asset, acyclic, unique, ascending] =
        [written.asset, written.acyclic, written.unique, written.ascending].map(|flag| flag == Some(true));
    let [id, weight] = [written.id, written.weight].map(|name| Some(ElementField { name: name?, position: 0 }));
    field.rules =
        Rules { required, default, min, max, asset, group, id, weight, acyclic, unique, ascending, ..field.rules };
    (field.rules.localized, field.span) = (localized && is_words, span);
}

fn reference(tables: &[Text], weak: bool, config: &Config, problems: &mut Problems) -> Option<Reference> {
    // The name of a table has no dot.
    if let Some(list) = tables.iter().find(|name| name.value.contains('.')) {
        let name = list.value.trim_start_matches('.').to_owned();
        let list = Some(ListField { name, message: MessageId(0), position: 0 });
        return Some(Reference { weak, list, ..Reference::to(Vec::new()) });
    }
    let mut ids = Vec::new();
    for name in tables {
        match config.table(&name.value) {
            Some(id) if ids.contains(&id) => {}
            Some(id) => ids.push(id),
            None => {
                let problem = config.problem(name.span, format!("there is no table {}", quoted(&name.value)));
                let known = config.tables.iter().map(|table| table.name.as_str());
                let help = names::nearest(&name.value, known.clone()).map(Help::did_you_mean).unwrap_or_else(|| {
                    Help::followed_by(
                        names::choices(known),
                        "a list is named with its message, as in `game.Dialogue.lines`",
                    )
                });
                problems.push(problem.help(help));
                return None;
            }
        }
    }
    (!ids.is_empty()).then_some(Reference { weak, ..Reference::to(ids) })
}

/// In a map, it is the values that refer, unless only the keys are text.
fn refer(ty: &mut Type, mut reference: Reference, has_by: bool) -> Result<(), &'static str> {
    let target = match ty {
        Type::Map(key, value) if **key == Type::Text && **value != Type::Text => {
            if reference.weak || has_by || reference.tables.len() != 1 {
                return Err("a map's keys can refer to one table, by id, and cannot be weak");
            }
            &mut **key
        }
        _ => leaf_mut(ty),
    };
    match target {
        Type::Text => {}
        Type::Int(int) => reference.number = Some(*int),
        Type::Unknown => return Ok(()),
        _ => return Err("`ref` is for text and whole numbers"),
    }
    *target = Type::Ref(Box::new(reference));
    Ok(())
}

pub(super) fn leaf_mut(ty: &mut Type) -> &mut Type {
    match ty {
        Type::Optional(inner) | Type::List(inner) | Type::Array(inner, _) | Type::Map(_, inner) => leaf_mut(inner),
        _ => ty,
    }
}
