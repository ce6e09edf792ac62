//! Switches a run in progress to other rules, after the player has edited the config.

use std::sync::Arc;

use super::cost::{ActionCost, FREE};
use crate::game::resolve::changes::{arrivals, sight};
use crate::game::{Event, Game, Outcome, Refusal};
use crate::rules::{MAX_TERRAIN_KINDS, Rules, TerrainCatalog, TerrainId, WinCondition};
use crate::world::{KnownMap, Level, Map, Tile};

/// What exists already keeps its state, and new rolls use the new numbers. The run becomes unranked.
pub fn apply(game: &mut Game, new: Rules) -> Result<ActionCost, Refusal> {
    let old = game.shared_rules();
    let new = new.keeping_kinds_of(&old);
    check_floors(&old, &new, game.tally.deepest)?;
    check_item_classes(&old, &new)?;

    if old.terrain != new.terrain {
        check_terrain(&old.terrain, &new.terrain)?;
        sight::clear(game);
        renumber_terrain(&mut game.level, &old.terrain, &new.terrain);
        for level in game.away.values_mut() {
            renumber_terrain(Arc::make_mut(level), &old.terrain, &new.terrain);
        }
    }
    game.knowledge.assign_appearances(&new, &mut game.rng);
    game.rules = Arc::new(new);
    game.ranked = false;
    game.vision.invalidate();
    arrivals::schedule_wanderer(game);
    game.report(Event::RulesChanged);

    // The new rules may seal the way up, so a prize in hand must count as picked up.
    if game.hero.has_prize && game.rules.prize.win == WinCondition::PickUp {
        game.finish(Outcome::Won);
    }
    Ok(FREE)
}

/// The prize lies on the last floor, so their number is fixed once the hero has reached the old or
/// the new last floor.
fn check_floors(old: &Rules, new: &Rules, deepest: u32) -> Result<(), Refusal> {
    let floors = old.dungeon.floors;
    if new.dungeon.floors != floors && deepest >= floors.min(new.dungeon.floors) {
        return Err(Refusal::FloorsFixed { floors });
    }
    Ok(())
}

fn check_item_classes(old: &Rules, new: &Rules) -> Result<(), Refusal> {
    for (id, kind) in old.items.iter() {
        if new.items[id].class != kind.class {
            return Err(Refusal::ClassFixed(*id));
        }
    }
    Ok(())
}

/// Floors that exist must stay walkable, so terrain keeps its layer, its role and what it blocks.
fn check_terrain(old: &TerrainCatalog, new: &TerrainCatalog) -> Result<(), Refusal> {
    for (id, before) in old.iter() {
        let after = &new[id];
        if after.layer != before.layer || after.role != before.role || after.blocks != before.blocks
        {
            return Err(Refusal::TerrainFixed(*id));
        }
    }
    if let Some(&one_too_many) = new.keys().nth(MAX_TERRAIN_KINDS) {
        return Err(Refusal::TerrainFixed(one_too_many));
    }
    Ok(())
}

/// Cells refer to terrain by its index in the catalog, and indexes shift when kinds are added.
fn renumber_terrain(level: &mut Level, old: &TerrainCatalog, new: &TerrainCatalog) {
    let new_index = |terrain: TerrainId| {
        if terrain == TerrainId::NONE {
            terrain
        } else {
            new.index_of(old.id_of(terrain))
        }
    };
    let new_cell = |tile: Tile| tile.cell.map(new_index);

    let gas_left = level.map.gas_left.clone();
    level.map = Map::from_cells(&level.map.tiles().map(new_cell), new);
    level.map.gas_left = gas_left;
    level.known_map = KnownMap::from_cells(&level.known_map.tiles().map(new_cell), new);
}
