//! Builds menus whose rows are items.

use crate::app::mode::Next;
use crate::app::modes::Menu;
use crate::app::state::State;
use crate::game::{ItemView, View};
use crate::scene::ObjectSymbol;
use crate::screen::MenuRow;
use crate::text::{describe, names};
use crate::world::{EquipSlot, Slot};

/// Makes the row for an item, with its description as the detail.
pub fn item_row(item: &ItemView, view: View) -> MenuRow {
    let note = match item.gear {
        Some(EquipSlot::Weapon) => "wielded",
        Some(EquipSlot::Bow) => "readied",
        Some(EquipSlot::Armor | EquipSlot::Ring) => "worn",
        None => "",
    };
    MenuRow::new(names::item(item, view.rules()))
        .symbol(ObjectSymbol::Item(item.class))
        .note(note)
        .detail(describe::item(view, item).join(" "))
}

/// Makes a menu of items from the pack, each under the letter of its slot.
pub fn item_menu(
    title: impl Into<String>,
    view: View,
    items: impl IntoIterator<Item = (Slot, ItemView)>,
    on_choose: impl Fn(Slot, &mut State) -> Next + Clone + 'static,
) -> Menu {
    let mut menu = Menu::new(title).beside_map();
    for (slot, item) in items {
        let on_choose = on_choose.clone();
        let row = item_row(&item, view).letter(slot.0);
        menu.add(row, move |state| on_choose(slot, state));
    }
    menu
}
