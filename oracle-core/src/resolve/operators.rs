//! Applies `$add`, `$remove` and `$mul` to what is inherited.

use super::complete;
use super::equality::same;
use super::record::Record;
use crate::check::{number, number_value};
use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::schema::Catalog;
use crate::value::{Change, Computed, Node, Operator, Outcome, Value};
use foldhash::HashMap;
use foldhash::fast::FixedState;
use oracle_schema::model::{TableId, Type};
use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

/// Replaces the value of `base` whole. The operators in `over` work on the values that they replace.
pub fn replace(catalog: &Catalog, base: &mut Node, over: &Node) {
    match &over.value {
        Value::Computed(computed) if !computed.has_base => stack(catalog, base, computed),
        Value::Message(fields) if base.fields().is_some() && over.has_operators() => {
            let mut replaced = fields.clone();
            for (position, node) in fields.iter() {
                if let Some(mut inherited) = base.get(position).cloned() {
                    replace(catalog, &mut inherited, node);
                    replaced.set(position, inherited.value.at(node.span));
                }
            }
            base.value = Value::Message(replaced);
        }
        Value::Map(entries) if over.has_operators() => {
            let mut replaced = entries.to_vec();
            for (key, node) in &mut replaced {
                if let Ok(position) = base.entries().binary_search_by(|(own, _)| own.key_order(key)) {
                    let mut inherited = base.entries()[position].1.clone();
                    replace(catalog, &mut inherited, node);
                    node.value = inherited.value;
                }
            }
            base.value = Value::Map(replaced.into());
        }
        value => base.value = value.clone(),
    }
}

/// Applies the operators of `over` to `base`, and keeps them after those that made `base`.
fn stack(catalog: &Catalog, base: &mut Node, over: &Computed) {
    let (mut computed, mut outcome) = match std::mem::replace(&mut base.value, Value::Null) {
        Value::Computed(inherited) => {
            let outcome = outcome_of(catalog, &inherited).clone();
            (Arc::unwrap_or_clone(inherited), outcome)
        }
        value => (
            Computed { operators: Vec::new(), has_base: true, outcome: OnceLock::new() },
            Outcome { value: value.at(base.span), problems: Vec::new() },
        ),
    };
    for operator in &over.operators {
        apply(catalog, operator, &mut outcome);
        computed.operators.push(operator.clone());
    }
    computed.outcome = outcome.into();
    base.value = Value::Computed(Arc::new(computed));
}

/// Marks the operators in `node` as applied, so that laying it over another value does not apply them again.
pub fn mark_applied(catalog: &Catalog, node: &mut Node) {
    for_each_computed(node, &mut |node, computed| {
        let outcome = outcome_of(catalog, computed).clone().into();
        let applied = Computed { operators: computed.operators.clone(), has_base: true, outcome };
        node.value = Value::Computed(Arc::new(applied));
    });
}

/// Replaces each computed value of a record with its result.
pub fn finish_record(catalog: &Catalog, table: TableId, record: &mut Record, problems: &mut Problems) {
    if !record.value.has_operators() {
        return;
    }
    for (position, field) in catalog.schema[catalog.tables[table.0].message].fields.iter().enumerate() {
        let Some(node) = record.value.fields_mut().get_mut(position) else { continue };
        let failures = finish(catalog, node);
        // The operators of `dataOverrides` are judged in the row that they make.
        if (field.stored || field.exported) && !record.is_abstract && !record.is_broken {
            for problem in failures {
                let problem = problem.related(record.id.span, "in this record");
                problems.push(problem.in_record(catalog.table_name(table), &record.id.text));
            }
        }
    }
}

/// Replaces each computed value in `node` with its result, and returns the failures.
pub fn finish(catalog: &Catalog, node: &mut Node) -> Problems {
    let mut problems = Vec::new();
    for_each_computed(node, &mut |node, computed| {
        let outcome = outcome_of(catalog, computed);
        *node = outcome.value.clone();
        problems.extend_from_slice(&outcome.problems);
    });
    problems
}

/// Collections with no operator in them stay shared.
fn for_each_computed(node: &mut Node, visit: &mut dyn FnMut(&mut Node, &Computed)) {
    if !node.has_operators() {
        return;
    }
    match &mut node.value {
        Value::Computed(computed) => {
            let computed = computed.clone();
            visit(node, &computed);
        }
        Value::Message(fields) => {
            for field in fields.values_mut() {
                for_each_computed(field, visit);
            }
        }
        Value::Map(entries) => {
            for (_, value) in Arc::make_mut(entries) {
                for_each_computed(value, visit);
            }
        }
        _ => {}
    }
}

fn outcome_of<'a>(catalog: &Catalog, computed: &'a Computed) -> &'a Outcome {
    computed.outcome.get_or_init(|| {
        let mut outcome = Outcome { value: Value::Null.derived(), problems: Vec::new() };
        for operator in &computed.operators {
            apply(catalog, operator, &mut outcome);
        }
        outcome
    })
}

