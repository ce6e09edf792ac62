//! Picking things up, putting them on, taking them off and dropping them.

use super::cost::{ActionCost, FREE, ONE_ACTION};
use crate::game::query::items;
use crate::game::query::perception::item_view;
use crate::game::resolve::changes::{gear, identify, loot, placement};
use crate::game::{Event, Game, Refusal};
use crate::rules::{Condition, ItemKind, Modifiers, Stat};
use crate::world::{EquipSlot, Loot, PlacedLoot, Slot};

pub fn pick_up(game: &mut Game) -> Result<ActionCost, Refusal> {
    let here: Vec<&PlacedLoot> = game.level.loot_at(game.hero.body.pos).collect();
    if here.is_empty() {
        return Err(Refusal::NothingHere);
    }
    if game.hero.body.is(Condition::Levitating) {
        return Err(Refusal::Floating);
    }
    let fits = |placed: &&PlacedLoot| items::fits_in_pack(game, &placed.loot);
    if !here.iter().any(fits) {
        return Err(Refusal::PackFull);
    }
    loot::pick_up_all(game);
    // Taking the prize may have won the game.
    Ok(if game.is_over() { FREE } else { ONE_ACTION })
}

/// Equips an item, after taking off the weapon, bow or armour that it replaces.
pub fn equip(game: &mut Game, slot: Slot) -> Result<ActionCost, Refusal> {
    let rules = game.shared_rules();
    let item = items::item_in(game, slot)?;
    let kind = &rules.items[&item.kind];
    let Some(place) = EquipSlot::for_kind(kind) else {
        return Err(Refusal::CannotEquip(item_view(game, &item)));
    };
    if item.equipped_in.is_some() {
        return Err(Refusal::AlreadyEquipped(item_view(game, &item)));
    }

    let mut cost = cost_to_change(game, Some(place));
    if place == EquipSlot::Ring {
        check_free_finger(game)?;
    } else if let Some((replaced, _)) = game.hero.pack.worn(place) {
        let cost_to_take_off = unequip(game, replaced)?;
        // Weapons are swapped in one motion.
        if place == EquipSlot::Armor {
            cost += cost_to_take_off;
        }
    }

    gear::change_item(game, slot, Event::Equipped, |item| {
        item.equipped_in = Some(place);
        item.curse_known = true;
        // The dashboard shows the hero's armour, so its bonus is no secret.
        item.identified |= place == EquipSlot::Armor;
    });
    if shows_on_dashboard(kind) {
        identify::fully(game, slot);
    }
    if item.cursed {
        let worn = items::item_in(game, slot)?;
        game.report(Event::CurseFelt(item_view(game, &worn)));
    }
    Ok(cost)
}

fn check_free_finger(game: &Game) -> Result<(), Refusal> {
    let equipped = game.hero.pack.equipped();
    let rings = equipped.filter(|(_, item)| item.equipped_in == Some(EquipSlot::Ring));
    if rings.count() >= game.rules.player.rings {
        return Err(Refusal::NoFreeFinger);
    }
    Ok(())
}

/// Whether wearing this kind changes a number that the player can see, which gives it away.
fn shows_on_dashboard(kind: &ItemKind) -> bool {
    let boosts_shown_stat = matches!(kind.boosts, Some(Stat::Armor | Stat::Strength));
    let has_magic_stats = kind.class.is_magic() && kind.stats != Modifiers::default();
    boosts_shown_stat || has_magic_stats
}

pub fn unequip(game: &mut Game, slot: Slot) -> Result<ActionCost, Refusal> {
    let item = items::removable_item_in(game, slot)?;
    if item.equipped_in.is_none() {
        return Err(Refusal::NotEquipped(item_view(game, &item)));
    }
    gear::change_item(game, slot, Event::Unequipped, |item| {
        item.equipped_in = None
    });
    Ok(cost_to_change(game, item.equipped_in))
}

/// Drops a whole stack, or just one of an item that is known to scare monsters.
pub fn drop_item(game: &mut Game, slot: Slot) -> Result<ActionCost, Refusal> {
    let held = items::removable_item_in(game, slot)?;
    // One is enough to ward a cell. An unknown kind is dropped whole like any other, since
    // dropping only one would tell the player what it is.
    let is_known_to_scare =
        game.rules.items[&held.kind].scares && game.knowledge.knows(held.kind, &game.rules);
    let count = if is_known_to_scare { 1 } else { held.count };
    let pack = &mut game.hero.pack;
    let dropped = pack.take(slot, count).ok_or(Refusal::NoSuchItem)?;

    let mut placed = PlacedLoot::new(game.hero.body.pos, Loot::Item(dropped));
    placed.discarded = true;
    placement::drop_loot(&mut game.level, placed);
    game.report(Event::Dropped(item_view(game, &dropped)));
    Ok(cost_to_change(game, held.equipped_in))
}

fn cost_to_change(game: &Game, place: Option<EquipSlot>) -> ActionCost {
    if place == Some(EquipSlot::Armor) {
        game.rules.combat.armor_turns
    } else {
        ONE_ACTION
    }
}
