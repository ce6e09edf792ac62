//! The merchant's stall.

use super::items;
use crate::app::State;
use crate::app::modes::{Menu, Next};
use crate::game::Action;
use crate::ui::overlays::Row;
use crate::world::Slot;

pub fn shop(state: &mut State) -> Next {
    let view = state.run.view();
    let mut menu = Menu::new("The merchant");
    menu.intro([format!("You have {} gold. What you spend is lost to your score.", view.hero().gold)]);
    let mut letters = Slot::all().map(|slot| slot.0);
    for ((index, (item, price)), letter) in view.stock().unwrap_or_default().into_iter().enumerate().zip(&mut letters) {
        menu.add(items::row(&item, view).letter(letter).note(format!("{price} gold")), move |state| {
            trade(Action::Buy(index), state)
        });
    }
    let fee = Row::new("Have an item identified").note(format!("{} gold", view.rules().merchant.identify_fee));
    menu.add(Row { letter: letters.next(), ..fee }, |state| {
        let choose = |slot: Slot, state: &mut State| trade(Action::Identify(slot), state);
        items::offer(items::unknown_items(state, choose), "You have nothing to identify.", state)
    });
    Next::open(menu)
}

/// Trading takes no time, so the stall stays open.
fn trade(action: Action, state: &mut State) -> Next {
    if state.act(action).is_some() { shop(state).at_home() } else { Next::Stay }
}
