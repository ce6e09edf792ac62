//! The effects that change the hero's equipment.

use super::report::{self, Noticed};
use super::source::EffectSource;
use crate::game::query::{perception, stats};
use crate::game::state::HERO;
use crate::game::{Event, Game, ItemView};
use crate::mapgen::spawn;
use crate::rng::Dice;
use crate::rules::{Id, ItemClass, Talent};
use crate::world::{EquipSlot, Item, Slot};

/// Far more than play can reach, but low enough that the sums of an attack cannot overflow.
const MAX_ENCHANTMENT: i32 = 10_000_000;

/// Adds 1 to the worn armour, or to the weapon's accuracy or damage, and lifts the item's curse.
pub fn enchant(game: &mut Game, gear: EquipSlot) -> Noticed {
    let improves_damage = gear == EquipSlot::Weapon && game.rng.below(2) == 0;
    // If the last event told of enchanting this same gear, it is taken back. A scroll that
    // enchants several times over then gets one message, with the final result.
    game.events
        .pop_if(|event| matches!(event, Event::Enchanted(item) if item.gear == Some(gear)));
    change_worn(game, gear, Event::Enchanted, |item| {
        let bonus = if improves_damage {
            &mut item.damage_bonus
        } else {
            &mut item.bonus
        };
        if *bonus < MAX_ENCHANTMENT {
            *bonus += 1;
        }
        item.cursed = false;
        item.identified = true;
    })
}

/// Puts a new random rune on the weapon or the armour. A stack of weapons cannot bear one.
pub fn inscribe(game: &mut Game, gear: EquipSlot) -> Noticed {
    let class = if gear == EquipSlot::Weapon {
        ItemClass::Weapon
    } else {
        ItemClass::Armor
    };
    let worn = game.hero.pack.worn(gear);
    let is_single = worn.is_some_and(|(_, item)| !game.rules.items[&item.kind].stacks());
    let present = worn.and_then(|(_, item)| item.rune);
    let rune = other_rune(game, class, present);
    if !is_single || rune.is_none() {
        return Noticed::No;
    }
    change_worn(game, gear, Event::Enchanted, |item| item.rune = rune)
}

/// Draws a rune for this class of item that is not the `present` one, if there is any.
fn other_rune(game: &mut Game, class: ItemClass, present: Option<Id>) -> Option<Id> {
    // The first draw is among all runes, and only a repeat draws again. A single draw among the
    // others would give different runes for the same seed.
    let drawn = spawn::rune(&game.rules, class, &mut game.rng)?;
    if Some(drawn) != present {
        return Some(drawn);
    }
    let runes = game.rules.runes.iter();
    let others = runes
        .filter(|&(&id, rune)| rune.class == class && Some(id) != present)
        .map(|(&id, rune)| (id, rune.weight));
    game.rng.weighted(others)
}

pub fn make_rustproof(game: &mut Game) -> Noticed {
    change_worn(game, EquipSlot::Armor, Event::Protected, |armor| {
        armor.rustproof = true;
    })
}

/// Lifts the curses on all that is equipped. It feels the same whether or not there were any.
pub fn remove_curses(game: &mut Game, source: EffectSource) -> Noticed {
    for item in game.hero.pack.items_mut() {
        if item.equipped_in.is_some() {
            item.cursed = false;
        }
    }
    report::unless_passive(game, source, Event::Uncursed)
}

pub fn rust(game: &mut Game) -> Noticed {
    let Some((_, armor)) = game.hero.pack.worn(EquipSlot::Armor) else {
        return Noticed::No;
    };
    if armor.rustproof || stats::has_talent(game, HERO, Talent::Rustproof) {
        let event = Event::RustResisted(perception::item_view(game, armor));
        return report::always(game, event);
    }
    // Rust stops at one point of protection, so that armour is always better than none.
    if game.rules.items[&armor.kind].armor + armor.bonus <= 1 {
        return Noticed::No;
    }
    change_worn(game, EquipSlot::Armor, Event::Rusted, |armor| {
        armor.bonus -= 1;
        armor.rust += 1;
    })
}

/// Adds charges to every wand in the pack.
pub fn refill_wands(game: &mut Game, amount: Dice) -> Noticed {
    let mut has_wand = false;
    for item in game.hero.pack.items_mut() {
        if game.rules.items[&item.kind].class == ItemClass::Wand {
            let gained = amount.roll(&mut game.rng) as u32;
            item.charges = item.charges.saturating_add(gained);
            has_wand = true;
        }
    }
    if !has_wand {
        return Noticed::No;
    }
    report::always(game, Event::Refilled)
}

/// Calls [`change_item`] on what is equipped at `gear`, if anything is.
fn change_worn(
    game: &mut Game,
    gear: EquipSlot,
    event: fn(ItemView) -> Event,
    change: impl FnOnce(&mut Item),
) -> Noticed {
    let Some((slot, _)) = game.hero.pack.worn(gear) else {
        return Noticed::No;
    };
    change_item(game, slot, event, change);
    Noticed::Yes
}

/// Changes an item of the pack, and reports an event about the item as it is afterwards.
pub fn change_item(
    game: &mut Game,
    slot: Slot,
    event: fn(ItemView) -> Event,
    change: impl FnOnce(&mut Item),
) {
    let Some(item) = game.hero.pack.get_mut(slot) else {
        return;
    };
    change(item);
    let changed = *item;
    game.report(event(perception::item_view(game, &changed)));
}
