//! Choosing between two ways down.

use crate::app::mode::Next;
use crate::app::modes::Menu;
use crate::app::state::State;
use crate::autopilot;
use crate::grid::Pos;
use crate::screen::MenuRow;
use crate::text::{capitalized, counted};

/// Offers the known stairs down, with the cursor on the nearer. Each keeps its letter wherever the
/// hero stands. `go` is called with the chosen one.
pub fn choose_stairs(state: &State, go: fn(Pos, &mut State) -> Next) -> Next {
    let view = state.view();
    let mut ways = Vec::new();
    for exit in view.known_exits() {
        ways.push((autopilot::steps_to(view, exit.pos), exit));
    }
    let steps_of_row = |row: &usize| {
        let (steps, _) = ways[*row];
        steps.unwrap_or(usize::MAX)
    };
    let nearer = (0..ways.len()).min_by_key(steps_of_row);

    let mut menu = Menu::new("Which way down?").beside_map();

    for ((steps, exit), letter) in ways.into_iter().zip('a'..) {
        let distance = match steps {
            Some(steps) => counted(steps as u64, "step"),
            None => "no known way".to_owned(),
        };
        // Both signs must be in view at once, to be compared, so they are no details.
        let floor_type = &view.rules().floor_types[&exit.floor_type];
        let sign = format!(
            "{}: {}",
            capitalized(&floor_type.name),
            floor_type.description
        );
        let row = MenuRow::new(sign)
            .letter(letter)
            .note(distance)
            .place(exit.pos);
        menu.add(row, move |state| go(exit.pos, state).after_closing_all());
    }
    Next::open(menu.with_cursor_at(nearer.unwrap_or(0)))
}
