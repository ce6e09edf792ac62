//! Choosing where an enchantment goes.

use super::item_menu::item_row;
use crate::app::mode::Next;
use crate::app::modes::Menu;
use crate::app::state::State;
use crate::game::{Action, EnchantTarget, View};
use crate::input::GameCommand;
use crate::screen::MenuRow;
use crate::text::{capitalized, describe, names};
use crate::world::Slot;

/// Places an enchantment that the hero already has. If the player cancels, it is kept for later.
pub fn enchant(state: &mut State) -> Next {
    let view = state.view();
    let title = match view.hero().enchantments_due {
        1 => "Enchant what?".to_owned(),
        count => format!("Enchant what? ({count} to place)"),
    };
    let mut menu = Menu::new(title).beside_map();
    // Powers take the letters that no item in the pack has.
    let free_slots = Slot::all().filter(|&slot| view.item(slot).is_none());
    let mut free_letters = free_slots.map(|slot| slot.0);
    for target in view.enchant_targets() {
        let row = match target {
            EnchantTarget::Item(slot) => row_for(target, view).letter(slot.0),
            EnchantTarget::Power(_) => row_for(target, view).letter(free_letters.next()),
        };
        menu.add(row, move |state| place(target, state).after_closing_all());
    }

    let menu = menu.on_cancel(|state| {
        state.say(how_to_enchant_later(state));
        Next::close_all()
    });
    let why_empty = format!(
        "You have nothing to enchant. {}",
        how_to_enchant_later(state)
    );
    menu.open_unless_empty(&why_empty, state)
}

fn row_for(target: EnchantTarget, view: View) -> MenuRow {
    let row = match target {
        EnchantTarget::Item(slot) => match view.item(slot) {
            Some(item) => item_row(&item, view),
            None => MenuRow::new(slot.0),
        },
        EnchantTarget::Power(name) => {
            MenuRow::new(capitalized(&names::ability(name))).note("power")
        }
    };
    row.detail(describe::enchantment(view, target))
}

fn place(target: EnchantTarget, state: &mut State) -> Next {
    let Some(events) = state.act(Action::Enchant(target)) else {
        return Next::Stay;
    };
    if state.view().hero().enchantments_due > 0 {
        enchant(state)
    } else {
        Next::Acted(events)
    }
}

fn how_to_enchant_later(state: &State) -> String {
    match state.key_name(GameCommand::Read) {
        Some(key) => format!("Press {key} when you want to place the enchantment."),
        None => "Read when you want to place the enchantment.".to_owned(),
    }
}
