//! The bot plays on the dashboard. Nothing is saved.

use std::time::Instant;

use super::log::LogScreen;
use super::step_clock::StepClock;
use crate::app::mode::{Mode, Next};
use crate::app::state::State;
use crate::app::turn::TIME_SLICE;
use crate::bot::{Bot, BotStyle};
use crate::game::Events;
use crate::input::{Key, ReplayCommand};
use crate::screen::{Hint, Screen};

/// The mode in which the player watches the bot.
pub struct Spectator {
    bot: Bot,
    /// What the bot's last action brought.
    last_events: Events,
    clock: StepClock,
}

impl Spectator {
    pub fn new(style: BotStyle, state: &State) -> Self {
        Self {
            bot: Bot::new(style),
            last_events: Events::new(),
            clock: StepClock::at_start(state),
        }
    }

    /// Lets the bot take this many actions, or as many as fit in one slice of time.
    fn play(&mut self, steps: u32, state: &mut State) -> Next {
        let began = Instant::now();
        for _ in 0..steps {
            if state.run().is_over() || began.elapsed() > TIME_SLICE {
                break;
            }
            let action = self.bot.next(state.view(), &self.last_events);
            self.last_events = state.act(action).unwrap_or_default();
        }
        // The player's keys cannot hurt the bot, so no alarm needs to discard them.
        state.requests.drop_keys = None;

        if state.run().is_over() {
            self.clock.pause();
            // This opens the page that ends the run.
            return Next::Acted(Events::new());
        }
        Next::Stay
    }
}

impl Mode for Spectator {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        match state.keymap().command(key) {
            Some(ReplayCommand::Close) => return Next::Close,
            Some(ReplayCommand::Log) => return Next::open(LogScreen::of_run(state)),
            Some(ReplayCommand::Forward) => {
                self.clock.pause();
                return self.play(1, state);
            }
            Some(ReplayCommand::Pause) => self.clock.toggle_pause(state.now),
            Some(ReplayCommand::Faster) => self.clock.faster(),
            Some(ReplayCommand::Slower) => self.clock.slower(),
            // The other commands go back in time or skip ahead, which only a recording can do.
            _ => {}
        }
        state.say(format!("The bot: {}", self.clock.label(state.front_end)));
        Next::Stay
    }

    fn wakes_at(&self) -> Option<Instant> {
        self.clock.due()
    }

    fn tick(&mut self, state: &mut State) -> Next {
        let steps = self.clock.advance(state.now);
        self.play(steps, state)
    }

    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a> {
        state.dashboard().into()
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        state.hints(&[
            (ReplayCommand::Log, "log"),
            (ReplayCommand::Slower, "slower"),
            (ReplayCommand::Faster, "faster"),
            self.clock.pause_hint(),
            (ReplayCommand::Close, "exit"),
        ])
    }
}
