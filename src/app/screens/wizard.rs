//! Cheats, for trying things out.

use crate::app::mode::Next;
use crate::app::modes::{Cursor, Menu, Prompt, Purpose};
use crate::app::state::State;
use crate::game::{Action, Cheat, ItemView};
use crate::scene::Symbol;
use crate::text::names;
use crate::ui::overlays::MenuRow;

fn cheat(cheat: Cheat) -> Next {
    Next::Act(Action::Cheat(cheat)).at_home()
}

pub fn wizard(state: &mut State) -> Next {
    if !state.view().setup().wizard {
        // The game has the words for the refusal.
        return cheat(Cheat::Heal);
    }
    let mut menu = Menu::new("Wizard");
    menu.add(MenuRow::new("Reveal the map").letter('r'), |_| {
        cheat(Cheat::Reveal)
    });
    menu.add(MenuRow::new("Heal").letter('h'), |_| cheat(Cheat::Heal));
    menu.add(MenuRow::new("Gain a level").letter('l'), |_| {
        cheat(Cheat::LevelUp)
    });
    menu.add(MenuRow::new("Jump to a floor").letter('j'), |_| {
        Prompt::open("Which floor?", |text, _| {
            Ok(cheat(Cheat::Jump(
                text.parse().map_err(|_| "a floor is a whole number")?,
            )))
        })
    });
    menu.add(MenuRow::new("Create an item").letter('c'), |state| {
        let rules = state.view().rules();
        let mut menu = Menu::new("Create what?").searchable();
        for &id in rules.items.keys() {
            let item = ItemView::of_kind(id, rules);
            let row = MenuRow::new(names::item(&item, rules)).symbol(Symbol::Item(item.class));
            menu.add(row, move |_| cheat(Cheat::Create(id)));
        }
        Next::open(menu)
    });
    menu.add(MenuRow::new("Place terrain").letter('t'), |state| {
        place(
            state
                .view()
                .rules()
                .terrain
                .iter()
                .map(|(&id, kind)| (&kind.name, Purpose::Lay(id))),
        )
    });
    menu.add(MenuRow::new("Place a monster").letter('m'), |state| {
        place(
            state
                .view()
                .rules()
                .monsters
                .iter()
                .map(|(&id, kind)| (&kind.name, Purpose::Summon(id))),
        )
    });
    Next::open(menu)
}

fn place<'a>(kinds: impl Iterator<Item = (&'a String, Purpose)>) -> Next {
    let mut menu = Menu::new("Place what?").searchable();
    for (name, purpose) in kinds {
        menu.add(MenuRow::new(name), move |state| {
            Cursor::open(purpose, state).at_home()
        });
    }
    Next::open(menu)
}
