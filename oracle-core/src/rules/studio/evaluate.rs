//! Runs one rule on one record, at each value that the rule is for.

use super::values::{self, Message, Table};
use super::{StudioRule, meter};
use crate::config::RuleConfig;
use crate::diagnostic::{Problem, Problems, quoted};
use crate::model::Model;
use crate::resolve::{Key, Record};
use crate::rules::found::place_of;
use crate::typed::Typed;
use crate::value::{ListMemo, Node};
use cel::common::value::{CowVal, Val};
use cel::context::VariableResolver;
use cel::{Context, ExecutionError, Value};
use oracle_schema::model::{Span, TableId, Type};
use std::sync::atomic::{AtomicU64, Ordering};

/// The steps that each evaluation may take at no cost.
pub(super) const FREE_STEPS: u64 = 200;
/// The steps beyond those that one rule may take in the whole project.
pub(super) const MAX_STEPS: u64 = 5_000_000;

#[derive(Clone, Default)]
pub(super) struct Outcome {
    pub problems: Problems,
    /// The steps that were not free.
    pub cost: u64,
    pub records: Vec<Key>,
    pub tables: Vec<TableId>,
}

impl Outcome {
    fn append(&mut self, mut other: Self) {
        self.problems.append(&mut other.problems);
        self.cost += other.cost;
        self.records.append(&mut other.records);
        self.tables.append(&mut other.tables);
    }
}

pub(super) struct Evaluator<'a> {
    model: &'a Model,
    rule: &'a StudioRule,
    context: Context<'a, 'a>,
    memo: ListMemo<Outcome>,
    /// The rule's cost so far, in all records. Nothing more is evaluated once it is past the limit.
    spent: AtomicU64,
}

struct This<'a>(&'a (dyn Val + 'a));

impl VariableResolver for This<'_> {
    fn resolve<'b>(&'b self, variable: &str) -> Option<CowVal<'b, 'b>> {
        (variable == "this").then_some(CowVal::Borrowed(self.0))
    }
}

fn take_turn() -> bool {
    meter::spend(1).is_err()
}

impl<'a> Evaluator<'a> {
    pub fn new(model: &'a Model, rule: &'a StudioRule, spent: u64) -> Self {
        let mut context = Context::with_env(rule.env.clone());
        context.set_interrupt(&take_turn);
        for &table in &rule.tables {
            context.add_variable_as_val(values::variable_of(&model.catalog, table), Box::new(Table::new(model, table)));
        }
        Self { model, rule, context, memo: ListMemo::default(), spent: spent.into() }
    }

    pub fn is_past_limit(&self) -> bool {
        self.spent.load(Ordering::Relaxed) > MAX_STEPS
    }

    pub fn record(&self, table: TableId, record: &'a Record) -> Outcome {
        let mut outcome = Outcome::default();
        if self.rule.table.is_some() {
            let this = || Ok(Box::new(Message::of_record(self.model, table, record)) as Box<dyn Val>);
            // The content below an overlay is checked without it, so a failure is most likely the overlay's.
            self.evaluate(
                this,
                &record.value,
                record.top.as_ref().map_or(&record.id, |top| &top.id).span,
                &mut outcome,
            );
        } else {
            self.walk(&self.model.catalog.tables[table.0].ty, &record.value, record.id.span, &mut outcome);
        }
        outcome
    }

    /// `place` is where `node` is written.
    fn walk(&self, ty: &'a Type, node: &'a Node, place: Span, outcome: &mut Outcome) {
        let walk = |ty, inner: &'a Node, outcome: &mut Outcome| self.walk(ty, inner, place_of(inner, place), outcome);
        match ty.present() {
            Type::Message(id) if let Some(fields) = node.fields() => {
                if *id == self.rule.message {
                    let this = || values::convert(self.model, Typed::new(ty, Some(node)).read(self.model));
                    self.evaluate(this, node, place, outcome);
                }
                for (position, value) in fields.iter() {
                    let field = &self.model.catalog.schema[*id].fields[position];
                    if self.rule.holders.is_in(field) {
                        walk(&field.ty, value, outcome);
                    }
                }
            }
            Type::List(inner) | Type::Array(inner, _) => {
                let mut is_remembered = true;
                let found = self.memo.get_in(node, place, || {
                    let mut found = Outcome::default();
                    for element in node.elements() {
                        walk(inner, element, &mut found);
                    }
                    found.records.sort_unstable();
                    found.records.dedup();
                    is_remembered = false;
                    found
                });
                // The total must not depend on which records happen to be checked together.
                if is_remembered {
                    self.spent.fetch_add(found.cost, Ordering::Relaxed);
                }
                outcome.append(found);
            }
            Type::Map(_, inner) => {
                for (_, value) in node.entries() {
                    walk(inner, value, outcome);
                }
            }
            _ => {}
        }
    }

