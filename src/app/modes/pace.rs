//! The clock of a recording, or of the bot.

use std::time::{Duration, Instant};

use crate::input::Command;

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

    pub fn adjust(&mut self, command: Command, now: Instant) {
        match command {
            Command::Pause => self.due = self.due.xor(Some(now)),
            Command::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Command::Slower => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }

    /// Sets the time of the next frame, and returns the steps to take for this one.
    pub fn advance(&mut self, now: Instant) -> u32 {
        let frames = SPEEDS[self.speed].min(MAX_FRAMES_A_SECOND);
        self.due = Some(now + Duration::from_secs(1) / frames);
        SPEEDS[self.speed] / frames
    }

    pub fn label(&self) -> String {
        if self.due.is_some() { format!("▶ {}/s", SPEEDS[self.speed]) } else { "paused".to_owned() }
    }

    pub fn toggle_hint(&self) -> (Command, &'static str) {
        (Command::Pause, if self.due.is_some() { "pause" } else { "play" })
    }
}
