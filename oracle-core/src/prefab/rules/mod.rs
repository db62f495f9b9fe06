//! The rules on prefabs, spawn tables and the registry.

mod addressables;
mod composites;
mod layers;
mod lod;
mod naming;
mod routes;
mod spawn_tables;
mod tags;
mod variants;

use super::data;
use crate::config::{PREFABS, SPAWN_TABLES};
use crate::diagnostic::Problems;
use crate::model::Model;
use crate::rules::Rule;
use crate::schema::builtin::prefab::{
    ATTACHMENTS, CATEGORY, FALLBACK, FALLBACK_VARIANT_ID, IS_DEFAULT_VARIANT, TYPE_NUMBER, VARIANT_ID,
};
use oracle_schema::model::TableId;

const ON_PREFABS: &[Rule] = &[
    Rule::Record { check: tags::incompatible, skips_broken: false },
    Rule::Record { check: tags::required_components, skips_broken: true },
    Rule::Record { check: variants::collider_consistency, skips_broken: true },
    Rule::Record { check: lod::order, skips_broken: false },
    Rule::Record { check: lod::required, skips_broken: true },
    Rule::Record { check: lod::impostor, skips_broken: true },
    Rule::Record { check: lod::shadows, skips_broken: true },
    Rule::Record { check: naming::conventions, skips_broken: true },
    Rule::Record { check: layers::repeated_children, skips_broken: true },
    Rule::Record { check: addressables::names, skips_broken: false },
    Rule::Record { check: data::overrides_of_made_rows, skips_broken: false },
    Rule::Table { reads: &[CATEGORY, TYPE_NUMBER, VARIANT_ID], check: routes::default_variant },
    Rule::Table { reads: &[CATEGORY], check: routes::missing_route },
    Rule::Table { reads: &[CATEGORY, TYPE_NUMBER, VARIANT_ID, IS_DEFAULT_VARIANT], check: variants::ambiguous_key },
    Rule::Table { reads: &[TYPE_NUMBER, FALLBACK_VARIANT_ID, FALLBACK], check: variants::fallback_chain },
    Rule::Table { reads: &[ATTACHMENTS], check: composites::size_and_cycles },
];

pub(crate) fn of(table: TableId) -> &'static [Rule] {
    match table {
        PREFABS => ON_PREFABS,
        SPAWN_TABLES => &[Rule::Record { check: spawn_tables::ranges, skips_broken: true }],
        _ => &[],
    }
}

/// The rules that read nothing but the registry.
pub(crate) fn registry(model: &Model, problems: &mut Problems) {
    lod::order_in_routes(model, problems);
    layers::constants(model, problems);
    addressables::names_in_registry(model, problems);
}
