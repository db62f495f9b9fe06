//! Making idle objects ahead of their first spawn.

use super::{Host, Pool, Unavailable};
use crate::{Content, List, RecordId};
use alloc::collections::{BTreeSet, VecDeque};
use alloc::vec::Vec;

/// Prewarming that is spread over frames by [`Pool::prewarm_step`].
///
/// ```
/// # use oracle_runtime::{Pool, Prewarm};
/// # use pool_oracle::{content::{Content, prefabs, tags}, scene::{Node, Scene}};
/// # let (mut pool, mut scene) = (Pool::<Content, Node>::new(), Scene::default());
/// let mut job = Prewarm::only(prefabs::query().with_tag(tags::HOSTILE));
/// while !pool.prewarm_step(&mut scene, &mut job, 16).is_done() {
///     // Draw a frame of the loading screen.
/// }
/// assert!(pool.stats(prefabs::SLIME).idle > 0);
/// ```
#[derive(Clone, Debug)]
pub struct Prewarm<C: Content> {
    /// Each prefab, with how many objects are still to be made. The first step counts them.
    left: VecDeque<(C::Prefab, u32)>,
    progress: Option<Progress>,
    failed: Vec<C::Prefab>,
}

/// How far a [`Prewarm`] has got, in objects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The objects made so far.
    pub made: usize,
    /// The objects still to make, including those that wait for an asset.
    pub remaining: usize,
    /// The objects that there were to make at the start.
    pub total: usize,
}

impl Progress {
    /// Whether nothing remains.
    pub fn is_done(self) -> bool {
        self.remaining == 0
    }

    /// From 0 to 1, for a loading bar. It never falls.
    pub fn fraction(self) -> f32 {
        if self.is_done() { 1.0 } else { (self.total - self.remaining) as f32 / self.total as f32 }
    }
}

impl<C: Content> Prewarm<C> {
    /// Every prefab with `prewarmOnLoad`.
    pub fn all() -> Self {
        Self::of(C::Prefab::all().filter(|prefab| C::prefab(*prefab).prewarm_on_load))
    }

    /// These prefabs and the parts of the composites among them, whatever their `prewarmOnLoad`.
    /// A query gives those of a category or a label.
    pub fn only(prefabs: impl IntoIterator<Item = C::Prefab>) -> Self {
        let mut all = BTreeSet::new();
        for prefab in prefabs {
            add_with_parts::<C>(prefab, &mut all);
        }
        Self::of(all.into_iter())
    }

    /// The prefabs that the host said it cannot make.
    pub fn failed(&self) -> &[C::Prefab] {
        &self.failed
    }

    fn of(prefabs: impl Iterator<Item = C::Prefab>) -> Self {
        Self { left: prefabs.map(|prefab| (prefab, 0)).collect(), progress: None, failed: Vec::new() }
    }
}

/// Adds `prefab` and all of its parts to `all`.
fn add_with_parts<C: Content>(prefab: C::Prefab, all: &mut BTreeSet<C::Prefab>) {
    fn attached<C: Content>(attachments: List<C::Attachment>, all: &mut BTreeSet<C::Prefab>) {
        for attachment in attachments.iter().map(C::attachment) {
            add_with_parts::<C>(attachment.prefab, all);
            attached::<C>(attachment.attachments, all);
        }
    }
    if all.insert(prefab) {
        attached::<C>(C::prefab(prefab).attachments, all);
    }
}

impl<C: Content, O> Pool<C, O> {
    /// Makes idle objects for every prefab with `prewarmOnLoad`, until it has `poolSize` of them
    /// (at most `maxPoolSize`). A prefab that the host cannot make now is passed over. Returns how
    /// many were made.
    pub fn prewarm<H: Host<C, Object = O> + ?Sized>(&mut self, host: &mut H) -> usize {
        self.prewarm_step(host, &mut Prewarm::all(), usize::MAX).made
    }

    /// Prewarms at once what [`Prewarm::only`] would.
    pub fn prewarm_only<H>(&mut self, host: &mut H, prefabs: impl IntoIterator<Item = C::Prefab>) -> usize
    where
        H: Host<C, Object = O> + ?Sized,
    {
        self.prewarm_step(host, &mut Prewarm::only(prefabs), usize::MAX).made
    }

    /// Goes on with `job`, asking the host for at most `budget` objects. A prefab whose asset is
    /// not ready goes to the back of the queue, and is asked for at most once a step.
    pub fn prewarm_step<H>(&mut self, host: &mut H, job: &mut Prewarm<C>, mut budget: usize) -> Progress
    where
        H: Host<C, Object = O> + ?Sized,
    {
        let progress = job.progress.get_or_insert_with(|| {
            for (prefab, count) in &mut job.left {
                *count = self.shortfall(*prefab);
            }
            job.left.retain(|(_, count)| *count > 0);
            let total = job.left.iter().fold(0, |total: usize, (_, count)| total.saturating_add(*count as usize));
            Progress { made: 0, remaining: total, total }
        });
        for _ in 0..job.left.len() {
            let Some((prefab, before)) = job.left.pop_front() else { break };
            // Spawns since the last step may have made some already.
            let mut count = before.min(self.shortfall(prefab));
            let mut outcome = Ok(());
            while count > 0 && budget > 0 && outcome.is_ok() {
                budget -= 1;
                outcome = self.create_idle(host, prefab);
                if outcome.is_ok() {
                    count -= 1;
                    progress.made += 1;
                }
            }
            match outcome {
                Ok(()) if count == 0 => {}
                Ok(()) => job.left.push_front((prefab, count)),
                Err(Unavailable::NotReady) => job.left.push_back((prefab, count)),
                Err(Unavailable::Failed) => {
                    job.failed.push(prefab);
                    count = 0;
                }
            }
            progress.remaining = progress.remaining.saturating_sub((before - count) as usize);
            if budget == 0 {
                break;
            }
        }
        *progress
    }

    /// How many more objects a prefab needs to reach its `poolSize`.
    fn shortfall(&self, prefab: C::Prefab) -> u32 {
        let stats = self.stats(prefab);
        C::prefab(prefab).pool_size.min(self.idle_limit(prefab)).saturating_sub(stats.active + stats.idle)
    }
}
