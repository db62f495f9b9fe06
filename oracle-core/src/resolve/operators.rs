//! Applies `$add`, `$remove`, `$patch` and `$mul` to what is inherited.

use super::list_operators::{patch, remove};
use super::record::Record;
use crate::check::{number, number_value};
use crate::diagnostic::{Code, Problem, Problems};
use crate::schema::Catalog;
use crate::value::{Change, Computed, Node, Operator, Outcome, Value};
use oracle_schema::model::{TableId, Type};
use std::sync::{Arc, OnceLock};

/// Replaces the value of `base` whole. The operators in `over` work on the values that they replace.
pub fn replace(catalog: &Catalog, base: &mut Node, over: &Node) {
    match &over.value {
        Value::Computed(computed) if computed.base.is_none() => stack(catalog, base, computed),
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
        value => {
            let value = value.at(base.span);
            let computed = Computed { operators: Vec::new(), base: Some(value.clone()), outcome: OnceLock::new() };
            (computed, Outcome { value, problems: Vec::new() })
        }
    };
    for operator in &over.operators {
        apply(catalog, operator, &mut outcome, &mut |_| ());
        computed.operators.push(operator.clone());
    }
    computed.outcome = outcome.into();
    base.value = Value::Computed(Arc::new(computed));
}

/// Marks the operators in `node` as applied, so that laying it over another value does not apply them again.
pub fn mark_applied(catalog: &Catalog, node: &mut Node) {
    for_each_computed(node, &mut |node, computed| {
        let outcome = outcome_of(catalog, computed).clone().into();
        let base = computed.base.clone().or(Some(Value::Null.derived()));
        let applied = Computed { operators: computed.operators.clone(), base, outcome };
        node.value = Value::Computed(Arc::new(applied));
    });
}

/// Replaces each computed value of a record with its result.
pub fn finish_record(catalog: &Catalog, table: TableId, record: &mut Record, problems: &mut Problems) {
    if !record.value.has_operators() {
        return;
    }
    record.with_operators = Some(Box::new(record.value.clone()));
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
            apply(catalog, operator, &mut outcome, &mut |_| ());
        }
        outcome
    })
}

/// `on_patched` sees each element that `$patch` changes, with the operators inside it still there.
pub(super) fn apply(catalog: &Catalog, operator: &Operator, outcome: &mut Outcome, on_patched: &mut dyn FnMut(&Node)) {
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
        Change::List { removed, patched, added } => {
            let elements = base.map_or(&[][..], Node::elements);
            let mut kept = remove(catalog, operator, elements, removed, &mut failures);
            patch(catalog, operator, &mut kept, patched, &mut failures, on_patched);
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
