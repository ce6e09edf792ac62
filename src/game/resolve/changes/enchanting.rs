//! Enchantments that the player places: on a weapon, armour, a wand or a power.

use super::gear;
use super::report::{self, Noticed};
use crate::game::query::enchanting;
use crate::game::{EnchantTarget, Event, Game, Refusal};
use crate::rules::{Enchanting, ItemClass};
use crate::world::Item;

/// Gives the hero enchantments to place, whenever the player likes.
pub fn grant(game: &mut Game, count: u32) -> Noticed {
    let due = &mut game.hero.enchantments_due;
    *due = due.saturating_add(count).min(Enchanting::LIMIT);
    report::always(game, Event::CanEnchant)
}

pub fn place(game: &mut Game, target: EnchantTarget) -> Result<(), Refusal> {
    if game.hero.enchantments_due == 0 || !enchanting::targets(game).contains(&target) {
        return Err(Refusal::CannotEnchant);
    }
    game.hero.enchantments_due -= 1;
    let rules = game.shared_rules();
    match target {
        EnchantTarget::Item(slot) => gear::change_item(game, slot, Event::Enchanted, |item| {
            let class = rules.items[&item.kind].class;
            add_to_numbers(item, class, &rules.enchanting, 1);
            item.enchantments += 1;
            item.cursed = false;
            item.identified = true;
        }),
        EnchantTarget::Power(name) => {
            game.hero.enchanted_powers.push(name);
            game.report(Event::PowerEnchanted(name));
        }
    }
    Ok(())
}

/// Adds what `count` enchantments give to the item's numbers. A negative count takes that away.
fn add_to_numbers(item: &mut Item, class: ItemClass, rules: &Enchanting, count: i32) {
    match class {
        ItemClass::Weapon => {
            item.bonus += rules.weapon_hit * count;
            item.damage_bonus += rules.weapon_damage * count;
        }
        ItemClass::Armor => item.bonus += rules.armor * count,
        _ => {
            let charges = rules.wand_charges as i32 * count;
            item.charges = item.charges.saturating_add_signed(charges);
        }
    }
}

/// Takes the enchantments off the weapons and armour that are not in use, to be placed again.
pub fn reclaim(game: &mut Game) -> Noticed {
    let rules = game.shared_rules();
    let mut reclaimed = 0;
    for item in game.hero.pack.items_mut() {
        let class = rules.items[&item.kind].class;
        if item.equipped_in.is_none() && class != ItemClass::Wand {
            let count = std::mem::take(&mut item.enchantments);
            add_to_numbers(item, class, &rules.enchanting, -(count as i32));
            reclaimed += count;
        }
    }
    if reclaimed == 0 {
        return Noticed::No;
    }
    grant(game, reclaimed)
}

/// Gives each enchanted wand its charges for a new floor.
pub fn recharge_wands(game: &mut Game) {
    let rules = game.shared_rules();
    for item in game.hero.pack.items_mut() {
        if rules.items[&item.kind].class == ItemClass::Wand {
            let charges = item.enchantments * rules.enchanting.wand_charges;
            item.charges = item.charges.saturating_add(charges);
        }
    }
}