    fn evaluate(
        &self,
        this: impl FnOnce() -> Result<Box<dyn Val + 'a>, ExecutionError>,
        node: &Node,
        place: Span,
        outcome: &mut Outcome,
    ) {
        let Some(left) = MAX_STEPS.checked_sub(self.spent.load(Ordering::Relaxed)) else { return };
        let (result, meter) = meter::run(FREE_STEPS + left, || {
            let this = this()?;
            let (resolver, mut scope) = (This(this.as_ref()), self.context.new_inner_scope());
            scope.set_variable_resolver(&resolver);
            scope.resolve(&self.rule.expression)
        });
        let cost = meter.steps.saturating_sub(FREE_STEPS);
        if cost > 0 {
            self.spent.fetch_add(cost, Ordering::Relaxed);
        }
        outcome.append(Outcome { problems: Vec::new(), cost, records: meter.records, tables: meter.tables });
        if meter.met_error || matches!(result, Ok(Value::Bool(true))) {
            return;
        }

        let (config, mut at) = (&self.model.catalog.config.rules[self.rule.number], (Some(node), place));
        for &position in &self.rule.at {
            let inner = at.0.and_then(|outer| outer.get(position));
            at = (inner, inner.map_or(at.1, |inner| place_of(inner, at.1)));
        }
        let mut problem = match result {
            Ok(Value::Bool(_)) => Problem::new(config.code, at.1, &config.message),
            Ok(_) => failure(config, at.1, "it does not give a bool", None),
            Err(error) => {
                let (reason, help) = explain(&error);
                failure(config, at.1, &reason, help)
            }
        };
        problem.severity = config.level;
        outcome.problems.push(problem.about(config.at.as_ref().map_or("", |at| &at.value), ""));
    }
}

fn failure(config: &RuleConfig, place: Span, reason: &str, help: Option<&str>) -> Problem {
    Problem::new(config.code, place, format!("the rule cannot be evaluated here: {reason}"))
        .related(config.check.span, "this is the rule")
        .maybe_help(help)
}

/// The reason in words, and a hint. The interpreter's own messages print whole values.
fn explain(error: &ExecutionError) -> (String, Option<&'static str>) {
    const CONVERT: &str = "put the whole number in `double(..)`, and write `2.0` for `2`";
    match error {
        ExecutionError::UnsupportedBinaryOperator(_, Value::Int(_) | Value::UInt(_), Value::Float(_))
        | ExecutionError::UnsupportedBinaryOperator(_, Value::Float(_), Value::Int(_) | Value::UInt(_)) => {
            ("its arithmetic mixes a whole number and a float".to_owned(), Some(CONVERT))
        }
        ExecutionError::UnsupportedBinaryOperator(_, Value::UInt(_), Value::Int(_))
        | ExecutionError::UnsupportedBinaryOperator(_, Value::Int(_), Value::UInt(_)) => {
            ("its arithmetic mixes an int and a uint, which a number past 63 bits is".to_owned(), Some(CONVERT))
        }
        ExecutionError::UnsupportedBinaryOperator(name, left, right) => {
            (format!("`{name}` does not take a {} and a {}", left.type_of(), right.type_of()), None)
        }
        ExecutionError::NoSuchKey(key) => (
            format!("{} is absent", quoted(key)),
            Some("test for it first: `has(this.field)` for a field, `key in table` for a record or a map's key"),
        ),
        ExecutionError::DivisionByZero(_) | ExecutionError::RemainderByZero(_) => {
            ("it divides by zero".to_owned(), None)
        }
        ExecutionError::Overflow(_, Value::Timestamp(_) | Value::Duration(_), _) => {
            ("a time grows too large".to_owned(), None)
        }
        ExecutionError::Overflow(..) => ("a whole number grows past 64 bits".to_owned(), Some("use `double(..)`")),
        ExecutionError::IndexOutOfBounds(_) => {
            ("a position lies outside its list".to_owned(), Some("test the list's `size(..)` first"))
        }
        other => (quoted(&other.to_string().replace('@', "")), None),
    }
}
