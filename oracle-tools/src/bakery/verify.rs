//! Checking that a change gave the record the value that was asked for.

use super::change::{Action, Step, ValueChange};
use super::cursor::Cursor;
use super::refusal::Refusal;
use super::subject::Subject;
use oracle_core::check::Checker;
use oracle_core::model::Model;
use oracle_core::prefab::registry::{routes_of, types_of};
use oracle_core::resolve::same;
use oracle_core::schema::builtin::prefab;
use oracle_core::value::{Node, Value};
use oracle_schema::model::{Field, Reading, Schema, Span, Type};
use oracle_syntax::Format;

/// Checks that the model `after` has the value that `change` asks for, and returns the reason if
/// not.
pub(super) fn verify(before: &Model, after: &Model, change: &ValueChange) -> Result<(), String> {
    let subjects = [before, after].map(|model| Subject::find(model, change.record.as_ref()));
    let (old, new) = match subjects {
        [Ok(old), Ok(new)] => (old, new),
        // The change was to its id.
        [Err(Refusal::Missing(_)), _] | [_, Err(Refusal::Missing(_))] => return Ok(()),
        [Err(refusal), _] | [_, Err(refusal)] => return Err(refusal.message().to_owned()),
    };
    let (path, what) = (change.path.as_slice(), change.describe());
    let (was, now) = (old.cursor().at(path), new.cursor().at(path));
    // There is nothing to check for `inherits`, which is not a field, or below a value with an
    // error.
    if now.field.is_none() || (0..path.len()).any(|depth| is_invalid(new.cursor().at(&path[..depth]))) {
        return Ok(());
    }
    match &change.action {
        Action::Revert => Ok(()),
        Action::Set(json) => {
            let asked = typed(now, json, path).map_err(|why| format!("{what} {why}"))?;
            if let [list @ .., Step::Position(_)] = path
                && was.resolved != Some(&asked)
            {
                refuse_repeat(old.cursor().at(list), &asked, &what)?;
            }
            if covers(&after.catalog.schema, now.ty, &asked, now.resolved) || is_derived_from(&new, path, &asked) {
                return Ok(());
            }
            let verb = if was.plain() == now.plain() { "stay" } else { "be" };
            Err(format!("{what} would {verb} {}, and not become {json}", now.plain()))
        }
        Action::Add(json) => {
            let asked = typed(now.element(0), json, path).map_err(|why| format!("a new entry in {what} {why}"))?;
            if asked.text().is_some_and(|text| text.trim().is_empty()) {
                return Err(format!("a new entry in {what} needs a value"));
            }
            refuse_repeat(was, &asked, &what)?;
            if count(now, &asked) > count(was, &asked) || is_invalid(now) {
                return Ok(());
            }
            Err(format!("{what} would not gain {json}"))
        }
        Action::Remove => {
            let Some((last, outer)) = path.split_last() else { return Ok(()) };
            let (old_holder, holder) = (old.cursor().at(outer), new.cursor().at(outer));
            let is_gone = match (last, holder.ty.present(), was.resolved) {
                (Step::Position(_), _, Some(entry)) => count(holder, entry) < count(old_holder, entry),
                (Step::Key(name), Type::List(_), _) => count(holder, &Value::text(name).derived()) == 0,
                _ => now.resolved.is_none(),
            };
            if is_gone { Ok(()) } else { Err(format!("{what} would still be there, since something else gives it")) }
        }
    }
}

fn is_invalid(cursor: Cursor) -> bool {
    cursor.resolved.is_some_and(Node::is_invalid)
}

/// Type-checks `json` as a value at the cursor. An error completes a sentence such as "`max` of
/// wolf …".
fn typed(cursor: Cursor, json: &serde_json::Value, path: &[Step]) -> Result<Node, String> {
    let (catalog, text) = (&cursor.model.catalog, json.to_string());
    let wrong = || format!("cannot be {json}");
    let field = Field { ty: cursor.ty.clone(), ..cursor.field.ok_or_else(wrong)?.clone() };
    let tree = oracle_syntax::parse(Format::Json, 0, &text).map_err(|_| wrong())?.tree;
    let mut problems = Vec::new();
    let node = Checker::new(catalog, false, &mut problems).field(&field, &tree).ok_or("needs a value")?;
    if let Some(problem) = problems.into_iter().find(|_| node.is_invalid()) {
        return Err(format!("{}: {}", wrong(), problem.sentence()));
    }
    // A game may mean infinity in a field of its own. No built-in field takes it, and none takes NaN.
    let is_games_own = field.span != Span::NONE || matches!(path, [Step::Key(key), ..] if key == "components");
    if has_float(&node, &|real| real.is_nan() || real.is_infinite() && !is_games_own) {
        return Err(format!("needs a finite number, and not {json}"));
    }
    Ok(node)
}

