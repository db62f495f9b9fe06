//! The rules on one list: `id`, `unique`, `ascending` and `weight`.

use crate::diagnostic::{Code, Problem, Problems, quoted};
use crate::model::Model;
use crate::resolve::{hash, same};
use crate::rules::found::place_of;
use crate::value::Node;
use foldhash::HashMap;
use oracle_schema::model::{Field, Message, Span, Type};
use std::cmp::Ordering;

pub(super) fn check(model: &Model, field: &Field, node: &Node, place: Span, problems: &mut Problems) {
    let mut list = List { model, field, elements: node.elements(), place, problems };
    let message = field.ty.element_message().map(|id| &model.catalog.schema[id]);
    if let Some((message, id)) = message.zip(field.rules.id.as_ref()) {
        list.ids(message, id.position);
    } else if field.rules.unique {
        list.unique();
    }
    if field.rules.ascending {
        list.ascending();
    }
    if let Some(weight) = &field.rules.weight {
        list.weights(&weight.name, weight.position);
    }
}

struct List<'a> {
    model: &'a Model,
    field: &'a Field,
    elements: &'a [Node],
    place: Span,
    problems: &'a mut Problems,
}

impl List<'_> {
    fn problem(&self, code: Code, node: &Node, message: impl Into<String>) -> Problem {
        Problem::new(code, place_of(node, self.place), message)
    }

    fn ids(&mut self, message: &Message, position: usize) {
        let (id, mut ids) = (&message.fields[position], Vec::new());
        for element in self.elements.iter().filter(|element| !element.is_invalid()) {
            match element.get(position) {
                Some(node) if node.as_element_id().is_some() => ids.push(node),
                Some(node) if node.is_invalid() => {}
                None if id.rules.required => {}
                _ => {
                    let text = format!("this `{}` has no `{}`", message.name, id.name);
                    let help = format!("add `{}`: it names each element of `{}`", id.name, self.field.name);
                    self.problems.push(self.problem(Code::MissingField, element, text).help(help));
                }
            }
        }
        self.report_repeats(id.ty.present(), ids, "give each element an id of its own");
    }

    fn unique(&mut self) {
        let (Type::List(ty) | Type::Array(ty, _)) = self.field.ty.present() else { return };
        self.report_repeats(ty, self.elements.iter().filter(|node| !node.is_invalid()).collect(), "remove one");
    }

    fn report_repeats(&mut self, ty: &Type, values: Vec<&Node>, help: &str) {
        let Model { catalog, tables, .. } = self.model;
        let mut seen = HashMap::<_, Vec<&Node>>::default();
        for node in values {
            // Two references are alike if they lead to one record, by whichever of its names.
            let target = if let Type::Ref(reference) = ty { tables.target(catalog, reference, node) } else { None };
            let alike = seen.entry(target.map(|target| target.key).ok_or_else(|| hash(node))).or_default();
            let is_same = |first: &&&Node| target.is_some() || same(&catalog.schema, ty, Some(first), Some(node));
            let Some(first) = alike.iter().find(is_same) else {
                // A NaN equals nothing, so keeping each would make the search quadratic.
                if same(&catalog.schema, ty, Some(node), Some(node)) {
                    alike.push(node);
                }
                continue;
            };
            let what = node.label(&catalog.schema, ty).map_or("this element".to_owned(), |label| quoted(&label));
            let problem = self.problem(Code::DuplicateId, node, format!("`{}` has {what} twice", self.field.name));
            self.problems.push(problem.related(first.span, "it is first here").help(help.to_owned()));
        }
    }

    fn ascending(&mut self) {
        let (schema, ty) = (&self.model.catalog.schema, self.field.ty.leaf());
        for pair in self.elements.windows(2).filter(|pair| !pair.iter().any(Node::is_invalid)) {
            if pair[0].magnitude().partial_cmp(&pair[1].magnitude()) != Some(Ordering::Less) {
                let message = match [0, 1].map(|at| pair[at].label(schema, ty)) {
                    [Some(before), Some(own)] => {
                        format!("`{}` must rise, and {own} is not above {before}", self.field.name)
                    }
                    _ => format!("`{}` must rise, and this is not above the one before", self.field.name),
                };
                let problem = self.problem(Code::Order, &pair[1], message);
                self.problems
                    .push(problem.related(pair[0].span, "the one before").help("correct it, or reorder the list"));
            }
        }
    }

    fn weights(&mut self, name: &str, position: usize) {
        let (mut total, mut is_known) = (0.0, !self.elements.is_empty());
        for element in self.elements {
            let node = element.get(position).unwrap_or(element);
            let weight = node.as_number().unwrap_or(0.0);
            if !(0.0..f64::INFINITY).contains(&weight) {
                let message = format!("`{name}` is a weight, so it must be finite and not negative");
                self.problems.push(self.problem(Code::Range, node, message).help("write 0 for what never comes"));
            }
            is_known &= !node.is_invalid() && (0.0..f64::INFINITY).contains(&weight);
            total += weight;
        }
        if is_known && (total == 0.0 || total.is_infinite()) {
            let (sum, help) = match total {
                0.0 => ("zero", format!("give an element a `{name}` above zero")),
                _ => ("more than a float holds", "make them all smaller".to_owned()),
            };
            let message = format!("the weights of `{}` add up to {sum}", self.field.name);
            self.problems.push(Problem::new(Code::Range, self.place, message).help(help));
        }
    }
}
