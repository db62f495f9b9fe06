//! Ordering records by what they depend on, and finding the loops.

use crate::diagnostic::{Code, Problem};
use oracle_schema::model::Span;

/// A dependency, and where it is written.
pub type Edge = (usize, Span);

pub struct Sorted {
    /// Each node after those that it depends on.
    pub order: Vec<usize>,
    /// Each loop's nodes, each with its edge to the next. No two share a node.
    pub cycles: Vec<Vec<Edge>>,
}

/// Sorts the nodes, and cuts the edges that close a loop. Which edges those are depends only on the loops and
/// on the nodes' names, so sorting a part of a graph cuts it as sorting the whole does.
pub fn sort<N: Ord>(edges: &mut [Vec<Edge>], name: impl Fn(usize) -> N, mut on_cut: impl FnMut(usize)) -> Sorted {
    let whole = search(edges, 0..edges.len());
    if whole.cuts.is_empty() {
        return whole.sorted;
    }
    let groups = strongly_connected(edges, &whole.sorted.order);
    let mut inner = edges.to_vec();
    for (node, own) in inner.iter_mut().enumerate() {
        own.retain(|(next, _)| groups[*next] == groups[node]);
    }
    let mut starts: Vec<_> = (0..edges.len()).filter(|node| !inner[*node].is_empty()).collect();
    starts.sort_by_key(|node| name(*node));
    let loops = search(&inner, starts);
    for (node, cut) in loops.cuts {
        edges[node].retain(|(next, _)| *next != cut);
        on_cut(node);
    }
    Sorted { order: search(edges, 0..edges.len()).sorted.order, cycles: loops.sorted.cycles }
}

struct Search {
    sorted: Sorted,
    /// The edges that lead back to a node on the path, by their two ends.
    cuts: Vec<(usize, usize)>,
}

/// A depth-first search. It does not recurse, since chains can be long.
fn search(edges: &[Vec<Edge>], starts: impl IntoIterator<Item = usize>) -> Search {
    #[derive(Clone, Copy)]
    enum State {
        New,
        /// At this depth of the current path.
        Open(usize),
        Done,
    }
    let mut states = vec![State::New; edges.len()];
    let (mut order, mut cycles, mut cuts) = (Vec::with_capacity(edges.len()), Vec::new(), Vec::new());
    // The path's nodes with their next edge, and how much of the path is in reported loops.
    let (mut path, mut reported_depth) = (Vec::<(usize, usize)>::new(), 0);
    for start in starts {
        if matches!(states[start], State::New) {
            states[start] = State::Open(0);
            path.push((start, 0));
        }
        while let Some(&(node, edge)) = path.last() {
            let top = path.len() - 1;
            match edges[node].get(edge).map(|(next, _)| (*next, states[*next])) {
                None => {
                    states[node] = State::Done;
                    order.push(node);
                    path.pop();
                    reported_depth = reported_depth.min(top);
                }
                Some((_, State::Done)) => path[top].1 += 1,
                Some((next, State::New)) => {
                    states[next] = State::Open(path.len());
                    path.push((next, 0));
                }
                Some((next, State::Open(depth))) => {
                    if depth >= reported_depth {
                        cycles.push(path[depth..].iter().map(|(node, edge)| (*node, edges[*node][*edge].1)).collect());
                        reported_depth = path.len();
                    }
                    cuts.push((node, next));
                    path[top].1 += 1;
                }
            }
        }
    }
    Search { sorted: Sorted { order, cycles }, cuts }
}

/// Kosaraju's algorithm: two nodes get the same number if each leads to the other. `order` is that of a [`search`].
fn strongly_connected(edges: &[Vec<Edge>], order: &[usize]) -> Vec<Option<usize>> {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (node, own) in edges.iter().enumerate() {
        for (next, _) in own {
            reversed[*next].push(node);
        }
    }
    let mut groups = vec![None; edges.len()];
    for &root in order.iter().rev() {
        let mut queue = vec![root];
        while let Some(node) = queue.pop() {
            if groups[node].is_none() {
                groups[node] = Some(root);
                queue.extend(&reversed[node]);
            }
        }
    }
    groups
}

/// Returns the error for a cycle. `what` starts the message, as in "inheritance goes round".
pub fn cycle_problem<'a>(what: &str, cycle: &[Edge], name: impl Fn(usize) -> &'a str) -> Problem {
    const MAX_SHOWN: usize = 8;
    let mut names: Vec<_> = cycle.iter().take(MAX_SHOWN).map(|(node, _)| format!("`{}`", name(*node))).collect();
    if cycle.len() > MAX_SHOWN {
        names.push("…".to_owned());
    }
    let mut problem = Problem::new(Code::Cycle, cycle[0].1, format!("{what}: {} → {}", names.join(" → "), names[0]));
    for (node, span) in cycle.iter().take(MAX_SHOWN).skip(1) {
        problem = problem.related(*span, format!("`{}` goes on here", name(*node)));
    }
    problem.help("remove one of these links")
}
