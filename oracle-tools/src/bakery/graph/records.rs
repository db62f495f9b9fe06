//! The graph of the records that one field refers to, such as a recipe chain or a tech tree.

use super::{Graph, MAX_NODES, Vertex};
use foldhash::{HashMap, HashSet};
use oracle_core::model::Model;
use oracle_core::resolve::Key;
use oracle_core::source::is_default;
use oracle_core::value::Node;
use oracle_schema::model::{Field, TableId, Type};
use rayon::prelude::*;

struct Edge<'a> {
    from: Key,
    to: Key,
    /// The number beside the reference, such as an ingredient's amount, unless that is the default.
    amount: Option<(&'a Field, &'a Node)>,
}

/// Without a `field`, the edges lead to parents. Without a `focus`, the graph starts from the records in `order`.
pub(super) fn graph(model: &Model, table: TableId, field: Option<usize>, focus: Option<Key>, order: &[Key]) -> Graph {
    let records = &model.tables[table];
    let all = records.keys().par_iter().chain(records.abstract_keys());
    let edges: Vec<_> = all.flat_map_iter(|key| edges_of(model, *key, field)).collect();
    let keys = match focus {
        Some(focus) => chain(&edges, focus),
        None => neighbourhood(&edges, order),
    };
    let shown = &keys[..keys.len().min(MAX_NODES)];
    let positions: HashMap<_, _> = shown.iter().enumerate().map(|(position, key)| (*key, position)).collect();
    let nodes = shown.iter().map(|key| Vertex::of(model, *key)).collect();
    let mut graph = Graph { nodes, edges: Vec::new(), more: keys.len() - shown.len() };
    for Edge { from, to, amount } in edges {
        if let (Some(from), Some(to)) = (positions.get(&from), positions.get(&to)) {
            let label = amount.and_then(|(field, node)| {
                Some(format!("{} {}", field.json_name, node.label(&model.catalog.schema, field.ty.present())?))
            });
            graph.edges.push((*from, *to, label.unwrap_or_default()));
        }
    }
    graph
}

fn edges_of(model: &Model, from: Key, field: Option<usize>) -> Vec<Edge<'_>> {
    let (records, mut edges) = (&model.tables[from.table()], Vec::new());
    let Some(field) = field else {
        let parents = model.parents.from(from).iter().filter(|parent| records.record(**parent).is_some());
        return parents.map(|to| Edge { from, to: *to, amount: None }).collect();
    };
    let ty = &model.catalog.schema[model.catalog.tables[from.table().0].message].fields[field].ty;
    let mut waiting = Vec::from_iter(records[from].value.get(field).map(|node| (ty, node, None)));
    while let Some((ty, node, amount)) = waiting.pop() {
        match ty.present() {
            Type::Ref(reference) => {
                let target = model.tables.target(&model.catalog, reference, node);
                edges.extend(target.map(|target| Edge { from, to: target.key, amount }));
            }
            Type::List(of) | Type::Array(of, _) => {
                waiting.extend(node.elements().iter().rev().map(|element| (&**of, element, amount)));
            }
            Type::Map(keys, of) => {
                for (key, value) in node.entries() {
                    waiting.extend([(&**keys, key, None), (&**of, value, None)]);
                }
            }
            Type::Message(id) => {
                let fields = &model.catalog.schema[*id].fields;
                let values = node.fields().into_iter().flat_map(|own| own.iter()).map(|(at, one)| (&fields[at], one));
                let is_number = |field: &Field| matches!(field.ty.present(), Type::Int(_) | Type::F32 | Type::F64);
                let amount =
                    values.clone().find(|(field, _)| is_number(field)).filter(|(_, node)| !is_default(node.span));
                waiting.extend(values.map(|(field, value)| (&field.ty, value, amount)));
            }
            _ => {}
        }
    }
    edges
}

/// For each record, the records one step from it.
fn steps(pairs: impl Iterator<Item = (Key, Key)>) -> HashMap<Key, Vec<Key>> {
    let mut steps = HashMap::<_, Vec<_>>::default();
    for (from, to) in pairs {
        steps.entry(from).or_default().push(to);
    }
    steps
}

/// The record, all that it leads to, and all that leads to it, with the nearest first.
fn chain(edges: &[Edge], focus: Key) -> Vec<Key> {
    let ways =
        [steps(edges.iter().map(|edge| (edge.from, edge.to))), steps(edges.iter().map(|edge| (edge.to, edge.from)))];
    let (mut found, mut next) = (vec![(focus, 0), (focus, 1)], 0);
    let mut seen: HashSet<_> = found.iter().copied().collect();
    while let Some(&(key, way)) = found.get(next) {
        for &other in ways[way].get(&key).into_iter().flatten() {
            if seen.insert((other, way)) {
                found.push((other, way));
            }
        }
        next += 1;
    }
    let mut listed = HashSet::default();
    found.into_iter().map(|(key, _)| key).filter(|key| listed.insert(*key)).collect()
}

/// Each record in `order` that has an edge, followed by the records at the other ends.
fn neighbourhood(edges: &[Edge], order: &[Key]) -> Vec<Key> {
    let neighbours = steps(edges.iter().flat_map(|edge| [(edge.from, edge.to), (edge.to, edge.from)]));
    let (mut keys, mut seen) = (Vec::new(), HashSet::default());
    for key in order {
        if let Some(others) = neighbours.get(key) {
            keys.extend([key].into_iter().chain(others).filter(|one| seen.insert(**one)));
        }
    }
    keys
}
