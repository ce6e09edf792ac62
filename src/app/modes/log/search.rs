//! Typing a query for the log, and recalling earlier ones.

use super::screen::{LogScreen, OpenSearch};
use crate::app::state::State;
use crate::input::{Key, MenuCommand, Scroll};
use crate::screen::{EditResult, Hint, LogDirection, TextField};

impl LogScreen {
    pub(super) fn open_search(&mut self, state: &State) {
        self.search = Some(OpenSearch {
            origin: self.scrollback.chosen_index().unwrap_or(usize::MAX),
            history_depth: 0,
        });
        self.set_search_text("", state);
    }

    /// Switches between listing all lines and only the matches. Without a query, it asks for one.
    pub(super) fn toggle_only_matches(&mut self, state: &State) {
        let filter = &mut self.scrollback.filter;
        filter.only_matches = !filter.only_matches;
        if filter.query_text().is_empty() {
            self.open_search(state);
        } else {
            self.refilter(state);
        }
    }

    /// Handles a key while the query is being typed.
    pub(super) fn search_key(&mut self, key: Key, state: &mut State) {
        let command = match key.typed_char() {
            Some(_) => None,
            None => state.keymap().command(key),
        };
        match command {
            Some(MenuCommand::Confirm) => {
                // A query with an error stays open, with the reason under the list.
                if self.scrollback.filter.error().is_none() {
                    self.close_search(state);
                }
            }
            Some(MenuCommand::Cancel) => {
                self.set_search_text("", state);
                self.close_search(state);
            }
            Some(MenuCommand::Scroll(Scroll::Up)) => self.browse(LogDirection::Earlier, state),
            Some(MenuCommand::Scroll(Scroll::Down)) => self.browse(LogDirection::Later, state),
            Some(MenuCommand::Scroll(_) | MenuCommand::Erase) | None => self.edit_query(key, state),
        }
    }

    fn edit_query(&mut self, key: Key, state: &State) {
        if let Some(search) = &mut self.search
            && let Some(field) = &mut self.scrollback.field
            && field.edit(key, state.keymap()) == EditResult::Changed
        {
            search.history_depth = 0;
            self.apply_search(state);
        }
    }

    /// Steps through the matches of a typed query, or through the history if nothing was typed.
    fn browse(&mut self, direction: LogDirection, state: &State) {
        let Some(search) = &mut self.search else {
            return;
        };
        let has_text = !self.scrollback.filter.query_text().is_empty();
        if has_text && search.history_depth == 0 {
            self.scrollback.jump_to_match(direction);
            return;
        }

        let history = &state.display.search_history;
        search.history_depth = match direction {
            LogDirection::Earlier => (search.history_depth + 1).min(history.len()),
            LogDirection::Later => search.history_depth.saturating_sub(1),
        };
        // A depth of 0 lies past the end of the history, and empties the field.
        let recalled = history.get(history.len() - search.history_depth);
        self.set_search_text(recalled.map_or("", String::as_str), state);
    }

    fn set_search_text(&mut self, text: &str, state: &State) {
        self.scrollback.field = Some(TextField::new(text));
        self.apply_search(state);
    }

    /// Searches for the field's text. The cursor goes to the latest match up to where it began.
    pub(super) fn apply_search(&mut self, state: &State) {
        if let Some(search) = &self.search
            && let Some(field) = &self.scrollback.field
        {
            let origin = search.origin;
            self.scrollback.filter.set_query(field.text());
            self.refilter(state);
            self.scrollback.go_to_match_from(origin);
        }
    }

    /// Closes the field. A query stays in force, and moves to the end of the history.
    fn close_search(&mut self, state: &mut State) {
        self.search = None;
        self.scrollback.field = None;

        let filter = &mut self.scrollback.filter;
        if filter.query().is_empty() {
            filter.set_query("");
            filter.only_matches = false;
        } else {
            let history = &mut state.display.search_history;
            history.retain(|earlier| earlier != filter.query_text());
            history.push(filter.query_text().to_owned());
        }
    }

    pub(super) fn search_hints(&self, state: &State) -> Vec<Hint> {
        let is_field_empty = self.scrollback.filter.query_text().is_empty();
        let mut hints = Vec::new();
        if is_field_empty && !state.display.search_history.is_empty() {
            hints.push((MenuCommand::Scroll(Scroll::Up), "earlier searches"));
        }
        hints.push((MenuCommand::Confirm, "accept"));
        hints.push((MenuCommand::Cancel, "cancel"));
        state.hints(&hints)
    }
}
