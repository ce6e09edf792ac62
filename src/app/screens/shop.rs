//! The merchant's stall, and shrines.

use super::items;
use crate::app::mode::Next;
use crate::app::modes::Menu;
use crate::app::state::State;
use crate::game::Action;
use crate::text::{capitalized, describe};
use crate::ui::overlays::MenuRow;
use crate::world::Slot;

pub fn shop(state: &mut State) -> Next {
    let goods = state.view().stock().map_or(0, |stock| stock.len());
    stall(vec![None; goods], 0, state)
}

/// A row that has been sold stays in its place on the `shelf`, so that the same keys never buy something else.
fn stall(shelf: Vec<Option<MenuRow>>, cursor: usize, state: &State) -> Next {
    let view = state.view();
    let underfoot = view
        .chart()
        .tile(view.pos())
        .cell
        .layers()
        .rev()
        .map(|layer| &view.rules().terrain[layer]);
    let shrine = underfoot.into_iter().find(|kind| !kind.offers.is_empty());
    let mut menu =
        Menu::new(shrine.map_or("The merchant".to_owned(), |kind| capitalized(&kind.name)))
            .at_row(cursor);
    let cost = if view.rules().score.gold_found {
        ""
    } else {
        " What you spend is lost to your score."
    };
    let once = if shrine.is_some() {
        " It answers only once."
    } else {
        ""
    };
    menu.intro([format!("You have {} gold.{once}{cost}", view.hero().gold)]);
    let mut letters = Slot::all().map(|slot| slot.0);
    let mut stock = view.stock().unwrap_or_default().into_iter().enumerate();
    for ((place, sold), letter) in shelf.iter().enumerate().zip(&mut letters) {
        if let Some(row) = sold {
            menu.add(row.clone(), |_| Next::Stay);
        } else if let Some((index, (item, price))) = stock.next() {
            let row = items::row(&item, view);
            let mut after = shelf.clone();
            after[place] = Some(row.clone().note("sold"));
            let buy = move |state: &mut State| trade(Action::Buy(index), &after, place, state);
            menu.add(row.letter(letter).note(format!("{price} gold")), buy);
        }
    }
    for ((index, offer), letter) in view.offers().into_iter().enumerate().zip(&mut letters) {
        let row = MenuRow::new(capitalized(&offer.service.name))
            .letter(letter)
            .note(format!("{} gold", offer.price));
        let (shelf, place) = (shelf.clone(), shelf.len() + index);
        let pay = move |state: &mut State| trade(Action::Pay(index), &shelf, place, state);
        menu.add(
            row.detail(describe::service(offer.service, view.rules())),
            pay,
        );
    }
    if view.stock().is_none() {
        return Next::open(menu);
    }
    let place = shelf.len() + view.offers().len();
    let fee = MenuRow::new("Have an item identified")
        .note(format!("{} gold", view.rules().merchant.identify_fee));
    menu.add(
        MenuRow {
            letter: letters.next(),
            ..fee
        },
        move |state| {
            let shelf = shelf.clone();
            let choose = move |slot: Slot, state: &mut State| {
                trade(Action::Identify(slot), &shelf, place, state)
            };
            items::offer(
                items::unknown_items(state, choose),
                "You have nothing to identify.",
                state,
            )
        },
    );
    Next::open(menu)
}

/// Trading takes no time, so the stall stays open. A shrine is spent.
fn trade(action: Action, shelf: &[Option<MenuRow>], cursor: usize, state: &mut State) -> Next {
    let Some(events) = state.act(action) else {
        return Next::Stay;
    };
    let stays_open =
        state.view().stock().is_some() && !state.run().is_over() && !state.view().must_wait();
    if stays_open {
        stall(shelf.to_vec(), cursor, state)
    } else {
        Next::Acted(events)
    }
    .at_home()
}
