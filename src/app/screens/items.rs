//! The pack, and the commands that do something with an item.

use super::enchant::enchant;
use super::identify::{identify, read_to_identify};
use super::item_menu::item_menu;
use super::questions::confirm;
use crate::app::mode::Next;
use crate::app::modes::{Cursor, CursorPurpose, InvalidAnswer, Menu, Prompt};
use crate::app::state::State;
use crate::game::{Action, ItemView, View};
use crate::input::GameCommand;
use crate::rules::{Effect, ItemClass};
use crate::scene::ObjectSymbol;
use crate::screen::MenuRow;
use crate::text::{capitalized, describe, names};
use crate::world::{EquipSlot, Slot};

/// Something that the player can do with an item.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ItemVerb {
    Quaff,
    Read,
    Eat,
    Zap,
    Equip,
    Unequip,
    Throw,
    /// Give an unknown kind of item a nickname.
    Call,
    Drop,
}

impl ItemVerb {
    const ALL: [Self; 9] = [
        Self::Quaff,
        Self::Read,
        Self::Eat,
        Self::Zap,
        Self::Equip,
        Self::Unequip,
        Self::Throw,
        Self::Call,
        Self::Drop,
    ];

    fn command(self) -> GameCommand {
        match self {
            Self::Quaff => GameCommand::Quaff,
            Self::Read => GameCommand::Read,
            Self::Eat => GameCommand::Eat,
            Self::Zap => GameCommand::Zap,
            Self::Equip => GameCommand::Equip,
            Self::Unequip => GameCommand::Unequip,
            Self::Throw => GameCommand::Throw,
            Self::Call => GameCommand::Call,
            Self::Drop => GameCommand::Drop,
        }
    }

    fn label(self) -> &'static str {
        match self {
            Self::Quaff => "Drink",
            Self::Read => "Read",
            Self::Eat => "Eat",
            Self::Zap => "Zap",
            Self::Equip => "Equip",
            Self::Unequip => "Put away",
            Self::Throw => "Throw",
            Self::Call => "Nickname",
            Self::Drop => "Drop",
        }
    }

    /// Returns what to say if the verb applies to nothing in the pack.
    fn why_nothing(self) -> &'static str {
        match self {
            Self::Quaff => "You have no potions.",
            Self::Read => "You have no scrolls.",
            Self::Eat => "You have nothing to eat.",
            Self::Zap => "You have no wands.",
            Self::Equip => "You have nothing else to wield or wear.",
            Self::Unequip => "You have nothing equipped.",
            Self::Throw => "You have nothing to throw.",
            Self::Call => "You know what all your items are.",
            Self::Drop => "Your pack is empty.",
        }
    }

    fn applies_to(self, item: &ItemView) -> bool {
        match self {
            Self::Quaff => item.class == ItemClass::Potion,
            Self::Read => item.class == ItemClass::Scroll,
            Self::Eat => item.class == ItemClass::Food,
            Self::Zap => item.class == ItemClass::Wand,
            Self::Equip => item.class.is_gear() && item.gear.is_none(),
            Self::Unequip => item.gear.is_some(),
            Self::Throw => item.gear != Some(EquipSlot::Armor),
            Self::Call => item.kind.is_none(),
            Self::Drop => true,
        }
    }
}

/// Opens the pack. Choosing an item offers what can be done with it.
pub fn inventory(state: &mut State) -> Next {
    let view = state.view();
    let hero = view.hero();
    let rules = view.rules();
    let used_slots = view.pack().count();
    let title = format!("Pack: {used_slots} of {} slots", rules.player.pack_slots);
    let mut menu = item_menu(title, view, view.pack(), choose_verb);

    let mut progress = format!("Level {}, {} experience", hero.level, hero.xp);
    if let Some(needed) = rules.player.xp_for_level(hero.level + 1) {
        progress += &format!(", next at {needed}");
    }
    menu.add_intro(progress + ".");

    if hero.has_prize {
        let row = MenuRow::new(&rules.prize.name)
            .symbol(ObjectSymbol::prize(rules))
            .detail("It takes no slot, and nothing can part you from it.");
        menu.add(row, |_| Next::Stay);
    }
    menu.open_unless_empty("Your pack is empty.", state)
}

