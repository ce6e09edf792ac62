//! Caves: noise, smoothed by a cellular automaton, with only the largest region kept.

use super::{Layout, MIN_ROOMS};
use crate::grid::{DistanceMap, Grid, Pos, Reach, Rect};
use crate::rng::Rng;
use crate::rules::{Role, Rules};
use crate::world::Room;

/// A ninth of the map with this much open ground counts as a room, for gold and monsters.
const ROOM_CELLS: usize = 8;
const TRIES_BEFORE_THINNING: u32 = 4;

pub fn generate(rules: &Rules, rng: &mut Rng) -> Layout {
    let mut tries = 0;
    loop {
        // Dense noise can leave only pockets. Thinning it ends, at worst, in one open hall.
        let rock_percent = rules
            .generators
            .cave
            .rock_percent
            .saturating_sub(tries / TRIES_BEFORE_THINNING * 3);
        let open = largest_region(&smoothed_noise(rules, rock_percent, rng));
        let cave = layout(rules, &open);
        if open.len() as i32 * 4 >= rules.dungeon.width * rules.dungeon.height
            && cave.rooms.len() >= MIN_ROOMS
        {
            return cave;
        }
        tries += 1;
    }
}

/// True is rock.
fn smoothed_noise(rules: &Rules, rock_percent: u32, rng: &mut Rng) -> Grid<bool> {
    let mut rock = Grid::new(rules.dungeon.width, rules.dungeon.height, true);
    let inside = rock.bounds().inner();
    inside
        .cells()
        .for_each(|pos| rock[pos] = rng.percent(rock_percent));
    for _ in 0..rules.generators.cave.smoothing_passes {
        let before = rock.clone();
        for pos in inside.cells() {
            let around = pos.neighbors().iter().filter(|&&pos| before[pos]).count();
            rock[pos] = around + usize::from(before[pos]) >= 5;
        }
    }
    rock
}

fn largest_region(rock: &Grid<bool>) -> Vec<Pos> {
    let mut counted = rock.clone();
    let mut region = DistanceMap::default();
    let mut largest = Vec::new();
    for pos in rock.bounds().cells() {
        if counted[pos] {
            continue;
        }
        region.flood(rock.bounds(), pos, i32::MAX, |pos| {
            Reach::open_if(!rock[pos])
        });
        region.reached().iter().for_each(|&pos| counted[pos] = true);
        if region.reached().len() > largest.len() {
            largest = region.reached().to_vec();
        }
    }
    largest
}

fn layout(rules: &Rules, open: &[Pos]) -> Layout {
    let mut tiles = Grid::new(rules.dungeon.width, rules.dungeon.height, Role::Rock);
    open.iter()
        .flat_map(|pos| pos.neighbors())
        .for_each(|pos| tiles[pos] = Role::CaveWall);
    open.iter().for_each(|&pos| tiles[pos] = Role::Floor);
    let rooms = sectors(tiles.bounds(), |pos| !tiles[pos].is_wall());
    Layout { tiles, rooms }
}

/// Stands in for rooms where a floor has none.
pub fn sectors(bounds: Rect, is_open: impl Fn(Pos) -> bool) -> Vec<Room> {
    (0..9)
        .map(|index| bounds.sector(index % 3, index / 3, 3, 3))
        .filter(|area| area.cells().filter(|&pos| is_open(pos)).count() >= ROOM_CELLS)
        .map(|area| Room { area, dark: false })
        .collect()
}
