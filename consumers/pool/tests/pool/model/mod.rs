//! A million random operations, on a pool and on a plain model of one.

mod reference;

use crate::{Pool, empty};
use consumer_pool::components::{Body, Health};
use consumer_pool::content::{Content, prefabs};
use consumer_pool::stage::Stage;
use oracle_runtime::rand_core::{Rng, SeedableRng};
use oracle_runtime::{Handle, Overrides, PoolError, PrefabRef, Refresh, Spawn, Unavailable};
use rand_pcg::Pcg32;
use reference::{Reference, Whole, Wish};
use std::collections::BTreeSet;

const NETWORK_IDS: usize = 24;

struct Game {
    rng: Pcg32,
    pool: Pool,
    stage: Stage,
    reference: Reference,
    live: Vec<(Handle, Whole)>,
    /// A sample of the handles that were released.
    dead: Vec<Handle>,
    sequence: u64,
}

#[test]
fn a_million_operations_match_the_model() {
    let (pool, stage) = empty();
    let (rng, reference) = (Pcg32::seed_from_u64(0x5EED), Reference::default());
    let mut game = Game { rng, pool, stage, reference, live: Vec::new(), dead: Vec::new(), sequence: 1 };
    let foreign = empty().0.spawn(&mut Stage::default(), prefabs::GRUNT).unwrap();
    for step in 0..1_000_000 {
        let crowd = game.live.len();
        match game.below(1000) {
            // The crowd swells and shrinks, so that idle lists both overflow and run dry.
            0..700 if game.below(if step / 2000 % 2 == 0 { 90 } else { 6 }) >= crowd => game.spawn(),
            0..700 => game.release(),
            700..820 if crowd > 0 => game.switch(),
            820..940 => game.misuse(foreign),
            940..955 if crowd > 0 => game.kill(),
            955..965 => game.snapshot(),
            965..985 => game.pool.begin_frame(),
            _ => game.upkeep(),
        }
        if step % 100 == 0 {
            game.check();
        }
    }
    game.pool.release_all(&mut game.stage);
    game.pool.clear_idle(&mut game.stage);
    assert_eq!(game.stage.created, game.stage.destroyed);
    assert!(prefabs::all().all(|prefab| game.pool.stats(prefab).misses > 100));
}

