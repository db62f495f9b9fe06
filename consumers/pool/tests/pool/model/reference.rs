//! What a pool should do, written plainly: lists, maps and no regard for speed.

use consumer_pool::components::{Body, Health};
use consumer_pool::content::{Content, prefabs};
use oracle_runtime::{PoolError, Switched, Unavailable};
use std::collections::BTreeMap;

type Outcome<T> = Result<T, PoolError<Content>>;

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub active: u32,
    pub idle: u32,
    pub peak: u32,
    pub misses: u64,
}

#[derive(Clone, Copy)]
pub struct Object {
    pub prefab: prefabs::Id,
    pub outdated: bool,
}

/// An object in play, with its parts.
#[derive(Clone)]
pub struct Whole {
    pub root: Object,
    pub parts: Vec<Object>,
    pub wish: Wish,
    pub health: Option<Health>,
    pub body: Option<Body>,
    pub altered: bool,
}

#[derive(Clone, Copy)]
pub struct Wish {
    pub prefab: prefabs::Id,
    pub x: f32,
    pub seed: u64,
    pub network_id: Option<u64>,
    pub health: Option<Health>,
    pub body: Option<Body>,
}

#[derive(Default)]
pub struct Reference {
    pub counts: BTreeMap<prefabs::Id, Counts>,
    pub refused: BTreeMap<prefabs::Id, Unavailable>,
}

fn chain(prefab: prefabs::Id) -> Vec<prefabs::Id> {
    std::iter::successors(Some(prefab), |prefab| prefab.get().fallback()).collect()
}

fn idle_limit(prefab: prefabs::Id) -> u32 {
    match (prefab.get().pooled(), prefab.get().max_pool_size()) {
        (false, _) => 0,
        (true, 0) => u32::MAX,
        (true, limit) => limit,
    }
}

impl Reference {
    pub fn of(&mut self, prefab: prefabs::Id) -> &mut Counts {
        self.counts.entry(prefab).or_default()
    }

    pub fn spawn(&mut self, wish: Wish) -> Outcome<Whole> {
        let mut errors = Vec::new();
        let whole =
            chain(wish.prefab).into_iter().find_map(|to| self.make(to, wish).map_err(|error| errors.push(error)).ok());
        whole.ok_or_else(|| errors[0])
    }

    pub fn release(&mut self, whole: &Whole, root_is_dead: bool) {
        for part in &whole.parts {
            self.put_back(part.prefab, !part.outdated);
        }
        self.put_back(whole.root.prefab, !(whole.root.outdated || whole.altered || root_is_dead));
    }

    pub fn switch(&mut self, whole: &mut Whole, wish: Wish) -> Outcome<Switched> {
        let (from, mut errors) = (whole.root.prefab, Vec::new());
        for to in chain(wish.prefab) {
            let in_place = !whole.root.outdated && from.get().can_become(to.get()) && !self.refused.contains_key(&to);
            if to == from || in_place {
                self.of(from).active -= 1;
                self.count_in(to);
                let [old, new] = [from, to].map(|prefab| prefab.get().component::<Health>());
                whole.health = wish.health.or(if old == new { whole.health } else { new });
                (whole.body, whole.altered) = (wish.body.or(whole.body), whole.altered || wish.body.is_some());
                (whole.root.prefab, whole.wish) = (to, wish);
                return Ok(if to == from { Switched::Unchanged } else { Switched::InPlace });
            }
            if let Ok(new) = self.make(to, wish).map_err(|error| errors.push(error)) {
                self.release(&std::mem::replace(whole, new), false);
                return Ok(Switched::Replaced);
            }
        }
        Err(errors[0])
    }

    pub fn prewarm(&mut self, prefab: prefabs::Id) {
        let target = prefab.get().pool_size().min(idle_limit(prefab));
        if prefab.get().prewarm_on_load() && !self.refused.contains_key(&prefab) {
            let counts = self.of(prefab);
            counts.idle = counts.idle.max(target.saturating_sub(counts.active));
        }
    }

    fn make(&mut self, prefab: prefabs::Id, wish: Wish) -> Outcome<Whole> {
        let root = self.take(prefab).ok_or_else(|| self.unavailable(prefab))?;
        let (health, body) =
            (wish.health.or(root.prefab.get().component()), wish.body.or(root.prefab.get().component()));
        let mut whole = Whole { root, parts: Vec::new(), wish, health, body, altered: wish.body.is_some() };
        let mut wanted = Vec::new();
        root.prefab.expand(wish.seed, &[], |part| wanted.push(part.prefab));
        for prefab in &wanted[1..] {
            let part = self.take_first(*prefab).inspect_err(|_| self.release(&whole, false))?;
            whole.parts.push(part);
        }
        Ok(whole)
    }

    fn take_first(&mut self, prefab: prefabs::Id) -> Outcome<Object> {
        chain(prefab).into_iter().find_map(|prefab| self.take(prefab)).ok_or_else(|| self.unavailable(prefab))
    }

    fn take(&mut self, prefab: prefabs::Id) -> Option<Object> {
        match (self.of(prefab).idle, self.refused.contains_key(&prefab)) {
            (0, true) => return None,
            (0, false) => self.of(prefab).misses += 1,
            _ => self.of(prefab).idle -= 1,
        }
        self.count_in(prefab);
        Some(Object { prefab, outdated: false })
    }

    fn count_in(&mut self, prefab: prefabs::Id) {
        let counts = self.of(prefab);
        counts.active += 1;
        counts.peak = counts.peak.max(counts.active);
    }

    fn put_back(&mut self, prefab: prefabs::Id, is_reusable: bool) {
        let counts = self.of(prefab);
        counts.active -= 1;
        counts.idle += u32::from(is_reusable && counts.idle < idle_limit(prefab));
    }

    fn unavailable(&self, prefab: prefabs::Id) -> PoolError<Content> {
        PoolError::Unavailable { prefab, cause: self.refused[&prefab] }
    }
}
