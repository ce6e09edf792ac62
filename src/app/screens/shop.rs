//! The merchant's stall.

use super::items;
use crate::app::mode::Next;
use crate::app::modes::Menu;
use crate::app::state::State;
use crate::game::Action;
use crate::ui::overlays::MenuRow;
use crate::world::Slot;

pub fn shop(state: &mut State) -> Next {
    let goods = state.view().stock().map_or(0, |stock| stock.len());
    stall(vec![None; goods], 0, state)
}

/// A row that has been sold stays in its place on the `shelf`, so that the same keys never buy something else.
fn stall(shelf: Vec<Option<MenuRow>>, cursor: usize, state: &State) -> Next {
    let view = state.view();
    let mut menu = Menu::new("The merchant").at_row(cursor);
    menu.intro([format!("You have {} gold. What you spend is lost to your score.", view.hero().gold)]);
    let mut letters = Slot::all().map(|slot| slot.0);
    let mut stock = view.stock().unwrap_or_default().into_iter().enumerate();
    for ((place, sold), letter) in shelf.iter().enumerate().zip(&mut letters) {
        if let Some(row) = sold {
            menu.add(row.clone(), |_| Next::Stay);
        } else if let Some((index, (item, price))) = stock.next() {
            let (row, mut after) = (items::row(&item, view), shelf.clone());
            after[place] = Some(row.clone().note("sold"));
            let buy = move |state: &mut State| trade(Action::Buy(index), &after, place, state);
            menu.add(row.letter(letter).note(format!("{price} gold")), buy);
        }
    }
    let fee = MenuRow::new("Have an item identified").note(format!("{} gold", view.rules().merchant.identify_fee));
    menu.add(MenuRow { letter: letters.next(), ..fee }, move |state| {
        let shelf = shelf.clone();
        let choose = move |slot: Slot, state: &mut State| trade(Action::Identify(slot), &shelf, shelf.len(), state);
        items::offer(items::unknown_items(state, choose), "You have nothing to identify.", state)
    });
    Next::open(menu)
}

/// Trading takes no time, so the stall stays open.
fn trade(action: Action, shelf: &[Option<MenuRow>], cursor: usize, state: &mut State) -> Next {
    if state.act(action).is_some() { stall(shelf.to_vec(), cursor, state).at_home() } else { Next::Stay }
}