fn apply(catalog: &Catalog, operator: &Operator, outcome: &mut Outcome) {
    if outcome.value.is_invalid() {
        return;
    }
    let base = if outcome.value.is_null() { operator.default.as_ref() } else { Some(&outcome.value) };
    let mut failures = Vec::new();
    let value = match &operator.change {
        Change::Number { factor, addend } => {
            let result = calculate(operator, base, factor.as_deref(), addend.as_deref());
            result.map_err(|problem| failures.push(problem.about(&operator.path, ""))).ok()
        }
        Change::List { removed, added } => {
            let elements = base.map_or(&[][..], Node::elements);
            let mut kept = remove(catalog, operator, elements, removed, &mut failures);
            kept.extend_from_slice(added);
            Some(Value::List(kept.into()))
        }
    };
    if !failures.is_empty() && !operator.is_lenient {
        outcome.value = Value::Invalid.at(operator.span);
    } else if let Some(value) = value {
        outcome.value = value.at(operator.span);
    }
    outcome.problems.extend(failures.into_iter().map(|problem| problem.warning_if(operator.is_lenient)));
}

fn calculate(
    operator: &Operator,
    base: Option<&Node>,
    factor: Option<&str>,
    addend: Option<&str>,
) -> Result<Value, Problem> {
    if base.is_none() && (factor.is_some() || operator.is_optional) {
        let verb = if factor.is_some() { "scale" } else { "add to" };
        let message = format!("there is no value to {verb}: none is inherited, and the field has no default");
        return Err(Problem::new(Code::Operator, operator.span, message).help("write the number itself"));
    }
    let (factor, addend) = (factor.unwrap_or("1"), addend.unwrap_or("0"));
    let result = match operator.ty {
        Type::Int(_) => {
            let whole = number::scaled(base.and_then(Node::int).unwrap_or(0), factor, addend);
            let too_long = || Problem::new(Code::Range, operator.span, "the result has too many digits to be exact");
            whole.ok_or_else(too_long)?.to_string()
        }
        _ => {
            let real = |text: &str| number::real(text, false).unwrap_or(f64::NAN);
            let mut start = base.and_then(Node::float).unwrap_or(0.0);
            if operator.ty == Type::F32 {
                // The author wrote 0.1, and not the 0.10000000149 that an `f32` holds.
                start = real(&(start as f32).to_string());
            }
            let result = start * real(factor) + real(addend);
            if start.is_finite() && !result.is_finite() {
                return Err(Problem::new(Code::Range, operator.span, "the result is too large for a float"));
            }
            format!("{result:?}")
        }
    };
    number_value(&operator.ty, &operator.rules, &result, operator.span).map_err(|mut problem| {
        problem.message = format!("the result {}", problem.message);
        problem.related(base.map_or(operator.span, |base| base.span), "it starts from this")
    })
}

/// Returns the elements that equal none of `removed`, and reports each of those that is not there.
fn remove(
    catalog: &Catalog,
    operator: &Operator,
    elements: &[Node],
    removed: &[Node],
    failures: &mut Problems,
) -> Vec<Node> {
    let Type::List(ty) = &operator.ty else { return Vec::new() };
    if removed.is_empty() || elements.iter().chain(removed).any(Node::is_invalid) {
        return elements.to_vec();
    }
    // A field that is left out equals its default.
    let completed = |node: &Node| complete::value(catalog, ty, node, &mut Vec::new());
    let mut wanted = HashMap::<u64, Vec<(Node, bool)>>::default();
    for node in removed.iter().map(completed) {
        wanted.entry(hash(&node)).or_default().push((node, false));
    }

    let mut kept = Vec::new();
    for element in elements {
        let whole = completed(element);
        let mut is_removed = false;
        for (node, is_found) in wanted.get_mut(&hash(&whole)).into_iter().flatten() {
            if same(&catalog.schema, ty, Some(node), Some(&whole)) {
                (is_removed, *is_found) = (true, true);
            }
        }
        if !is_removed {
            kept.push(element.clone());
        }
    }

    for (node, _) in wanted.values().flatten().filter(|(_, is_found)| !is_found) {
        let name = node.as_name().unwrap_or_default();
        let what = if name.is_empty() { "this element".to_owned() } else { quoted(&name) };
        let help = if elements.is_empty() {
            "no elements are inherited here".into()
        } else {
            // A search of a long list for each missing element would take the square of its size.
            let known = elements.iter().filter_map(Node::text).take(100);
            oracle_syntax::names::advice(&name, known).unwrap_or("write the whole element, as the list has it".into())
        };
        let problem = Problem::new(Code::Operator, node.span, format!("{what} is not in the list to be removed"));
        failures.push(problem.help(help).about(&operator.path, &name));
    }
    kept
}

/// Values that are the [`same`] have one hash, so a zero adds as little to it as an absent field.
fn hash(node: &Node) -> u64 {
    fn sum<'a>(parts: impl Iterator<Item = (usize, &'a Node)>) -> u64 {
        let mut total = 0u64;
        for (position, part) in parts {
            total = total.wrapping_add(hash(part).wrapping_mul(FixedState::default().hash_one(position) | 1));
        }
        total
    }
    let state = FixedState::default();
    match &node.value {
        _ if node.is_zero() => 0,
        Value::Int(whole) => state.hash_one(whole.get()),
        Value::Float(real) if *real != 0.0 => state.hash_one(real.to_bits()),
        Value::Text(text) => state.hash_one(text),
        Value::Bytes(bytes) => state.hash_one(bytes),
        Value::Time(seconds, nanos) => state.hash_one((seconds, nanos)),
        Value::Enum(ordinal) => state.hash_one(ordinal),
        Value::List(elements) => sum(elements.iter().enumerate()),
        Value::Map(entries) => sum(entries.iter().flat_map(|(key, value)| [key, value]).enumerate()),
        Value::Message(fields) => sum(fields.iter()),
        _ => 0,
    }
}
