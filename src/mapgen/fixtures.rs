//! Places stairs, secret doors and traps. None of them may cut the way from the entrance to the
//! exit.

use super::builder::{CellUse, LevelBuilder};
use crate::grid::{ANY_DISTANCE, DistanceMap, Pos, Reach};
use crate::rng::Rng;
use crate::rules::{Effect, Id, Rules, TerrainFlags, TerrainRole, TrapKind, gain_at_depth};
use crate::world::{Exit, Level, Loot, PlacedLoot, Trap};

/// The cells for the stairs on a floor that has no free ground at all.
const FALLBACK_STAIRS: [Pos; 2] = [Pos::new(1, 1), Pos::new(2, 1)];
/// The stairs are at least this percent as far apart as they could be.
const MIN_DISTANCE_PERCENT: i32 = 75;
/// Digging one cell between the stairs costs as much as this many steps, so that as little as
/// possible is dug.
const DIG_COST: u16 = 200;

/// Places both stairs far apart, unless vaults have drawn them. The last floor has the prize in
/// place of the down-stairs.
pub fn place_stairs(builder: &mut LevelBuilder, rng: &mut Rng) {
    let (entrance, exit) = match (builder.entrance, builder.exit) {
        (Some(entrance), Some(exit)) => (entrance, exit),
        (Some(entrance), None) => (entrance, far_from(builder, entrance, None, rng)),
        (None, Some(exit)) => (far_from(builder, exit, None, rng), exit),
        (None, None) => {
            let level = &builder.level;
            let room_index = rng.below(level.rooms.len());
            let area = level
                .rooms
                .get(room_index)
                .map_or(level.bounds(), |room| room.area);
            let entrance = rng
                .pick(&builder.free_cells_in_room(area))
                .unwrap_or(FALLBACK_STAIRS[0]);
            builder.set_ground(entrance, TerrainRole::StairsUp);
            (entrance, far_from(builder, entrance, Some(room_index), rng))
        }
    };

    builder.level.entrance = entrance;
    builder.level.exit = exit;
    builder.set_ground(entrance, TerrainRole::StairsUp);
    if builder.level.depth < builder.rules.dungeon.floors {
        builder.set_ground(exit, TerrainRole::StairsDown);
    } else {
        builder.level.loot.push(PlacedLoot::new(exit, Loot::Prize));
    }

    if builder.has_region_or_vault() {
        connect_stairs(builder);
    }
}

/// Gives the stairs down the first of `floor_types`, and adds stairs for the second. A floor that is
/// drawn whole as a vault keeps its one staircase.
pub fn place_exits(builder: &mut LevelBuilder, floor_types: &[Id], rng: &mut Rng) {
    if builder.is_single_vault {
        return;
    }
    for (index, &floor_type) in floor_types.iter().enumerate() {
        let pos = if index == 0 {
            Some(builder.level.exit)
        } else {
            cell_for_another_exit(builder, rng)
        };
        if let Some(pos) = pos {
            builder.set_ground(pos, TerrainRole::StairsDown);
            builder.level.exits.push(Exit {
                pos,
                floor_type,
                is_spotted: false,
            });
        }
    }
}

/// Finds a cell that can be walked to. It is far from the entrance, but if a vault has drawn the
/// first stairs it is near those, so that both lie behind the same guardian.
fn cell_for_another_exit(builder: &LevelBuilder, rng: &mut Rng) -> Option<Pos> {
    let level = &builder.level;
    let distances = level.distances_from_entrance();
    let is_suitable = |pos: &Pos| {
        distances.get(*pos).is_some()
            && level.map.role(*pos) == TerrainRole::Floor
            && level.map.tile(*pos).is_safe()
            && !level.map.has_any(*pos, TerrainFlags::FIXED)
            && level.loot_at(*pos).next().is_none()
            && level.trap_at(*pos).is_none()
            && pos.distance(level.exit) > 1
    };
    if builder.exit.is_some() {
        let cells = level.bounds().cells().filter(is_suitable);
        return cells.min_by_key(|pos| pos.distance_squared(level.exit));
    }

    let entrance_room = level
        .rooms
        .iter()
        .position(|room| room.area.contains(level.entrance));
    let far = far_from(builder, level.entrance, entrance_room, rng);
    if is_suitable(&far) {
        return Some(far);
    }
    let cells = builder.free_cells(level.bounds()).into_iter();
    cells
        .filter(is_suitable)
        .max_by_key(|&pos| distances.get(pos))
}

