//! A menu of what the config holds. Its rows follow the config, while its cursor and search stay.

use std::sync::Arc;

use ratatui::Frame;
use ratatui::layout::{Position, Rect};

use super::menu::Menu;
use crate::app::mode::{Mode, Next, Reads};
use crate::app::state::State;
use crate::input::{Key, Mouse};
use crate::rules::Rules;
use crate::ui::Hint;

/// It is told whether a search has been typed.
type Build = Box<dyn Fn(&State, bool) -> Menu>;

pub struct LiveMenu {
    menu: Menu,
    build: Build,
    /// Each load of the config makes new rules, so these tell which one the rows are from.
    rules: Arc<Rules>,
    is_searching: bool,
}

impl LiveMenu {
    pub fn open(state: &State, build: impl Fn(&State, bool) -> Menu + 'static) -> Next {
        let menu = build(state, false);
        let rules = Arc::clone(&state.config.rules);
        Next::open(Self {
            menu,
            build: Box::new(build),
            rules,
            is_searching: false,
        })
    }

    fn fresh(&mut self, state: &State) -> &mut Menu {
        if !Arc::ptr_eq(&self.rules, &state.config.rules)
            || self.is_searching != self.menu.is_searching()
        {
            (self.rules, self.is_searching) =
                (Arc::clone(&state.config.rules), self.menu.is_searching());
            self.menu.refill((self.build)(state, self.is_searching));
        }
        &mut self.menu
    }
}

impl Mode for LiveMenu {
    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.fresh(state).key(key, state)
    }

    fn mouse(&mut self, mouse: Mouse, place: Position, state: &mut State) -> Next {
        self.fresh(state).mouse(mouse, place, state)
    }

    fn paste(&mut self, text: &str, state: &mut State) {
        self.menu.paste(text, state);
    }

    fn reads(&self) -> Reads {
        self.menu.reads()
    }

    fn draw(&mut self, frame: &mut Frame, state: &State) -> Rect {
        self.fresh(state).draw(frame, state)
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        self.menu.hints(state)
    }
}
