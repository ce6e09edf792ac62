//! Converts the fifteen fixed tiles of format 1 to terrain.

use crate::grid::Grid;
use crate::rules::{TerrainCatalog, TerrainId, TerrainRole};
use crate::world::{Cell, Tile};

/// Each tile's letter in a save, and its role. A tile's index here is its number in a recording.
/// The first tile is a cell that the hero has not seen.
const TILES: [(u8, Option<TerrainRole>); 15] = [
    (b'?', None),
    (b' ', Some(TerrainRole::Rock)),
    (b'%', Some(TerrainRole::CaveWall)),
    (b'-', Some(TerrainRole::Wall)),
    (b'|', Some(TerrainRole::Wall)),
    (b'r', Some(TerrainRole::Wall)),
    (b'7', Some(TerrainRole::Wall)),
    (b'L', Some(TerrainRole::Wall)),
    (b'J', Some(TerrainRole::Wall)),
    (b'.', Some(TerrainRole::Floor)),
    (b'#', Some(TerrainRole::Corridor)),
    (b'+', Some(TerrainRole::Doorway)),
    (b'<', Some(TerrainRole::StairsUp)),
    (b'>', Some(TerrainRole::StairsDown)),
    (b'&', Some(TerrainRole::Stall)),
];
/// This bit is set in a tile's number while the tile is in sight.
const IN_SIGHT_BIT: u8 = 0x80;

/// Returns the cell that each tile's number stands for.
fn cells_by_number(terrain: &TerrainCatalog) -> [Cell; TILES.len()] {
    TILES.map(|(_, role)| match role {
        Some(role) => Cell::bare(terrain.for_role(role)),
        None => Cell::bare(TerrainId::NONE),
    })
}

/// Parses a map of a save. Returns `None` if a letter is unknown or the letters do not fill whole rows.
pub fn parse_rows(rows: &[String], terrain: &TerrainCatalog) -> Option<Grid<Cell>> {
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
    pub fn new(terrain: &TerrainCatalog) -> Self {
        Self {
            tiles_by_number: cells_by_number(terrain).map(|cell| Tile::from_cell(cell, terrain)),
        }
    }

    pub fn decode(&self, byte: u8) -> Tile {
        let number = usize::from(byte & !IN_SIGHT_BIT);
        let tile = self.tiles_by_number.get(number).unwrap_or(&Tile::UNKNOWN);
        Tile {
            in_sight: byte & IN_SIGHT_BIT != 0,
            ..*tile
        }
    }
}
