//! Expanding a composite into its parts.

use crate::content::AttachmentFacts;
use crate::random::{signed_unit, split, unit};
use crate::{Content, List, Transform};
use core::ops::ControlFlow;

/// One object of an expanded composite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Part<C: Content> {
    /// What to make.
    pub prefab: C::Prefab,
    /// Its place in the expansion. The composite itself is 0.
    pub index: usize,
    /// The index of the earlier part that it is attached to; none for the composite itself.
    pub parent: Option<usize>,
    /// The parent's attachment point, if one is named.
    pub attach_point: Option<&'static str>,
    /// Relative to the parent or its point, with the random rotation and scale drawn.
    pub transform: Transform,
}

/// Visits the composite and then its parts, depth first, until `visit` breaks.
pub fn expand<C: Content, B>(
    prefab: C::Prefab,
    seed: u64,
    conditions: &[&str],
    mut visit: impl FnMut(Part<C>) -> ControlFlow<B>,
) -> ControlFlow<B> {
    visit(Part { prefab, index: 0, parent: None, attach_point: None, transform: Transform::IDENTITY })?;
    Expansion { conditions, count: 1, visit }.attach::<C, B>(C::prefab(prefab).attachments, 0, seed)
}

struct Expansion<'a, V> {
    conditions: &'a [&'a str],
    count: usize,
    visit: V,
}

impl<V> Expansion<'_, V> {
    fn attach<C: Content, B>(&mut self, attachments: List<C::Attachment>, parent: usize, seed: u64) -> ControlFlow<B>
    where
        V: FnMut(Part<C>) -> ControlFlow<B>,
    {
        for (attachment, position) in attachments.iter().map(C::attachment).zip(0..) {
            let AttachmentFacts { position: offset, degrees, scale, random_rotation_y, scale_variance, chance, .. } =
                attachment;
            if !attachment.conditions.iter().all(|needed| self.conditions.contains(&needed)) {
                continue;
            }
            let placing = Placing { position: offset, degrees, scale, random_rotation_y, scale_variance, chance };
            let Some(Drawn { transform, prefab_seed, nested_seed }) = placing.draw(seed, position) else {
                continue;
            };
            let index = self.count;
            self.count += 1;
            (self.visit)(Part {
                prefab: attachment.prefab,
                index,
                parent: Some(parent),
                attach_point: Some(attachment.point).filter(|point| !point.is_empty()),
                transform,
            })?;
            self.attach(C::prefab(attachment.prefab).attachments, index, prefab_seed)?;
            self.attach(attachment.attachments, index, nested_seed)?;
        }
        ControlFlow::Continue(())
    }
}

/// The inputs of an attachment's random draws. The Bakery uses this too, so its preview matches the game.
#[doc(hidden)]
pub struct Placing {
    pub position: [f32; 3],
    pub degrees: [f32; 3],
    pub scale: [f32; 3],
    pub random_rotation_y: bool,
    pub scale_variance: f32,
    pub chance: f32,
}

#[doc(hidden)]
pub struct Drawn {
    pub transform: Transform,
    /// For the attachments of its prefab.
    pub prefab_seed: u64,
    /// For the attachments that are written inside it.
    pub nested_seed: u64,
}

#[doc(hidden)]
impl Placing {
    /// The attachment at `place` in its list, unless chance leaves it out.
    #[inline]
    pub fn draw(self, seed: u64, place: u64) -> Option<Drawn> {
        // Each attachment has its own seed, so that one left out does not move the others.
        let own_seed = split(seed, place);
        let [chance, turn, size, prefab_seed, nested_seed] = [0, 1, 2, 3, 4].map(|n| split(own_seed, n));
        if unit(chance) >= self.chance {
            return None;
        }
        let mut degrees = self.degrees;
        if self.random_rotation_y {
            degrees[1] += unit(turn) * 360.0;
        }
        let growth = 1.0 + signed_unit(size) * self.scale_variance;
        let transform = Transform { scale: self.scale.map(|scale| scale * growth), ..Transform::at(self.position) };
        Some(Drawn { transform: transform.with_degrees(degrees), prefab_seed, nested_seed })
    }
}