/// Opens a menu of what can be done with one item. Each verb has the letter of its command.
fn choose_verb(slot: Slot, state: &mut State) -> Next {
    let view = state.view();
    let Some(item) = view.item(slot) else {
        return Next::Stay;
    };
    let mut menu = Menu::new(capitalized(&names::item(&item, view.rules()))).beside_map();
    menu.add_intro(describe::item(view, &item).join(" "));

    for verb in ItemVerb::ALL {
        if verb.applies_to(&item) {
            let keys = state.keymap().keys(verb.command());
            let letter = keys.iter().find_map(|key| key.typed_char());
            let row = MenuRow::new(verb.label()).letter(letter);
            menu.add(row, move |state| apply(verb, slot, state));
        }
    }
    Next::open(menu)
}

/// Asks which item to apply a verb to.
pub fn pick_for(verb: ItemVerb, state: &mut State) -> Next {
    let view = state.view();
    let mut items: Vec<(Slot, ItemView)> = view.pack().collect();
    items.retain(|(_, item)| verb.applies_to(item));

    if verb == ItemVerb::Eat
        && let [(only_food, _)] = items[..]
    {
        return apply(verb, only_food, state);
    }
    if verb == ItemVerb::Throw {
        // Missiles come first, then other weapons, then the rest, and what is equipped last.
        items.sort_by_key(|(_, item)| {
            let is_equipped = item.gear.is_some();
            let is_weapon = item.class == ItemClass::Weapon;
            (is_equipped, !is_throwing_weapon(item, view), !is_weapon)
        });
    }

    let title = format!("{} what?", verb.label());
    let mut menu = item_menu(title, view, items, move |slot, state| {
        apply(verb, slot, state)
    });
    let identifications = view.hero().free_identifications;
    if verb == ItemVerb::Read && identifications > 0 {
        let row = MenuRow::new("Identify an item")
            .letter('I')
            .note(format!("{identifications} left"))
            .detail("This is left over from a scroll, and takes no time.");
        menu.add(row, |state| identify(state).after_closing());
    }
    let enchantments = view.hero().enchantments_due;
    if verb == ItemVerb::Read && enchantments > 0 {
        let row = MenuRow::new("Place an enchantment")
            .letter('E')
            .note(format!("{enchantments} left"))
            .detail("This is left over from a scroll, and takes no time.");
        menu.add(row, |state| enchant(state).after_closing());
    }
    menu.open_unless_empty(verb.why_nothing(), state)
}

/// Whether an item is a weapon that comes in stacks, such as darts, and is not in the hand.
pub fn is_throwing_weapon(item: &ItemView, view: View) -> bool {
    let stacks = item.kind.is_some_and(|id| view.rules().items[&id].stacks());
    item.class == ItemClass::Weapon && item.gear.is_none() && stacks
}

/// Aims the readied bow.
pub fn fire(state: &mut State) -> Next {
    let view = state.view();
    if let Some(slot) = view.ammunition() {
        return Cursor::open(CursorPurpose::Throw(slot), state);
    }
    if view.worn(EquipSlot::Bow).is_some() {
        state.say("You have nothing that your bow can fire.");
    } else {
        state.say("You have no bow readied.");
    }
    Next::Stay
}

