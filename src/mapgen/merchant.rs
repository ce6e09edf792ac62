//! Stocks the merchant's stall.

use super::spawn;
use crate::rng::Rng;
use crate::rules::{ItemClass, Rules};
use crate::world::Item;

/// How many items are rolled, at most, for each one that the stock needs.
const TRIES_PER_ITEM: u32 = 20;

/// Rolls what the merchant at `depth` sells. All of it is identified.
pub fn roll_stock(rules: &Rules, depth: u32, rng: &mut Rng) -> Vec<Item> {
    let merchant = &rules.merchant;
    let mut stock = Vec::new();
    for &id in &merchant.staples {
        if !rules.leaves_out(rules.items[&id].class) {
            stock.push(spawn::item(rules, id, rng));
        }
    }

    add_items(&mut stock, merchant.rarities, rules, || {
        spawn::any_fine_item(rules, depth, rng)
    });
    let mut gear_classes = [ItemClass::Weapon, ItemClass::Armor].into_iter().cycle();
    add_items(&mut stock, merchant.gear, rules, || {
        let class = gear_classes.next()?;
        spawn::item_of_class(rules, class, depth, rng)
    });
    add_items(&mut stock, merchant.stock, rules, || {
        spawn::any_item(rules, depth, rng)
    });

    for item in &mut stock {
        item.identified = true;
        item.curse_known = true;
    }
    stock
}

/// Adds up to `count` items from `roll_item`, and skips those that the merchant would not sell.
fn add_items(
    stock: &mut Vec<Item>,
    count: u32,
    rules: &Rules,
    mut roll_item: impl FnMut() -> Option<Item>,
) {
    let wanted = stock.len() + count as usize;
    for _ in 0..TRIES_PER_ITEM * count {
        if let Some(item) = roll_item()
            && would_sell(&item, stock, rules)
        {
            stock.push(item);
        }
        if stock.len() == wanted {
            break;
        }
    }
}

/// The merchant sells nothing that is cursed, or worth less than half the lowest price.
fn would_sell(item: &Item, stock: &[Item], rules: &Rules) -> bool {
    let merchant = &rules.merchant;
    let is_worthless = item.worth(rules) * 2 < merchant.min_price.into();
    let is_duplicate = merchant.distinct && stock.iter().any(|other| other.kind == item.kind);
    !item.cursed && !is_worthless && !is_duplicate
}
