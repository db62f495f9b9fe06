//! A search for loops that no input can make overflow the stack.

use alloc::{collections::BTreeMap, vec::Vec};

/// Calls `finish` for each node that `roots` reach, with its successors, once those are finished. Gives a node of a loop
/// if there is one.
pub(super) fn walk<N: Copy + Ord>(
    roots: impl IntoIterator<Item = N>,
    mut successors: impl FnMut(N) -> Vec<N>,
    mut finish: impl FnMut(N, &[N]),
) -> Result<(), N> {
    let (mut is_finished, mut path) = (BTreeMap::new(), Vec::new());
    for root in roots {
        let mut next = Some(root);
        loop {
            if let Some(node) = next {
                match is_finished.get(&node) {
                    Some(false) => return Err(node),
                    Some(true) => {}
                    None => {
                        is_finished.insert(node, false);
                        path.push((node, successors(node), 0));
                    }
                }
            }
            let Some((node, own, seen)) = path.last_mut() else { break };
            next = own.get(*seen).copied();
            *seen += 1;
            if next.is_none() {
                finish(*node, own);
                is_finished.insert(*node, true);
                path.pop();
            }
        }
    }
    Ok(())
}
