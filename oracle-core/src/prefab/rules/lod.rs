//! Levels of detail.

use crate::config::PREFABS;
use crate::diagnostic::{Code, Problem, Problems};
use crate::model::Model;
use crate::resolve::Record;
use crate::schema::builtin::{LOD0_ONLY, lod, prefab, registry, route};
use crate::value::Node;
use oracle_schema::model::TableId;

/// The first of `names` that is among the prefab's tags.
fn tag<'a>(prefab: &'a Record, names: &[&str]) -> Option<&'a Node> {
    prefab.value.list_of(prefab::TAGS).iter().find(|tag| tag.text().is_some_and(|tag| names.contains(&tag)))
}

fn lod_of(prefab: &Record) -> Option<&Node> {
    prefab.value.get(prefab::LOD).filter(|lod| !lod.is_invalid())
}

pub(super) fn order_in_routes(model: &Model, problems: &mut Problems) {
    for route in model.registry.list_of(registry::ROUTES) {
        let all = route.get(route::LOD).into_iter().chain(route.entries_of(route::LOD_BY_TYPE).map(|(_, lod)| lod));
        problems
            .extend(all.filter_map(|lod| order_error(lod, || false)).map(|problem| problem.in_record("registry", "")));
    }
}

pub(super) fn order(model: &Model, _: TableId, prefab: &Record, found: &mut Problems) {
    let table = &model.tables[PREFABS];
    let span_of = |prefab: &Record, field| Some(lod_of(prefab)?.get(field)?.span);
    let keeps_cull = |child: &&Record| {
        let mut parents = child
            .parents
            .iter()
            .filter_map(|parent| table.get(&parent.text).or_else(|| table.get_abstract(&parent.text)));
        parents.find(|parent| !parent.is_broken && span_of(parent, lod::CULL) == span_of(prefab, lod::CULL))
    };
    let are_distances_newer = || {
        let mut ancestors = std::iter::successors(Some(prefab), keeps_cull);
        ancestors.any(|ancestor| span_of(ancestor, lod::DISTANCES) != span_of(prefab, lod::DISTANCES))
    };
    if let Some(problem) = lod_of(prefab).and_then(|lod| order_error(lod, are_distances_newer)) {
        found.push(problem.related(prefab.id.span, "in this prefab"));
    }
}

/// Checks that the distances rise, and that `cull` is not below the last. If it is, the error
/// points at whichever of the two was written later in the inheritance chain.
fn order_error(lod: &Node, are_distances_newer: impl FnOnce() -> bool) -> Option<Problem> {
    let distances = lod.list_of(lod::DISTANCES);
    let number = |node: &Node| node.float().map(|real| real as f32);
    for pair in distances.windows(2) {
        let (near, far) = (number(&pair[0])?, number(&pair[1])?);
        if far <= near {
            let problem = Problem::new(
                Code::LodOrder,
                pair[1].span.or(lod.span),
                format!("LOD distances must rise, but {far} follows {near}"),
            );
            return Some(problem.help("list them from near to far, with no two alike").about("lod.distances", ""));
        }
    }
    let (last, cull) = (distances.last()?, lod.get(lod::CULL)?);
    let (far, end) = (number(last)?, number(cull)?);
    if end < far {
        let (at, other, label) = match are_distances_newer() {
            true => (last.span, cull.span, "`cull` is set here"),
            false => (cull.span.or(last.span), last.span, "the last distance"),
        };
        let message = format!("`cull` is {end}, below the last LOD distance, {far}");
        let problem = Problem::new(Code::LodOrder, at.or(lod.span), message)
            .related(other, label)
            .help(format!("set `cull` to {far} or more"));
        return Some(problem.about("lod.cull", ""));
    }
    None
}

pub(super) fn required(model: &Model, _: TableId, prefab: &Record, found: &mut Problems) {
    let may_have_one = prefab.value.get(prefab::LOD).is_some()
        || model.catalog.layers.is_unknown
        || prefab.value.get(prefab::CATEGORY).is_some_and(Node::is_invalid);
    if !may_have_one && let Some(tag) = tag(prefab, &["animated", "complex"]) {
        let message = format!("this prefab is tagged `{}`, but has no LOD", tag.text().unwrap_or_default());
        let problem = Problem::new(Code::LodRequired, prefab.id.span, message)
            .related(tag.span, "the tag is added here")
            .help("add `lod: { distances: [15, 40, 80], cull: 100 }`, or give its route a `lod`");
        found.push(problem.about("lod", ""));
    }
}

pub(super) fn impostor(_: &Model, _: TableId, prefab: &Record, found: &mut Problems) {
    let off = lod_of(prefab).and_then(|lod| lod.get(lod::IMPOSTOR)).filter(|impostor| impostor.bool() == Some(false));
    if let (Some(tag), Some(off)) = (tag(prefab, &["heavy"]), off) {
        let message = "this prefab is tagged `heavy`, but its LOD has no impostor";
        let problem = Problem::new(Code::Impostor, prefab.id.span, message)
            .related(tag.span, "the tag is added here")
            .related(off.span, "it is turned off here")
            .help("set `impostor: true` in its `lod`");
        found.push(problem.about("lod.impostor", ""));
    }
}

pub(super) fn shadows(model: &Model, _: TableId, prefab: &Record, found: &mut Problems) {
    let Some(lod) = lod_of(prefab).filter(|_| model.catalog.is_environment(&prefab.value)) else { return };
    let mode = lod.get(lod::SHADOW_MODE);
    if mode.map_or(Some(0), Node::ordinal).is_some_and(|mode| mode < LOD0_ONLY) {
        let problem = Problem::new(
            Code::ShadowLod,
            mode.map_or(lod.span, |mode| mode.span),
            "scenery with this LOD casts shadows past level 0",
        );
        found.push(
            problem
                .related(prefab.id.span, "such as this prefab")
                .help("set `shadowMode: lod0_only`")
                .about("lod.shadowMode", ""),
        );
    }
}
