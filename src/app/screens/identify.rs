//! Choosing an item to identify.

use super::item_menu::item_menu;
use crate::app::mode::Next;
use crate::app::modes::Menu;
use crate::app::state::State;
use crate::game::{Action, View};
use crate::input::GameCommand;
use crate::world::Slot;

/// Spends a free identification that a scroll has given. If the player cancels, it is kept
/// for later.
pub fn identify(state: &mut State) -> Next {
    let menu = unknown_items_menu(state.view(), |slot, _| {
        Next::Act(Action::Identify(slot)).after_closing_all()
    });
    let menu = menu.on_cancel(|state| {
        state.say(how_to_identify_later(state));
        Next::close_all()
    });
    let why_empty = format!(
        "You know all that you carry. {}",
        how_to_identify_later(state)
    );
    menu.open_unless_empty(&why_empty, state)
}

/// Reads a known scroll of identify. The item is chosen first, so that cancelling costs nothing.
pub fn read_to_identify(scroll: Slot, state: &mut State) -> Next {
    let read_and_identify = move |slot: Slot, state: &mut State| {
        let next = match state.act(Action::Use(scroll)) {
            Some(_) if state.run().is_over() => Next::Acted(Vec::new()),
            Some(_) => Next::Act(Action::Identify(slot)),
            None => Next::Stay,
        };
        next.after_closing_all()
    };
    choose_unknown_item(state, read_and_identify).after_closing_all()
}

/// Opens a menu of the items that are not fully known, or says that there are none.
pub fn choose_unknown_item(
    state: &mut State,
    on_choose: impl Fn(Slot, &mut State) -> Next + Clone + 'static,
) -> Next {
    let menu = unknown_items_menu(state.view(), on_choose);
    menu.open_unless_empty("You have nothing to identify.", state)
}

fn unknown_items_menu(
    view: View,
    on_choose: impl Fn(Slot, &mut State) -> Next + Clone + 'static,
) -> Menu {
    let unknown = view.pack().filter(|(_, item)| !item.is_fully_known());
    item_menu("Identify what?", view, unknown, on_choose)
}

fn how_to_identify_later(state: &State) -> String {
    match state.key_name(GameCommand::Read) {
        Some(key) => format!("Press {key} when you want to identify an item."),
        None => "Read when you want to identify an item.".to_owned(),
    }
}
