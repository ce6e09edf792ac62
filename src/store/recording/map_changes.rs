//! The changes to the known map from one step of a recording to the next.

use serde::{Deserialize, Serialize};

use crate::grid::Pos;
use crate::rules::{MAX_MAP_SIDE, TerrainId, TerrainRole};
use crate::store::ReadError;
use crate::world::{Cell, Footing, Glow, KnownMap, Tile};

/// One change to the known map. postcard stores a variant by its position, so add new ones at the end.
///
/// A list of cells is stored as gaps: each cell is its distance, in reading order, from the one before.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum MapChange {
    /// A new map replaces the old one.
    Whole {
        width: i32,
        height: i32,
        /// Each run is a tile and the number of cells that have it. They are in reading order.
        runs: Vec<(PackedTile, u32)>,
    },
    /// These cells came into sight or left it.
    ToggleSight(Vec<u32>),
    /// These cells changed in some other way, each to the tile beside it.
    SetTiles(Vec<(u32, PackedTile)>),
}

/// A tile as it is stored. postcard stores the fields by position, so they must keep their order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackedTile {
    // The first four fields are indexes into the scene's palette.
    ground: u8,
    surface: u8,
    gas: u8,
    glow_source: u8,
    glow_level: u8,
    /// This is 0 if the cell is out of sight.
    in_sight: u8,
    /// An index into [`ROLES`].
    role: u8,
    /// An index into [`FOOTINGS`].
    footing: u8,
}

const ROLES: [TerrainRole; 10] = [
    TerrainRole::Rock,
    TerrainRole::CaveWall,
    TerrainRole::Wall,
    TerrainRole::Floor,
    TerrainRole::Corridor,
    TerrainRole::Doorway,
    TerrainRole::StairsUp,
    TerrainRole::StairsDown,
    TerrainRole::Stall,
    TerrainRole::Landmark,
];
const FOOTINGS: [Footing; 5] = [
    Footing::Unknown,
    Footing::Blocked,
    Footing::Safe,
    Footing::Slow,
    Footing::Harmful,
];

impl From<Tile> for PackedTile {
    fn from(tile: Tile) -> Self {
        // Naming every field makes the compiler point here when a tile gains one.
        let Tile {
            cell,
            role,
            footing,
            glow,
            in_sight,
        } = tile;
        Self {
            ground: cell.ground.0,
            surface: cell.surface.0,
            gas: cell.gas.0,
            glow_source: glow.source.0,
            glow_level: glow.level,
            in_sight: u8::from(in_sight),
            role: index_in(&ROLES, role),
            footing: index_in(&FOOTINGS, footing),
        }
    }
}

fn index_in<T: PartialEq>(list: &[T], value: T) -> u8 {
    list.iter().position(|listed| *listed == value).unwrap_or(0) as u8
}

impl PackedTile {
    fn unpack(self) -> Result<Tile, ReadError> {
        let role = ROLES.get(usize::from(self.role));
        let footing = FOOTINGS.get(usize::from(self.footing));
        Ok(Tile {
            cell: Cell {
                ground: TerrainId(self.ground),
                surface: TerrainId(self.surface),
                gas: TerrainId(self.gas),
            },
            role: *role.ok_or(ReadError::InvalidChunk)?,
            footing: *footing.ok_or(ReadError::InvalidChunk)?,
            glow: Glow {
                source: TerrainId(self.glow_source),
                level: self.glow_level.min(Glow::BRIGHTEST),
            },
            in_sight: self.in_sight != 0,
        })
    }
}

