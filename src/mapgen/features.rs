//! Stairs, secret doors and traps. None of them may cut the way from the entrance to the exit.

use crate::grid::{Pos, Rect};
use crate::rng::Rng;
use crate::rules::{Effect, Rules, TrapKind, growth};
use crate::world::{Level, Loot, Placed, Tile, Trap};

/// The plain ground of an area, where something can be put.
pub fn ground(level: &Level, area: Rect) -> Vec<Pos> {
    area.cells().filter(|&pos| matches!(level.tiles[pos], Tile::Floor | Tile::Corridor)).collect()
}

pub fn place_stairs(level: &mut Level, rules: &Rules, rng: &mut Rng) {
    let first = rng.below(level.rooms.len());
    let spots = ground(level, level.rooms[first].area);
    level.entrance = spots[rng.below(spots.len())];
    level.tiles[level.entrance] = Tile::StairsUp;

    let distances = level.distances();
    let others = level.rooms.iter().enumerate().filter(|&(index, _)| index != first);
    let mut spots: Vec<Pos> = others.flat_map(|(_, room)| ground(level, room.area)).collect();
    let farthest = spots.iter().filter_map(|&pos| distances.get(pos)).max().unwrap_or(0);
    spots.retain(|&pos| distances.get(pos).is_some_and(|steps| steps * 4 >= farthest * 3));
    level.exit = spots[rng.below(spots.len())];
    if level.depth < rules.dungeon.floors {
        level.tiles[level.exit] = Tile::StairsDown;
    } else {
        level.loot.push(Placed::new(level.exit, Loot::Prize));
    }
}

pub fn hide_doors(level: &mut Level, rules: &Rules, rng: &mut Rng) {
    let chance = rules.dungeon.secret_chance(level.depth);
    // Keeping one whole route open is far cheaper than a new flood for each door.
    let route = level.distances().path_back(level.exit);
    for pos in level.tiles.bounds().cells() {
        if level.tiles[pos] == Tile::Door && !route.contains(&pos) && rng.percent(chance) {
            let in_side_wall = [-1, 1].iter().any(|&dx| level.tiles.get(pos.offset(dx, 0)).is_some_and(Tile::is_open));
            level.tiles[pos] = if in_side_wall { Tile::WallVertical } else { Tile::WallHorizontal };
            level.secret_doors.push(pos);
        }
    }
}

pub fn lay_traps(level: &mut Level, rules: &Rules, rng: &mut Rng) {
    let hazards = &rules.hazards;
    if !rng.percent(hazards.trap_chance * level.depth) {
        return;
    }
    let count = rng.between(1, 1 + growth(hazards.traps_per_depth, level.depth)).min(hazards.trap_limit as i32);
    let is_last = level.depth >= rules.dungeon.floors;
    let allowed = |kind: &TrapKind| !(is_last && kind.effects.iter().any(|magic| magic.effect == Effect::Fall));
    let kinds = rules.traps.iter().filter(|(_, kind)| allowed(kind)).map(|(&id, kind)| (id, kind.weight));
    let mut spots = ground(level, level.tiles.bounds());
    while (level.traps.len() as i32) < count
        && let Some(pos) = rng.take(&mut spots)
    {
        if can_be_walked_round(level, pos) && level.loot_at(pos).next().is_none() {
            let Some(kind) = rng.weighted(kinds.clone()) else { return };
            level.traps.push(Trap { pos, kind, found: false });
        }
    }
}

/// True if the open cells around `pos` are plain floor without traps, and form one unbroken arc.
fn can_be_walked_round(level: &Level, pos: Pos) -> bool {
    let ring =
        [(-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0)].map(|(dx, dy)| pos.offset(dx, dy));
    let gaps = (0..8).filter(|&index| level.is_open(ring[index]) && !level.is_open(ring[(index + 1) % 8])).count();
    let plain = |&cell: &Pos| {
        (level.tiles[cell] == Tile::Floor || !level.is_open(cell))
            && level.trap_at(cell).is_none()
            && !level.secret_doors.contains(&cell)
    };
    level.tiles[pos] == Tile::Floor && gaps <= 1 && ring.iter().all(plain)
}