/// Applies a verb to the item in `slot`, after asking for whatever else that needs.
fn apply(verb: ItemVerb, slot: Slot, state: &mut State) -> Next {
    let view = state.view();
    let Some(item) = view.item(slot) else {
        return Next::close_all();
    };
    let next = match verb {
        // The menus stay open behind this prompt, so that cancelling goes back to them.
        ItemVerb::Call => return ask_for_nickname(slot, &item, view),
        ItemVerb::Read if is_known_identify_scroll(&item, view) => read_to_identify(slot, state),
        ItemVerb::Quaff | ItemVerb::Read | ItemVerb::Eat => Next::Act(Action::Use(slot)),
        ItemVerb::Zap if needs_aiming(&item, view) => Cursor::open(CursorPurpose::Zap(slot), state),
        ItemVerb::Zap => Next::Act(Action::Zap(slot, view.pos())),
        ItemVerb::Equip if item.class == ItemClass::Ring && must_swap_ring(view) => {
            ask_which_ring_to_swap(slot, view)
        }
        ItemVerb::Equip => Next::Act(Action::Equip(slot)),
        ItemVerb::Unequip => Next::Act(Action::Unequip(slot)),
        ItemVerb::Throw if item.gear.is_some() && item.count == 1 => {
            ask_to_throw_gear(slot, &item, view)
        }
        ItemVerb::Throw => Cursor::open(CursorPurpose::Throw(slot), state),
        ItemVerb::Drop => Next::Act(Action::Drop(slot)),
    };
    next.after_closing_all()
}

/// Whether the hero knows that this item identifies another, and does nothing else.
fn is_known_identify_scroll(item: &ItemView, view: View) -> bool {
    let Some(id) = item.kind else {
        return false;
    };
    match view.rules().items[&id].effects[..] {
        [only] => only.effect == Effect::Identify,
        _ => false,
    }
}

/// Whether a wand needs a target. One that is known to be empty does not.
fn needs_aiming(wand: &ItemView, view: View) -> bool {
    let may_have_charges = wand.detail.is_none_or(|detail| detail.charges > 0);
    wand.needs_target(view.rules()) && may_have_charges
}

fn ask_to_throw_gear(slot: Slot, item: &ItemView, view: View) -> Next {
    let name = names::item(item, view.rules());
    confirm(
        "Throw what you are using?",
        &format!("You will be without your {name}."),
        "throw it",
        move |state| Cursor::open(CursorPurpose::Throw(slot), state),
    )
}

fn worn_rings(view: View) -> impl Iterator<Item = (Slot, ItemView)> {
    view.equipped()
        .filter(|(_, item)| item.gear == Some(EquipSlot::Ring))
}

/// Whether the hero can wear rings, but has no finger free.
fn must_swap_ring(view: View) -> bool {
    let max_rings = view.rules().player.rings;
    max_rings > 0 && worn_rings(view).count() >= max_rings
}

fn ask_which_ring_to_swap(new_ring: Slot, view: View) -> Next {
    let swap = move |old_ring: Slot, state: &mut State| {
        let next = match state.act(Action::Unequip(old_ring)) {
            // Taking the ring off took a turn, in which the hero may have been killed or disabled.
            Some(events) if state.run().is_over() || state.view().must_wait() => {
                Next::Acted(events)
            }
            Some(_) => Next::Act(Action::Equip(new_ring)),
            None => Next::Stay,
        };
        next.after_closing_all()
    };
    Next::open(item_menu(
        "In place of which ring?",
        view,
        worn_rings(view),
        swap,
    ))
}

/// Asks for a nickname. An empty answer removes the old one.
fn ask_for_nickname(slot: Slot, item: &ItemView, view: View) -> Next {
    let one_unnamed = ItemView {
        count: 1,
        nickname: None,
        ..*item
    };
    let title = format!("Call the {}", names::item(&one_unnamed, view.rules()));
    Next::open(Prompt::new(title, move |text, _| {
        let nickname = if text.is_empty() {
            None
        } else {
            Some(text.parse().map_err(InvalidAnswer::because)?)
        };
        Ok(Next::Act(Action::Call(slot, nickname)).after_closing_all())
    }))
}
