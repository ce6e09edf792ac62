//! Fills a floor with gold, items, a merchant and monsters.

use super::builder::LevelBuilder;
use super::{encounters, merchant, monsters, spawn};
use crate::grid::{Pos, Rect};
use crate::rng::{Rng, Seed, Stream};
use crate::rules::{Id, ItemClass, MAX_MONSTERS, Rules, Supply, TerrainRole, percent_of};
use crate::world::{Item, Level, Loot, PlacedLoot};

/// The cells of each room that nothing has been put on yet.
pub struct RoomCells {
    rooms: Vec<Vec<Pos>>,
}

impl RoomCells {
    fn new(builder: &LevelBuilder) -> Self {
        let mut rooms = Vec::new();
        for room in &builder.level.rooms {
            let mut cells = builder.free_cells_in_room(room.area);
            cells.retain(|&pos| pos != builder.level.exit);
            rooms.push(cells);
        }
        Self { rooms }
    }

    /// Takes a random cell of a random room. A small room is as likely as a large one.
    pub fn take(&mut self, rng: &mut Rng) -> Option<Pos> {
        self.rooms.retain(|room| !room.is_empty());
        let index = rng.below(self.rooms.len());
        rng.take(self.rooms.get_mut(index)?)
    }

    /// Takes all the cells that are left in a random room.
    fn take_room(&mut self, rng: &mut Rng) -> Option<Vec<Pos>> {
        self.rooms.retain(|room| !room.is_empty());
        rng.take(&mut self.rooms)
    }

    fn exclude(&mut self, area: Rect) {
        for room in &mut self.rooms {
            room.retain(|&pos| !area.contains(pos));
        }
    }
}

pub fn populate(builder: &mut LevelBuilder, seed: &Seed, rng: &mut Rng) {
    let rules = builder.rules;
    let encounter_monster_count = encounters::place_all(builder, rng);
    let mut cells = RoomCells::new(builder);
    place_gold(builder, &mut cells, rng);
    place_merchant(builder, &mut cells, rng);
    place_items(builder, seed, &mut cells, rng);

    // Monsters are kept out of the room in which the hero arrives.
    let level = &builder.level;
    if let Some(room) = level
        .rooms
        .iter()
        .find(|room| room.area.contains(level.entrance))
    {
        cells.exclude(room.area);
    }
    monsters::place_all(builder, seed, encounter_monster_count, &mut cells, rng);

    if builder.level.depth > 1
        && rng.percent(rules.dungeon.treasure_room_chance)
        && let Some(room) = cells.take_room(rng)
    {
        fill_treasure_room(&mut builder.level, rules, room, rng);
    }
}

fn place_gold(builder: &mut LevelBuilder, cells: &mut RoomCells, rng: &mut Rng) {
    let room_chance = builder.rules.gold.room_chance;
    for room in &mut cells.rooms {
        // Each full hundred percent is a stash for sure, and the rest is the chance of one more.
        let percent = percent_of(room_chance as i32, builder.loot_percent()) as u32;
        let mut stashes = percent / 100;
        if rng.percent(percent % 100) {
            stashes += 1;
        }
        for _ in 0..stashes {
            if let Some(pos) = rng.take(room) {
                builder.level.loot.push(PlacedLoot::new(pos, Loot::Stash));
            }
        }
    }
}

fn place_merchant(builder: &mut LevelBuilder, cells: &mut RoomCells, rng: &mut Rng) {
    let depth = builder.level.depth;
    if depth.is_multiple_of(builder.rules.merchant.every)
        && let Some(pos) = cells.take(rng)
    {
        builder.set_ground(pos, TerrainRole::Stall);
        builder.level.stock = merchant::roll_stock(builder.rules, depth, rng);
    }
}

