//! Places lakes, with their shores and bridges. A lake can be any obstacle: water, lava or a chasm.

use super::builder::{CellUse, LevelBuilder};
use super::features::{changeable_blob, sideways, try_add_terrain};
use crate::grid::{Dir, Pos};
use crate::rng::Rng;
use crate::rules::{Feature, Id, TerrainFlags, TerrainRole};
use crate::world::Level;

/// How often a lake and its shore are gone over. A cell that one pass must leave alone may be
/// changed by the next, once its neighbours have changed.
const PASSES: usize = 3;
const MIN_BRIDGE_LENGTH: usize = 3;
const MAX_BRIDGE_LENGTH: usize = 14;

/// Floods about `size` cells around `center`, walls included. Returns whether any was flooded.
pub fn try_place(
    builder: &mut LevelBuilder,
    feature: &Feature,
    center: Pos,
    size: usize,
    rng: &mut Rng,
) -> bool {
    let mut cells = changeable_blob(builder, center, size, rng);
    cells.retain(|&pos| is_clear_of_vaults(builder, pos));
    let lake = flood(builder, cells, feature.terrain);
    open_shore(builder, &lake, feature.rim);
    if let Some(bridge) = feature.bridge {
        place_bridge(builder, &lake, bridge, rng);
    }
    !lake.is_empty()
}

fn is_clear_of_vaults(builder: &LevelBuilder, pos: Pos) -> bool {
    pos.neighbors_clockwise()
        .iter()
        .all(|&beside| builder.uses[beside] == CellUse::Free)
}

/// Turns the `dry` cells into `terrain`, and returns those that it turned. A cell that a path
/// depends on stays dry, as a causeway.
fn flood(builder: &mut LevelBuilder, mut dry: Vec<Pos>, terrain: Id) -> Vec<Pos> {
    let mut lake = Vec::new();
    for _ in 0..PASSES {
        let mut still_dry = Vec::new();
        for pos in dry {
            if builder.level.is_walkable(pos) && !builder.level.map.can_be_walked_round(pos) {
                still_dry.push(pos);
            } else {
                builder.set_ground(pos, TerrainRole::Floor);
                builder.add_terrain(pos, terrain);
                lake.push(pos);
            }
        }
        dry = still_dry;
    }
    lake
}

/// Turns the cells around the lake into floor, with `rim` terrain on it. A wall is opened only if
/// the new floor can be walked to.
fn open_shore(builder: &mut LevelBuilder, lake: &[Pos], rim: Option<Id>) {
    for _ in 0..PASSES {
        for pos in lake.iter().flat_map(|pos| pos.neighbors_clockwise()) {
            if !builder.can_change(pos) || !is_clear_of_vaults(builder, pos) {
                continue;
            }
            let level = &builder.level;
            let is_reachable_wall = level.map.role(pos).is_wall()
                && Dir::STRAIGHT
                    .into_iter()
                    .any(|dir| level.is_walkable(pos.step(dir)));
            if level.is_walkable(pos) || is_reachable_wall {
                builder.set_ground(pos, TerrainRole::Floor);
                if let Some(rim) = rim {
                    try_add_terrain(builder, pos, rim);
                }
            }
        }
    }
}

/// Lays one straight bridge from shore to shore, if there is a good place for one.
fn place_bridge(builder: &mut LevelBuilder, lake: &[Pos], bridge: Id, rng: &mut Rng) {
    let mut crossings = Vec::new();
    for &start in lake {
        for dir in [Dir::Right, Dir::Down] {
            crossings.extend(Crossing::find(&builder.level, start, dir));
        }
    }
    let choices = crossings.iter().map(|crossing| (crossing, crossing.weight));
    if let Some(crossing) = rng.weighted(choices) {
        for &pos in &crossing.cells {
            builder.add_terrain(pos, bridge);
        }
    }
}

/// A straight line across a lake, where a bridge could go.
struct Crossing {
    cells: Vec<Pos>,
    /// Higher for a line that runs through open water than for one that hugs the bank.
    weight: u32,
}

impl Crossing {
    /// Returns the crossing that begins at `start`, if it has walkable ground at both ends.
    fn find(level: &Level, start: Pos, dir: Dir) -> Option<Self> {
        let is_lake = |pos: Pos| {
            level.is_open(pos)
                && !level.is_walkable(pos)
                && !level.map.has_any(pos, TerrainFlags::COVERS)
        };
        let (dx, dy) = dir.delta();
        let near_shore = start.offset(-dx, -dy);

        let mut cells = Vec::new();
        let mut far_shore = start;
        while is_lake(far_shore) && cells.len() < MAX_BRIDGE_LENGTH {
            cells.push(far_shore);
            far_shore = far_shore.step(dir);
        }
        if cells.len() < MIN_BRIDGE_LENGTH
            || !level.is_walkable(near_shore)
            || !level.is_walkable(far_shore)
        {
            return None;
        }

        let has_lake_on_both_sides =
            |pos: Pos| (-2..=2).all(|offset| is_lake(sideways(pos, dir, offset)));
        let cells_in_open_water = cells
            .iter()
            .filter(|&&pos| has_lake_on_both_sides(pos))
            .count();
        let tenths_in_open_water = cells_in_open_water * 10 / cells.len();
        // Squaring makes a crossing of open water far likelier than one near the bank.
        let weight = tenths_in_open_water.pow(2) as u32;
        Some(Self { cells, weight })
    }
}
