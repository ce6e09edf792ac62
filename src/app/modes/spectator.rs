//! The bot plays on the dashboard. Nothing is saved.

use std::time::Instant;

use ratatui::Frame;
use ratatui::layout::Rect;

use super::log::LogScreen;
use super::pace::Pace;
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::app::turn::TIME_SLICE;
use crate::bot::{Bot, Style};
use crate::game::Events;
use crate::input::{Key, ReplayCommand};
use crate::ui::Hint;

pub struct Spectator {
    bot: Bot,
    events: Events,
    pace: Pace,
}

impl Spectator {
    pub fn new(style: Style, now: Instant) -> Self {
        Self {
            bot: Bot::new(style),
            events: Events::new(),
            pace: Pace::new(Some(now)),
        }
    }

    fn play(&mut self, steps: u32, state: &mut State) -> Next {
        let began = Instant::now();
        for _ in 0..steps {
            if state.run().is_over() || began.elapsed() > TIME_SLICE {
                break;
            }
            let action = self.bot.next(state.view(), &self.events);
            self.events = state.act(action).unwrap_or_default();
        }
        // The watcher's keys cannot hurt the bot.
        state.requests.drop_keys = None;
        if !state.run().is_over() {
            return Next::Stay;
        }
        self.pace.due = None;
        Next::Acted(Events::new())
    }
}

impl Mode for Spectator {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        match state.config.keymap.command(key) {
            Some(ReplayCommand::Close) => return Next::Close,
            Some(ReplayCommand::Log) => return Next::open(LogScreen::of_run(state)),
            Some(ReplayCommand::Forward) => {
                self.pace.due = None;
                return self.play(1, state);
            }
            Some(ReplayCommand::Pause) => self.pace.toggle(state.now),
            Some(ReplayCommand::Faster) => self.pace.faster(),
            Some(ReplayCommand::Slower) => self.pace.slower(),
            // The rest go back in time or skip ahead, which only a recording can.
            _ => {}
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

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        state.draw_dashboard(frame)
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        state.hints(&[
            (ReplayCommand::Log, "log"),
            (ReplayCommand::Slower, "slower"),
            (ReplayCommand::Faster, "faster"),
            self.pace.toggle_hint(),
            (ReplayCommand::Close, "exit"),
        ])
    }

    fn fills_screen(&self) -> bool {
        true
    }
}
