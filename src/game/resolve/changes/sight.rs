//! Updates what the hero sees, and what stays in memory afterwards.

use super::growth;
use crate::game::query::{perception, stats};
use crate::game::state::{HERO, VisionKey};
use crate::game::{Event, Game};
use crate::grid::{Dir, Pos, Rect};
use crate::rules::{Condition, Talent, TerrainCatalog, TerrainFlags, TerrainId, TerrainRole};
use crate::world::{ActorId, Footing, KnownMap, Level, Loot, Map, Monster, PlacedLoot, Tile};

/// Brings the field of view and the known map up to date. It does nothing unless the hero has
/// moved, or something has changed what can be seen.
pub fn update(game: &mut Game) {
    let key = VisionKey {
        hero: game.hero.body.pos,
        is_blind: game.hero.body.is(Condition::Blind),
        map_revision: game.level.map.revision(),
    };
    if game.vision.is_valid_for(key) {
        return;
    }
    clear(game);
    game.level.map.update_light(&game.rules.terrain);
    // Monsters use the same field of view to notice the hero, and may look farther than the hero can.
    let radius = game.rules.sight.radius.max(game.rules.ai.notice_radius);
    game.vision.compute(&game.level.map, key, radius);
    if key.is_blind {
        learn_adjacent_cells(game);
    } else {
        learn_visible_cells(game);
    }
}

/// Puts every cell out of sight, and forgets the fire and gas on them.
pub fn clear(game: &mut Game) {
    let known_map = &mut game.level.known_map;
    let may_have_fire_or_gas = game.level.map.may_have(TerrainFlags::RESTLESS);
    for &pos in game.vision.cells() {
        if may_have_fire_or_gas {
            let tile = known_map.tiles()[pos];
            let has_harmful_surface =
                tile.footing == Footing::Harmful && tile.cell.surface != TerrainId::NONE;
            if tile.cell.gas != TerrainId::NONE || has_harmful_surface {
                known_map.set(pos, without_fire_and_gas(tile, &game.rules.terrain));
            }
        }
        known_map.mark_out_of_sight(pos);
    }
    game.vision.clear();
}

/// A blind hero still feels the cells within reach.
fn learn_adjacent_cells(game: &mut Game) {
    for &pos in game.vision.cells() {
        if pos.distance(game.hero.body.pos) <= 1 {
            game.level.known_map.learn(pos, game.level.map.tile(pos));
        }
    }
}

fn learn_visible_cells(game: &mut Game) {
    let hero = game.hero.body.pos;
    let sight = &game.rules.sight;
    let in_range = Rect::around(hero, sight.radius);
    let mut dark_areas: Vec<Rect> = game.level.dark_areas().collect();
    dark_areas.retain(|area| area.overlaps(in_range));
    if !dark_areas.is_empty() && stats::has_talent(game, HERO, Talent::Darkvision) {
        dark_areas.clear();
    }

    let map = &game.level.map;
    let known_map = &mut game.level.known_map;
    let mut newly_seen = 0;
    for &pos in game.vision.cells() {
        let tile = map.tiles()[pos];
        let is_too_dark = tile.glow.level == 0
            && dark_areas.iter().any(|area| area.contains(pos))
            && !pos.is_within(sight.dark_radius, hero);
        if is_too_dark || !pos.is_within(sight.radius, hero) {
            continue;
        }
        let remembered = known_map.tiles()[pos];
        if remembered.cell != tile.cell {
            if !remembered.is_known() {
                newly_seen += 1;
                learn_doors_beside(known_map, map, pos, &game.rules.terrain);
            }
            known_map.learn(pos, tile);
        }
        known_map.mark_in_sight(pos, tile.glow);
    }
    game.vision.newly_seen += newly_seen;
}

/// Adds a door to the known map once the wall on both sides of it is known. Seen at a slant, the
/// door itself is out of sight, and would be drawn as a hole in the wall.
fn learn_doors_beside(known_map: &mut KnownMap, map: &Map, wall: Pos, catalog: &TerrainCatalog) {
    if !map.role(wall).is_wall() {
        return;
    }
    for along in Dir::STRAIGHT {
        let door = wall.step(along);
        if map.role(door) == TerrainRole::Doorway
            && known_map.tile(door.step(along)).is_known()
            && !known_map.tile(door).is_known()
        {
            known_map.learn(door, without_fire_and_gas(map.tile(door), catalog));
        }
    }
}

