//! Cheats, for trying things out.

use crate::app::modes::{Menu, Next, Prompt};
use crate::app::{State, play};
use crate::game::{Action, Cheat, ItemView};
use crate::text::{Symbol, names};
use crate::ui::overlays::Row;

fn cheat(cheat: Cheat, state: &mut State) -> Next {
    play::perform(Action::Cheat(cheat), state).at_home()
}

pub fn wizard(state: &mut State) -> Next {
    if !state.run.view().setup().wizard {
        // The game has the words for the refusal.
        return cheat(Cheat::Heal, state);
    }
    let mut menu = Menu::new("Wizard");
    menu.add(Row::new("Reveal the map").letter('r'), |state| cheat(Cheat::Reveal, state));
    menu.add(Row::new("Heal").letter('h'), |state| cheat(Cheat::Heal, state));
    menu.add(Row::new("Gain a level").letter('l'), |state| cheat(Cheat::LevelUp, state));
    menu.add(Row::new("Jump to a floor").letter('j'), |_| {
        Prompt::open("Which floor?", |text, state| {
            Ok(cheat(Cheat::Jump(text.parse().map_err(|_| "a floor is a whole number")?), state))
        })
    });
    menu.add(Row::new("Create an item").letter('c'), |state| {
        let (rules, mut menu) = (state.run.view().rules(), Menu::new("Create what?").searchable());
        for &id in rules.items.keys() {
            let item = ItemView::of_kind(id, rules);
            let row = Row { symbol: Some(Symbol::Item(item.class)), ..Row::new(names::item(&item, rules)) };
            menu.add(row, move |state| cheat(Cheat::Create(id), state));
        }
        Next::open(menu)
    });
    Next::open(menu)
}
