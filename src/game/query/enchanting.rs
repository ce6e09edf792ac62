//! What the hero can enchant, and what enchantments give a power.

use super::powers;
use crate::game::action::EnchantTarget;
use crate::game::state::Game;
use crate::rules::{Enchanting, Id, ItemClass};
use crate::world::Item;

/// Lists all that an enchantment can go on: weapons, armour, wands, and powers that recharge.
pub fn targets(game: &Game) -> Vec<EnchantTarget> {
    let mut targets = Vec::new();
    for (slot, item) in game.hero.pack.iter() {
        if can_take_enchantment(game, item) {
            targets.push(EnchantTarget::Item(slot));
        }
    }
    for power in powers::all(game, &game.rules) {
        if !power.ability.once && on_power(game, power.name) < Enchanting::LIMIT {
            targets.push(EnchantTarget::Power(power.name));
        }
    }
    targets
}

fn can_take_enchantment(game: &Game, item: &Item) -> bool {
    let kind = &game.rules.items[&item.kind];
    let suits_class = matches!(
        kind.class,
        ItemClass::Weapon | ItemClass::Armor | ItemClass::Wand
    );
    suits_class && !kind.stacks() && item.enchantments < Enchanting::LIMIT
}

/// Returns how many enchantments the hero has put on this power.
pub fn on_power(game: &Game, name: Id) -> u32 {
    let enchanted = game.hero.enchanted_powers.iter();
    enchanted.filter(|&&power| power == name).count() as u32
}