/// Picks one of the free cells that are the most steps from `origin`, outside the room with the
/// index `excluded_room`.
fn far_from(
    builder: &LevelBuilder,
    origin: Pos,
    excluded_room: Option<usize>,
    rng: &mut Rng,
) -> Pos {
    let level = &builder.level;
    let mut candidates = Vec::new();
    for (index, room) in level.rooms.iter().enumerate() {
        if Some(index) != excluded_room {
            candidates.extend(builder.free_cells_in_room(room.area));
        }
    }
    if candidates.is_empty() {
        candidates = builder.free_cells(level.bounds());
    }

    let distances = DistanceMap::from_origin(level.bounds(), origin, |pos| level.is_walkable(pos));
    let most_steps = candidates
        .iter()
        .filter_map(|&pos| distances.get(pos))
        .max()
        .unwrap_or(0);
    let is_far = |steps: i32| steps > 0 && steps * 100 >= most_steps * MIN_DISTANCE_PERCENT;
    candidates.retain(|&pos| distances.get(pos).is_some_and(is_far));

    let [first, second] = FALLBACK_STAIRS;
    let fallback = if origin == first { second } else { first };
    rng.pick(&candidates).unwrap_or(fallback)
}

/// Digs a corridor between the stairs if none joins them, as can happen with a user's own vaults
/// and features.
fn connect_stairs(builder: &mut LevelBuilder) {
    let level = &builder.level;
    let mut distances = DistanceMap::default();
    distances.flood(level.bounds(), level.entrance, ANY_DISTANCE, |pos| {
        if pos == level.exit {
            Reach::Goal
        } else if level.is_walkable(pos) {
            Reach::Open
        } else if level.bounds().inner().contains(pos) {
            Reach::Costly(DIG_COST)
        } else {
            Reach::Blocked
        }
    });

    for pos in distances.path_back(level.exit) {
        if !builder.level.is_walkable(pos) {
            builder.set_ground(pos, TerrainRole::Corridor);
        }
    }
}

/// Makes some doors secret, but none on the shortest route between the stairs.
pub fn hide_doors(builder: &mut LevelBuilder, rng: &mut Rng) {
    let chance = builder.rules.dungeon.secret_chance(builder.level.depth);
    if chance == 0 {
        return;
    }
    // Keeping one route free of secrets is much quicker than checking, door by door, that the
    // stairs can still be reached.
    let distances = builder.level.distances_from_entrance();
    let mut route = distances.path_back(builder.level.exit);
    for exit in &builder.level.exits {
        route.extend(distances.path_back(exit.pos));
    }
    for pos in builder.level.bounds().cells() {
        let is_door = builder.level.map.role(pos) == TerrainRole::Doorway
            && builder.uses[pos] == CellUse::Free;
        if is_door && !route.contains(&pos) && rng.percent(chance) {
            builder.set_ground(pos, TerrainRole::Wall);
            builder.level.secret_doors.push(pos);
        }
    }
}

pub fn place_traps(builder: &mut LevelBuilder, rng: &mut Rng) {
    let candidates = builder.free_cells(builder.level.bounds());
    hide_traps(&mut builder.level, builder.rules, candidates, rng);
}

/// Rolls whether the floor has traps, and hides them on open floor among the `candidates`.
pub fn hide_traps(level: &mut Level, rules: &Rules, mut candidates: Vec<Pos>, rng: &mut Rng) {
    let depth = level.depth;
    let hazards = &rules.hazards;
    // The chance of traps grows by `trap_chance` with each floor.
    if !rng.percent(hazards.trap_chance * depth) {
        return;
    }
    let most = 1 + gain_at_depth(hazards.traps_per_depth, depth);
    let mut remaining = rng.between(1, most).min(hazards.trap_limit as i32);

    // There is nowhere to fall to from the last floor.
    let is_last_floor = depth >= rules.dungeon.floors;
    let is_trapdoor = |kind: &TrapKind| kind.effects.iter().any(|roll| roll.effect == Effect::Fall);
    let kinds = rules
        .traps
        .iter()
        .filter(|(_, kind)| !(is_last_floor && is_trapdoor(kind)))
        .map(|(&id, kind)| (id, kind.weight));

    while remaining > 0
        && let Some(pos) = rng.take(&mut candidates)
    {
        if !suits_a_trap(level, pos) {
            continue;
        }
        let Some(kind) = rng.weighted(kinds.clone()) else {
            return;
        };
        level.traps.push(Trap {
            pos,
            kind,
            found: false,
        });
        remaining -= 1;
    }
}

/// Returns whether `pos` is dry, empty floor that can be walked round, with no door, stairs or
/// other trap beside it.
fn suits_a_trap(level: &Level, pos: Pos) -> bool {
    let is_empty_floor = level.map.role(pos) == TerrainRole::Floor
        && !level.map.has_any(pos, TerrainFlags::WET)
        && level.trap_at(pos).is_none()
        && level.loot_at(pos).next().is_none();
    let is_plain_floor_or_wall = |&cell: &Pos| {
        (level.map.role(cell) == TerrainRole::Floor || !level.is_open(cell))
            && level.trap_at(cell).is_none()
            && !level.secret_doors.contains(&cell)
    };
    is_empty_floor
        && level.map.can_be_walked_round(pos)
        && pos.neighbors_clockwise().iter().all(is_plain_floor_or_wall)
}
