//! After inheritance: absent fields take their defaults, and required ones are reported.

use super::record::Record;
use crate::diagnostic::{Code, Problem, Problems};
use crate::schema::Catalog;
use crate::value::{Fields, ListMemo, Node, Value, changed};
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
            let filled = self.fill_from_default(id, position, node);
            if (field.stored || field.exported)
                && let Some(node) = self.value(&field.ty, filled.as_ref().unwrap_or(node), place).or(filled)
            {
                set(position, node);
            }
        }
        if matches!(message.shape, Shape::Union | Shape::Components) {
            return completed;
        }
        self.problems.extend(missing_arms(message, fields, place));
        if message.is_range {
            self.problems.extend(falling_range(fields, place));
        }
        if message.is_rust() {
            self.problems.extend(ignored_default(self.catalog, message, fields, place));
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

    /// An array, a range or a tuple that is written in part, with the rest from its field's default.
    fn fill_from_default(&self, id: MessageId, position: usize, node: &Node) -> Option<Node> {
        let field = &self.catalog.schema[id].fields[position];
        field.rules.default.as_ref()?;
        let (_, default) = self.catalog.defaults(id).iter().find(|(own, _)| *own == position)?;
        self.fill(&field.ty, node, default)
    }

    fn fill(&self, ty: &Type, node: &Node, default: &Node) -> Option<Node> {
        let value = match (ty.present(), &node.value) {
            (array, Value::List(axes)) if array.axes().is_some() && axes.iter().any(Node::is_null) => {
                Value::merged_axes(default.elements(), axes)
            }
            (Type::Message(id), Value::Message(fields)) if self.catalog.schema[*id].shape == Shape::Tuple => {
                let mut filled = None;
                for (position, default) in default.fields()?.iter() {
                    let element = match fields.get(position) {
                        Some(own) => self.fill(&self.catalog.schema[*id].fields[position].ty, own, default),
                        None => fields.span_of(position).is_none().then(|| default.clone()),
                    };
                    if let Some(element) = element {
                        filled.get_or_insert_with(|| fields.clone()).set(position, element);
                    }
                }
                Value::Message(filled?)
            }
            _ => return None,
        };
        Some(value.at(node.span))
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
        if message.only_field().is_some() {
            let problem = Problem::new(Code::MissingField, place, format!("this `{}` has no value", message.name));
            return self.problems.push(problem.help("write one after its name").about(name, ""));
        }
        let help = match field.ty.reference() {
            Some(reference) if message.origin == Origin::Builtin => {
                format!("add `{name}`, naming {}", self.catalog.target_name(reference))
            }
            Some(reference) => {
                format!("add `{name}`, naming {}, or make the field optional", self.catalog.target_name(reference))
            }
            None => format!("add `{name}`"),
        };
        let problem = Problem::new(Code::MissingField, place, format!("this `{}` has no `{name}`", message.name));
        self.problems.push(problem.help(help).about(name, ""));
    }
}

/// A problem for each oneof that is required, and has no arm set.
fn missing_arms(message: &Message, fields: &Fields, place: Span) -> impl Iterator<Item = Problem> {
    let is_unset = |oneof: usize| fields.iter().all(|(position, _)| message.fields[position].oneof != Some(oneof));
    let missing =
        message.oneofs.iter().enumerate().filter(move |(position, oneof)| oneof.required && is_unset(*position));
    missing.map(move |(position, oneof)| {
        let arms = message.fields.iter().filter(|field| field.oneof == Some(position));
        let arms: Vec<_> = arms.map(|field| field.name.as_str()).collect();
        Problem::new(Code::MissingField, place, format!("this `{}` has no `{}`", message.name, oneof.name))
            .help(format!("add one of `{}`", arms.join("`, `")))
            .about(&oneof.name, "")
    })
}

fn falling_range(range: &Fields, place: Span) -> Option<Problem> {
    let [start, end] = [0, 1].map(|field| range.get(field));
    if start.into_iter().chain(end).any(Node::is_invalid) {
        return None;
    }
    let magnitude = |node: Option<&Node>| node.map_or((0, 0.0), Node::magnitude);
    if magnitude(start) <= magnitude(end) {
        return None;
    }
    let problem = Problem::new(Code::Range, place, "this range falls: its end is below its start");
    Some(problem.help("write the lower value first, as in `[2, 6]`"))
}

/// Notes the absent fields that become zero, where Rust code would expect a hand-written `Default`.
fn ignored_default(catalog: &Catalog, message: &Message, fields: &Fields, place: Span) -> Option<Problem> {
    let schema = &catalog.schema;
    let mut names = Vec::new();
    for (position, field) in message.fields.iter().enumerate() {
        let ty = if let Type::Array(element, _) = &field.ty { element } else { &field.ty };
        let has_own_default = match *ty {
            Type::Enum(id) => schema[id].has_own_default,
            Type::Message(id) => schema[id].shape == Shape::Union && schema[id].has_own_default,
            _ => false,
        };
        let is_zero = field.rules.default.is_none() && !field.rules.required && fields.span_of(position).is_none();
        if is_zero && (message.has_own_default || has_own_default) {
            names.push(field.json_name.as_str());
        }
    }
    if names.is_empty() {
        return None;
    }
    let text = format!(
        "this `{}` leaves out `{}`, and gets zero there, not what `impl Default` gives",
        message.name,
        names.join("`, `")
    );
    let help =
        "the compiler cannot run Rust: write `#[oracle(default = …)]` on the field, or `#[default]` on a variant";
    Some(Problem::new(Code::DefaultIgnored, place, text).help(help).about(&message.name, ""))
}
