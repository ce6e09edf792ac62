//! Places the terrain of a region, a floor type or an encounter: lakes, doors, patches, props and
//! sconces. None of it may cut the floor in two.

use super::builder::{CellUse, LevelBuilder};
use super::{lakes, shapes};
use crate::grid::{Dir, Pos, Rect};
use crate::rng::Rng;
use crate::rules::{Feature, FeatureForm, Id, TerrainFlags, TerrainId, TerrainLayer, TerrainRole};

/// A feature's `count` is meant for a floor with this many cells, and is scaled for others.
const USUAL_MAP_CELLS: i32 = 78 * 24;
/// A floor has at most this many of one feature.
const MAX_COUNT: i32 = 2000;
/// One feature has at most this many cells, and covers at most a sixth of the map.
const MAX_SIZE: i32 = 1000;
/// The percent chance that a cell of a patch puts rim terrain on a cell beside it.
const RIM_CHANCE: u32 = 60;
/// A room that has fewer free cells left than this no longer counts as a room.
const MIN_ROOM_CELLS: usize = 4;
/// No door is placed within this many cells of another.
const DOOR_SPACING: i32 = 2;

/// Places the features and doors, and then forgets the rooms that they or vaults have filled.
pub fn place_all(builder: &mut LevelBuilder, rng: &mut Rng) {
    if !builder.is_single_vault {
        place_terrain(builder, rng);
    }
    if builder.has_region_or_vault() {
        let mut rooms = std::mem::take(&mut builder.level.rooms);
        rooms.retain(|room| builder.free_cells_in_room(room.area).len() >= MIN_ROOM_CELLS);
        builder.level.rooms = rooms;
    }
}

fn place_terrain(builder: &mut LevelBuilder, rng: &mut Rng) {
    let region = builder.region_rules();
    let mut features: Vec<&Feature> = region.iter().flat_map(|it| &it.features).collect();
    features.extend(builder.floor_type.iter().flat_map(|it| &it.features));

    // Lakes come before doors, because they remove the walls that a door stands between.
    for feature in &features {
        if feature.form == FeatureForm::Lake {
            place_on_floor(builder, feature, rng);
        }
    }
    if let Some(region) = region
        && region.door.is_some()
    {
        place_doors(builder, region.door_chance, rng);
    }
    for feature in &features {
        if feature.form != FeatureForm::Lake {
            place_on_floor(builder, feature, rng);
        }
    }
}

fn place_on_floor(builder: &mut LevelBuilder, feature: &Feature, rng: &mut Rng) {
    let bounds = builder.level.bounds();
    let count = roll_count(feature, bounds.width * bounds.height, rng);
    let candidates = builder.free_cells(bounds);
    place_feature(builder, feature, count, candidates, rng);
}

/// Places a feature in one room. Its count is not scaled to the size of the map.
pub fn place_in_room(builder: &mut LevelBuilder, feature: &Feature, room: Rect, rng: &mut Rng) {
    let count = feature.count.roll(rng).min(MAX_COUNT);
    let candidates = builder.free_cells_in_room(room);
    place_feature(builder, feature, count, candidates, rng);
}

/// Tries the feature on random `candidates`, until `count` are placed or no cell is left.
fn place_feature(
    builder: &mut LevelBuilder,
    feature: &Feature,
    count: i32,
    mut candidates: Vec<Pos>,
    rng: &mut Rng,
) {
    let bounds = builder.level.bounds();
    let max_size = MAX_SIZE.min(bounds.width * bounds.height / 6);
    let mut remaining = count;
    candidates.retain(|&pos| builder.level.map.role(pos) == TerrainRole::Floor);

    while remaining > 0
        && let Some(pos) = rng.take(&mut candidates)
    {
        let size = feature.size.roll(rng).min(max_size) as usize;
        let is_placed = match feature.form {
            FeatureForm::Patch => try_place_patch(builder, feature, pos, size, rng),
            FeatureForm::Lake => lakes::try_place(builder, feature, pos, size, rng),
            FeatureForm::Prop => try_place_prop(builder, feature, pos, size, rng),
            FeatureForm::Sconce => try_place_sconce(builder, feature.terrain, pos),
        };
        if is_placed {
            remaining -= 1;
        }
    }
}

/// Rolls how many of a feature a map of this size gets. A fraction is the chance of one more.
fn roll_count(feature: &Feature, map_cells: i32, rng: &mut Rng) -> i32 {
    let scaled_count = feature.count.roll(rng).min(MAX_COUNT) * map_cells;
    let mut count = scaled_count / USUAL_MAP_CELLS;
    if rng.between(1, USUAL_MAP_CELLS) <= scaled_count % USUAL_MAP_CELLS {
        count += 1;
    }
    count.min(MAX_COUNT)
}

/// Grows a blob around `center`, and returns those of its cells that may be changed.
pub fn changeable_blob(
    builder: &LevelBuilder,
    center: Pos,
    size: usize,
    rng: &mut Rng,
) -> Vec<Pos> {
    // This square has about four times the blob's area, which leaves it room to be irregular.
    let bounds = Rect::around(center, size.isqrt() as i32 + 1);
    let mut cells = shapes::blob(bounds, center, size, rng);
    cells.retain(|&pos| builder.can_change(pos));
    cells
}

