//! The `cave` generator: random noise is smoothed by a cellular automaton, and only the largest
//! connected cave is kept.

use super::{Layout, MIN_ROOMS, solid_rock};
use crate::grid::{ANY_DISTANCE, DistanceMap, Grid, Pos, Reach, Rect};
use crate::rng::Rng;
use crate::rules::{Rules, TerrainRole};
use crate::world::Room;

/// A ninth of the map counts as a room if it has this many open cells.
const MIN_ROOM_CELLS: usize = 8;
/// A cave must cover this much of the map.
const MIN_OPEN_PERCENT: i32 = 25;
/// After each run of this many failed tries, the noise gets less rock.
const TRIES_BEFORE_THINNING: u32 = 4;
const THINNING_PERCENT: u32 = 3;
/// Smoothing makes a cell rock if this many of the nine cells on and around it are rock.
const ROCK_MAJORITY: usize = 5;

pub fn generate(rules: &Rules, rng: &mut Rng) -> Layout {
    let map_cells = rules.dungeon.width * rules.dungeon.height;
    let mut failures = 0;
    loop {
        // Dense noise can leave only small pockets. Thinning it ends, at worst, in one open hall.
        let thinning = failures / TRIES_BEFORE_THINNING * THINNING_PERCENT;
        let rock_percent = rules.generators.cave.rock_percent.saturating_sub(thinning);
        let is_rock = smoothed_noise(rules, rock_percent, rng);
        let cave = largest_cave(&is_rock);
        let layout = layout_of(rules, &cave);

        let is_large_enough = cave.len() as i32 * 100 >= map_cells * MIN_OPEN_PERCENT;
        if is_large_enough && layout.rooms.len() >= MIN_ROOMS {
            return layout;
        }
        failures += 1;
    }
}

/// Returns a grid that is true where there is rock.
fn smoothed_noise(rules: &Rules, rock_percent: u32, rng: &mut Rng) -> Grid<bool> {
    let mut is_rock = Grid::new(rules.dungeon.width, rules.dungeon.height, true);
    let inside = is_rock.bounds().inner();
    for pos in inside.cells() {
        is_rock[pos] = rng.percent(rock_percent);
    }

    for _ in 0..rules.generators.cave.smoothing_passes {
        let was_rock = is_rock.clone();
        for pos in inside.cells() {
            let block = pos.neighbors().into_iter().chain([pos]);
            is_rock[pos] = block.filter(|&cell| was_rock[cell]).count() >= ROCK_MAJORITY;
        }
    }
    is_rock
}

/// Returns the cells of the largest connected open area.
fn largest_cave(is_rock: &Grid<bool>) -> Vec<Pos> {
    let bounds = is_rock.bounds();
    let mut is_visited = is_rock.map(|_| false);
    let mut cave = DistanceMap::default();
    let mut largest = Vec::new();
    for start in bounds.cells() {
        if is_rock[start] || is_visited[start] {
            continue;
        }
        cave.flood(bounds, start, ANY_DISTANCE, |pos| {
            Reach::open_if(!is_rock[pos])
        });
        for &pos in cave.reached() {
            is_visited[pos] = true;
        }
        if cave.reached().len() > largest.len() {
            largest = cave.reached().to_vec();
        }
    }
    largest
}

/// Makes the cells of `cave` floor, with walls around them.
fn layout_of(rules: &Rules, cave: &[Pos]) -> Layout {
    let mut tiles = solid_rock(rules);
    for pos in cave.iter().flat_map(|pos| pos.neighbors()) {
        tiles[pos] = TerrainRole::CaveWall;
    }
    for &pos in cave {
        tiles[pos] = TerrainRole::Floor;
    }
    let rooms = sectors_as_rooms(tiles.bounds(), |pos| !tiles[pos].is_wall());
    Layout { tiles, rooms }
}

/// Cuts the map into three by three sectors, and returns those with enough open ground. On a floor
/// without real rooms, these are what gold and monsters are spread over.
pub fn sectors_as_rooms(bounds: Rect, is_open: impl Fn(Pos) -> bool) -> Vec<Room> {
    let mut rooms = Vec::new();
    for row in 0..3 {
        for column in 0..3 {
            let area = bounds.sector(column, row, 3, 3);
            if area.cells().filter(|&pos| is_open(pos)).count() >= MIN_ROOM_CELLS {
                rooms.push(Room { area, dark: false });
            }
        }
    }
    rooms
}
