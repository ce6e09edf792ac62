//! Refuses a command that looks like a mistake, until the player insists by giving it again.

use std::time::{Duration, Instant};

use crate::game::Action;
use crate::input::GameCommand;

/// A key that comes again sooner than this is being tapped or held, so the warning was not read.
const READING_TIME: Duration = Duration::from_millis(300);

/// The warning that is waiting for the player to insist.
#[derive(Debug, Default)]
pub struct Cautions {
    pending: Option<RefusedCommand>,
    refused_action: Option<RefusedAction>,
    /// The HP at which the player last insisted on fighting.
    accepted_hp: Option<i32>,
}

#[derive(Clone, Copy, Debug)]
struct RefusedCommand {
    command: GameCommand,
    at: Instant,
}

#[derive(Debug)]
struct RefusedAction {
    action: Action,
    /// The run's step at the time. The warning says nothing about a later one.
    step: u64,
    at: Instant,
}

/// Whether a risky command may go ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Permission {
    Granted,
    /// The caller shows a warning. Giving the command again is then granted.
    Refused,
}

impl Cautions {
    /// Drops the pending warning when the player gives another command.
    ///
    /// The command palette and `repeat` keep it, since both can give the refused command again.
    pub fn note_command(&mut self, command: GameCommand) {
        if matches!(command, GameCommand::Commands | GameCommand::Repeat) {
            return;
        }
        self.pending.take_if(|refused| refused.command != command);
    }

    /// Grants `command` if it was the last to be refused, and otherwise refuses it.
    pub fn ask(&mut self, command: GameCommand, now: Instant) -> Permission {
        self.ask_with_delay(command, now, Duration::ZERO)
    }

    /// Grants a dangerous action if it was refused at this `step`, and the player has paused since.
    pub fn ask_to_act(&mut self, action: &Action, step: u64, now: Instant) -> Permission {
        let is_insisting = self.refused_action.take().is_some_and(|refused| {
            refused.action == *action && refused.step == step && now >= refused.at + READING_TIME
        });
        if is_insisting {
            return Permission::Granted;
        }
        self.refused_action = Some(RefusedAction {
            action: action.clone(),
            step,
            at: now,
        });
        Permission::Refused
    }

    /// Asks to fight on at low HP. Once granted, that holds until the HP changes.
    pub fn ask_to_fight_at(&mut self, hp: i32, now: Instant) -> Permission {
        if self.accepted_hp == Some(hp) {
            return Permission::Granted;
        }
        let permission = self.ask_with_delay(GameCommand::Fight, now, READING_TIME);
        self.accepted_hp = match permission {
            Permission::Granted => Some(hp),
            Permission::Refused => None,
        };
        permission
    }

    fn ask_with_delay(
        &mut self,
        command: GameCommand,
        now: Instant,
        delay: Duration,
    ) -> Permission {
        let is_insisting = self
            .pending
            .is_some_and(|refused| refused.command == command && now >= refused.at + delay);
        if is_insisting {
            self.pending = None;
            Permission::Granted
        } else {
            self.pending = Some(RefusedCommand { command, at: now });
            Permission::Refused
        }
    }
}
