//! Stairs, secret doors and traps. None of them may cut the way from the entrance to the exit.

use super::site::{Claim, Site};
use crate::grid::{DistanceMap, Pos, Reach};
use crate::rng::Rng;
use crate::rules::{Effect, Flags, Role, TrapKind, growth};
use crate::world::{Level, Loot, Placed, Trap};

pub fn place_stairs(site: &mut Site, rng: &mut Rng) {
    let (entrance, exit) = match (site.entrance, site.exit) {
        (Some(entrance), Some(exit)) => (entrance, exit),
        (Some(entrance), None) => (entrance, far_from(site, entrance, None, rng)),
        (None, Some(exit)) => (far_from(site, exit, None, rng), exit),
        (None, None) => {
            let first = rng.below(site.level.rooms.len());
            let area = site
                .level
                .rooms
                .get(first)
                .map_or(site.level.bounds(), |room| room.area);
            let entrance = rng.pick(&site.ground_of(area)).unwrap_or(Pos::new(1, 1));
            site.build(entrance, Role::StairsUp);
            (entrance, far_from(site, entrance, Some(first), rng))
        }
    };
    site.level.entrance = entrance;
    site.level.exit = exit;
    site.build(entrance, Role::StairsUp);
    if site.level.depth < site.rules.dungeon.floors {
        site.build(exit, Role::StairsDown);
    } else {
        site.level.loot.push(Placed::new(exit, Loot::Prize));
    }
    if site.stretch.is_some() || !site.level.vaults.is_empty() {
        force_a_way(site);
    }
}

/// A cell among the farthest from `from`, in any room but `shunned`.
fn far_from(site: &Site, from: Pos, shunned: Option<usize>, rng: &mut Rng) -> Pos {
    let level = &site.level;
    let distances = DistanceMap::over(level.bounds(), from, |pos| level.is_firm(pos));
    let others = level
        .rooms
        .iter()
        .enumerate()
        .filter(|&(index, _)| Some(index) != shunned);
    let mut spots: Vec<Pos> = others
        .flat_map(|(_, room)| site.ground_of(room.area))
        .collect();
    if spots.is_empty() {
        spots = site.ground(level.bounds());
    }
    let farthest = spots
        .iter()
        .filter_map(|&pos| distances.get(pos))
        .max()
        .unwrap_or(0);
    spots.retain(|&pos| {
        distances
            .get(pos)
            .is_some_and(|steps| steps * 4 >= farthest * 3 && steps > 0)
    });
    let corner = if from == Pos::new(1, 1) {
        Pos::new(2, 1)
    } else {
        Pos::new(1, 1)
    };
    rng.pick(&spots).unwrap_or(corner)
}

/// The last word on whatever a config's vaults and features have done: the stairs are joined.
fn force_a_way(site: &mut Site) {
    let level = &site.level;
    let mut map = DistanceMap::default();
    map.flood(
        level.bounds(),
        level.entrance,
        i32::MAX,
        |pos| match level.is_firm(pos) {
            _ if pos == level.exit => Reach::Goal,
            true => Reach::Open,
            false if level.bounds().inner().contains(pos) => Reach::Costly(200),
            false => Reach::Blocked,
        },
    );
    for pos in map.path_back(level.exit) {
        if !site.level.is_firm(pos) {
            site.build(pos, Role::Corridor);
        }
    }
}

pub fn hide_doors(site: &mut Site, rng: &mut Rng) {
    let chance = site.rules.dungeon.secret_chance(site.level.depth);
    if chance == 0 {
        return;
    }
    // Keeping one whole route open is far cheaper than a new flood for each door.
    let route = site.level.distances().path_back(site.level.exit);
    for pos in site.level.bounds().cells() {
        let is_door = site.level.map.role(pos) == Role::Doorway && site.claims[pos] == Claim::Free;
        if is_door && !route.contains(&pos) && rng.percent(chance) {
            site.build(pos, Role::Wall);
            site.level.secret_doors.push(pos);
        }
    }
}

pub fn lay_traps(site: &mut Site, rng: &mut Rng) {
    let rules = site.rules;
    let depth = site.level.depth;
    let hazards = &rules.hazards;
    if !rng.percent(hazards.trap_chance * depth) {
        return;
    }
    let count = rng
        .between(1, 1 + growth(hazards.traps_per_depth, depth))
        .min(hazards.trap_limit as i32);
    let is_last = depth >= rules.dungeon.floors;
    let allowed =
        |kind: &TrapKind| !(is_last && kind.effects.iter().any(|roll| roll.effect == Effect::Fall));
    let kinds = rules
        .traps
        .iter()
        .filter(|(_, kind)| allowed(kind))
        .map(|(&id, kind)| (id, kind.weight));
    let mut spots = site.ground(site.level.bounds());
    let level = &mut site.level;
    let wanted = level.traps.len() + count as usize;
    while level.traps.len() < wanted
        && let Some(pos) = rng.take(&mut spots)
    {
        if suits_a_trap(level, pos) && level.loot_at(pos).next().is_none() {
            let Some(kind) = rng.weighted(kinds.clone()) else {
                return;
            };
            level.traps.push(Trap {
                pos,
                kind,
                found: false,
            });
        }
    }
}

/// Open floor that can be walked round, with no door, stairs or other trap beside it.
fn suits_a_trap(level: &Level, pos: Pos) -> bool {
    let is_plain = |&cell: &Pos| {
        (level.map.role(cell) == Role::Floor || !level.is_open(cell))
            && level.trap_at(cell).is_none()
            && !level.secret_doors.contains(&cell)
    };
    let is_bare = level.map.role(pos) == Role::Floor
        && !level.map.has(pos, Flags::WET)
        && level.trap_at(pos).is_none();
    is_bare && level.map.can_be_walked_round(pos) && pos.ring().iter().all(is_plain)
}
