//! The keys that change the command after them: a count, and run.

use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::input::commands::COMMANDS;
use crate::input::{GameCommand, Key, Keymap, MenuCommand, MouseAction, command_index};
use crate::screen::{Hint, MouseTarget, Screen};

const MAX_COUNT: usize = 999;

/// The mode that waits for the command after a prefix.
#[derive(Clone, Copy)]
pub enum Prefix {
    /// It holds the number typed so far, which is 0 before the first digit.
    Count(usize),
    Run,
}

impl Prefix {
    pub fn open(self, state: &mut State) -> Next {
        self.ask(state);
        Next::open(self)
    }

    fn ask(self, state: &mut State) {
        match self {
            Self::Count(0) => state.say("How many times? Type a number, then a command."),
            Self::Count(count) => state.say(format!("{count} times: which command?")),
            Self::Run => state.say("Run in which direction?"),
        }
    }

    /// Edits the count, or queues the command that follows it.
    fn key_after_count(&mut self, count: usize, key: Key, state: &mut State) -> Next {
        let new_count = if let Some(digit) = digit_of(key) {
            (count * 10 + digit).min(MAX_COUNT)
        } else if state.keymap().command(key) == Some(MenuCommand::Erase) {
            count / 10
        } else {
            if let Some(actions) = actions_to_repeat(key, state.keymap()) {
                state.queue_actions(actions, count.max(1));
            }
            return close(state);
        };
        *self = Self::Count(new_count);
        self.ask(state);
        Next::Stay
    }
}

/// Returns the names of the actions that `key` plays, or `None` if it cancels the count.
fn actions_to_repeat(key: Key, keymap: &Keymap) -> Option<Vec<&'static str>> {
    match keymap.command(key) {
        Some(GameCommand::Menu | GameCommand::Count) => None,
        Some(command) => Some(vec![COMMANDS[command_index(command.into())].name]),
        None => keymap.macros.get(&key).cloned(),
    }
}

fn key_after_run(key: Key, state: &mut State) -> Next {
    let Some(GameCommand::Move(dir) | GameCommand::Run(dir)) = state.keymap().command(key) else {
        return close(state);
    };
    state.clear_status();
    Next::Command(GameCommand::Run(dir)).after_closing()
}

fn close(state: &mut State) -> Next {
    state.clear_status();
    Next::Close
}

/// Returns the value of the digit that `key` types.
pub fn digit_of(key: Key) -> Option<usize> {
    let digit = key.typed_char()?.to_digit(10)?;
    Some(digit as usize)
}

impl Mode for Prefix {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        match *self {
            Self::Count(count) => self.key_after_count(count, key, state),
            Self::Run => key_after_run(key, state),
        }
    }

    fn mouse(&mut self, mouse: MouseAction, _: MouseTarget, state: &mut State) -> Next {
        match mouse {
            MouseAction::Click | MouseAction::RightClick => close(state),
            _ => Next::Stay,
        }
    }

    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a> {
        state.dashboard().into()
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        state.hints(&[(GameCommand::Menu, "cancel")])
    }
}
