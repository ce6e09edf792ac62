//! Deals the unknown kinds of item, and the unknown enchantments and charges.

use std::collections::BTreeMap;

use crate::game::query::stats::{self, Enchantments};
use crate::game::state::{Game, HERO};
use crate::mapgen::spawn;
use crate::rng::Rng;
use crate::rules::{Id, Rules, Stat};
use crate::world::{EquipSlot, Item, Loot, PlacedLoot};

/// A deal that contradicts what the hero has seen is thrown away, up to this many times.
const MAX_DEALS: usize = 20;

/// Deals the unknown items again. A deal is kept only if the hero's armour and strength stay the
/// same: the player can see those, and a worn ring may have changed them.
pub fn deal(game: &mut Game) {
    if !game.rules.loot.unknown {
        return;
    }
    let shown = shown_stats(game);
    let pack = game.hero.pack.clone();
    for _ in 0..MAX_DEALS {
        let new_kinds = deal_kinds(game);
        for item in game.hero.pack.items_mut() {
            deal_item(item, &new_kinds, &game.rules, &mut game.rng);
        }
        if shown_stats(game) == shown {
            deal_floor_items(game, &new_kinds);
            rekey(&mut game.knowledge.appearances, &new_kinds);
            rekey(&mut game.knowledge.nicknames, &new_kinds);
            return;
        }
        game.hero.pack = pack.clone();
    }
}

fn shown_stats(game: &Game) -> [i32; 2] {
    [
        stats::total(game, HERO, Stat::Armor),
        stats::hero_strength(game),
    ]
}

/// Maps each unknown kind to the kind that takes over its appearance.
fn deal_kinds(game: &mut Game) -> BTreeMap<Id, Id> {
    let mut new_kinds = BTreeMap::new();
    let old_kinds = unknown_kinds(game);
    let mut undealt = old_kinds.clone();
    undealt.sort_unstable();

    for old in old_kinds {
        let items = &game.rules.items;
        let class = items[&old].class;
        let same_class = undealt.iter().filter(|id| items[*id].class == class);
        let choices = same_class.clone().map(|&id| (id, items[&id].weight));
        let drawn = game.rng.weighted(choices);
        // Kinds that are never generated have no weight, and go to the appearances that are left.
        let first_left = same_class.copied().next();
        if let Some(new) = drawn.or(first_left) {
            undealt.retain(|&id| id != new);
            new_kinds.insert(old, new);
        }
    }
    new_kinds
}

/// Lists the unknown kinds. Those in the pack come first, and so are likelier to get common kinds.
fn unknown_kinds(game: &Game) -> Vec<Id> {
    let knowledge = &game.knowledge;
    let mut kinds: Vec<Id> = knowledge.appearances.keys().copied().collect();
    kinds.retain(|kind| game.rules.items.contains_key(kind));
    kinds.retain(|&kind| !knowledge.knows(kind, &game.rules));
    kinds.sort_by_cached_key(|&kind| {
        let is_carried = game.hero.pack.iter().any(|(_, item)| item.kind == kind);
        (!is_carried, knowledge.appearances[&kind])
    });
    kinds
}

fn deal_floor_items(game: &mut Game, new_kinds: &BTreeMap<Id, Id>) {
    let level = &mut game.level;
    for PlacedLoot { loot, .. } in level.loot.iter_mut().chain(&mut level.remembered_loot) {
        if let Loot::Item(item) = loot {
            deal_item(item, new_kinds, &game.rules, &mut game.rng);
        }
    }
}

fn deal_item(item: &mut Item, new_kinds: &BTreeMap<Id, Id>, rules: &Rules, rng: &mut Rng) {
    if !item.kind_revealed
        && let Some(&kind) = new_kinds.get(&item.kind)
    {
        item.kind = kind;
    }

    // The stats bar shows what worn armour is worth.
    let has_known_numbers = Enchantments::Known.include(item, rules)
        || rules.items[&item.kind].stacks()
        || item.equipped_in == Some(EquipSlot::Armor);
    if has_known_numbers {
        return;
    }
    let dealt = roll_like(item, rules, rng);
    item.bonus = dealt.bonus;
    item.damage_bonus = dealt.damage_bonus;
    item.charges = dealt.charges;
    if !item.curse_known {
        item.cursed = dealt.cursed;
    }
}

/// Rolls an item of the same kind, with the same curse if the hero knows of that.
fn roll_like(item: &Item, rules: &Rules, rng: &mut Rng) -> Item {
    for _ in 0..MAX_DEALS {
        let mut dealt = spawn::item(rules, item.kind, rng);
        spawn::enchant_or_curse(&mut dealt, rules, rng);
        if !item.curse_known || dealt.cursed == item.cursed {
            return dealt;
        }
    }
    spawn::item(rules, item.kind, rng)
}

/// Moves each value to the kind that has taken the place of its key.
fn rekey(by_kind: &mut BTreeMap<Id, Id>, new_kinds: &BTreeMap<Id, Id>) {
    for (old, value) in std::mem::take(by_kind) {
        by_kind.insert(new_kinds.get(&old).copied().unwrap_or(old), value);
    }
}