fn has_float(node: &Node, is_it: &dyn Fn(f64) -> bool) -> bool {
    match &node.value {
        Value::Float(real) => is_it(*real),
        Value::List(elements) => elements.iter().any(|element| has_float(element, is_it)),
        Value::Map(entries) => entries.iter().any(|(_, value)| has_float(value, is_it)),
        Value::Message(fields) => fields.iter().any(|(_, value)| has_float(value, is_it)),
        _ => false,
    }
}

/// Whether `got` has all that `asked` says. A message may have more, from its defaults and parents.
fn covers(schema: &Schema, ty: &Type, asked: &Node, got: Option<&Node>) -> bool {
    match (ty.present(), &asked.value, got) {
        (_, _, Some(got)) if got.is_invalid() => true,
        (Type::Message(id), Value::Message(fields), Some(got)) => {
            fields.iter().all(|(at, node)| covers(schema, &schema[*id].fields[at].ty, node, got.get(at)))
        }
        (Type::List(inner) | Type::Array(inner, _), Value::List(asked), Some(got)) => {
            let got = got.elements();
            asked.len() == got.len()
                && asked.iter().zip(got).all(|(asked, got)| covers(schema, inner, asked, Some(got)))
        }
        (Type::Map(_, inner), Value::Map(asked), Some(got)) => asked.iter().all(|(key, asked)| {
            covers(schema, inner, asked, got.entries().iter().find(|(own, _)| own == key).map(|(_, value)| value))
        }),
        _ => same(schema, ty, Some(asked), got),
    }
}

/// How many entries of the list at the cursor are `entry`.
fn count(list: Cursor, entry: &Node) -> usize {
    let (schema, ty) = (&list.model.catalog.schema, list.element(0).ty);
    list.resolved.map_or(&[][..], Node::elements).iter().filter(|one| covers(schema, ty, entry, Some(one))).count()
}

/// Some lists are sets, in which a second copy would mean nothing: tags, labels, components and collision pairs.
fn refuse_repeat(list: Cursor, entry: &Node, what: &str) -> Result<(), String> {
    let Some(field) = list.field else { return Ok(()) };
    let is_builtin = field.span == Span::NONE;
    let holds_tags = list.ty.reference().is_some_and(|reference| reference.tables == [oracle_core::config::TAGS]);
    let is_repeat = match list.element(0).ty {
        Type::Array(_, 2) if is_builtin && field.name == "collision_presets" => {
            let pairs = list.resolved.map_or(&[][..], Node::elements);
            pairs.iter().any(|pair| layers_of(list.model, pair) == layers_of(list.model, entry))
        }
        _ if holds_tags || field.reading == Reading::ComponentName || is_builtin && field.name == "labels" => {
            count(list, entry) > 0
        }
        _ => false,
    };
    if is_repeat {
        let entry = Cursor { resolved: Some(entry), ..list.element(0) };
        return Err(format!("{what} has {} already", entry.plain()));
    }
    Ok(())
}

/// The numbers of a collision pair's layers, in rising order.
fn layers_of(model: &Model, pair: &Node) -> Vec<Option<i128>> {
    let mut numbers = Vec::new();
    for layer in pair.elements() {
        let name = layer.text().unwrap_or_default();
        let number = oracle_core::check::layer_number(name, layer.span, &model.catalog.layers.physics, false);
        numbers.push(number.ok().and_then(|number| number.derived().int()));
    }
    numbers.sort_unstable();
    numbers
}

/// Two of a prefab's values are rewritten by the compiler: its type gets its full name, and a link to a
/// row that `dataOverrides` changes leads to the changed row.
fn is_derived_from(subject: &Subject, path: &[Step], asked: &Node) -> bool {
    let cursor = subject.cursor();
    let (Some(Step::Key(key)), Some(asked), Some(got)) = (path.first(), asked.text(), cursor.at(path).resolved) else {
        return false;
    };
    let (catalog, got) = (&cursor.model.catalog, got.text().unwrap_or_default());
    match cursor.member(key).1.filter(|_| subject.is_prefab()) {
        Some(prefab::DATA) => got.strip_prefix(asked).is_some_and(|rest| rest.starts_with('@')),
        Some(prefab::TYPE) => {
            let category = subject.value.get(prefab::CATEGORY).and_then(Node::ordinal);
            let mut routes = category.into_iter().flat_map(|category| routes_of(&cursor.model.registry, category));
            routes.find_map(|route| types_of(catalog, route)).is_some_and(|types| {
                let ordinal = catalog.enum_ordinal(types, asked, Span::NONE);
                ordinal.is_ok_and(|ordinal| catalog.schema[types].values[ordinal].name == got)
            })
        }
        _ => false,
    }
}