/// Returns the changes that turn `old` into `new`. The two maps must have the same size.
pub fn between(old: &KnownMap, new: &KnownMap) -> Vec<MapChange> {
    let mut toggled = Vec::new();
    let mut last_toggled_index = 0;
    let mut replaced = Vec::new();
    let mut last_replaced_index = 0;

    let tile_pairs = old.tiles().cells().iter().zip(new.tiles().cells());
    for (index, (&old_tile, &new_tile)) in (0..).zip(tile_pairs) {
        if old_tile == new_tile {
            continue;
        }
        if with_sight_toggled(old_tile) == new_tile {
            toggled.push(index - last_toggled_index);
            last_toggled_index = index;
        } else {
            replaced.push((index - last_replaced_index, PackedTile::from(new_tile)));
            last_replaced_index = index;
        }
    }

    let mut changes = Vec::new();
    if !toggled.is_empty() {
        changes.push(MapChange::ToggleSight(toggled));
    }
    if !replaced.is_empty() {
        changes.push(MapChange::SetTiles(replaced));
    }
    changes
}

fn with_sight_toggled(tile: Tile) -> Tile {
    Tile {
        in_sight: !tile.in_sight,
        ..tile
    }
}

impl MapChange {
    /// Returns the change that replaces any map with `map`.
    pub fn whole(map: &KnownMap) -> Self {
        let runs = map
            .tiles()
            .cells()
            .chunk_by(Tile::eq)
            .map(|run| (PackedTile::from(run[0]), run.len() as u32))
            .collect();
        Self::Whole {
            width: map.bounds().width,
            height: map.bounds().height,
            runs,
        }
    }

    /// Returns how many cells the change sets.
    pub fn cell_count(&self) -> u64 {
        match self {
            // A map with a longer side is refused before any cell is set.
            Self::Whole { width, height, .. } => {
                let width = (*width).clamp(0, MAX_MAP_SIDE);
                let height = (*height).clamp(0, MAX_MAP_SIDE);
                (width * height) as u64
            }
            Self::ToggleSight(gaps) => gaps.len() as u64,
            Self::SetTiles(tiles) => tiles.len() as u64,
        }
    }

    /// Makes the change. It fails if the change does not fit the map, which happens only with a damaged file.
    pub fn apply(self, map: &mut KnownMap) -> Result<(), ReadError> {
        let mut index = 0;
        match self {
            Self::Whole {
                width,
                height,
                runs,
            } => *map = map_from_runs(width, height, &runs)?,
            Self::ToggleSight(gaps) => {
                for gap in gaps {
                    index += u64::from(gap);
                    let pos = position_of(index, map)?;
                    map.set(pos, with_sight_toggled(map.tiles()[pos]));
                }
            }
            Self::SetTiles(tiles) => {
                for (gap, tile) in tiles {
                    index += u64::from(gap);
                    let pos = position_of(index, map)?;
                    map.set(pos, tile.unpack()?);
                }
            }
        }
        Ok(())
    }
}

fn map_from_runs(
    width: i32,
    height: i32,
    runs: &[(PackedTile, u32)],
) -> Result<KnownMap, ReadError> {
    let valid_sides = 1..=MAX_MAP_SIDE;
    if !valid_sides.contains(&width) || !valid_sides.contains(&height) {
        return Err(ReadError::InvalidChunk);
    }
    let cell_count: u64 = runs.iter().map(|&(_, count)| u64::from(count)).sum();
    if cell_count != (width * height) as u64 {
        return Err(ReadError::InvalidChunk);
    }

    let mut map = KnownMap::blank(width, height);
    let tiles = runs
        .iter()
        .flat_map(|&(tile, count)| std::iter::repeat_n(tile, count as usize));
    for (pos, tile) in map.bounds().cells().zip(tiles) {
        map.set(pos, tile.unpack()?);
    }
    Ok(map)
}

/// Returns the position of the cell with `index` in reading order, and fails if the map has no such cell.
fn position_of(index: u64, map: &KnownMap) -> Result<Pos, ReadError> {
    if index >= map.tiles().cells().len() as u64 {
        return Err(ReadError::InvalidChunk);
    }
    let index = index as i32;
    let width = map.bounds().width;
    Ok(Pos::new(index % width, index / width))
}
