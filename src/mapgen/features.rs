//! A region's own ground: lakes, doors, patches and props. None of them cuts the floor in two.

use super::shapes;
use super::site::{Claim, Site};
use crate::grid::{Dir, Pos, Rect};
use crate::rng::Rng;
use crate::rules::{Feature, Flags, Form, Id, Layer, Role, TerrainId};

/// The floor on which a feature's `count` holds. Others get as many for their size.
const USUAL_CELLS: i32 = 78 * 24;
const MAX_COUNT: i32 = 2000;
const MAX_BRIDGE: usize = 14;
/// A room needs this much plain ground left to count as one.
const ROOM_CELLS: usize = 4;

pub fn lay_all(site: &mut Site, rng: &mut Rng) {
    if let Some(region) = site
        .stretch
        .filter(|_| !site.is_drawn)
        .map(|stretch| stretch.region)
    {
        let (lakes, others): (Vec<&Feature>, _) =
            region.features.iter().partition(|it| it.form == Form::Lake);
        for feature in lakes {
            lay(site, feature, rng);
        }
        hang_doors(site, region.door.map_or(0, |_| region.door_chance), rng);
        for feature in others {
            lay(site, feature, rng);
        }
    }
    if site.stretch.is_some() || !site.level.vaults.is_empty() {
        let mut rooms = std::mem::take(&mut site.level.rooms);
        rooms.retain(|room| site.ground_of(room.area).len() >= ROOM_CELLS);
        site.level.rooms = rooms;
    }
}

fn lay(site: &mut Site, feature: &Feature, rng: &mut Rng) {
    let bounds = site.level.bounds();
    let cells = bounds.width * bounds.height;
    let wanted = feature.count.roll(rng).min(MAX_COUNT) * cells;
    let count = (wanted / USUAL_CELLS
        + i32::from(rng.between(1, USUAL_CELLS) <= wanted % USUAL_CELLS))
    .min(MAX_COUNT);
    let mut spots = site.ground(bounds);
    spots.retain(|&pos| site.level.map.role(pos) == Role::Floor);
    let mut laid = 0;
    while laid < count
        && let Some(pos) = rng.take(&mut spots)
    {
        let size = feature.size.roll(rng).min(cells / 6).min(1000) as usize;
        laid += i32::from(match feature.form {
            Form::Patch => patch(site, feature, pos, size, rng),
            Form::Lake => lake(site, feature, pos, size, rng),
            Form::Prop => prop(site, feature, pos, size, rng),
            Form::Sconce => sconce(site, feature.terrain, pos),
        });
    }
}

fn blob(site: &Site, center: Pos, size: usize, rng: &mut Rng) -> Vec<Pos> {
    let reach = Rect::around(center, size.isqrt() as i32 + 1);
    shapes::blob(reach, center, size, rng)
        .into_iter()
        .filter(|&pos| site.is_free(pos))
        .collect()
}

/// Lays `id` on open ground that is still bare on its layer, unless that would part the floor.
fn try_lay(site: &mut Site, pos: Pos, id: Id) -> bool {
    let kind = &site.rules.terrain[&id];
    let map = &site.level.map;
    let cell = map.cell(pos);
    let is_obstacle = kind.flags.contains(Flags::OBSTACLE);
    let is_clear = match kind.layer {
        Layer::Gas => !map.has(pos, Flags::SOLID | Flags::STOPS_GAS),
        Layer::Ground | Layer::Surface => {
            !map.has(pos, Flags::OBSTACLE | Flags::BARE | Flags::FIXED)
                && cell.surface == TerrainId::NONE
        }
    };
    let would_burn =
        kind.burn_chance > 0 && pos.ring().iter().any(|&beside| map.has(beside, Flags::HOT));
    let would_block = is_obstacle
        && (!map.can_be_walked_round(pos)
            || pos
                .ring()
                .iter()
                .any(|&beside| map.role(beside) == Role::Doorway));
    let fits = site.is_free(pos) && is_clear && !would_burn && !would_block;
    if fits {
        site.lay(pos, id);
    }
    fits
}

fn patch(site: &mut Site, feature: &Feature, center: Pos, size: usize, rng: &mut Rng) -> bool {
    let mut cells = blob(site, center, size, rng);
    cells.retain(|&pos| try_lay(site, pos, feature.terrain));
    if let Some(rim) = feature.rim {
        for pos in cells.iter().flat_map(|pos| pos.ring()) {
            if !cells.contains(&pos) && rng.percent(60) {
                try_lay(site, pos, rim);
            }
        }
    }
    !cells.is_empty()
}