/// Returns a tile as it is worth remembering: without the drifting gas and the passing hazards
/// that will be gone by the time that the hero looks again.
pub fn without_fire_and_gas(tile: Tile, catalog: &TerrainCatalog) -> Tile {
    let flags_of = |terrain: TerrainId| {
        catalog
            .kind_of(terrain)
            .map_or(TerrainFlags::empty(), |kind| kind.flags)
    };
    let mut cell = tile.cell;
    if flags_of(cell.gas).contains(TerrainFlags::RESTLESS) {
        cell.gas = TerrainId::NONE;
    }
    let surface = flags_of(cell.surface);
    if surface.contains(TerrainFlags::RESTLESS) && surface.intersects(TerrainFlags::HARM) {
        cell.surface = TerrainId::NONE;
    }
    Tile::from_cell(cell, catalog)
}

/// Ends an action by taking in the loot, the monsters and the terrain that are in sight now.
pub fn look_around(game: &mut Game) {
    update(game);
    let newly_seen = std::mem::take(&mut game.vision.newly_seen);
    growth::recharge_by_exploring(game, newly_seen);
    remember_visible_loot(&mut game.level, game.hero.body.pos);
    if game.hero.body.can_act() {
        spot_new_monsters(game);
        spot_new_exits(game);
        explain_new_terrain(game);
    }
}

fn remember_visible_loot(level: &mut Level, hero: Pos) {
    let is_in_sight =
        |placed: &PlacedLoot| level.known_map.is_in_sight(placed.pos) || placed.pos == hero;
    level.remembered_loot.retain(|placed| !is_in_sight(placed));
    let visible = apparent_loot(&level.loot, &level.monsters).filter(is_in_sight);
    level.remembered_loot.extend(visible);
    level.remembered_loot.sort_by_key(|placed| placed.pos);
}

fn spot_new_exits(game: &mut Game) {
    for index in 0..game.level.exits.len() {
        let exit = game.level.exits[index];
        if !exit.is_spotted && game.level.known_map.tile(exit.pos).is_known() {
            game.level.exits[index].is_spotted = true;
            game.report(Event::SawExit(exit.floor_type));
        }
    }
}

/// Reports the monsters that the hero sees for the first time, in reading order.
fn spot_new_monsters(game: &mut Game) {
    let monsters = game.level.monsters.iter();
    let mut new: Vec<ActorId> = monsters
        .filter(|monster| !monster.is_spotted && perception::sees(game, monster))
        .map(|monster| monster.id)
        .collect();
    new.sort_unstable_by_key(|&id| game.pos_of(id));
    for id in new {
        mark_as_spotted(game, id);
        if !game.is_over() {
            game.report(Event::Spotted(perception::who(game, id)));
        }
    }
}

/// Notes that the log has mentioned this monster, and that the hero has met its kind.
pub fn mark_as_spotted(game: &mut Game, id: ActorId) {
    let monster = &mut game.level.monsters[id];
    monster.is_spotted = true;
    if !game.hero.body.is(Condition::Hallucinating) {
        game.tally.met.insert(monster.kind);
    }
}

/// Has the log explain each terrain that has a description, when the hero first comes beside it.
/// At most one is explained with each action.
fn explain_new_terrain(game: &mut Game) {
    let catalog = &game.rules.terrain;
    let has_only_floors_and_walls = catalog.len() == TerrainRole::BUILT_IN.len();
    if has_only_floors_and_walls || game.is_over() {
        return;
    }
    let known_map = &game.level.known_map;
    let unexplained = Rect::around(game.hero.body.pos, 1)
        .cells()
        .filter(|&pos| known_map.is_in_sight(pos))
        .flat_map(|pos| known_map.tile(pos).cell.layers())
        .filter(|&terrain| !catalog[terrain].description.is_empty())
        .map(|terrain| catalog.id_of(terrain))
        .find(|id| !game.knowledge.explained_terrain.contains(id));
    if let Some(id) = unexplained {
        game.knowledge.explained_terrain.insert(id);
        game.report(Event::MetTerrain(id));
    }
}

/// Shows the hero where this floor's wanted loot lies, and returns how much of it there is.
pub fn reveal_loot(level: &mut Level, is_wanted: impl Fn(&Loot) -> bool) -> usize {
    let found: Vec<PlacedLoot> = apparent_loot(&level.loot, &level.monsters)
        .filter(|placed| is_wanted(&placed.loot))
        .collect();
    level
        .remembered_loot
        .retain(|placed| !is_wanted(&placed.loot));
    level.remembered_loot.extend(&found);
    found.len()
}

/// Lists a floor's loot as it seems to be, with the monsters that are disguised as items.
fn apparent_loot(loot: &[PlacedLoot], monsters: &[Monster]) -> impl Iterator<Item = PlacedLoot> {
    let disguises = monsters.iter().filter_map(|monster| {
        let item = monster.disguise?;
        Some(PlacedLoot::new(monster.body.pos, Loot::Item(item)))
    });
    loot.iter().copied().chain(disguises)
}
