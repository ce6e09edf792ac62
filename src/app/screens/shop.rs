//! The menu of a merchant's stall, or of a shrine.

use super::identify::choose_unknown_item;
use super::item_menu::item_row;
use crate::app::guard;
use crate::app::mode::Next;
use crate::app::modes::Menu;
use crate::app::state::State;
use crate::game::{Action, Event, View};
use crate::input::{GameCommand, Key, KeyCode, Keymap};
use crate::screen::MenuRow;
use crate::text::{capitalized, describe};
use crate::world::Slot;

/// One place on the merchant's shelf.
///
/// What is sold keeps its row for the rest of the visit, so the same keys never buy something else.
#[derive(Clone)]
enum ShelfPlace {
    ForSale,
    Sold(MenuRow),
}

pub fn shop(state: &mut State) -> Next {
    let view = state.view();
    let item_count = view.stock().map_or(0, |stock| stock.len());
    open_shop(&vec![ShelfPlace::ForSale; item_count], 0, state)
}

fn open_shop(shelf: &[ShelfPlace], cursor: usize, state: &State) -> Next {
    let view = state.view();
    let shrine = shrine_name(view);
    let mut intro = format!("You have {} gold.", view.hero().gold);
    if shrine.is_some() {
        intro += " It answers only once.";
    }
    if !view.rules().score.gold_found {
        intro += " What you spend is lost to your score.";
    }
    let title = shrine.unwrap_or_else(|| "The merchant".to_owned());
    let mut menu = Menu::new(title).with_cursor_at(cursor);
    menu.add_intro(intro);

    let letters = row_letters(state.keymap());
    add_goods(&mut menu, shelf, &letters, view);
    add_services(&mut menu, shelf, &letters, view);
    if view.stock().is_some() {
        add_identification(&mut menu, shelf, &letters, view);
    }
    Next::open(menu)
}

/// Returns the name of the shrine that the hero stands on.
fn shrine_name(view: View) -> Option<String> {
    let layers = view.known_map().tile(view.pos()).cell.layers();
    let mut kinds = layers.map(|layer| &view.rules().terrain[layer]);
    let shrine = kinds.rfind(|kind| !kind.offers.is_empty())?;
    Some(capitalized(&shrine.name))
}

/// Lists the letters for the rows. A step opens this menu, so the keys that walk are left out:
/// one step too many must not buy anything.
fn row_letters(keymap: &Keymap) -> Vec<char> {
    let walks = |letter: char| {
        let command = keymap.command(Key::plain(KeyCode::Char(letter)));
        matches!(command, Some(GameCommand::Move(_)))
    };
    ('a'..='z').filter(|&letter| !walks(letter)).collect()
}

fn add_goods(menu: &mut Menu, shelf: &[ShelfPlace], letters: &[char], view: View) {
    // The stock holds only what is not sold, so its indices fall behind those of the shelf.
    let mut stock = view.stock().unwrap_or_default().into_iter().enumerate();
    for (row_index, place) in shelf.iter().enumerate() {
        if let ShelfPlace::Sold(row) = place {
            menu.add(row.clone(), |_| Next::Stay);
            continue;
        }
        let Some((stock_index, (item, price))) = stock.next() else {
            continue;
        };

        let row = item_row(&item, view);
        let mut shelf_after = shelf.to_vec();
        shelf_after[row_index] = ShelfPlace::Sold(row.clone().note("sold"));
        let row = row
            .letter(letters.get(row_index).copied())
            .note(format!("{price} gold"));
        menu.add(row, move |state| {
            trade(Action::Buy(stock_index), &shelf_after, row_index, state)
        });
    }
}

fn add_services(menu: &mut Menu, shelf: &[ShelfPlace], letters: &[char], view: View) {
    for (offer_index, offer) in view.offers().into_iter().enumerate() {
        let row_index = shelf.len() + offer_index;
        let row = MenuRow::new(capitalized(&offer.service.name));
        if offer.is_sold {
            menu.add(row.note("sold"), |_| Next::Stay);
            continue;
        }
        let row = row
            .letter(letters.get(row_index).copied())
            .note(format!("{} gold", offer.price))
            .detail(describe::service(offer.service, view.rules()));
        let shelf = shelf.to_vec();
        menu.add(row, move |state| {
            trade(Action::Pay(offer_index), &shelf, row_index, state)
        });
    }
}

fn add_identification(menu: &mut Menu, shelf: &[ShelfPlace], letters: &[char], view: View) {
    let row_index = shelf.len() + view.offers().len();
    let row = MenuRow::new("Have an item identified")
        .letter(letters.get(row_index).copied())
        .note(format!("{} gold", view.rules().merchant.identify_fee));
    let shelf = shelf.to_vec();
    let pay_for = move |slot: Slot, state: &mut State| {
        trade(Action::Identify(slot), &shelf, row_index, state)
    };
    menu.add(row, move |state| {
        choose_unknown_item(state, pay_for.clone())
    });
}

/// Makes a trade. That takes no time, so a stall opens again with `shelf`. A shrine is spent.
fn trade(action: Action, shelf: &[ShelfPlace], cursor: usize, state: &mut State) -> Next {
    if let Some(objection) = guard::objection(&action, state) {
        return objection;
    }
    let Some(events) = state.act(action) else {
        return Next::Stay;
    };
    let view = state.view();
    // An enchantment that has been bought opens a menu of its own.
    let can_trade_on = view.stock().is_some()
        && !state.run().is_over()
        && !view.must_wait()
        && !events.contains(&Event::CanEnchant);
    if can_trade_on {
        open_shop(shelf, cursor, state).after_closing_all()
    } else {
        Next::Acted(events).after_closing_all()
    }
}
