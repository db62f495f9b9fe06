//! The validation rules that look at resolved content. Each is one function in [`RULES`], but for
//! [`assets`], which asks for files.

mod addressables;
mod assets;
mod composites;
mod layers;
mod lod;
mod naming;
mod protobuf;
mod routes;
mod spawn_tables;
mod tags;
mod variants;

use crate::config::PREFABS;
use crate::diagnostic::Problems;
use crate::model::Model;
use crate::resolve::{self, Record};
use crate::schema::builtin::prefab;
use crate::value::Node;
use rayon::prelude::*;

pub use assets::assets;

const RULES: &[fn(&Model, &mut Problems)] = &[
    tags::incompatible,
    tags::required_components,
    routes::default_variant,
    routes::missing_route,
    variants::ambiguous_key,
    variants::fallback_chain,
    variants::collider_consistency,
    lod::order,
    lod::required,
    lod::impostor,
    lod::shadows,
    composites::size_and_cycles,
    spawn_tables::ranges,
    naming::conventions,
    layers::constants,
    layers::repeated_children,
    addressables::names,
    protobuf::depth,
];

pub fn check(model: &Model, problems: &mut Problems) {
    problems.par_extend(RULES.par_iter().with_max_len(1).flat_map_iter(|rule| {
        let mut found = Vec::new();
        rule(model, &mut found);
        found
    }));
}

/// Passes over those whose ancestry has an error, since what they lack says nothing.
fn each_prefab(model: &Model, problems: &mut Problems, mut check: impl FnMut(&Record, &mut Problems)) {
    each_prefab_even_broken(model, problems, |prefab, found| {
        if !prefab.is_broken {
            check(prefab, found);
        }
    });
}

/// Messages must not name the prefab: a finding that its parent has too is told by its message.
fn each_prefab_even_broken(model: &Model, problems: &mut Problems, check: impl FnMut(&Record, &mut Problems)) {
    resolve::check_each("prefabs", &model.tables[PREFABS], check, problems);
}

fn tag<'a>(prefab: &'a Record, names: &[&str]) -> Option<&'a Node> {
    prefab.value.list_of(prefab::TAGS).iter().find(|tag| tag.text().is_some_and(|tag| names.contains(&tag)))
}
