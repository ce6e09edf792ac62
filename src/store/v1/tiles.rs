//! The fifteen tiles that there were, as terrain.

use crate::grid::Grid;
use crate::rules::{Role, TerrainId, Terrains};
use crate::world::{Cell, Tile};

/// In the order of their numbers in a recording, each with its letter in a save. The first is the unknown.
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
/// Added to a tile's number while it is in sight.
const LIT: u8 = 0x80;

fn by_number(terrain: &Terrains) -> [Cell; TILES.len()] {
    TILES.map(|(_, role)| Cell::bare(role.map_or(TerrainId::NONE, |role| terrain.for_role(role))))
}

/// The rows of a save.
pub fn cells(rows: &[String], terrain: &Terrains) -> Option<Grid<Cell>> {
    let cells = by_number(terrain);
    let cell = |letter: u8| Some(cells[TILES.iter().position(|&(known, _)| known == letter)?]);
    Grid::from_cells(
        rows.first()?.len(),
        rows.iter()
            .flat_map(|row| row.bytes())
            .map(cell)
            .collect::<Option<_>>()?,
    )
}

/// What each byte of a recording's chart stands for.
pub fn of_bytes(terrain: &Terrains) -> impl Fn(u8) -> Tile + use<> {
    let tiles = by_number(terrain).map(|cell| Tile::of(cell, terrain));
    move |byte| Tile {
        lit: byte & LIT != 0,
        ..tiles
            .get(usize::from(byte & !LIT))
            .copied()
            .unwrap_or(Tile::UNKNOWN)
    }
}
