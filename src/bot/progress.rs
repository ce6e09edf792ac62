//! How long it has been since a run last got anywhere.

use crate::game::View;
use crate::rules::Rules;

/// A stall is this many times the wait that makes the skilled bot hurry.
const STALL_FACTOR: u64 = 5;

/// Progress is a new deepest floor, the prize, or a new shallowest floor with the prize.
/// There are only so many of those, so a run that must keep making them has an end.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    furthest: u32,
    turn: u64,
    /// Turns, where an action that takes none counts as one.
    idle: u64,
}

impl Progress {
    /// Call once for each action. Returns whether it made progress.
    pub fn update(&mut self, view: View, has_prize: bool) -> bool {
        let stage = if has_prize {
            2 * view.rules().dungeon.floors + 1 - view.depth()
        } else {
            view.depth()
        };
        let advanced = stage > self.furthest;
        self.idle = if advanced {
            0
        } else {
            self.idle + view.turn().saturating_sub(self.turn).max(1)
        };
        self.furthest = self.furthest.max(stage);
        self.turn = view.turn();
        advanced
    }

    pub fn is_overdue(&self, rules: &Rules) -> bool {
        self.idle > patience(rules)
    }

    pub fn has_stalled(&self, rules: &Rules) -> bool {
        self.idle > STALL_FACTOR * patience(rules)
    }
}

/// Ample time to walk all of a floor and to rest on it.
fn patience(rules: &Rules) -> u64 {
    1000 + (rules.dungeon.width * rules.dungeon.height) as u64
}
