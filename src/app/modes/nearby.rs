//! The lists that answer `describe_enemies`, `describe_items` and `describe_places`.

use super::menu::Menu;
use crate::app::mode::Next;
use crate::app::state::State;
use crate::grid::Pos;

use crate::screen::MenuRow;
use crate::text::{describe, surroundings};

/// What a list is of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nearby {
    Enemies,
    Items,
    Places,
}

impl Nearby {
    /// Opens the list, nearest first. `on_choose` gets the cell of the chosen row.
    pub fn open(
        self,
        state: &mut State,
        on_choose: impl Fn(Pos, &mut State) -> Next + Clone + 'static,
    ) -> Next {
        let view = state.view();
        let (title, list, why_empty) = match self {
            Self::Enemies => (
                "Enemies",
                surroundings::enemies(view),
                "No enemy is in view.",
            ),
            Self::Items => (
                "Items",
                surroundings::items(view),
                "You know of no item on this floor.",
            ),
            Self::Places => (
                "Places",
                surroundings::places(view),
                "You know of no place to go.",
            ),
        };

        let mut menu = Menu::new(title).beside_map();
        let mut letters = ('a'..='z').chain('A'..='Z');
        for listed in list {
            let pos = listed.pos;
            let sentences = describe::place(view, pos).lines;
            let row = MenuRow::new(listed.text).letter(letters.next()).place(pos);
            let on_choose = on_choose.clone();
            menu.add(row.detail(sentences.join(" ")), move |state| {
                on_choose(pos, state)
            });
        }
        menu.open_unless_empty(why_empty, state)
    }
}
