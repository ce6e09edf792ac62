//! The clock that paces a recording, or the bot.

use std::time::{Duration, Instant};

use crate::app::state::State;
use crate::input::ReplayCommand;
use crate::screen::FrontEnd;

/// The speeds to choose from, in steps a second.
const SPEEDS: [u32; 8] = [2, 5, 10, 20, 50, 100, 250, 1000];
/// An index into `SPEEDS`.
const DEFAULT_SPEED_INDEX: usize = 3;
/// At higher speeds, several steps share a frame.
const MAX_FRAMES_PER_SECOND: u32 = 50;

/// Says when the next steps are due. It can be paused, and its speed can be changed.
#[derive(Debug)]
pub struct StepClock {
    speed_index: usize,
    /// The time of the next frame, or `None` while paused.
    due: Option<Instant>,
}

impl StepClock {
    pub fn paused() -> Self {
        Self {
            speed_index: DEFAULT_SPEED_INDEX,
            due: None,
        }
    }

    /// Starts at once on the dashboard. For a listener it waits, and is slow once it is started.
    pub fn at_start(state: &State) -> Self {
        match state.front_end {
            FrontEnd::Drawn => Self {
                due: Some(state.now),
                ..Self::paused()
            },
            FrontEnd::Spoken => Self {
                speed_index: 0,
                due: None,
            },
        }
    }

    /// Runs at the lowest speed, and shows the first frame for as long as any other.
    pub fn slowest_from(now: Instant) -> Self {
        let mut clock = Self {
            speed_index: 0,
            due: None,
        };
        clock.advance(now);
        clock
    }

    pub fn due(&self) -> Option<Instant> {
        self.due
    }

    pub fn is_paused(&self) -> bool {
        self.due.is_none()
    }

    pub fn pause(&mut self) {
        self.due = None;
    }

    pub fn toggle_pause(&mut self, now: Instant) {
        self.due = if self.is_paused() { Some(now) } else { None };
    }

    pub fn faster(&mut self) {
        self.speed_index = (self.speed_index + 1).min(SPEEDS.len() - 1);
    }

    pub fn slower(&mut self) {
        self.speed_index = self.speed_index.saturating_sub(1);
    }

    /// Sets the time of the next frame, and returns the number of steps to take for this one.
    pub fn advance(&mut self, now: Instant) -> u32 {
        let steps_per_second = SPEEDS[self.speed_index];
        let frames_per_second = steps_per_second.min(MAX_FRAMES_PER_SECOND);
        self.due = Some(now + Duration::from_secs(1) / frames_per_second);
        steps_per_second / frames_per_second
    }

    /// Returns the speed in words, or "paused".
    pub fn label(&self, front_end: FrontEnd) -> String {
        let speed = SPEEDS[self.speed_index];
        match front_end {
            _ if self.is_paused() => "paused".to_owned(),
            FrontEnd::Drawn => format!("▶ {speed}/s"),
            FrontEnd::Spoken => format!("{speed} steps a second"),
        }
    }

    /// Returns the command that pauses and resumes, labelled with what it would do now.
    pub fn pause_hint(&self) -> (ReplayCommand, &'static str) {
        let label = if self.is_paused() { "play" } else { "pause" };
        (ReplayCommand::Pause, label)
    }
}
