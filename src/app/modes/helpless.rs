//! A long sleep or paralysis, of which one slice of time passes between frames.

use std::time::Instant;

use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::input::Key;
use crate::screen::{Hint, Screen};

/// The mode in which turns pass by themselves, since the hero cannot act. Any key pauses it.
pub struct Helpless {
    pub since: Instant,
}

impl Mode for Helpless {
    fn key(&mut self, _: Key, state: &mut State) -> Next {
        state.say("Time stands still. You are helpless, and any action lets it pass.");
        Next::Close
    }

    fn wakes_at(&self) -> Option<Instant> {
        Some(self.since)
    }

    fn tick(&mut self, state: &mut State) -> Next {
        // If the hero is still helpless afterward, the result opens this mode again.
        Next::Acted(state.continue_waiting()).after_closing()
    }

    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a> {
        state.dashboard().into()
    }

    fn hints(&self, _: &State) -> Vec<Hint> {
        Vec::new()
    }
}
