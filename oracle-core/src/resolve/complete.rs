//! After inheritance: absent fields take their defaults, and required ones are reported.

use super::record::Record;
use crate::diagnostic::{Code, Problem, Problems};
use crate::schema::Catalog;
use crate::value::{Fields, ListMemo, Node, Value};
use oracle_schema::model::{Field, Message, MessageId, Origin, Shape, Span, TableId, Type};

/// What completing a list made of it, and what it lacks.
pub type Memo = ListMemo<(Option<Value>, Problems)>;

pub fn record(catalog: &Catalog, table: TableId, record: &mut Record, memo: &Memo) {
    let (ty, mut missing) = (Type::Message(catalog.tables[table.0].message), Vec::new());
    if let Some(value) =
        (Completer { catalog, memo, problems: &mut missing }).value(&ty, &record.value, record.value.span)
    {
        record.value = value;
    }
    if !record.is_broken {
        record.missing = missing;
    }
}

pub fn value(catalog: &Catalog, ty: &Type, node: &Node, problems: &mut Problems) -> Node {
    Completer { catalog, memo: &Memo::default(), problems }.value(ty, node, node.span).unwrap_or_else(|| node.clone())
}

/// Its methods give None where nothing changes, so that shared values stay shared.
struct Completer<'a> {
    catalog: &'a Catalog,
    memo: &'a Memo,
    problems: &'a mut Problems,
}

impl Completer<'_> {
    /// `outer` is the nearest place that somebody wrote.
    fn value(&mut self, ty: &Type, node: &Node, outer: Span) -> Option<Node> {
        if !matches!(ty.leaf(), Type::Message(_)) {
            return None;
        }
        let place = node.span.or(outer);
        let value = match (ty.present(), &node.value) {
            (Type::Message(id), Value::Message(fields)) => Value::Message(self.message(*id, fields, place)?),
            (Type::List(inner) | Type::Array(inner, _), Value::List(elements)) => {
                let (completed, problems) = self.memo.get(node, || {
                    let mut problems = Vec::new();
                    let mut completer = Completer { problems: &mut problems, ..*self };
                    let completed = changed(elements, |element| completer.value(inner, element, place));
                    (completed.map(|elements| Value::List(elements.into())), problems)
                });
                self.problems.extend(problems);
                completed?
            }
            (Type::Map(_, inner), Value::Map(entries)) => Value::Map(
                changed(entries, |(key, value)| Some((key.clone(), self.value(inner, value, place)?)))?.into(),
            ),
            _ => return None,
        };
        Some(value.at(node.span))
    }

    fn message(&mut self, id: MessageId, fields: &Fields, place: Span) -> Option<Fields> {
        let message = &self.catalog.schema[id];
        let mut completed: Option<Fields> = None;
        let mut set = |position, node| completed.get_or_insert_with(|| fields.clone()).set(position, node);
        for (position, node) in fields.iter() {
            let field = &message.fields[position];
            if field.rules.required && matches!(&node.value, Value::List(elements) if elements.is_empty()) {
                self.missing(message, field, node.span.or(place));
            }
            if (field.stored || field.exported)
                && let Some(node) = self.value(&field.ty, node, place)
            {
                set(position, node);
            }
        }
        if matches!(message.shape, Shape::Union | Shape::Components) {
            return completed;
        }
        let mut defaults = self.catalog.defaults(id).iter().peekable();
        for (position, field) in message.fields.iter().enumerate() {
            let default = defaults.next_if(|(own, _)| *own == position).map(|(_, default)| default.clone());
            let may_need_value =
                default.is_some() || field.rules.required || matches!(field.ty, Type::Message(_) | Type::Array(..));
            if !may_need_value || !(field.stored || field.exported) || fields.get(position).is_some() {
                continue;
            }
            match default.or_else(|| self.zero(&field.ty).filter(|_| !field.rules.required)) {
                Some(node) => set(position, self.value(&field.ty, &node, place).unwrap_or(node)),
                None => self.missing(message, field, place),
            }
        }
        completed
    }

    /// What an absent value starts from, if its type has a zero.
    fn zero(&self, ty: &Type) -> Option<Node> {
        let empty = || Value::Message(Fields::default()).derived();
        match ty {
            Type::Ref(reference) if !reference.weak => None,
            Type::Array(element, length) => Some(Value::list(vec![self.zero(element)?; *length]).derived()),
            Type::Message(id) if self.catalog.schema[*id].shape == Shape::Union => {
                let Type::Message(first) = self.catalog.schema[*id].fields[0].ty else { return None };
                self.catalog.schema[first]
                    .fields
                    .is_empty()
                    .then(|| Value::Message(Fields::new(vec![(0, empty())])).derived())
            }
            Type::Message(_) => Some(empty()),
            _ => Some(Value::Null.derived()),
        }
    }

    fn missing(&mut self, message: &Message, field: &Field, place: Span) {
        let name = if message.origin == Origin::Proto { &field.name } else { &field.json_name };
        let help = match field.ty.reference() {
            Some(reference) => {
                format!("add `{name}`, naming a record in `{}`", self.catalog.table_name(reference.tables[0]))
            }
            None => format!("add `{name}`"),
        };
        let problem = Problem::new(Code::MissingField, place, format!("this `{}` has no `{name}`", message.name));
        self.problems.push(problem.help(help).about(name, ""));
    }
}

fn changed<T: Clone>(elements: &[T], mut change: impl FnMut(&T) -> Option<T>) -> Option<Vec<T>> {
    let mut all: Option<Vec<T>> = None;
    for (position, element) in elements.iter().enumerate() {
        if let Some(new) = change(element) {
            all.get_or_insert_with(|| elements.to_vec())[position] = new;
        }
    }
    all
}
