//! The bot plays on the dashboard. Nothing is saved.

use std::time::Instant;

use super::pace::Pace;
use super::{LogScreen, Mode, Next};
use crate::app::{State, screens};
use crate::bot::{Bot, Style};
use crate::game::Events;
use crate::input::{Command, Context, Key};
use crate::ui::Frame;

pub struct Watch {
    bot: Bot,
    events: Events,
    pace: Pace,
}

impl Watch {
    pub fn new(style: Style, state: &State) -> Self {
        Self { bot: Bot::new(style), events: Events::new(), pace: Pace::new(Some(state.now)) }
    }

    fn play(&mut self, steps: u32, state: &mut State) -> Next {
        for _ in 0..steps {
            if !state.run.is_over() {
                let action = self.bot.next(state.run.view(), &self.events);
                self.events = state.act(action).unwrap_or_default();
            }
        }
        // The watcher's keys cannot hurt the bot.
        state.requests.drop_keys = false;
        if !state.run.is_over() {
            return Next::Stay;
        }
        self.pace.due = None;
        screens::ending(state)
    }
}

impl Mode for Watch {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        match state.config.keymap.command(Context::Replay, key) {
            Some(Command::Cancel) => return Next::Close,
            Some(Command::Log) => return Next::open(LogScreen::of_run(state)),
            Some(Command::Next) => {
                self.pace.due = None;
                return self.play(1, state);
            }
            Some(command) => self.pace.adjust(command, state.now),
            None => {}
        }
        state.say(format!("The bot: {}", self.pace.label()));
        Next::Stay
    }

    fn wakes_at(&self) -> Option<Instant> {
        self.pace.due
    }

    fn tick(&mut self, state: &mut State) -> Next {
        let steps = self.pace.advance(state.now);
        self.play(steps, state)
    }

    fn draw(&mut self, frame: &mut Frame, state: &mut State) {
        let commands = [
            (Command::Log, "log"),
            (Command::Slower, "slower"),
            (Command::Faster, "faster"),
            self.pace.toggle_hint(),
            (Command::Cancel, "exit"),
        ];
        let hints = state.hints(Context::Replay, &commands);
        state.dashboard.forget();
        state.draw_dashboard(frame, None, &[], &hints);
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