/// Paths that the lake would cut stay, as causeways.
fn lake(site: &mut Site, feature: &Feature, center: Pos, size: usize, rng: &mut Rng) -> bool {
    let is_clear_of_vaults =
        |site: &Site, pos: Pos| pos.ring().iter().all(|&it| site.claims[it] == Claim::Free);
    let mut dry = blob(site, center, size, rng);
    dry.retain(|&pos| is_clear_of_vaults(site, pos));
    let mut flooded = Vec::new();
    // A second and third pass take the spurs that the first had to leave.
    for _ in 0..3 {
        dry.retain(|&pos| {
            let is_flooded = !site.level.is_firm(pos) || site.level.map.can_be_walked_round(pos);
            if is_flooded {
                site.build(pos, Role::Floor);
                site.lay(pos, feature.terrain);
                flooded.push(pos);
            }
            !is_flooded
        });
    }
    // The shore eats the walls too, wherever it stays joined to firm ground.
    for _ in 0..3 {
        for pos in flooded.iter().flat_map(|pos| pos.ring()) {
            let is_joined = || {
                Dir::STRAIGHT
                    .into_iter()
                    .any(|dir| site.level.is_firm(pos.step(dir)))
            };
            let is_wall = site.level.map.role(pos).is_wall();
            if site.is_free(pos)
                && is_clear_of_vaults(site, pos)
                && (site.level.is_firm(pos) || is_wall && is_joined())
            {
                site.build(pos, Role::Floor);
                if let Some(rim) = feature.rim {
                    try_lay(site, pos, rim);
                }
            }
        }
    }
    if let Some(bridge) = feature.bridge {
        span(site, &flooded, bridge, rng);
    }
    !flooded.is_empty()
}

/// Lays one straight bridge from shore to shore, as far from the banks at its sides as can be found.
fn span(site: &mut Site, lake: &[Pos], bridge: Id, rng: &mut Rng) {
    let level = &site.level;
    let is_lake =
        |pos: Pos| level.is_open(pos) && !level.is_firm(pos) && !level.map.has(pos, Flags::COVERS);
    let from = |start: Pos, dir: Dir| {
        let (dx, dy) = dir.delta();
        let ahead = std::iter::successors(Some(start), |pos| Some(pos.step(dir)));
        let cells: Vec<Pos> = ahead
            .take_while(|&pos| is_lake(pos))
            .take(MAX_BRIDGE)
            .collect();
        let has_ends =
            level.is_firm(start.offset(-dx, -dy)) && level.is_firm(cells.last()?.step(dir));
        let is_afloat = |pos: &&Pos| {
            [-2, -1, 1, 2]
                .iter()
                .all(|side| is_lake(pos.offset(dy * side, dx * side)))
        };
        let afloat = cells.iter().filter(is_afloat).count() * 10 / cells.len();
        (has_ends && cells.len() >= 3).then_some((cells, afloat.pow(2) as u32))
    };
    let spans: Vec<_> = lake
        .iter()
        .flat_map(|&pos| [from(pos, Dir::Right), from(pos, Dir::Down)])
        .flatten()
        .collect();
    for &pos in rng
        .weighted(spans.iter().map(|(cells, weight)| (cells, *weight)))
        .into_iter()
        .flatten()
    {
        site.lay(pos, bridge);
    }
}

/// One against a wall, and up to `size` in all beside it.
fn prop(site: &mut Site, feature: &Feature, pos: Pos, size: usize, rng: &mut Rng) -> bool {
    let is_by_wall = Dir::STRAIGHT
        .into_iter()
        .any(|dir| site.level.map.role(pos.step(dir)).is_wall());
    is_by_wall && try_lay(site, pos, feature.terrain) && {
        patch(site, feature, pos, size, rng);
        true
    }
}

fn sconce(site: &mut Site, id: Id, floor: Pos) -> bool {
    let map = &site.level.map;
    let is_blank = |pos: Pos| map.role(pos).is_wall() && !map.has(pos, Flags::GLOWS);
    let is_flat_wall = |dir: &Dir| {
        let wall = floor.step(*dir);
        let (dx, dy) = dir.delta();
        site.claims[wall] == Claim::Free
            && (-1..=1).all(|side| is_blank(wall.offset(dy * side, dx * side)))
    };
    let wall = Dir::STRAIGHT
        .into_iter()
        .find(is_flat_wall)
        .map(|dir| floor.step(dir));
    // Anything but a wall would open a hole in it, perhaps at the edge of the map.
    let wall = wall.filter(|_| site.rules.terrain[&id].flags.contains(Flags::SOLID));
    wall.inspect(|&wall| site.lay(wall, id)).is_some()
}

/// Where a passage between two walls meets a room.
fn hang_doors(site: &mut Site, chance: u32, rng: &mut Rng) {
    for pos in site.level.bounds().inner().cells() {
        let map = &site.level.map;
        let is_doorway = |(dx, dy): (i32, i32)| {
            let has_jambs =
                map.role(pos.offset(dy, dx)).is_wall() && map.role(pos.offset(-dy, -dx)).is_wall();
            let ends = [pos.offset(dx, dy), pos.offset(-dx, -dy)];
            has_jambs
                && ends.iter().all(|&it| site.level.is_firm(it))
                && ends.iter().any(|&it| map.role(it) == Role::Floor)
        };
        if map.role(pos) == Role::Corridor
            && site.claims[pos] == Claim::Free
            && [(1, 0), (0, 1)].into_iter().any(is_doorway)
            && Rect::around(pos, 2)
                .cells()
                .all(|near| map.role(near) != Role::Doorway)
            && rng.percent(chance)
        {
            site.hang_door(pos);
        }
    }
}
