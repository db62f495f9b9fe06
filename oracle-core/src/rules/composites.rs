//! Composites must be finite, and small enough to spawn.

use crate::config::PREFABS;
use crate::diagnostic::{Code, Problem, Problems};
use crate::graph;
use crate::model::Model;
use crate::prefab::attachments::{PART_LIMIT, too_many_parts};
use crate::resolve::{Table, keep_own};
use crate::schema::builtin::{attachment, prefab};
use crate::value::Node;

/// The runtime expands a composite by recursion.
const DEPTH_LIMIT: usize = 256;

pub(super) fn size_and_cycles(model: &Model, problems: &mut Problems) {
    let prefabs = &model.tables[PREFABS];
    let parts = prefabs.records.iter().map(|record| {
        let mut parts = Vec::new();
        gather(prefabs, record.value.list_of(prefab::ATTACHMENTS), 1, &mut parts);
        parts
    });
    let parts: Vec<_> = parts.collect();
    let mut edges: Vec<Vec<_>> = parts.iter().map(|parts| parts.iter().map(|(edge, _)| *edge).collect()).collect();
    let sorted = graph::sort(&mut edges, drop);
    problems.extend(
        sorted.cycles.iter().map(|cycle| {
            graph::cycle_problem("attachments go round", cycle, |record| &prefabs.records[record].id.text)
        }),
    );

    // Each prefab's parts and depth; None until it is known, and once a limit is passed.
    let mut sizes = vec![None; parts.len()];
    let mut findings = vec![Problems::new(); parts.len()];
    for position in sorted.order {
        let inner = parts[position]
            .iter()
            .map(|((part, _), level)| sizes[*part].map(|(count, depth): (usize, usize)| (count + 1, depth + level)));
        let size = inner
            .into_iter()
            .try_fold((0, 0), |(count, depth), part| part.map(|part| (count + part.0, depth.max(part.1))));
        let id = prefabs.records[position].id.span;
        match size {
            Some((count, _)) if count > PART_LIMIT => findings[position].push(too_many_parts(id)),
            Some((_, depth)) if depth > DEPTH_LIMIT => findings[position].push(
                Problem::new(Code::Limit, id, format!("this composite's parts nest more than {DEPTH_LIMIT} deep"))
                    .help("attach the inner parts higher up"),
            ),
            _ => sizes[position] = size,
        }
    }
    keep_own("prefabs", prefabs, &findings, problems);
}

/// Each attached prefab, with how deeply its attachment is nested in the list.
fn gather(prefabs: &Table, attachments: &[Node], level: usize, parts: &mut Vec<(graph::Edge, usize)>) {
    for attachment in attachments {
        let id = attachment.get(attachment::ATTACHMENT_PREFAB_ID);
        parts.extend(id.and_then(|id| Some(((prefabs.position(id.text()?)?, id.span), level))));
        gather(prefabs, attachment.list_of(attachment::ATTACHMENTS), level + 1, parts);
    }
}
