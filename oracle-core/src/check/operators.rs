//! Reads `$add`, `$remove` and `$mul`. They are applied later, with inheritance.

use super::{Checker, number};
use crate::diagnostic::{Code, Help, Problem, quoted};
use crate::value::{Change, Computed, Node, Operator, Value};
use oracle_schema::model::{Field, Type};
use oracle_syntax::names;
use oracle_syntax::{Entry, Tree};
use std::sync::Arc;

pub const LIST_OPERATORS: [&str; 2] = ["$remove", "$add"];
const NUMBER_OPERATORS: [&str; 2] = ["$mul", "$add"];

fn is_operator(key: &str) -> bool {
    matches!(key, "$add" | "$remove" | "$mul" | "$patch")
}

impl Checker<'_> {
    /// Whether a mapping for this type holds operators. Where any key will do, they are data.
    pub(super) fn has_operators(&self, ty: &Type, entries: &[Entry]) -> bool {
        let mut keys = entries.iter().map(|entry| &*entry.key);
        match ty.present() {
            Type::Int(_) | Type::F32 | Type::F64 => keys.any(is_operator),
            Type::List(element) => match element.present() {
                Type::Dynamic(_) | Type::Map(..) => false,
                Type::Message(id) => keys.any(|key| is_operator(key) && self.catalog.field(*id, key).is_none()),
                _ => keys.any(is_operator),
            },
            _ => false,
        }
    }

    pub(super) fn operators(&mut self, ty: &Type, field: &Field, tree: &Tree) -> Option<Node> {
        if !self.takes_operators || self.is_in_list {
            let place = if self.is_in_list { "inside a list, where nothing is inherited" } else { "here" };
            let problem = Problem::new(Code::Operator, tree.span, format!("an operator cannot be used {place}"));
            return self.wrong(problem.help("write the value itself"), tree);
        }
        let change = match ty.present() {
            Type::List(element) => operands(tree, LIST_OPERATORS).map(|operands| {
                let [removed, added] = operands.map(|operand| self.list(element, field, operand?));
                let elements = |list: Option<Node>| match list {
                    Some(list) if list.is_invalid() => vec![list],
                    Some(list) => list.elements().to_vec(),
                    None => Vec::new(),
                };
                Change::List { removed: elements(removed), added: elements(added) }
            }),
            _ => operands(tree, NUMBER_OPERATORS).and_then(|[factor, addend]| {
                let [factor, addend] = [factor, addend].map(|operand| operand.map(finite_number).transpose());
                Ok(Change::Number { factor: factor?, addend: addend? })
            }),
        };
        let change = match change {
            Ok(change) => change,
            Err(problem) => return self.wrong(problem, tree),
        };

        // The default of a map is not that of its values.
        let is_map_value = matches!(field.ty.present(), Type::Map(..));
        let default = if is_map_value { None } else { self.default_of(field) };
        let operator = Operator {
            change,
            span: tree.span,
            ty: ty.present().clone(),
            rules: field.rules.clone(),
            default,
            is_optional: matches!(ty, Type::Optional(_)) || field.rules.required && !is_map_value,
            is_lenient: self.lenient,
            path: self.path.clone(),
        };
        Some(Value::Computed(Arc::new(Computed::new(operator))).at(tree.span))
    }

    /// A wrong default is reported with the schema.
    fn default_of(&self, field: &Field) -> Option<Node> {
        let (literal, span) = field.rules.default.as_ref()?;
        Checker::new(self.catalog, false, &mut Vec::new()).field(field, &Tree::from_literal(literal, *span))
    }

    /// An operator inside a range or a tuple starts from that part of the field's default.
    pub(super) fn share_default(&self, field: &Field, node: &mut Node) {
        if field.rules.default.is_some()
            && node.fields().is_some()
            && node.has_operators()
            && let Some(default) = self.default_of(field)
        {
            start_from(&default, node);
        }
    }

    /// `price: +50` looks like a change to the inherited price.
    pub(super) fn note_sign(&mut self, ty: &Type, tree: &Tree) {
        if self.is_inheriting
            && self.takes_operators
            && !self.is_in_list
            && matches!(ty, Type::Int(_) | Type::F32 | Type::F64)
            && let Some(digits) = tree.text().and_then(|text| text.trim().strip_prefix('+'))
            && number::real(digits, false).is_ok_and(f64::is_finite)
        {
            let message = format!("this sets the value to {digits}, and does not add to the inherited one");
            let help = format!("write `{{ $add: {digits} }}` to add, or `{digits}` to set it");
            self.problems
                .push(Problem::new(Code::SignedNumber, tree.span, message).help(help).about(&self.path, digits));
        }
    }
}

fn start_from(default: &Node, node: &mut Node) {
    match (&mut node.value, default.fields()) {
        (Value::Computed(computed), _) => {
            let operator = Operator { default: Some(default.clone()), ..Operator::clone(&computed.operators[0]) };
            *computed = Arc::new(Computed::new(operator));
        }
        (Value::Message(fields), Some(defaults)) => {
            for (position, default) in defaults.iter() {
                if let Some(inner) = fields.get_mut(position) {
                    start_from(default, inner);
                }
            }
        }
        _ => {}
    }
}

/// The value under each of `names`, in a mapping that has no other key.
fn operands<'t>(tree: &'t Tree<'t>, names: [&str; 2]) -> Result<[Option<&'t Tree<'t>>; 2], Problem> {
    let mut found: [Option<&Entry>; 2] = [None; 2];
    for entry in tree.entries().unwrap_or_default() {
        let Some(position) = names.iter().position(|name| *name == entry.key) else {
            return Err(wrong_key(entry, names));
        };
        match found[position] {
            Some(_) if entry.merged => {}
            Some(first) => return Err(entry.duplicate_of(first.span)),
            None if entry.value.is_null() => {
                return Err(Problem::new(Code::Operator, entry.span, format!("`{}` has no value", entry.key)));
            }
            None => found[position] = Some(entry),
        }
    }
    Ok(found.map(|entry| entry.map(|entry| &entry.value)))
}

fn wrong_key(entry: &Entry, names: [&str; 2]) -> Problem {
    let kind = if names == LIST_OPERATORS { "a list" } else { "a number" };
    let mut message = format!("{} is no operator for {kind}", quoted(&entry.key));
    if entry.key == "$patch" && names == LIST_OPERATORS {
        message = "`$patch` finds elements by their ids, and this list has none".to_owned();
    }
    let nearest = names::nearest(&entry.key, names).filter(|_| !is_operator(&entry.key));
    let help = nearest.map_or_else(|| format!("use `{}` and `{}`", names[0], names[1]).into(), Help::did_you_mean);
    Problem::new(Code::Operator, entry.span, message).help(help)
}

fn finite_number(operand: &Tree) -> Result<String, Problem> {
    match operand.text() {
        Some(text) if number::real(text, false).is_ok_and(f64::is_finite) => Ok(text.to_owned()),
        _ => Err(Problem::new(Code::Type, operand.span, format!("expected a number, found {}", operand.describe()))),
    }
}
