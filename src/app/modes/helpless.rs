//! A long sleep or paralysis, which passes a slice of time between frames.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Rect;

use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::input::Key;
use crate::ui::Hint;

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
        Next::Acted(state.wait_on()).in_place()
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        state.draw_dashboard(frame)
    }

    fn hints(&self, _: &State) -> Vec<Hint> {
        Vec::new()
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
