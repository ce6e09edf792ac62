//! The actions that one key has queued: a macro, or a command with a count.

use crate::autopilot::StopReason;
use crate::input::{Key, KeyCode};
use crate::session::Run;

/// A list of actions, played for some rounds, that stops at the first sign of danger.
#[derive(Debug)]
pub struct ActionQueue {
    /// The names of the actions of one round.
    actions: Vec<&'static str>,
    rounds: usize,
    /// The number of actions played so far, over all rounds.
    played: usize,
    before_last_action: RunProgress,
    before_round: RunProgress,
    /// The run's step when the key was pressed.
    first_step: u64,
}

/// The few numbers of a run by which the queue notices that something has happened.
#[derive(Clone, Copy, Debug)]
struct RunProgress {
    hp: i32,
    enemies: usize,
    step: u64,
    messages: usize,
}

impl RunProgress {
    fn of(run: &Run) -> Self {
        let view = run.view();
        Self {
            hp: view.hero().hp,
            enemies: view.enemies().len(),
            step: run.step(),
            messages: run.log().entries().len(),
        }
    }
}

impl ActionQueue {
    pub fn new(actions: Vec<&'static str>, rounds: usize, run: &Run) -> Self {
        let now = RunProgress::of(run);
        Self {
            actions,
            rounds,
            played: 0,
            before_last_action: now,
            before_round: now,
            first_step: now.step,
        }
    }

    /// Whether any of its actions has been played in the game yet.
    pub fn has_acted(&self, run: &Run) -> bool {
        run.step() > self.first_step
    }

    /// Whether a queue goes on after this stop, because the autopilot has only finished its task.
    pub fn goes_on_after(stop: StopReason) -> bool {
        matches!(
            stop,
            StopReason::Explored
                | StopReason::LootLeft(..)
                | StopReason::Rested
                | StopReason::CannotHeal
                | StopReason::Arrived
                | StopReason::Blocked
                | StopReason::Fork
                | StopReason::LockLeft
                | StopReason::BesideLock
        )
    }

    /// Returns the key that stands for the next action, or `None` if the queue ends here.
    ///
    /// `is_screen_open` says whether a menu or a cursor lies over the dashboard.
    pub fn next_key(&mut self, run: &Run, is_screen_open: bool) -> Option<Key> {
        let now = RunProgress::of(run);
        let before = self.before_last_action;
        let is_finished = self.played == self.actions.len() * self.rounds;
        let is_in_danger = now.hp < before.hp || now.enemies > before.enemies;
        // The later actions were not meant for a shop or a question that a turn has opened.
        let turn_opened_screen = is_screen_open && now.step > before.step;
        if is_finished || is_in_danger || turn_opened_screen {
            return None;
        }

        let index = self.played % self.actions.len();
        let has_finished_round = index == 0 && self.played > 0;
        if has_finished_round {
            if is_screen_open || !self.is_worth_another_round(now) {
                return None;
            }
            self.before_round = now;
        }

        self.before_last_action = now;
        self.played += 1;
        Some(Key::plain(KeyCode::MacroStep(self.actions[index])))
    }

    /// Whether the last round did something, and brought no news that the player should read.
    fn is_worth_another_round(&self, now: RunProgress) -> bool {
        let before = self.before_round;
        let did_something = now.step != before.step;
        let has_new_messages = now.messages > before.messages;
        // Each blow of a fight adds a message, which is no reason to stop.
        let is_fight_going_on = before.enemies > 0 && now.enemies > 0;
        did_something && (!has_new_messages || is_fight_going_on)
    }
}
