//! Choosing a power, and aiming it.

use super::items::offer;
use crate::app::mode::Next;
use crate::app::modes::{Cursor, Menu, Purpose};
use crate::app::state::State;
use crate::game::Action;
use crate::rules::{Id, Shape};
use crate::text::{capitalized, describe, names};
use crate::ui::overlays::MenuRow;

pub fn powers(state: &mut State) -> Next {
    let view = state.view();
    if let [only] = view.powers()[..] {
        return begin(only.name, state);
    }
    let mut menu = Menu::new("Use which power?");
    for (power, letter) in view.powers().into_iter().zip('a'..='z') {
        let row =
            MenuRow::new(capitalized(&names::ability(power.name))).note(names::readiness(power));
        let name = power.name;
        menu.add(
            row.letter(letter).detail(describe::power(view, power)),
            move |state| begin(name, state).at_home(),
        );
    }
    offer(menu, "You have no powers.", state)
}

/// One that is not ready goes straight to the game, which says why.
fn begin(name: Id, state: &mut State) -> Next {
    let view = state.view();
    let needs_aim = view.powers().iter().any(|it| {
        it.name == name && it.needed == 0 && !matches!(it.ability.shape, Shape::User | Shape::Burst)
    });
    if needs_aim {
        Cursor::open(Purpose::Power(name), state)
    } else {
        Next::Act(Action::Power(name, view.pos()))
    }
}
