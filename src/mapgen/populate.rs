//! Fills a floor with gold, items, a merchant and monsters.

use super::site::Site;
use super::{inhabit, spawn};
use crate::grid::Pos;
use crate::rng::{Rng, Seed, Stream};
use crate::rules::{Class, MAX_MONSTERS, Role, Rules};
use crate::world::{Item, Level, Loot, Placed};

/// The unused cells of each room.
pub struct Spots(Vec<Vec<Pos>>);

impl Spots {
    /// A cell of a random room that has one left.
    pub fn take(&mut self, rng: &mut Rng) -> Option<Pos> {
        self.0.retain(|room| !room.is_empty());
        let room = rng.below(self.0.len());
        rng.take(self.0.get_mut(room)?)
    }
}

pub fn populate(site: &mut Site, seed: &Seed, rng: &mut Rng) {
    let mut spots = Spots(
        site.level
            .rooms
            .iter()
            .map(|room| site.ground_of(room.area))
            .collect(),
    );
    let rules = site.rules;
    let level = &mut site.level;
    for room in &mut spots.0 {
        room.retain(|&pos| pos != level.exit);
        if rng.percent(rules.gold.room_chance)
            && let Some(pos) = rng.take(room)
        {
            level.loot.push(Placed::new(pos, Loot::Stash));
        }
    }
    open_stall(site, &mut spots, rng);
    let level = &mut site.level;
    let mut items = random_items(rules, level.depth, rng);
    if site.visit == 0 {
        items.extend(supplies(rules, seed, level.depth, rng));
    }
    for item in items {
        level.loot.extend(
            spots
                .take(rng)
                .map(|pos| Placed::new(pos, Loot::Item(item))),
        );
    }

    let arrival = level
        .rooms
        .iter()
        .find(|room| room.area.contains(level.entrance))
        .map(|room| room.area);
    for room in &mut spots.0 {
        room.retain(|&pos| !arrival.is_some_and(|area| area.contains(pos)));
    }
    inhabit::inhabit(site, seed, &mut spots, rng);
    let level = &mut site.level;
    spots.0.retain(|room| !room.is_empty());
    if level.depth > 1
        && rng.percent(rules.dungeon.treasure_room_chance)
        && let Some(mut room) = rng.take(&mut spots.0)
    {
        fill_treasure_room(level, rules, &mut room, rng);
    }
}

fn open_stall(site: &mut Site, spots: &mut Spots, rng: &mut Rng) {
    let rules = site.rules;
    let depth = site.level.depth;
    let merchant = &rules.merchant;
    if !depth.is_multiple_of(merchant.every) {
        return;
    }
    let Some(pos) = spots.take(rng) else { return };
    site.build(pos, Role::Stall);
    let mut stock: Vec<Item> = merchant
        .staples
        .iter()
        .map(|&id| spawn::item(rules, id, rng))
        .collect();
    let mut shelve = |count: u32, make: &mut dyn FnMut() -> Option<Item>| {
        let wanted = stock.len() + count as usize;
        for _ in 0..20 * count {
            // The merchant has a name to keep, and does not shelve what is cursed or next to worthless.
            let worth_selling =
                |item: &Item| !item.cursed && item.worth(rules) * 2 >= merchant.min_price.into();
            let is_new = |item: &Item| {
                !merchant.distinct || stock.iter().all(|other| other.kind != item.kind)
            };
            stock.extend(make().filter(worth_selling).filter(is_new));
            if stock.len() == wanted {
                break;
            }
        }
    };
    let mut gear = [Class::Weapon, Class::Armor].into_iter().cycle();
    shelve(merchant.rarities, &mut || {
        spawn::fine_item(rules, rng.pick(&spawn::FINE_CLASSES)?, depth, rng)
    });
    shelve(merchant.gear, &mut || {
        spawn::item_of_class(rules, gear.next()?, depth, rng)
    });
    shelve(merchant.stock, &mut || spawn::any_item(rules, depth, rng));
    site.level.stock = stock
        .into_iter()
        .map(|item| Item {
            identified: true,
            tried: true,
            ..item
        })
        .collect();
}

fn random_items(rules: &Rules, depth: u32, rng: &mut Rng) -> Vec<Item> {
    let mut items = Vec::new();
    for _ in 0..rules.loot.tries {
        if rng.percent(rules.loot.chance) {
            items.extend(spawn::any_item(rules, depth, rng));
        }
    }
    let has_food = items
        .iter()
        .any(|item| rules.items[&item.kind].class == Class::Food);
    if !has_food && depth.is_multiple_of(rules.loot.food_every) {
        items.extend(spawn::item_of_class(rules, Class::Food, depth, rng));
    }
    items
}

fn supplies(rules: &Rules, seed: &Seed, depth: u32, rng: &mut Rng) -> Vec<Item> {
    let mut items = Vec::new();
    for (number, supply) in (0..).zip(&rules.loot.supplies) {
        if !(supply.min_depth..=supply.max_depth).contains(&depth)
            || !(depth - supply.min_depth).is_multiple_of(supply.every)
        {
            continue;
        }
        let mut order: Vec<_> = supply
            .items
            .iter()
            .copied()
            .filter(|id| rules.items[id].weight > 0)
            .collect();
        Rng::stream(seed, Stream::Fate(number)).shuffle(&mut order);
        if let Some(id) = order
            .into_iter()
            .cycle()
            .nth(((depth - supply.min_depth) / supply.every) as usize)
        {
            let item = spawn::item(rules, id, rng);
            items.push(if supply.fine {
                spawn::refined(rules, item, depth, rng)
            } else {
                item
            });
        }
    }
    items
}

fn fill_treasure_room(level: &mut Level, rules: &Rules, room: &mut Vec<Pos>, rng: &mut Rng) {
    let items = (rules.dungeon.treasure_items.roll(rng) as usize)
        .min(room.len() / 2)
        .min(MAX_MONSTERS);
    for _ in 0..items {
        if let (Some(pos), Some(item)) = (rng.take(room), spawn::any_item(rules, level.depth, rng))
        {
            level.loot.push(Placed::new(pos, Loot::Item(item)));
        }
    }
    for _ in 0..(rules.dungeon.treasure_guards.roll(rng) as usize)
        .min(MAX_MONSTERS - level.monsters.len())
    {
        let Some(pos) = rng.take(room) else { break };
        if let Some(mut guard) = spawn::any_monster(rules, level.depth + 1, pos, rng)
            && level.monsters.at(pos).is_none()
        {
            guard.guard = true;
            level.monsters.add(guard);
        }
    }
}
