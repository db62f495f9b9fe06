//! The distance at which each level of detail starts, computed by the runtime's own code.

use oracle_runtime::__private::{LodBands, QUALITY_FACTORS};
use oracle_runtime::{LodBudget, LodLevel};
use oracle_tools::bakery::{Refusal, Snapshot};
use serde::Deserialize;
use serde_json::{Value, json};

const MAX_NAMED: usize = 8;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Conditions {
    /// The fraction of memory in use.
    memory: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Lod {
    distances: Vec<f32>,
    cull: f32,
    impostor: bool,
    quality_preset: Preset,
}

/// In the order of [`QUALITY_FACTORS`].
#[derive(Deserialize)]
enum Preset {
    Performance,
    Balanced,
    Quality,
    Ultra,
}

pub fn of_all(snapshot: &Snapshot, conditions: &Conditions) -> Result<Value, Refusal> {
    let budget = LodBudget::for_memory_pressure(conditions.memory);
    let groups = snapshot.lods()?.into_iter().map(|(profiles, ids)| {
        let profiles = profiles.map(|lod| json!({ "bands": Lod::deserialize(&lod).map(|lod| bands(lod, budget)).unwrap_or_default(), "lod": lod }));
        json!({ "count": ids.len(), "prefabs": ids[..ids.len().min(MAX_NAMED)], "profiles": profiles })
    });
    Ok(groups.collect())
}

/// Each level, with the distance at which it starts.
fn bands(Lod { distances, cull, impostor, quality_preset }: Lod, budget: LodBudget) -> Vec<(String, f32)> {
    let quality = QUALITY_FACTORS[quality_preset as usize];
    let lod = LodBands { distances: distances.iter().copied(), cull, impostor, hysteresis: 0.0, quality };
    let mut starts: Vec<_> =
        [0.0, cull].iter().chain(&distances).map(|start| start * (quality * budget.bias())).collect();
    starts.sort_by(f32::total_cmp);
    let name = |start| match lod.level(start, None, budget) {
        LodLevel::Mesh(level) => format!("LOD {level}"),
        other => format!("{other:?}"),
    };
    let mut bands: Vec<_> = starts.into_iter().map(|start| (name(start), start)).collect();
    bands.dedup_by(|later, earlier| later.0 == earlier.0);
    bands
}