fn adjust(spawn: Spawn<'static, Content>, wish: Wish) -> Spawn<'static, Content, impl Overrides<Content>> {
    spawn.at([wish.x, 0.0, 0.0]).seed(wish.seed).with_some(wish.health).with_some(wish.body)
}

impl Game {
    fn below(&mut self, bound: usize) -> usize {
        self.rng.next_u32() as usize % bound
    }

    fn prefab(&mut self) -> prefabs::Id {
        prefabs::all().nth(self.below(prefabs::all().len())).unwrap()
    }

    fn wish(&mut self) -> Wish {
        Wish {
            prefab: self.prefab(),
            x: self.below(1000) as f32,
            seed: self.below(16) as u64,
            network_id: Some(self.below(NETWORK_IDS * 4) as u64).filter(|id| *id < NETWORK_IDS as u64),
            health: (self.below(4) == 0).then(|| Health { points: self.below(100) as i32 }),
            body: (self.below(20) == 0).then_some(Body { radius: 77 }),
        }
    }

    fn holder(&self, network_id: u64) -> Option<usize> {
        self.live.iter().position(|(_, whole)| whole.wish.network_id == Some(network_id))
    }

    fn spawn(&mut self) {
        let wish = self.wish();
        let spawn = adjust(Spawn::new(wish.prefab), wish);
        let (spawn, taken) = match wish.network_id {
            Some(id) => (spawn.network_id(id), self.holder(id).and(Some(id))),
            None => (spawn, None),
        };
        let expected = taken.map_or_else(|| self.reference.spawn(wish), |id| Err(PoolError::NetworkIdInUse(id)));
        let outcome = self.pool.spawn(&mut self.stage, spawn);
        self.admit(outcome, expected);
    }

    fn admit(&mut self, outcome: Result<Handle, PoolError<Content>>, expected: Result<Whole, PoolError<Content>>) {
        assert_eq!(outcome.err(), expected.as_ref().err().copied());
        self.live.extend(outcome.ok().zip(expected.ok()));
    }

    fn retire(&mut self, at: usize, is_dead: bool) -> Handle {
        let (handle, whole) = self.live.swap_remove(at);
        self.reference.release(&whole, is_dead);
        let place = self.below(256);
        if place < self.dead.len() {
            self.dead[place] = handle
        } else {
            self.dead.push(handle)
        }
        handle
    }

    fn release(&mut self) {
        let at = self.below(self.live.len());
        let handle = self.retire(at, false);
        assert_eq!(self.pool.release(&mut self.stage, handle), Ok(()));
    }

    fn switch(&mut self) {
        let (at, variant) = (self.below(self.live.len()), self.below(4) as i32);
        let (handle, whole) = &mut self.live[at];
        let own = whole.root.prefab;
        let prefab = own.get().variant(variant).or(own.get().variant(0)).unwrap_or(own);
        let expected = self.reference.switch(whole, Wish { prefab, health: None, body: None, ..whole.wish });
        assert_eq!(self.pool.switch_variant(&mut self.stage, *handle, variant), expected);
    }

    fn misuse(&mut self, foreign: Handle) {
        let (dead, live) = (self.below(256), self.below(90));
        let stale = self.dead.get(dead).map(|handle| (*handle, PoolError::Stale));
        let part = self.live.get(live).and_then(|(whole, _)| self.pool.parts(*whole).next());
        let cases = [stale, part.map(|part| (part, PoolError::Part)), Some((foreign, PoolError::OtherPool))];
        for (handle, error) in cases.into_iter().flatten() {
            assert_eq!(self.pool.release(&mut self.stage, handle), Err(error));
            assert_eq!(self.pool.switch_variant(&mut self.stage, handle, 1), Err(error));
        }
    }

    /// The game destroys an object itself, and then either releases it or sweeps.
    fn kill(&mut self) {
        let at = self.below(self.live.len());
        let handle = self.retire(at, true);
        self.stage.killed.push(self.pool.get(handle).unwrap().serial);
        if self.below(2) == 0 {
            assert_eq!(self.pool.release(&mut self.stage, handle), Ok(()));
        } else {
            assert!(self.pool.sweep(&mut self.stage) > 0);
        }
    }

    fn snapshot(&mut self) {
        assert!(self.sequence == 1 || self.pool.begin_snapshot(&mut self.stage, self.sequence - 1).is_err());
        // The snapshot borrows the pool, and the model is kept up to date meanwhile.
        let (mut pool, mut stage) = (std::mem::take(&mut self.pool), std::mem::take(&mut self.stage));
        let (mut snapshot, mut listed) = (pool.begin_snapshot(&mut stage, self.sequence).unwrap(), Vec::new());
        self.sequence += 1;
        for _ in 0..self.below(NETWORK_IDS) {
            let id = self.below(NETWORK_IDS) as u64;
            let mut wish = Wish { network_id: Some(id), ..self.wish() };
            let holder = self.holder(id);
            if self.below(8) == 0 {
                assert_eq!(snapshot.release(id), holder.map(|at| self.retire(at, false)).is_some());
                listed.retain(|other| *other != id);
                continue;
            }
            if let Some(at) = holder {
                wish.seed = self.live[at].1.wish.seed;
                wish.prefab = if self.below(2) == 0 { self.live[at].1.wish.prefab } else { wish.prefab };
            }
            let outcome = snapshot.put(id, PrefabRef::Stable(wish.prefab.stable()), |spawn| adjust(spawn, wish));
            if listed.contains(&id) {
                assert_eq!(outcome, Err(PoolError::DuplicateEntry(id)));
                continue;
            }
            if let Some((handle, whole)) = holder.map(|at| &mut self.live[at]) {
                assert_eq!(outcome, self.reference.switch(whole, wish).and(Ok(*handle)));
            } else {
                let expected = self.reference.spawn(wish);
                self.admit(outcome, expected);
            }
            listed.extend(self.holder(id).and(Some(id)));
        }
        let unlisted = (0..NETWORK_IDS as u64).filter(|id| !listed.contains(id));
        let released = unlisted.filter_map(|id| self.holder(id).map(|at| self.retire(at, false))).count();
        assert_eq!(snapshot.release_unlisted(), released);
        assert_eq!(pool.networked().map(|(id, _)| id).collect::<Vec<_>>(), listed);
        (self.pool, self.stage) = (pool, stage);
    }

    fn upkeep(&mut self) {
        let prefab = self.prefab();
        match self.below(8) {
            0 => {
                for prefab in prefabs::all() {
                    self.reference.prewarm(prefab);
                }
                self.pool.prewarm(&mut self.stage);
            }
            1 => {
                for (prefab, counts) in &mut self.reference.counts {
                    counts.idle = counts.idle.min(prefab.get().pool_size());
                }
                self.pool.shrink(&mut self.stage);
            }
            2 => {
                let idle = std::mem::take(&mut self.reference.of(prefab).idle);
                assert_eq!(self.pool.clear_idle_only(&mut self.stage, [prefab]), idle as usize);
            }
            3 => {
                let objects =
                    self.live.iter_mut().flat_map(|(_, whole)| whole.parts.iter_mut().chain([&mut whole.root]));
                for object in objects {
                    object.outdated |= object.prefab == prefab;
                }
                if self.reference.refused.contains_key(&prefab) {
                    self.reference.of(prefab).idle = 0;
                }
                self.pool.refresh(&mut self.stage, [prefab], Refresh::Idle);
            }
            4 => self.reference.refused.clear(),
            other => _ = self.reference.refused.insert(prefab, [Unavailable::NotReady, Unavailable::Failed][other % 2]),
        }
        self.stage.refused = self.reference.refused.clone().into_iter().collect();
    }

    fn check(&mut self) {
        for prefab in prefabs::all() {
            let (got, want) = (self.pool.stats(prefab), *self.reference.of(prefab));
            assert_eq!((got.active, got.idle, got.peak, got.misses), (want.active, want.idle, want.peak, want.misses));
        }
        for (handle, whole) in &self.live {
            let actor = self.pool.get(*handle).unwrap();
            assert_eq!((actor.prefab, actor.life.health, actor.body), (whole.root.prefab, whole.health, whole.body));
            assert_eq!(
                (actor.life.transform.position[0], actor.life.network_id),
                (whole.wish.x, whole.wish.network_id)
            );
            assert!(whole.wish.network_id.is_none_or(|id| self.pool.by_network_id(id) == Some(*handle)));
            let parts = self.pool.parts(*handle).map(|part| self.pool.prefab(part).unwrap());
            assert!(parts.eq(whole.parts.iter().rev().map(|part| part.prefab)));
        }
        // Nothing is shared: each object has its own serial and knows its own handle.
        let serials: BTreeSet<_> = self.pool.iter().map(|(_, actor)| actor.serial).collect();
        assert!(self.pool.iter().all(|(handle, actor)| actor.handle == Some(handle)));
        let in_play = self.live.iter().map(|(_, whole)| 1 + whole.parts.len()).sum();
        assert_eq!((serials.len(), self.pool.active_count()), (in_play, in_play));
        // Nothing is leaked: the pool has every object that was made and not destroyed.
        assert_eq!((self.stage.created - self.stage.destroyed) as usize, in_play + self.pool.idle_count());
        assert!(self.stage.killed.is_empty());
    }
}
