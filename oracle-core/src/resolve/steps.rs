//! How each computed value of a record came about. The operators are applied again, one by one, when somebody asks.

use super::{Record, list_operators, operators};
use crate::json::Exporter;
use crate::model::Model;
use crate::value::{Change, Computed, Node, Operator, Outcome, Value};
use oracle_schema::model::{Span, TableId, Type};

pub struct Computation {
    /// The keys that lead to the value. An element that `$patch` changed is named by its id, as in `steps[find].count`.
    pub path: String,
    pub steps: Vec<Step>,
}

pub struct Step {
    /// Such as `$mul 1.5, $add 10`. None for the value that the first operator works on.
    pub operators: Option<String>,
    /// The value after this step. Elements that have ids are given by those.
    pub value: serde_json::Value,
    pub span: Span,
}

pub fn of(model: &Model, table: TableId, record: &Record) -> Vec<Computation> {
    let mut tracer = Tracer { model, found: Vec::new() };
    if let Some(value) = &record.with_operators {
        tracer.value(&Type::Message(model.catalog.tables[table.0].message), value, "");
    }
    tracer.found
}

struct Tracer<'a> {
    model: &'a Model,
    found: Vec<Computation>,
}

impl Tracer<'_> {
    fn value(&mut self, ty: &Type, node: &Node, path: &str) {
        let below = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
        match (ty.present(), &node.value) {
            (_, Value::Computed(computed)) => self.computed(computed, path),
            (Type::Message(id), Value::Message(fields)) => {
                let message = &self.model.catalog.schema[*id];
                for (position, node) in fields.iter().filter(|(position, _)| message.fields[*position].exported) {
                    let field = &message.fields[position];
                    let path = if message.only_field().is_some() { path.to_owned() } else { below(&field.json_name) };
                    self.value(&field.ty, node, &path);
                }
            }
            (Type::Map(key_type, ty), Value::Map(entries)) => {
                for (key, node) in entries.iter() {
                    self.value(ty, node, &below(&Exporter { model: self.model, group: None }.key(key_type, key)));
                }
            }
            _ => {}
        }
    }

    fn computed(&mut self, computed: &Computed, path: &str) {
        let (catalog, first) = (&*self.model.catalog, &computed.operators[0]);
        let base = computed.base.clone().unwrap_or(Value::Null.derived());
        // Each ancestor's `$patch` works out its operators apart, and they are shown as one chain.
        let position = self.found.iter().position(|known| known.path == path).unwrap_or_else(|| {
            let start = Some(&base).filter(|base| !base.is_null()).or(first.default.as_ref());
            let steps = start.map(|start| self.step(first, None, start)).into_iter().collect();
            self.found.push(Computation { path: path.to_owned(), steps });
            self.found.len() - 1
        });
        let mut outcome = Outcome { value: base, problems: Vec::new() };
        for operator in &computed.operators {
            operators::apply(catalog, operator, &mut outcome, &mut |element| {
                let id = list_operators::name_of(&catalog.schema, operator, element).unwrap_or_default();
                self.value(operator.ty.leaf(), element, &format!("{path}[{id}]"));
            });
            let step = self.step(operator, Some(self.describe(operator)), &outcome.value);
            self.found[position].steps.push(Step { span: operator.span, ..step });
        }
    }

    fn step(&self, operator: &Operator, operators: Option<String>, value: &Node) -> Step {
        Step { operators, value: self.json(operator, value), span: value.span }
    }

    fn json(&self, operator: &Operator, value: &Node) -> serde_json::Value {
        let schema = &self.model.catalog.schema;
        if operator.rules.id.is_some() {
            return value.elements().iter().map(|element| list_operators::name_of(schema, operator, element)).collect();
        }
        Exporter { model: self.model, group: None }.value(&operator.ty, Some(value), false).to_value()
    }

    fn describe(&self, operator: &Operator) -> String {
        let operands = match &operator.change {
            Change::Number { factor, addend } => vec![("$mul", factor.clone()), ("$add", addend.clone())],
            Change::List { removed, patched, added } => {
                let text = |elements: &[Node]| {
                    let list = Value::list(elements.iter().cloned()).derived();
                    (!elements.is_empty()).then(|| self.json(operator, &list).to_string())
                };
                vec![("$remove", text(removed)), ("$patch", text(patched)), ("$add", text(added))]
            }
        };
        let written = operands.into_iter().filter_map(|(name, operand)| Some(format!("{name} {}", operand?)));
        written.collect::<Vec<_>>().join(", ")
    }
}
