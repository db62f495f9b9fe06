//! Composites must be finite, and small enough to spawn.

use crate::diagnostic::{Code, Problem, Problems};
use crate::graph::{self, Edge};
use crate::model::Model;
use crate::prefab::attachments::{PART_LIMIT, too_many_parts};
use crate::resolve::{Record, Table};
use crate::rules::report_own;
use crate::schema::builtin::{attachment, prefab};
use crate::value::Node;
use foldhash::HashMap;
use oracle_schema::model::{Span, TableId};
use oracle_schema::portable::PART_DEPTH_LIMIT;

pub(super) fn size_and_cycles(model: &Model, table: TableId, problems: &mut Problems) {
    let prefabs = &model.tables[table];
    let count = prefabs.records().len();
    // Children share their parent's list of attachments, so each list is its own graph node,
    // numbered after the prefabs. Edges go from a prefab to its list, and from a list to its parts.
    let (mut edges, mut lists) = (vec![Vec::new(); count], Vec::new());
    // Equal lists share their memory only if they were resolved in one update, so the address is only a shortcut.
    let (mut by_address, mut by_parts) = (HashMap::default(), HashMap::default());
    for (position, record) in prefabs.records().enumerate() {
        let attachments = record.value.list_of(prefab::ATTACHMENTS);
        if attachments.is_empty() {
            continue;
        }
        let node = *by_address.entry(attachments.as_ptr()).or_insert_with(|| {
            let mut parts = Vec::new();
            gather(prefabs, attachments, 1, &mut parts);
            *by_parts.entry(parts).or_insert_with_key(|parts| {
                edges.push(parts.iter().map(|(edge, _)| *edge).collect());
                lists.push(parts.clone());
                edges.len() - 1
            })
        });
        edges[position].push((node, Span::NONE));
    }
    let list_of: Vec<_> = edges[..count].iter().map(|own| own.first().map(|(node, _)| *node)).collect();
    let name = |node: usize| if node < count { &*prefabs.at(node).id.text } else { "\u{10FFFF}" };
    let sorted = graph::sort(&mut edges, name, drop);
    for mut cycle in sorted.cycles {
        let starts_at_list = cycle[0].0 >= count;
        if starts_at_list {
            cycle.rotate_left(1);
        }
        let steps: Vec<_> = cycle.chunks_exact(2).map(|pair| (pair[0].0, pair[1].1)).collect();
        problems.push(graph::cycle_problem("attachments go round", &steps, name));
    }

    // Each node's parts and depth; None until it is known, and for a prefab that is past a limit.
    let mut sizes = vec![None; edges.len()];
    let mut findings = HashMap::default();
    for node in sorted.order {
        if node >= count {
            sizes[node] = size_of(&lists[node - count], &sizes);
            continue;
        }
        let id = &prefabs.at(node).id;
        match list_of[node].map_or(Some((0, 0)), |list| sizes[list]) {
            Some((parts, _)) if parts > PART_LIMIT => drop(findings.insert(&*id.text, too_many_parts(id.span))),
            Some((_, depth)) if depth > PART_DEPTH_LIMIT => {
                let message = format!("this composite's parts nest more than {PART_DEPTH_LIMIT} deep");
                let problem = Problem::new(Code::Limit, id.span, message).help("attach the inner parts higher up");
                findings.insert(&*id.text, problem);
            }
            size => sizes[node] = size,
        }
    }
    let findings_of = |record: &Record| Vec::from_iter(findings.get(&*record.id.text).cloned());
    for record in prefabs.records() {
        report_own(model, table, record, findings_of, problems);
    }
}

/// The number of parts and their depth, if the size of each is known.
fn size_of(parts: &[(Edge, usize)], sizes: &[Option<(usize, usize)>]) -> Option<(usize, usize)> {
    let (mut count, mut depth) = (0, 0);
    for ((part, _), level) in parts {
        let (inner_count, inner_depth) = sizes[*part]?;
        count += inner_count + 1;
        depth = depth.max(inner_depth + level);
    }
    Some((count, depth))
}

/// Adds each attached prefab, with how deeply its attachment is nested in the list.
fn gather(prefabs: &Table, attachments: &[Node], level: usize, parts: &mut Vec<(Edge, usize)>) {
    for attachment in attachments {
        if let Some(id) = attachment.get(attachment::ATTACHMENT_PREFAB_ID)
            && let Some(position) = id.text().and_then(|id| prefabs.position(id))
        {
            parts.push(((position, id.span), level));
        }
        gather(prefabs, attachment.list_of(attachment::ATTACHMENTS), level + 1, parts);
    }
}
