//! Keys that change the command after them: a count, and run.

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::input::commands::TABLE;
use crate::input::{GameCommand, Key, MenuCommand, Mouse, index_of};
use crate::ui::Hint;

const MAX_COUNT: usize = 999;

pub enum Prefix {
    Count(usize),
    Run,
}

impl Prefix {
    pub fn open(self, state: &mut State) -> Next {
        self.ask(state);
        Next::open(self)
    }

    fn ask(&self, state: &mut State) {
        match self {
            Self::Count(0) => state.say("How many times? Type a number, then a command."),
            Self::Count(count) => state.say(format!("{count} times: which command?")),
            Self::Run => state.say("Run in which direction?"),
        }
    }

    fn cancel(state: &mut State) -> Next {
        state.say("");
        Next::Close
    }
}

pub fn digit(key: Key) -> Option<usize> {
    Some(key.text()?.to_digit(10)? as usize)
}

impl Mode for Prefix {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        let keymap = &state.config.keymap;
        let command = keymap.command(key);
        let is_erase = keymap.command(key) == Some(MenuCommand::Erase);
        match (&mut *self, digit(key), command) {
            (Self::Count(count), Some(digit), _) => *count = (*count * 10 + digit).min(MAX_COUNT),
            (Self::Count(count), None, _) if is_erase => *count /= 10,
            (Self::Run, _, Some(GameCommand::Move(dir) | GameCommand::Run(dir))) => {
                state.say("");
                return Next::Command(GameCommand::Run(dir)).in_place();
            }
            (Self::Run, ..) | (_, _, Some(GameCommand::Menu | GameCommand::Count)) => {
                return Self::cancel(state);
            }
            (Self::Count(count), None, _) => {
                let action = command.map(|command| vec![TABLE[index_of(command.into())].name]);
                if let Some(actions) = action.or_else(|| keymap.macros.get(&key).cloned()) {
                    state.line_up(actions, (*count).max(1));
                }
                return Self::cancel(state);
            }
        }
        self.ask(state);
        Next::Stay
    }

    fn mouse(&mut self, mouse: Mouse, _: Position, state: &mut State) -> Next {
        if matches!(mouse, Mouse::Click | Mouse::RightClick) {
            Self::cancel(state)
        } else {
            Next::Stay
        }
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        state.draw_dashboard(frame)
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        state.hints(&[(GameCommand::Menu, "cancel")])
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