fn place_items(builder: &mut LevelBuilder, seed: &Seed, cells: &mut RoomCells, rng: &mut Rng) {
    let depth = builder.level.depth;
    let tries = percent_of(builder.rules.loot.tries as i32, builder.loot_percent());
    let mut items = random_items(builder.rules, depth, tries, rng);
    if builder.is_first_visit() {
        items.extend(supplies(builder.rules, seed, depth, rng));
    }
    for item in items {
        if let Some(pos) = cells.take(rng) {
            builder
                .level
                .loot
                .push(PlacedLoot::new(pos, Loot::Item(item)));
        }
    }
}

/// Rolls the floor's ordinary items, and adds food if the floor must have some and got none.
fn random_items(rules: &Rules, depth: u32, tries: i32, rng: &mut Rng) -> Vec<Item> {
    let mut items = Vec::new();
    for _ in 0..tries {
        if rng.percent(rules.loot.chance) {
            items.extend(spawn::any_item(rules, depth, rng));
        }
    }

    let has_food = items
        .iter()
        .any(|item| rules.items[&item.kind].class == ItemClass::Food);
    if !has_food && depth.is_multiple_of(rules.loot.food_every) {
        items.extend(spawn::item_of_class(rules, ItemClass::Food, depth, rng));
    }
    items
}

/// Makes the items that `loot.supplies` guarantees at this depth.
fn supplies(rules: &Rules, seed: &Seed, depth: u32, rng: &mut Rng) -> Vec<Item> {
    let mut items = Vec::new();
    for (index, supply) in rules.loot.supplies.iter().enumerate() {
        // Each delivery is the next item of one shuffled list, so every floor must shuffle alike.
        // This generator depends only on the seed and the supply.
        let mut run_rng = Rng::stream(seed, Stream::PerRun(index as u64));
        let Some(id) = supplied_kind(rules, supply, depth, &mut run_rng) else {
            continue;
        };
        let mut item = spawn::item(rules, id, rng);
        // A fine item is identified, and a fine weapon or armour has a bonus and a rune.
        if supply.fine {
            item = spawn::make_fine(rules, item, depth, rng);
        }
        items.push(item);
    }
    items
}

/// Returns the kind of item that `supply` gives at this depth, if it gives one.
fn supplied_kind(rules: &Rules, supply: &Supply, depth: u32, run_rng: &mut Rng) -> Option<Id> {
    if !(supply.min_depth..=supply.max_depth).contains(&depth) {
        return None;
    }
    let floors_since_first = depth - supply.min_depth;
    if !floors_since_first.is_multiple_of(supply.every) {
        return None;
    }

    let mut kinds = supply.items.clone();
    // A weight of 0 takes a kind out of the game, even where a supply names it.
    kinds.retain(|id| rules.items[id].weight > 0);
    run_rng.shuffle(&mut kinds);
    let earlier_deliveries = floors_since_first / supply.every;
    // The kinds come in turn, and start again after the last.
    kinds.into_iter().cycle().nth(earlier_deliveries as usize)
}

/// Puts items on up to half of a room's free `cells`, and guards on others.
fn fill_treasure_room(level: &mut Level, rules: &Rules, mut cells: Vec<Pos>, rng: &mut Rng) {
    // On the largest maps, half of a room is still thousands of cells.
    const MAX_ITEMS: usize = 1000;

    let item_count = rules.dungeon.treasure_items.roll(rng) as usize;
    for _ in 0..item_count.min(cells.len() / 2).min(MAX_ITEMS) {
        let Some(pos) = rng.take(&mut cells) else {
            break;
        };
        if let Some(item) = spawn::any_item(rules, level.depth, rng) {
            level.loot.push(PlacedLoot::new(pos, Loot::Item(item)));
        }
    }

    // The guards are those of the floor below.
    let guard_depth = level.depth + 1;
    let guard_count = rules.dungeon.treasure_guards.roll(rng) as usize;
    for _ in 0..guard_count.min(MAX_MONSTERS - level.monsters.len()) {
        let Some(pos) = rng.take(&mut cells) else {
            break;
        };
        if let Some(mut monster) = spawn::any_monster(rules, guard_depth, pos, rng)
            && level.monsters.at(pos).is_none()
        {
            monster.is_guard = true;
            level.monsters.add(monster);
        }
    }
}
