//! Converts the fifteen fixed tiles of format 1 to terrain.

use crate::grid::Grid;
use crate::rules::{Role, TerrainId, Terrains};
use crate::world::{Cell, Tile};

/// Each tile's letter in a save, and its role. A tile's index here is its number in a recording.
/// The first tile is a cell that the hero has not seen.
const TILES: [(u8, Option<Role>); 15] = [
    (b'?', None),
    (b' ', Some(Role::Rock)),
    (b'%', Some(Role::CaveWall)),
    (b'-', Some(Role::Wall)),
    (b'|', Some(Role::Wall)),
    (b'r', Some(Role::Wall)),
    (b'7', Some(Role::Wall)),
    (b'L', Some(Role::Wall)),
    (b'J', Some(Role::Wall)),
    (b'.', Some(Role::Floor)),
    (b'#', Some(Role::Corridor)),
    (b'+', Some(Role::Doorway)),
    (b'<', Some(Role::StairsUp)),
    (b'>', Some(Role::StairsDown)),
    (b'&', Some(Role::Stall)),
];
/// This bit is set in a tile's number while the tile is in sight.
const IN_SIGHT_BIT: u8 = 0x80;

/// Returns the cell that each tile's number stands for.
fn cells_by_number(terrain: &Terrains) -> [Cell; TILES.len()] {
    TILES.map(|(_, role)| match role {
        Some(role) => Cell::bare(terrain.for_role(role)),
        None => Cell::bare(TerrainId::NONE),
    })
}

/// Parses a map of a save. Returns `None` if a letter is unknown or the letters do not fill whole rows.
pub fn parse_rows(rows: &[String], terrain: &Terrains) -> Option<Grid<Cell>> {
    let cells_by_number = cells_by_number(terrain);
    let mut cells = Vec::new();
    for letter in rows.iter().flat_map(|row| row.bytes()) {
        let number = TILES.iter().position(|&(known, _)| known == letter)?;
        cells.push(cells_by_number[number]);
    }
    let width = rows.first()?.len();
    Grid::from_cells(width, cells)
}

/// Turns the bytes of a recording's map into tiles.
pub struct TileDecoder {
    tiles_by_number: [Tile; TILES.len()],
}

impl TileDecoder {
    pub fn new(terrain: &Terrains) -> Self {
        Self {
            tiles_by_number: cells_by_number(terrain).map(|cell| Tile::of(cell, terrain)),
        }
    }

    pub fn decode(&self, byte: u8) -> Tile {
        let number = usize::from(byte & !IN_SIGHT_BIT);
        let tile = self.tiles_by_number.get(number).unwrap_or(&Tile::UNKNOWN);
        Tile {
            lit: byte & IN_SIGHT_BIT != 0,
            ..*tile
        }
    }
}