/// Adds the terrain `id` to a cell, and returns whether it did. It does not if the cell is taken,
/// or if the terrain would catch fire at once or block a path.
pub fn try_add_terrain(builder: &mut LevelBuilder, pos: Pos, id: Id) -> bool {
    let kind = &builder.rules.terrain[&id];
    let map = &builder.level.map;
    let is_clear = match kind.layer {
        TerrainLayer::Gas => !map.has_any(pos, TerrainFlags::SOLID | TerrainFlags::STOPS_GAS),
        TerrainLayer::Ground | TerrainLayer::Surface => {
            !map.has_any(
                pos,
                TerrainFlags::OBSTACLE | TerrainFlags::BARE | TerrainFlags::FIXED,
            ) && map.cell(pos).surface == TerrainId::NONE
        }
    };
    let is_beside_heat = || {
        pos.neighbors_clockwise()
            .iter()
            .any(|&beside| map.has_any(beside, TerrainFlags::HOT))
    };
    let is_beside_door = || {
        pos.neighbors_clockwise()
            .iter()
            .any(|&beside| map.role(beside) == TerrainRole::Doorway)
    };
    let would_burn = kind.burn_chance > 0 && is_beside_heat();
    let would_block = kind.flags.contains(TerrainFlags::OBSTACLE)
        && (!map.can_be_walked_round(pos) || is_beside_door());

    let is_taken = builder.level.monsters.at(pos).is_some() || builder.level.has_stairs_at(pos);
    if !builder.can_change(pos) || is_taken || !is_clear || would_burn || would_block {
        return false;
    }
    builder.add_terrain(pos, id);
    true
}

/// Spreads the feature over open ground around `center`, and returns whether any cell took it.
fn try_place_patch(
    builder: &mut LevelBuilder,
    feature: &Feature,
    center: Pos,
    size: usize,
    rng: &mut Rng,
) -> bool {
    let mut patch = Vec::new();
    for pos in changeable_blob(builder, center, size, rng) {
        if try_add_terrain(builder, pos, feature.terrain) {
            patch.push(pos);
        }
    }
    if let Some(rim) = feature.rim {
        for pos in patch.iter().flat_map(|pos| pos.neighbors_clockwise()) {
            if !patch.contains(&pos) && rng.percent(RIM_CHANCE) {
                try_add_terrain(builder, pos, rim);
            }
        }
    }
    !patch.is_empty()
}

/// Places one prop at `pos` if that is against a wall, with a patch of more around it. Returns
/// whether it did.
fn try_place_prop(
    builder: &mut LevelBuilder,
    feature: &Feature,
    pos: Pos,
    size: usize,
    rng: &mut Rng,
) -> bool {
    let map = &builder.level.map;
    let is_by_wall = Dir::STRAIGHT
        .into_iter()
        .any(|dir| map.role(pos.step(dir)).is_wall());
    if !is_by_wall || !try_add_terrain(builder, pos, feature.terrain) {
        return false;
    }
    try_place_patch(builder, feature, pos, size, rng);
    true
}

/// Replaces the middle of a flat, unlit stretch of wall beside `floor` with the terrain `id`.
/// Returns whether it did.
fn try_place_sconce(builder: &mut LevelBuilder, id: Id, floor: Pos) -> bool {
    // Anything but solid terrain would open a hole in the wall, perhaps at the edge of the map.
    if !builder.rules.terrain[&id]
        .flags
        .contains(TerrainFlags::SOLID)
    {
        return false;
    }
    for dir in Dir::STRAIGHT {
        let map = &builder.level.map;
        let wall = floor.step(dir);
        let is_unlit_wall =
            |pos: Pos| map.role(pos).is_wall() && !map.has_any(pos, TerrainFlags::GLOWS);
        let is_flat = (-1..=1).all(|cells| is_unlit_wall(sideways(wall, dir, cells)));
        if builder.uses[wall] == CellUse::Free && is_flat {
            builder.add_terrain(wall, id);
            return true;
        }
    }
    false
}

/// Returns `pos` moved at a right angle to the straight direction `dir`. The sign of `cells` picks the side.
pub fn sideways(pos: Pos, dir: Dir, cells: i32) -> Pos {
    let (dx, dy) = dir.delta();
    pos.offset(dy * cells, dx * cells)
}

/// Puts a door into `chance` percent of the places that suit one.
fn place_doors(builder: &mut LevelBuilder, chance: u32, rng: &mut Rng) {
    for pos in builder.level.bounds().inner().cells() {
        if suits_a_door(builder, pos) && rng.percent(chance) {
            builder.place_door(pos);
        }
    }
}

/// Returns whether `pos` is where a corridor between two walls meets a room, with no door nearby.
fn suits_a_door(builder: &LevelBuilder, pos: Pos) -> bool {
    let level = &builder.level;
    if level.map.role(pos) != TerrainRole::Corridor || builder.uses[pos] != CellUse::Free {
        return false;
    }

    let horizontal = [pos.step(Dir::Left), pos.step(Dir::Right)];
    let vertical = [pos.step(Dir::Up), pos.step(Dir::Down)];
    let is_entrance = |ends: [Pos; 2], sides: [Pos; 2]| {
        sides.iter().all(|&side| level.map.role(side).is_wall())
            && ends.iter().all(|&end| level.is_walkable(end))
            && ends
                .iter()
                .any(|&end| level.map.role(end) == TerrainRole::Floor)
    };
    if !is_entrance(horizontal, vertical) && !is_entrance(vertical, horizontal) {
        return false;
    }

    let mut nearby = Rect::around(pos, DOOR_SPACING).cells();
    nearby.all(|cell| level.map.role(cell) != TerrainRole::Doorway)
}
