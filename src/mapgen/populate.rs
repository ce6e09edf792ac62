//! Fills a floor with gold, items, a merchant and monsters.

use super::features::ground;
use super::spawn;
use crate::grid::Pos;
use crate::rng::Rng;
use crate::rules::{Class, MAX_MONSTERS, Rules};
use crate::world::{Item, Level, Loot, Mood, Placed, Tile};

/// The unused cells of each room.
struct Spots(Vec<Vec<Pos>>);

impl Spots {
    /// A cell of a random room that has one left.
    fn take(&mut self, rng: &mut Rng) -> Option<Pos> {
        self.0.retain(|room| !room.is_empty());
        let room = rng.below(self.0.len());
        rng.take(self.0.get_mut(room)?)
    }
}

pub fn populate(level: &mut Level, rules: &Rules, rng: &mut Rng) {
    let mut spots = Spots(level.rooms.iter().map(|room| ground(level, room.area)).collect());
    for room in &mut spots.0 {
        room.retain(|&pos| pos != level.exit);
        if rng.percent(rules.gold.room_chance)
            && let Some(pos) = rng.take(room)
        {
            level.loot.push(Placed::new(pos, Loot::Stash));
        }
    }
    open_stall(level, rules, &mut spots, rng);
    scatter_items(level, rules, &mut spots, rng);

    let arrival = level.rooms.iter().find(|room| room.area.contains(level.entrance)).map(|room| room.area);
    for room in &mut spots.0 {
        room.retain(|&pos| !arrival.is_some_and(|area| area.contains(pos)));
    }
    for _ in 0..rules.spawn.count_at(level.depth).min(MAX_MONSTERS) {
        let Some(pos) = spots.take(rng) else { break };
        let Some(mut monster) = spawn::any_monster(rules, level.depth, pos, rng) else { break };
        if monster.disguise.is_none() && !rng.percent(rules.spawn.asleep_chance) {
            monster.mood = Mood::Wandering;
        }
        level.monsters.push(monster);
    }
    spots.0.retain(|room| !room.is_empty());
    if level.depth > 1
        && rng.percent(rules.dungeon.treasure_room_chance)
        && let Some(mut room) = rng.take(&mut spots.0)
    {
        fill_treasure_room(level, rules, &mut room, rng);
    }
}

fn open_stall(level: &mut Level, rules: &Rules, spots: &mut Spots, rng: &mut Rng) {
    if !level.depth.is_multiple_of(rules.merchant.every) {
        return;
    }
    let Some(pos) = spots.take(rng) else { return };
    level.tiles[pos] = Tile::Stall;
    let mut stock: Vec<Item> = rules.merchant.staples.iter().map(|&id| spawn::item(rules, id, rng)).collect();
    // The merchant has a name to keep, and does not shelve what is cursed or next to worthless.
    let worth_selling = |item: &Item| !item.cursed && item.worth(rules) * 2 >= rules.merchant.min_price.into();
    let offers = std::iter::repeat_with(|| spawn::any_item(rules, rng)).take(20 * rules.merchant.stock as usize);
    stock.extend(offers.flatten().filter(worth_selling).take(rules.merchant.stock as usize));
    level.stock = stock.into_iter().map(|item| Item { identified: true, tried: true, ..item }).collect();
}

fn scatter_items(level: &mut Level, rules: &Rules, spots: &mut Spots, rng: &mut Rng) {
    let mut items = Vec::new();
    for _ in 0..rules.loot.tries {
        if rng.percent(rules.loot.chance) {
            items.extend(spawn::any_item(rules, rng));
        }
    }
    let has_food = items.iter().any(|item| rules.items[&item.kind].class == Class::Food);
    if !has_food && level.depth.is_multiple_of(rules.loot.food_every) {
        items.extend(spawn::item_of_class(rules, Class::Food, rng));
    }
    for item in items {
        level.loot.extend(spots.take(rng).map(|pos| Placed::new(pos, Loot::Item(item))));
    }
}

fn fill_treasure_room(level: &mut Level, rules: &Rules, room: &mut Vec<Pos>, rng: &mut Rng) {
    let items = (rules.dungeon.treasure_items.roll(rng) as usize).min(room.len() / 2).min(MAX_MONSTERS);
    for _ in 0..items {
        if let (Some(pos), Some(item)) = (rng.take(room), spawn::any_item(rules, rng)) {
            level.loot.push(Placed::new(pos, Loot::Item(item)));
        }
    }
    for _ in 0..(rules.dungeon.treasure_guards.roll(rng) as usize).min(MAX_MONSTERS - level.monsters.len()) {
        let Some(pos) = rng.take(room) else { break };
        if let Some(mut guard) = spawn::any_monster(rules, level.depth + 1, pos, rng) {
            guard.guard = true;
            level.monsters.push(guard);
        }
    }
}
