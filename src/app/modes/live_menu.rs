//! A menu of what the config holds. Its rows follow the config, while its cursor and search stay.

use std::sync::Arc;

use super::menu::Menu;
use crate::app::mode::{KeyMeaning, Mode, Next};
use crate::app::state::State;
use crate::input::{Key, MouseAction};
use crate::rules::Rules;
use crate::screen::{Hint, MouseTarget, Screen, ScrollWindow};

/// Whether the player has typed a search. A menu may offer other rows then.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SearchState {
    Browsing,
    Searching,
}

type BuildMenu = Box<dyn Fn(&State, SearchState) -> Menu>;

/// A menu that is built again whenever the config is loaded, or a search begins or ends.
pub struct LiveMenu {
    menu: Menu,
    build: BuildMenu,
    /// Each load of the config makes new rules, so this pointer tells which load the rows are from.
    built_for_rules: Arc<Rules>,
    built_for_search: SearchState,
}

impl LiveMenu {
    pub fn open(state: &State, build: impl Fn(&State, SearchState) -> Menu + 'static) -> Next {
        Next::open(Self {
            menu: build(state, SearchState::Browsing),
            build: Box::new(build),
            built_for_rules: Arc::clone(&state.config.current.rules),
            built_for_search: SearchState::Browsing,
        })
    }
}

impl Mode for LiveMenu {
    fn refresh(&mut self, state: &State) {
        let rules = &state.config.current.rules;
        let search = if self.menu.is_searching() {
            SearchState::Searching
        } else {
            SearchState::Browsing
        };
        if !Arc::ptr_eq(&self.built_for_rules, rules) || self.built_for_search != search {
            self.built_for_rules = Arc::clone(rules);
            self.built_for_search = search;
            self.menu.take_rows_from((self.build)(state, search));
        }
        self.menu.refresh(state);
    }

    fn key(&mut self, key: Key, state: &mut State) -> Next {
        self.menu.key(key, state)
    }

    fn mouse(&mut self, mouse: MouseAction, target: MouseTarget, state: &mut State) -> Next {
        self.menu.mouse(mouse, target, state)
    }

    fn paste(&mut self, text: &str, state: &mut State) {
        self.menu.paste(text, state);
    }

    fn key_meaning(&self) -> KeyMeaning {
        self.menu.key_meaning()
    }

    fn describe<'a>(&'a self, state: &'a State) -> Screen<'a> {
        self.menu.describe(state)
    }

    fn set_window(&mut self, window: ScrollWindow) {
        self.menu.set_window(window);
    }

    fn hints(&self, state: &State) -> Vec<Hint> {
        self.menu.hints(state)
    }
}
