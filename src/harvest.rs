//! Gathering from trees, rocks and bushes, by the rules in the `harvestables` table.

use crate::content::types::world::{Season, SeasonModifier, Seasonal, Tool};
use crate::content::{harvestables, items};
use oracle_runtime::rand_core::Rng;
use std::collections::BTreeMap;
use std::fmt;

/// What one harvest gave: how many of each item.
pub type Haul = BTreeMap<items::Id, u32>;

/// The tool in hand will not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NeedsTool {
    /// The kind that it takes.
    pub kind: Tool,
    /// The lowest tier that will do.
    pub tier: u32,
}

impl fmt::Display for NeedsTool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "it takes a tier {} {:?}", self.tier, self.kind)
    }
}

impl std::error::Error for NeedsTool {}

/// Rolls one harvest of `source`, with `tool` in hand.
pub fn roll(
    source: harvestables::Id,
    tool: Option<items::Id>,
    season: Season,
    rng: &mut impl Rng,
) -> Result<Haul, NeedsTool> {
    let rules = source.get();
    let modifier = rules.seasonal().and_then(|seasonal| modifier(seasonal, season));
    let mut haul = Haul::new();
    let mut add = |item, count| *haul.entry(item).or_default() += count;

    if let Some(harvest) = rules.harvest() {
        let needed = NeedsTool { kind: harvest.tool_required(), tier: harvest.tool_tier_min() };
        let held = tool.and_then(|tool| tool.get().tool());
        if needed.kind != Tool::None
            && !held.is_some_and(|held| held.kind() == needed.kind && held.tier() >= needed.tier)
        {
            return Err(needed);
        }
        let (average, variance) = (harvest.base_yield(), harvest.yield_variance());
        let amount = between(average.saturating_sub(variance), average.saturating_add(variance), rng) as f32;
        add(harvest.resource(), (amount * modifier.map_or(1.0, SeasonModifier::yield_mod)).round() as u32);
    }
    for find in rules.drops() {
        if f64::from(rng.next_u32()) < f64::from(find.chance()) * 2f64.powi(32) {
            add(find.id(), between(find.min(), find.max(), rng));
        }
    }
    if let Some(modifier) = modifier {
        for item in modifier.extra_drops() {
            add(item, 1);
        }
    }
    haul.retain(|_, count| *count > 0);
    Ok(haul)
}

fn modifier(seasonal: Seasonal, season: Season) -> Option<SeasonModifier> {
    match season {
        Season::Spring => seasonal.spring(),
        Season::Summer => seasonal.summer(),
        Season::Autumn => seasonal.autumn(),
        Season::Winter => seasonal.winter(),
    }
}

/// Both ends included.
fn between(min: u32, max: u32, rng: &mut impl Rng) -> u32 {
    min + (rng.next_u64() % (u64::from(max.saturating_sub(min)) + 1)) as u32
}
