//! The interactive program: the terminal, the event loop, and a stack of modes over one [`State`].

mod crash;
mod event_loop;
mod input;
mod launch;
mod modes;
mod play;
mod reload;
mod screens;
mod state;
mod terminal;
#[cfg(test)]
mod tests;
mod tips;
mod turn;

use std::time::{Duration, Instant};

pub use event_loop::{Farewell, run};
pub use input::{Input, Mouse};
pub use launch::{Surroundings, Wish};
use modes::{Mode, Next};
use ratatui::layout::{Rect, Size};
use state::State;

use crate::input::{Command, Context, Key};
use crate::ui::{Dashboard, Frame};

/// A key that comes again sooner than this is being held down.
const KEY_REPEAT: Duration = Duration::from_millis(150);

/// All of the program but the terminal, so that tests can drive it with keys and read its frame.
pub struct App {
    state: State,
    /// The last is on top and gets the input. The program ends when none is left.
    modes: Vec<Box<dyn Mode>>,
    frame: Frame,
    /// How many modes there were at the last draw.
    drawn_modes: usize,
    /// The key that led to a low-HP warning, and when it last came.
    held: Option<(Key, Instant)>,
}

impl App {
    fn new(state: State, base: impl Mode + 'static) -> Self {
        Self { state, modes: vec![Box::new(base)], frame: Frame::default(), drawn_modes: 0, held: None }
    }

    pub fn resize(&mut self, size: Size) {
        self.frame.buffer.resize(Rect::from((Default::default(), size)));
        self.state.width = size.width;
        self.drawn_modes = 0;
    }

    pub fn handle(&mut self, input: Input, now: Instant) {
        let (Some(mode), state) = (self.modes.last_mut(), &mut self.state) else { return };
        state.now = now;
        let next = match input {
            Input::Key(key) => return self.press(key),
            Input::Paste(text) => {
                mode.paste(&text, state);
                Next::Stay
            }
            Input::Mouse(..) if !state.config.settings.ui.mouse => Next::Stay,
            Input::Mouse(mouse, place) => match self.frame.key_at(place).filter(|_| mouse == Mouse::Click) {
                Some(key) => return self.press(key),
                None => mode.mouse(mouse, place, state),
            },
        };
        self.follow(next);
    }

    fn press(&mut self, key: Key) {
        let (Some(mode), state) = (self.modes.last_mut(), &mut self.state) else { return };
        self.held =
            self.held.filter(|&(held, at)| held == key && state.now < at + KEY_REPEAT).map(|_| (key, state.now));
        if self.held.is_some() {
            return state.warn(format!("You are badly hurt. Let go of {key} to go on."));
        }
        let is_typed = key.text().is_some() && mode.takes_text();
        match state.config.keymap.command(Context::Global, key).filter(|_| !is_typed) {
            Some(Command::Interrupt) => state.requests.exit = true,
            Some(Command::Suspend) => state.requests.suspend = true,
            Some(_) => state.requests.repaint = true,
            // Nobody should have to play blind.
            None if !Dashboard::fits(self.frame.area()) => {}
            None => {
                state.flash = None;
                let next = mode.key(key, state);
                self.held = state.requests.drop_keys.then_some((key, state.now));
                self.follow(next);
            }
        }
    }

    /// When [`App::tick`] has something to do. `None` while idle.
    pub fn wakes_at(&self) -> Option<Instant> {
        let flash_ends = self.state.flash.as_ref().map(|flash| flash.until);
        self.modes.last().and_then(|mode| mode.wakes_at()).into_iter().chain(flash_ends).min()
    }

    pub fn tick(&mut self, now: Instant) {
        self.state.now = now;
        self.state.flash.take_if(|flash| flash.until <= now);
        if let Some(mode) = self.modes.last_mut().filter(|mode| mode.wakes_at().is_some_and(|at| at <= now)) {
            let next = mode.tick(&mut self.state);
            self.follow(next);
        }
    }

    fn follow(&mut self, next: Next) {
        let (keep, open) = match next {
            Next::Stay => return,
            Next::Open(mode) => (self.modes.len(), Some(mode)),
            Next::Close => (self.modes.len() - 1, None),
            Next::Replace(mode) => (self.modes.len() - 1, Some(mode)),
            Next::Home(mode) => (1, mode),
        };
        self.modes.truncate(keep);
        self.modes.extend(open);
        self.drawn_modes = 0;
        self.state.requests.exit |= self.modes.is_empty();
    }

    pub fn draw(&mut self) -> &Frame {
        self.frame.touch_all();
        if !Dashboard::fits(self.frame.area()) {
            Dashboard::ask_for_room(&mut self.frame, &self.state.theme);
            return &self.frame;
        }
        // Only the dashboard alone can build on what it drew last.
        if std::mem::replace(&mut self.drawn_modes, self.modes.len()) != 1 {
            self.state.dashboard.forget();
        }
        let backdrop = self.modes.iter().rposition(|mode| mode.fills_screen()).unwrap_or(0);
        let top = self.modes.len().saturating_sub(1);
        for (_, mode) in self.modes.iter_mut().enumerate().filter(|&(index, _)| index == backdrop || index == top) {
            mode.draw(&mut self.frame, &mut self.state);
        }
        &self.frame
    }
}
