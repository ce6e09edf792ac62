//! The five questions about the hero's surroundings. None takes a turn.

use crate::app::mode::Next;
use crate::app::modes::{Cursor, CursorPurpose, Menu, Nearby};
use crate::app::state::State;
use crate::grid::Pos;
use crate::screen::MenuRow;
use crate::text::{capitalized, describe, names, surroundings};

/// Lists the enemies. Choosing one offers the ways to deal with it.
pub fn enemies(state: &mut State) -> Next {
    Nearby::Enemies.open(state, |pos, state| choose_attack(pos, state))
}

/// Lists items or places. Choosing one travels there.
pub fn destinations(nearby: Nearby, state: &mut State) -> Next {
    nearby.open(state, |pos, _| Next::GoTo(pos).after_closing_all())
}

pub fn safe_steps(state: &mut State) -> Next {
    state.answer("Safe steps", surroundings::safe_steps(state.view()));
    Next::Stay
}

pub fn status(state: &mut State) -> Next {
    state.answer("Status", state.run().scene().status_in_words());
    Next::Stay
}

fn choose_attack(pos: Pos, state: &State) -> Next {
    let view = state.view();
    let mut menu = Menu::new(describe::place(view, pos).title).beside_map();
    let approach = if pos.distance(view.pos()) == 1 {
        "Attack, or walk into it"
    } else {
        "Step towards it"
    };
    menu.add(MenuRow::new(approach).letter('a'), move |_| {
        Next::GoTo(pos).after_closing_all()
    });

    let mut aims = vec![("Look at it".to_owned(), CursorPurpose::Look)];
    if let Some(slot) = view.ammunition() {
        aims.push(("Shoot".to_owned(), CursorPurpose::Throw(slot)));
    }
    for power in view.powers() {
        if power.recharge_needed == 0 && power.ability.shape.is_aimed() {
            let name = capitalized(&names::ability(power.name));
            aims.push((name, CursorPurpose::Power(power.name)));
        }
    }
    for ((label, purpose), letter) in aims.into_iter().zip('b'..='z') {
        menu.add(MenuRow::new(label).letter(letter), move |state| {
            Cursor::open_at(purpose, pos, state).after_closing_all()
        });
    }
    Next::open(menu)
}
