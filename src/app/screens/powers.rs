//! Choosing one of the hero's powers.

use crate::app::mode::Next;
use crate::app::modes::{Cursor, CursorPurpose, Menu};
use crate::app::state::State;
use crate::game::Action;
use crate::rules::{Id, Shape};
use crate::screen::MenuRow;
use crate::text::{capitalized, describe, names};

/// Asks which power to use, unless the hero has only one.
pub fn powers(state: &mut State) -> Next {
    let view = state.view();
    if let [only] = view.powers()[..] {
        return use_power(only.name, state);
    }

    let mut menu = Menu::new("Use which power?").beside_map();
    for (power, letter) in view.powers().into_iter().zip('a'..='z') {
        let name = power.name;
        let row = MenuRow::new(capitalized(&names::ability(name)))
            .letter(letter)
            .note(names::readiness(power))
            .detail(describe::power(view, power));
        menu.add(row, move |state| use_power(name, state).after_closing_all());
    }
    menu.open_unless_empty("You have no powers.", state)
}

/// Uses a power, after aiming if it needs that. The game refuses one that is not ready, and says why.
fn use_power(name: Id, state: &mut State) -> Next {
    let view = state.view();
    let needs_aiming = view.powers().iter().any(|power| {
        let is_ready = power.recharge_needed == 0;
        let is_centred_on_hero = matches!(power.ability.shape, Shape::User | Shape::Burst);
        power.name == name && is_ready && !is_centred_on_hero
    });
    if needs_aiming {
        Cursor::open(CursorPurpose::Power(name), state)
    } else {
        Next::Act(Action::Power(name, view.pos()))
    }
}
