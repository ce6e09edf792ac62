//! Refusals of what looks like a mistake, and the ways to insist.

use std::time::{Duration, Instant};

use crate::input::GameCommand;

/// A key that comes again sooner than this is being tapped or held, and the refusal was not read.
const PAUSE: Duration = Duration::from_millis(300);

#[derive(Debug, Default)]
pub struct Cautions {
    refused: Option<(GameCommand, Instant)>,
    /// The HP at which the player last insisted on fighting.
    fought_at: Option<i32>,
}

impl Cautions {
    /// The list of commands is one more way to press the same key.
    pub fn withdraw_unless(&mut self, command: GameCommand) {
        self.refused.take_if(|(refused, _)| {
            ![*refused, GameCommand::Commands, GameCommand::Repeat].contains(&command)
        });
    }

    /// Whether `command` has just been refused. If not, it is now.
    pub fn overridden(&mut self, command: GameCommand, now: Instant) -> bool {
        self.overridden_after(Duration::ZERO, command, now)
    }

    /// The same, for a key that is often tapped.
    pub fn overridden_after_pause(&mut self, command: GameCommand, now: Instant) -> bool {
        self.overridden_after(PAUSE, command, now)
    }

    fn overridden_after(&mut self, pause: Duration, command: GameCommand, now: Instant) -> bool {
        let insists = self
            .refused
            .is_some_and(|(refused, at)| refused == command && now >= at + pause);
        self.refused = (!insists).then_some((command, now));
        insists
    }

    /// Insisting holds until the next wound.
    pub fn fights_on(&mut self, hp: i32, now: Instant) -> bool {
        let insists =
            self.fought_at == Some(hp) || self.overridden_after_pause(GameCommand::Fight, now);
        self.fought_at = insists.then_some(hp);
        insists
    }
}
