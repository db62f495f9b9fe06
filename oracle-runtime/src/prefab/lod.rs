//! Choosing a level of detail.

/// Which of a prefab's LOD settings to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LodProfile {
    /// As written.
    #[default]
    Standard,
    /// Distances × 0.7, impostors for `heavy` and `complex` prefabs, and environment shadows at
    /// level 0 only, culled at 30 m.
    WebGl,
}

/// How much detail to draw. Later variants, and higher numbers, are coarser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum LodLevel {
    /// A mesh: the number of the LOD's `distances` that are passed. 0 is full detail.
    Mesh(usize),
    /// A billboard: past the last distance, in a LOD with `impostor`.
    Impostor,
    /// Nothing: past `cull`.
    Culled,
}

/// How much detail the game can afford just now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LodBudget {
    bias: f32,
    finest_level: usize,
}

impl LodBudget {
    /// No limit.
    pub const FULL: Self = Self::new(1.0, 0);

    /// A budget that multiplies distances by `bias`, and draws no mesh finer than `finest_level`.
    pub const fn new(bias: f32, finest_level: usize) -> Self {
        Self { bias, finest_level }
    }

    /// The budget when this fraction of memory is in use: above 0.6 the bias is 0.7, and above
    /// 0.8 it is 0.5 and level 0 is not drawn.
    pub const fn for_memory_pressure(used: f32) -> Self {
        match used {
            used if used > 0.8 => Self::new(0.5, 1),
            used if used > 0.6 => Self::new(0.7, 0),
            _ => Self::FULL,
        }
    }

    /// The factor on distances.
    pub const fn bias(self) -> f32 {
        self.bias
    }

    /// The finest mesh level that may be drawn.
    pub const fn finest_level(self) -> usize {
        self.finest_level
    }
}

impl Default for LodBudget {
    fn default() -> Self {
        Self::FULL
    }
}

/// The factors on distances of the presets Performance, Balanced, Quality and Ultra.
#[doc(hidden)]
pub const QUALITY_FACTORS: [f32; 4] = [0.75, 1.0, 1.5, 2.0];

#[doc(hidden)]
pub struct LodBands<D> {
    pub distances: D,
    pub cull: f32,
    pub impostor: bool,
    pub hysteresis: f32,
    /// The quality preset's factor on distances.
    pub quality: f32,
}

#[doc(hidden)]
impl<D: ExactSizeIterator<Item = f32> + Clone> LodBands<D> {
    pub fn level(&self, distance: f32, previous: Option<LodLevel>, budget: LodBudget) -> LodLevel {
        let at = |stretch: f32| self.level_with(distance, self.quality * budget.bias * stretch, budget);
        // Keep the previous level if moving the thresholds by the hysteresis would give it.
        let (finest, coarsest) = (at(1.0 + self.hysteresis), at(1.0 - self.hysteresis));
        previous.filter(|previous| (finest..=coarsest).contains(previous)).unwrap_or_else(|| at(1.0))
    }

    fn level_with(&self, distance: f32, factor: f32, budget: LodBudget) -> LodLevel {
        let passed = self.distances.clone().take_while(|threshold| distance >= threshold * factor).count();
        let last = self.distances.len();
        if distance >= self.cull * factor {
            LodLevel::Culled
        } else if self.impostor && passed == last && last > 0 {
            LodLevel::Impostor
        } else {
            let coarsest_mesh = last.saturating_sub(usize::from(self.impostor));
            LodLevel::Mesh(passed.max(budget.finest_level.min(coarsest_mesh)))
        }
    }
}
