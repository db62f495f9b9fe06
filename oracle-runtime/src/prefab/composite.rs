//! Expanding a composite into its parts.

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
    /// The index of the earlier part that it hangs from; none for the composite itself.
    pub parent: Option<usize>,
    /// The parent's point to hang it on, if one is named.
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
            // Each attachment has its own seed, so that one left out does not move the others.
            let own_seed = split(seed, position);
            let [chance, turn, size, prefab_seed, nested_seed] = [0, 1, 2, 3, 4].map(|n| split(own_seed, n));
            let allowed = attachment.conditions.iter().all(|needed| self.conditions.contains(&needed));
            if !allowed || unit(chance) >= attachment.chance {
                continue;
            }
            let mut degrees = attachment.degrees;
            if attachment.random_rotation_y {
                degrees[1] += unit(turn) * 360.0;
            }
            let growth = 1.0 + signed_unit(size) * attachment.scale_variance;
            let scale = attachment.scale.map(|scale| scale * growth);
            let index = self.count;
            self.count += 1;
            (self.visit)(Part {
                prefab: attachment.prefab,
                index,
                parent: Some(parent),
                attach_point: Some(attachment.point).filter(|point| !point.is_empty()),
                transform: Transform { scale, ..Transform::at(attachment.position) }.with_degrees(degrees),
            })?;
            self.attach(C::prefab(attachment.prefab).attachments, index, prefab_seed)?;
            self.attach(attachment.attachments, index, nested_seed)?;
        }
        ControlFlow::Continue(())
    }
}
