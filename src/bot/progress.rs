//! Measures how long it has been since a run last got any further.

use crate::game::View;
use crate::rules::Rules;

/// A run has stalled after this many times the wait that makes it overdue.
const STALL_FACTOR: u64 = 5;
/// After this many times that wait, a bot takes any risk to get on.
const DEADLOCK_FACTOR: u64 = 2;
/// The turns allowed for resting and fighting on a floor, besides those for walking it.
const SPARE_TURNS: u64 = 1000;

/// Counts the turns since the last progress, which is a new deepest floor, the prize, or a new
/// shallowest floor with the prize. There are only so many of those, so a run that has to keep
/// making progress must end.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// The most floors that the run has put behind it, down and then up again.
    furthest_stage: u32,
    /// The turn of the last update.
    last_turn: u64,
    /// The turns since the last progress. An action that takes no time counts as one turn.
    idle_turns: u64,
}

impl Progress {
    /// Takes note of one action.
    pub fn update(&mut self, view: View, has_prize: bool) {
        let stage = if has_prize {
            2 * view.rules().dungeon.floors + 1 - view.depth()
        } else {
            view.depth()
        };
        if stage > self.furthest_stage {
            self.furthest_stage = stage;
            self.idle_turns = 0;
        } else {
            self.idle_turns += view.turn().saturating_sub(self.last_turn).max(1);
        }
        self.last_turn = view.turn();
    }

    /// Whether the action of the last update made progress.
    pub(super) fn has_just_advanced(&self) -> bool {
        self.idle_turns == 0
    }

    /// Whether this floor has taken so long that a bot should hurry off it.
    pub(super) fn is_overdue(&self, rules: &Rules) -> bool {
        self.idle_turns > turns_allowed_per_floor(rules)
    }

    /// Whether hurrying has not helped either, so that a bot should stop being careful.
    pub(super) fn is_deadlocked(&self, rules: &Rules) -> bool {
        self.idle_turns > DEADLOCK_FACTOR * turns_allowed_per_floor(rules)
    }

    /// Whether the run should be given up as stuck.
    pub fn has_stalled(&self, rules: &Rules) -> bool {
        self.idle_turns > STALL_FACTOR * turns_allowed_per_floor(rules)
    }
}

fn turns_allowed_per_floor(rules: &Rules) -> u64 {
    let cells = rules.dungeon.width * rules.dungeon.height;
    SPARE_TURNS + cells as u64
}
