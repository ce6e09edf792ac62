//! The clock of a recording, or of the bot.

use std::time::{Duration, Instant};

use crate::input::ReplayCommand;

/// Steps a second.
const SPEEDS: [u32; 8] = [2, 5, 10, 20, 50, 100, 250, 1000];
const USUAL: usize = 3;
const MAX_FRAMES_A_SECOND: u32 = 50;

#[derive(Debug)]
pub struct Pace {
    speed: usize,
    /// `None` while paused.
    pub due: Option<Instant>,
}

impl Pace {
    pub fn new(due: Option<Instant>) -> Self {
        Self { speed: USUAL, due }
    }

    pub fn toggle(&mut self, now: Instant) {
        self.due = self.due.xor(Some(now));
    }

    pub fn faster(&mut self) {
        self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
    }

    pub fn slower(&mut self) {
        self.speed = self.speed.saturating_sub(1);
    }

    /// Sets the time of the next frame, and returns the steps to take for this one.
    pub fn advance(&mut self, now: Instant) -> u32 {
        let frames = SPEEDS[self.speed].min(MAX_FRAMES_A_SECOND);
        self.due = Some(now + Duration::from_secs(1) / frames);
        SPEEDS[self.speed] / frames
    }

    pub fn label(&self) -> String {
        if self.due.is_some() {
            format!("▶ {}/s", SPEEDS[self.speed])
        } else {
            "paused".to_owned()
        }
    }

    pub fn toggle_hint(&self) -> (ReplayCommand, &'static str) {
        (
            ReplayCommand::Pause,
            if self.due.is_some() { "pause" } else { "play" },
        )
    }
}
