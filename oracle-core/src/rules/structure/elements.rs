//! References to the elements of a list in the same record.

use super::{FieldId, list_named_by};
use crate::diagnostic::{Code, Help, Problem, Problems, quoted};
use crate::graph::{self, Edge};
use crate::value::{ListMemo, Node};
use foldhash::HashMap;
use oracle_schema::model::{Schema, Span};
use oracle_syntax::names::Suggester;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// The ids of one list's elements.
#[derive(Default)]
pub(super) struct Ids {
    names: Vec<String>,
    positions: HashMap<String, usize>,
    /// Whether an error hides one of them.
    is_incomplete: bool,
    similar: OnceLock<Suggester<String>>,
}

/// A list whose elements the references inside its message can name.
pub(super) struct Scope<'a> {
    pub list: FieldId,
    node: Option<&'a Node>,
    ids: Arc<Ids>,
    /// The position of the element that the walk is in.
    pub current: Option<usize>,
    /// For each `acyclic` field, where it leads from each element.
    edges: BTreeMap<FieldId, Vec<Vec<Edge>>>,
}

impl<'a> Scope<'a> {
    /// `owner` is the message that has the list.
    pub fn new(schema: &Schema, list: FieldId, owner: &'a Node, memo: &ListMemo<Arc<Ids>>) -> Self {
        let (node, id) = (owner.get(list.1), schema[list.0].fields[list.1].rules.id.as_ref());
        let ids = node.zip(id).map(|(node, id)| memo.get(node, || Arc::new(Ids::of(node, id.position))));
        Self { list, node, ids: ids.unwrap_or_default(), current: None, edges: BTreeMap::new() }
    }

    /// The same for records that share the list.
    pub fn address(&self) -> usize {
        self.node.map_or(0, |node| node.elements().as_ptr().addr())
    }

    pub fn report_loops(&mut self, schema: &Schema, problems: &mut Problems) {
        let name = |position: usize| self.ids.names[position].as_str();
        for ((message, position), mut edges) in std::mem::take(&mut self.edges) {
            let what = format!("`{}` goes round", schema[message].fields[position].name);
            for cycle in graph::sort(&mut edges, name, drop).cycles {
                problems.push(graph::cycle_problem(&what, &cycle, name));
            }
        }
    }
}

impl Ids {
    fn of(list: &Node, id: usize) -> Self {
        let mut ids = Self { is_incomplete: list.is_invalid(), ..Self::default() };
        for (position, element) in list.elements().iter().enumerate() {
            let name = element.get(id).and_then(Node::as_name).unwrap_or_default().into_owned();
            ids.is_incomplete |= name.is_empty();
            ids.positions.entry(name.clone()).or_insert(position);
            ids.names.push(name);
        }
        ids
    }
}

/// Follows `node`, a value of the field `id`, and returns why it names no element, if it does not.
pub(super) fn follow(schema: &Schema, scopes: &mut [Scope], id: FieldId, node: &Node, place: Span) -> Option<Problem> {
    let field = &schema[id.0].fields[id.1];
    let (list, name) = (list_named_by(field)?, node.as_name()?);
    let dangling = |message: String| {
        let is_weak = field.ty.reference().is_some_and(|reference| reference.weak);
        Problem::new(Code::DanglingRef, place, message).warning_if(is_weak).about(&field.name, &name)
    };
    let Some(scope) = scopes.iter_mut().rfind(|scope| scope.list == (list.message, list.position)) else {
        let message = format!("this names an element of `{}`, but is in no `{}`", list.name, schema[list.message].name);
        return Some(dangling(message).help("move it into one, or give this place a message of its own"));
    };
    let Ids { names, positions, is_incomplete, similar } = &*scope.ids;
    if let Some(&target) = positions.get(&*name) {
        if let Some(source) = scope.current.filter(|_| field.rules.acyclic) {
            scope.edges.entry(id).or_insert_with(|| vec![Vec::new(); names.len()])[source].push((target, place));
        }
        return None;
    }
    if *is_incomplete {
        return None;
    }
    let nearest =
        similar.get_or_init(|| Suggester::new(names.clone())).nearest(&name).filter(|_| node.text().is_some());
    let list_name = &schema[list.message].fields[list.position].name;
    let problem = dangling(format!("there is no {} in `{list_name}`", quoted(&name)));
    Some(problem.help("correct it, or add that element").maybe_help(nearest.map(Help::did_you_mean)))
}
