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

/// Sorts the nodes, and cuts the edges that close a loop. It does not recurse: chains can be long.
pub fn sort(edges: &mut [Vec<Edge>], mut on_cut: impl FnMut(usize)) -> Sorted {
    #[derive(Clone, Copy)]
    enum State {
        New,
        /// At this depth of the path in hand.
        Open(usize),
        Done,
    }
    let mut states = vec![State::New; edges.len()];
    let mut sorted = Sorted { order: Vec::with_capacity(edges.len()), cycles: Vec::new() };
    // The path's nodes with their next edge, and how much of the path is in reported loops.
    let (mut path, mut reported_depth) = (Vec::<(usize, usize)>::new(), 0);
    for start in 0..edges.len() {
        if matches!(states[start], State::New) {
            states[start] = State::Open(0);
            path.push((start, 0));
        }
        while let Some(&(node, edge)) = path.last() {
            let top = path.len() - 1;
            match edges[node].get(edge).map(|(next, _)| (*next, states[*next])) {
                None => {
                    states[node] = State::Done;
                    sorted.order.push(node);
                    path.pop();
                    reported_depth = reported_depth.min(top);
                }
                Some((_, State::Done)) => path[top].1 += 1,
                Some((next, State::New)) => {
                    states[next] = State::Open(path.len());
                    path.push((next, 0));
                }
                Some((_, State::Open(depth))) => {
                    if depth >= reported_depth {
                        sorted
                            .cycles
                            .push(path[depth..].iter().map(|(node, edge)| (*node, edges[*node][*edge].1)).collect());
                        reported_depth = path.len();
                    }
                    edges[node].remove(edge);
                    on_cut(node);
                }
            }
        }
    }
    sorted
}

/// `what` is the start of the message, such as "inheritance goes round".
pub fn cycle_problem<'a>(what: &str, cycle: &[Edge], name: impl Fn(usize) -> &'a str) -> Problem {
    const MOST_SHOWN: usize = 8;
    let mut names: Vec<_> = cycle.iter().take(MOST_SHOWN).map(|(node, _)| format!("`{}`", name(*node))).collect();
    names.extend((cycle.len() > MOST_SHOWN).then(|| "…".to_owned()));
    let problem = Problem::new(Code::Cycle, cycle[0].1, format!("{what}: {} → {}", names.join(" → "), names[0]));
    let others = cycle.iter().take(MOST_SHOWN).skip(1);
    others
        .fold(problem, |problem, (node, span)| problem.related(*span, format!("`{}` goes on here", name(*node))))
        .help("remove one of these links")
}
