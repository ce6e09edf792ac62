//! The wizard's cheats, for trying things out.

use crate::app::mode::Next;
use crate::app::modes::{Cursor, CursorPurpose, InvalidAnswer, Menu, Prompt};
use crate::app::state::State;
use crate::game::{Action, Cheat, ItemView};
use crate::rules::Rules;
use crate::scene::ObjectSymbol;
use crate::screen::MenuRow;
use crate::text::names;

pub fn wizard(state: &mut State) -> Next {
    if !state.view().setup().wizard {
        // The game refuses any cheat in this run, and its refusal gives the message.
        return use_cheat(Cheat::Heal);
    }

    let mut menu = Menu::new("Wizard");
    let mut add = |letter: char, text: &str, handler: fn(&Rules) -> Next| {
        let row = MenuRow::new(text).letter(letter);
        menu.add(row, move |state| handler(state.view().rules()));
    };
    add('r', "Reveal the map", |_| use_cheat(Cheat::Reveal));
    add('h', "Heal", |_| use_cheat(Cheat::Heal));
    add('l', "Gain a level", |_| use_cheat(Cheat::LevelUp));
    add('j', "Jump to a floor", |_| ask_for_floor());
    add('c', "Create an item", choose_item);
    add('t', "Place terrain", choose_terrain);
    add('m', "Place a monster", choose_monster);
    Next::open(menu)
}

fn use_cheat(cheat: Cheat) -> Next {
    Next::Act(Action::Cheat(cheat)).after_closing_all()
}

fn ask_for_floor() -> Next {
    Next::open(Prompt::new("Which floor?", |text, _| match text.parse() {
        Ok(depth) => Ok(use_cheat(Cheat::Jump(depth))),
        Err(_) => Err(InvalidAnswer::because("a floor is a whole number")),
    }))
}

fn choose_item(rules: &Rules) -> Next {
    let mut menu = Menu::new("Create what?").searchable();
    for &id in rules.items.keys() {
        let item = ItemView::of_kind(id, rules);
        let row = MenuRow::new(names::item(&item, rules)).symbol(ObjectSymbol::Item(item.class));
        menu.add(row, move |_| use_cheat(Cheat::Create(id)));
    }
    Next::open(menu)
}

fn choose_terrain(rules: &Rules) -> Next {
    let kinds = rules.terrain.iter();
    choose_what_to_place(kinds.map(|(&id, kind)| (&kind.name, CursorPurpose::PlaceTerrain(id))))
}

fn choose_monster(rules: &Rules) -> Next {
    let kinds = rules.monsters.iter();
    choose_what_to_place(kinds.map(|(&id, kind)| (&kind.name, CursorPurpose::PlaceMonster(id))))
}

/// Opens a menu of names. Choosing one opens the cursor that places it.
fn choose_what_to_place<'a>(kinds: impl Iterator<Item = (&'a String, CursorPurpose)>) -> Next {
    let mut menu = Menu::new("Place what?").searchable();
    for (name, purpose) in kinds {
        menu.add(MenuRow::new(name), move |state| {
            Cursor::open(purpose, state).after_closing_all()
        });
    }
    Next::open(menu)
}
