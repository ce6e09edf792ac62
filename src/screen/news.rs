//! Decides which messages of a busy turn are shown when there is no room for all.

use std::cmp::Reverse;

use crate::text::{Message, MessageKind};

/// Ranks a message for a place on the dashboard. A higher rank wins.
pub fn importance(message: &Message) -> u8 {
    match message.kind {
        MessageKind::Note => 0,
        MessageKind::Info => 1,
        MessageKind::Combat if message.facts.is_miss => 2,
        MessageKind::Combat if !message.is_heros_hit() => 3,
        MessageKind::Items => 4,
        MessageKind::Gold => 5,
        MessageKind::Floor => 6,
        // The stats bar has the total of the wounds, but nothing else tells of the hero's own blow.
        MessageKind::Wound => 7,
        MessageKind::Combat | MessageKind::Kill => 8,
        MessageKind::Danger => 9,
    }
}

/// Keeps the most important items that fit in `room`, in their order, and always at least one.
///
/// Among equals, the later ones are kept.
pub fn keep_most_important<T, Rank: Ord>(
    items: &mut Vec<T>,
    room: usize,
    size_of: impl Fn(&T) -> usize,
    rank_of: impl Fn(&T) -> Rank,
) {
    let mut best_first: Vec<usize> = (0..items.len()).collect();
    best_first.sort_by_key(|&index| Reverse((rank_of(&items[index]), index)));

    let mut is_kept = vec![false; items.len()];
    let mut used = 0;
    for index in best_first {
        let is_first = used == 0;
        used += size_of(&items[index]);
        if used > room && !is_first {
            break;
        }
        is_kept[index] = true;
    }
    let mut kept_flags = is_kept.into_iter();
    items.retain(|_| kept_flags.next() == Some(true));
}
