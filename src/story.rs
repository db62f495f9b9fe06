//! Talking to people, and what their quests pay.

use crate::content::types::world::{Dialogue, Line, Reply, Reward};
use crate::content::{items, quests};
use oracle_runtime::rand_core::Rng;

/// The lines of a conversation, each with the reply that `choose` gave to it.
pub fn talk(dialogue: Dialogue, mut choose: impl FnMut(Line) -> Option<Reply>) -> Vec<(Line, Option<Reply>)> {
    let (mut said, mut next) = (Vec::new(), Some(dialogue.entry()));
    while let Some(line) = next.map(|line| line.get()) {
        let reply = choose(line);
        said.push((line, reply));
        next = reply.and_then(Reply::next);
    }
    said
}

/// Draws what a quest pays: an item, and how many of it.
pub fn reward(quest: quests::Id, rng: &mut impl Rng) -> Option<(items::Id, u32)> {
    let mut drawn: Reward = quest.get().rewards().pick(rng)?;
    while let Some(inner) = drawn.one_of().pick(rng) {
        drawn = inner;
    }
    Some((drawn.item()?, drawn.amount()))
}

/// Whether finishing the quest wins the game. A new quest does not compile until this says.
pub fn is_last(quest: quests::Id) -> bool {
    match quest.known() {
        Some(quests::Known::TheChannel) => true,
        Some(quests::Known::Timber | quests::Known::Caulking) | None => false,
    }
}
