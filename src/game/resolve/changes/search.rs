//! Ways to find out about the floor: searching, magic maps, detection and light.

use super::report::{self, Noticed};
use super::sight;
use super::source::EffectSource;
use crate::game::{Event, Game};
use crate::grid::Pos;
use crate::rules::{Condition, Detectable, ItemClass, Rules, TerrainRole};
use crate::world::{Cell, Loot};

/// Gives each secret door and hidden trap beside the hero a chance to be found.
pub fn search_nearby(game: &mut Game) -> Noticed {
    let hero = &game.hero.body;
    let hazards = &game.rules.hazards;
    let is_impaired = hero.is(Condition::Blind) || hero.is(Condition::Hallucinating);
    let skill_percent = if is_impaired {
        hazards.impaired_search_percent
    } else {
        100
    };
    let door_chance = hazards.find_door_chance * skill_percent / 100;
    let trap_chance = hazards.find_trap_chance * skill_percent / 100;

    let mut noticed = Noticed::No;
    for pos in hero.pos.neighbors() {
        if game.level.secret_doors.contains(&pos) && game.rng.percent(door_chance) {
            reveal_door(game, pos);
            noticed |= report::always(game, Event::FoundDoor);
        }
        if let Some(index) = game.level.trap_at(pos)
            && !game.level.traps[index].found
            && game.rng.percent(trap_chance)
        {
            game.level.traps[index].found = true;
            noticed |= report::always(game, Event::FoundTrap(game.level.traps[index].kind));
        }
    }
    noticed
}

fn reveal_door(game: &mut Game, pos: Pos) {
    let level = &mut game.level;
    let door = door_cell(&game.rules, level.depth);
    level.secret_doors.retain(|&secret| secret != pos);
    level.map.set(pos, door, &game.rules.terrain);
    level.known_map.learn(pos, level.map.tile(pos));
    game.paths.invalidate();
}

/// Returns the region's door on the region's floor, or a plain doorway if it has no doors.
fn door_cell(rules: &Rules, depth: u32) -> Cell {
    let catalog = &rules.terrain;
    if let Some(here) = rules.region_at(depth)
        && let Some(door) = here.region.door
    {
        let floor = Cell::bare(catalog.index_of(here.region.floor));
        return floor.with(catalog[&door].layer, catalog.index_of(door));
    }
    Cell::bare(catalog.for_role(TerrainRole::Doorway))
}

/// Makes the floor's whole layout known, with its secret doors and traps.
pub fn map_floor(game: &mut Game) {
    for door in game.level.secret_doors.clone() {
        reveal_door(game, door);
    }
    let level = &mut game.level;
    for trap in &mut level.traps {
        trap.found = true;
    }
    for pos in level.bounds().cells() {
        // Rock with no open cell beside it stays unknown, so that the map shows only outlines.
        let is_deep_in_rock = level.map.role(pos) == TerrainRole::Rock
            && !pos
                .neighbors_clockwise()
                .iter()
                .any(|&beside| level.is_open(beside));
        if !is_deep_in_rock && !level.known_map.is_in_sight(pos) {
            let tile = sight::without_fire_and_gas(level.map.tile(pos), &game.rules.terrain);
            level.known_map.learn(pos, tile);
        }
    }
}

/// Shows where the floor's food or magic lies. If there is none, the hero notices nothing.
pub fn detect(game: &mut Game, what: Detectable, source: EffectSource) -> Noticed {
    let kinds = &game.rules.items;
    let found = sight::reveal_loot(&mut game.level, |loot| match (what, loot) {
        (Detectable::Food, Loot::Item(item)) => kinds[&item.kind].class == ItemClass::Food,
        (Detectable::Magic, Loot::Item(item)) => {
            kinds[&item.kind].class.is_magic() || item.bonus != 0 || item.rune.is_some()
        }
        (Detectable::Magic, Loot::Prize) => true,
        _ => false,
    });
    if found == 0 {
        return Noticed::No;
    }
    report::unless_passive(game, source, Event::Detected(what))
}

/// Lights the room that the hero is in, for good.
pub fn light_room(game: &mut Game, source: EffectSource) -> Noticed {
    let level = &mut game.level;
    let vaults = level.vaults.iter_mut().map(|(_, room)| room);
    for room in level.rooms.iter_mut().chain(vaults) {
        if room.area.contains(game.hero.body.pos) {
            room.dark = false;
        }
    }
    game.vision.invalidate();
    if game.hero.body.is(Condition::Blind) {
        return Noticed::No;
    }
    report::unless_passive(game, source, Event::RoomLit)
}
