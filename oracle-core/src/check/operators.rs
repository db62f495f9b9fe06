//! Reads `$add`, `$remove`, `$patch` and `$mul`. They are applied later, with inheritance.

use super::{Checker, number};
use crate::diagnostic::{Code, Help, Problem, quoted};
use crate::value::{Change, Computed, Fields, Node, Operator, Value};
use oracle_schema::model::{Field, MessageId, Type};
use oracle_syntax::names;
use oracle_syntax::{Entry, Tree};
use std::sync::Arc;

pub const LIST_OPERATORS: [&str; 3] = ["$remove", "$patch", "$add"];
pub const NUMBER_OPERATORS: [&str; 2] = ["$mul", "$add"];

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
            Type::List(element) => self.list_change(element, field, tree),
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

    fn list_change(&mut self, element: &Type, field: &Field, tree: &Tree) -> Result<Change, Problem> {
        let [removed, patched, added] = operands(tree, LIST_OPERATORS)?;
        let mut whole_elements = |operand: Option<&Tree>| match operand.and_then(|list| self.list(element, field, list))
        {
            Some(list) if list.is_invalid() => vec![list],
            Some(list) => list.elements().to_vec(),
            None => Vec::new(),
        };
        let added = whole_elements(added);
        let Some((message, id)) = field.ty.element_message().zip(field.rules.id.as_ref()) else {
            if let Some(entry) = tree.entries().unwrap_or_default().iter().find(|entry| entry.key == "$patch") {
                let text = "`$patch` finds elements by their ids, and this list has none";
                let help = "name the field that holds them in the list's rules, as in `id = \"id\"`";
                return Err(Problem::new(Code::Operator, entry.span, text).help(help));
            }
            return Ok(Change::List { removed: whole_elements(removed), patched: Vec::new(), added });
        };
        let [removed, patched] = [(removed, false), (patched, true)].map(|(operand, is_patch)| {
            let written = operand.map_or(&[][..], Tree::elements).iter().filter(|one| !one.is_null());
            written.filter_map(|one| self.element_with_id(message, id.position, one, is_patch)).collect()
        });
        Ok(Change::List { removed, patched, added })
    }

    /// Checks one element of `$patch` or `$remove`. In `$remove`, the id may stand alone.
    fn element_with_id(&mut self, message: MessageId, id: usize, tree: &Tree, is_patch: bool) -> Option<Node> {
        let id_field = &self.catalog.schema[message].fields[id];
        let element = if tree.text().is_some() && !is_patch {
            Value::Message(Fields::new(vec![(id, self.field(id_field, tree)?)])).at(tree.span)
        } else if tree.entries().is_some() {
            self.message(message, tree)?
        } else {
            return self.expected(&format!("a mapping, such as `{{ {}: … }}`", id_field.name), tree);
        };
        match element.get(id) {
            Some(node) if node.is_invalid() => Some(node.clone()),
            Some(node) if node.as_element_id().is_some() => Some(element),
            _ => {
                let problem = Problem::new(Code::Operator, tree.span, "this does not say which element it means");
                self.wrong(problem.help(format!("give it that element's `{}`", id_field.name)), tree)
            }
        }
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
fn operands<'t, const N: usize>(tree: &'t Tree<'t>, names: [&str; N]) -> Result<[Option<&'t Tree<'t>>; N], Problem> {
    let mut found: [Option<&Entry>; N] = [None; N];
    for entry in tree.entries().unwrap_or_default() {
        let Some(position) = names.iter().position(|name| *name == entry.key) else {
            return Err(wrong_key(entry, &names));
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

fn wrong_key(entry: &Entry, names: &[&str]) -> Problem {
    let kind = if names == LIST_OPERATORS { "a list" } else { "a number" };
    let message = format!("{} is no operator for {kind}", quoted(&entry.key));
    let nearest = names::nearest(&entry.key, names.iter().copied()).filter(|_| !is_operator(&entry.key));
    let help = nearest.map_or_else(|| format!("use `{}`", names.join("` or `")).into(), Help::did_you_mean);
    Problem::new(Code::Operator, entry.span, message).help(help)
}

fn finite_number(operand: &Tree) -> Result<String, Problem> {
    match operand.text() {
        Some(text) if number::real(text, false).is_ok_and(f64::is_finite) => Ok(text.to_owned()),
        _ => Err(Problem::new(Code::Type, operand.span, format!("expected a number, found {}", operand.describe()))),
    }
}
