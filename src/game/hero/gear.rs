//! Putting things on, taking them off, putting them down, and what magic does to them.

use super::items;
use crate::game::actors::HERO;
use crate::game::senses::item_view;
use crate::game::{Cost, Event, Game, ItemView, ONE_ACTION, Refusal, ground, stats};
use crate::mapgen::spawn;
use crate::rng::Dice;
use crate::rules::{Boost, Class, Talent};
use crate::world::{Gear, Item, Loot, Placed, Slot};

/// Far beyond play, and low enough that the sums of an attack cannot overflow.
const MAX_ENCHANTMENT: i32 = 10_000_000;

pub fn item_in(game: &Game, slot: Slot) -> Result<Item, Refusal> {
    game.hero.pack.get(slot).copied().ok_or(Refusal::NoSuchItem)
}

/// The item in `slot`, unless a curse binds it to the hero.
pub fn loose_item_in(game: &Game, slot: Slot) -> Result<Item, Refusal> {
    let item = item_in(game, slot)?;
    if item.cursed && item.gear.is_some() {
        Err(Refusal::Cursed(item_view(game, &item)))
    } else {
        Ok(item)
    }
}

pub fn equip(game: &mut Game, slot: Slot) -> Result<Cost, Refusal> {
    let rules = game.rules();
    let item = item_in(game, slot)?;
    let kind = &rules.items[&item.kind];
    let gear = Gear::for_kind(kind).ok_or_else(|| Refusal::CannotEquip(item_view(game, &item)))?;
    if item.gear.is_some() {
        return Err(Refusal::AlreadyEquipped(item_view(game, &item)));
    }
    let mut cost = cost_to_change(game, Some(gear));
    if gear == Gear::Ring {
        if game
            .hero
            .pack
            .equipped()
            .filter(|(_, item)| item.gear == Some(gear))
            .count()
            >= rules.player.rings
        {
            return Err(Refusal::NoFreeFinger);
        }
    } else if let Some((old, _)) = game.hero.pack.worn(gear) {
        let extra = unequip(game, old)?;
        cost += if gear == Gear::Armor { extra } else { 0 };
    }
    alter_item(game, slot, Event::Equipped, |item| {
        item.gear = Some(gear);
        item.tried = true;
        item.identified |= gear == Gear::Armor;
    });
    // The dashboard would give these away.
    if matches!(kind.boosts, Some(Boost::Armor | Boost::Strength))
        || kind.stats != Default::default() && kind.class.is_magic()
    {
        items::reveal(game, slot);
    }
    if item.cursed {
        alter_item(game, slot, Event::CurseFelt, |_| ());
    }
    Ok(cost)
}

pub fn unequip(game: &mut Game, slot: Slot) -> Result<Cost, Refusal> {
    let item = loose_item_in(game, slot)?;
    if item.gear.is_none() {
        return Err(Refusal::NotEquipped(item_view(game, &item)));
    }
    alter_item(game, slot, Event::Unequipped, |item| item.gear = None);
    Ok(cost_to_change(game, item.gear))
}

pub fn drop_item(game: &mut Game, slot: Slot) -> Result<Cost, Refusal> {
    let held = loose_item_in(game, slot)?;
    // One is enough to scare, but keeping the rest back would give an unknown kind away.
    let scares =
        game.rules.items[&held.kind].scares && game.knowledge.knows(held.kind, &game.rules);
    let item = game
        .hero
        .pack
        .take(slot, if scares { 1 } else { held.count })
        .ok_or(Refusal::NoSuchItem)?;
    ground::drop_loot(
        game,
        Placed {
            discarded: true,
            ..Placed::new(game.hero.body.pos, Loot::Item(item))
        },
    );
    game.tell(Event::Dropped(item_view(game, &item)));
    Ok(cost_to_change(game, held.gear))
}

fn cost_to_change(game: &Game, gear: Option<Gear>) -> Cost {
    if gear == Some(Gear::Armor) {
        game.rules.combat.armor_turns
    } else {
        ONE_ACTION
    }
}

pub fn enchant(game: &mut Game, gear: Gear) -> bool {
    let to_damage = gear == Gear::Weapon && game.rng.below(2) == 0;
    alter_worn(game, gear, Event::Enchanted, |item| {
        let bonus = if to_damage {
            &mut item.damage_bonus
        } else {
            &mut item.bonus
        };
        *bonus += i32::from(*bonus < MAX_ENCHANTMENT);
        item.cursed = false;
        item.identified = true;
    })
}

pub fn inscribe(game: &mut Game, gear: Gear) -> bool {
    let class = if gear == Gear::Weapon {
        Class::Weapon
    } else {
        Class::Armor
    };
    let is_single = game
        .hero
        .pack
        .worn(gear)
        .is_some_and(|(_, item)| !game.rules.items[&item.kind].stacks());
    let rune = spawn::rune(&game.rules, class, &mut game.rng);
    is_single && rune.is_some() && alter_worn(game, gear, Event::Enchanted, |item| item.rune = rune)
}

pub fn protect(game: &mut Game) -> bool {
    alter_worn(game, Gear::Armor, Event::Protected, |armor| {
        armor.rustproof = true
    })
}

/// Always true, since the hero cannot tell whether there was a curse.
pub fn uncurse(game: &mut Game) -> bool {
    for item in game
        .hero
        .pack
        .items_mut()
        .filter(|item| item.gear.is_some())
    {
        item.cursed = false;
    }
    true
}

pub fn rust(game: &mut Game) -> bool {
    let Some((_, armor)) = game.hero.pack.worn(Gear::Armor) else {
        return false;
    };
    if armor.rustproof || stats::has_knack(game, HERO, Talent::Rustproof) {
        return alter_worn(game, Gear::Armor, Event::RustResisted, |_| ());
    }
    // Even a ruin is better than nothing.
    game.rules.items[&armor.kind].armor + armor.bonus > 1
        && alter_worn(game, Gear::Armor, Event::Rusted, |armor| {
            (armor.bonus, armor.rust) = (armor.bonus - 1, armor.rust + 1)
        })
}

pub fn refill(game: &mut Game, amount: Dice) -> bool {
    let mut has_wand = false;
    for wand in game
        .hero
        .pack
        .items_mut()
        .filter(|item| game.rules.items[&item.kind].class == Class::Wand)
    {
        wand.charges = wand
            .charges
            .saturating_add(amount.roll(&mut game.rng) as u32);
        has_wand = true;
    }
    if has_wand {
        game.tell(Event::Refilled);
    }
    has_wand
}

/// Changes the item worn at `gear`, if there is one, and tells of the result.
fn alter_worn(
    game: &mut Game,
    gear: Gear,
    event: fn(ItemView) -> Event,
    change: impl FnOnce(&mut Item),
) -> bool {
    let Some((slot, _)) = game.hero.pack.worn(gear) else {
        return false;
    };
    alter_item(game, slot, event, change);
    true
}

fn alter_item(
    game: &mut Game,
    slot: Slot,
    event: fn(ItemView) -> Event,
    change: impl FnOnce(&mut Item),
) {
    if let Some(item) = game.hero.pack.get_mut(slot) {
        change(item);
        let item = *item;
        game.tell(event(item_view(game, &item)));
    }
}
