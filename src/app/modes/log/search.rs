//! Typing a query, with the earlier ones a key away.

use super::screen::{LogScreen, Typing};
use crate::app::state::State;
use crate::input::{Key, MenuCommand, Scroll};
use crate::ui::overlays::Direction;
use crate::ui::{Hint, TextField};

impl LogScreen {
    pub(super) fn start_typing(&mut self, state: &State) {
        self.typing = Some(Typing {
            origin: self.scrollback.index().unwrap_or(usize::MAX),
            recalled: 0,
        });
        self.scrollback.field = Some(TextField::default());
        self.search(state);
    }

    /// Without a query, it asks for one.
    pub(super) fn toggle_narrowing(&mut self, state: &State) {
        let sieve = &mut self.scrollback.sieve;
        sieve.is_narrowed ^= true;
        if sieve.text().is_empty() {
            self.start_typing(state)
        } else {
            self.refresh(state)
        }
    }

    pub(super) fn edit_query(&mut self, key: Key, state: &mut State) {
        let (Some(typing), Some(field)) = (&mut self.typing, &mut self.scrollback.field) else {
            return;
        };
        let keymap = &state.config.keymap;
        let recalled = typing.recalled;
        let is_recalling = typing.recalled > 0 || field.text().is_empty();
        match keymap.command(key).filter(|_| key.text().is_none()) {
            // The field stays open, with the reason under the list.
            Some(MenuCommand::Confirm) if self.scrollback.sieve.error().is_some() => {}
            Some(MenuCommand::Confirm) => self.stop_typing(state),
            Some(MenuCommand::Cancel) => {
                *field = TextField::default();
                self.search(state);
                self.stop_typing(state);
            }
            Some(MenuCommand::Scroll(Scroll::Up)) if is_recalling => {
                self.recall(recalled + 1, state)
            }
            Some(MenuCommand::Scroll(Scroll::Down)) if is_recalling => {
                self.recall(recalled.saturating_sub(1), state)
            }
            Some(MenuCommand::Scroll(Scroll::Up)) => {
                self.scrollback.jump_to_match(Direction::Earlier)
            }
            Some(MenuCommand::Scroll(Scroll::Down)) => {
                self.scrollback.jump_to_match(Direction::Later)
            }
            Some(MenuCommand::Scroll(_) | MenuCommand::Erase) | None => {
                if field.edit(key, keymap) {
                    typing.recalled = 0;
                    self.search(state);
                }
            }
        }
    }

    fn recall(&mut self, back: usize, state: &State) {
        let Some(typing) = &mut self.typing else {
            return;
        };
        let history = &state.search_history;
        typing.recalled = back.min(history.len());
        let text = history
            .get(history.len() - typing.recalled)
            .map_or("", String::as_str);
        self.scrollback.field = Some(TextField::new(text));
        self.search(state);
    }

    /// Follows the field. The cursor goes to the latest match before where the typing began.
    pub(super) fn search(&mut self, state: &State) {
        let (Some(typing), Some(field)) = (&self.typing, &self.scrollback.field) else {
            return;
        };
        let origin = typing.origin;
        self.scrollback.sieve.set_query(field.text());
        self.refresh(state);
        self.scrollback.go_to_match_from(origin);
    }

    fn stop_typing(&mut self, state: &mut State) {
        self.typing = None;
        self.scrollback.field = None;
        let sieve = &mut self.scrollback.sieve;
        if sieve.query().is_empty() {
            sieve.set_query("");
            sieve.is_narrowed = false;
        } else {
            state
                .search_history
                .retain(|earlier| earlier != sieve.text());
            state.search_history.push(sieve.text().to_owned());
        }
    }

    pub(super) fn typing_hints(&self, state: &State) -> Vec<Hint> {
        let hints = [
            (MenuCommand::Scroll(Scroll::Up), "earlier searches"),
            (MenuCommand::Confirm, "accept"),
            (MenuCommand::Cancel, "cancel"),
        ];
        let can_recall =
            self.scrollback.sieve.text().is_empty() && !state.search_history.is_empty();
        state.hints(&hints[usize::from(!can_recall)..])
    }
}
