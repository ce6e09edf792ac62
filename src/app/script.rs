//! Actions that one key has lined up: a macro, or a command with a count.

use crate::autopilot::Stop;
use crate::input::{Code, Key};
use crate::session::Run;

#[derive(Debug)]
pub struct Script {
    actions: Vec<&'static str>,
    rounds: usize,
    /// Actions played so far, over all rounds.
    played: usize,
    /// As of the last action.
    last: Moment,
    round_began: Moment,
}

/// What a script watches.
#[derive(Clone, Copy, Debug)]
struct Moment {
    hp: i32,
    enemies: usize,
    step: u64,
    messages: usize,
}

impl Moment {
    fn of(run: &Run) -> Self {
        let view = run.view();
        let step = run.step();
        let messages = run.log().entries().len();
        Self {
            hp: view.hero().hp,
            enemies: view.enemies().len(),
            step,
            messages,
        }
    }
}

impl Script {
    pub fn new(actions: Vec<&'static str>, rounds: usize, run: &Run) -> Self {
        let now = Moment::of(run);
        Self {
            actions,
            rounds,
            played: 0,
            last: now,
            round_began: now,
        }
    }

    /// Whether the autopilot has only finished its errand.
    pub fn goes_on_after(stop: Stop) -> bool {
        matches!(
            stop,
            Stop::Explored
                | Stop::LootLeft(..)
                | Stop::Rested
                | Stop::CannotHeal
                | Stop::Arrived
                | Stop::Blocked
                | Stop::Fork
        )
    }

    /// The next action, as the key that stands for it. `None` at the end, and for what stops the autopilot.
    /// `in_screen` is whether a list or cursor is open.
    pub fn next(&mut self, run: &Run, in_screen: bool) -> Option<Key> {
        let now = Moment::of(run);
        let last = self.last;
        let began = self.round_began;
        let position = self.played % self.actions.len();
        let is_disturbed = now.hp < last.hp || now.enemies > last.enemies;
        // A shop or a question that a turn has opened is not what the later actions were meant for.
        let is_surprised = in_screen && now.step > last.step;
        if is_disturbed || is_surprised || self.played == self.actions.len() * self.rounds {
            return None;
        }
        if position == 0 && self.played > 0 {
            // Every blow of a fight is news, and no reason to stop.
            let has_news =
                now.messages > began.messages && (began.enemies == 0 || now.enemies == 0);
            if now.step == began.step || has_news || in_screen {
                return None;
            }
            self.round_began = now;
        }
        self.last = now;
        self.played += 1;
        Some(Key::plain(Code::Action(self.actions[position])))
    }
}
