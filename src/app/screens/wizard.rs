//! Cheats, for trying things out.

use crate::app::mode::Next;
use crate::app::modes::{Menu, Prompt};
use crate::app::state::State;
use crate::game::{Action, Cheat, ItemView};
use crate::text::{Symbol, names};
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
    menu.add(MenuRow::new("Reveal the map").letter('r'), |_| cheat(Cheat::Reveal));
    menu.add(MenuRow::new("Heal").letter('h'), |_| cheat(Cheat::Heal));
    menu.add(MenuRow::new("Gain a level").letter('l'), |_| cheat(Cheat::LevelUp));
    menu.add(MenuRow::new("Jump to a floor").letter('j'), |_| {
        Prompt::open("Which floor?", |text, _| {
            Ok(cheat(Cheat::Jump(text.parse().map_err(|_| "a floor is a whole number")?)))
        })
    });
    menu.add(MenuRow::new("Create an item").letter('c'), |state| {
        let (rules, mut menu) = (state.view().rules(), Menu::new("Create what?").searchable());
        for &id in rules.items.keys() {
            let item = ItemView::of_kind(id, rules);
            let row = MenuRow::new(names::item(&item, rules)).symbol(Symbol::Item(item.class));
            menu.add(row, move |_| cheat(Cheat::Create(id)));
        }
        Next::open(menu)
    });
    Next::open(menu)
}
