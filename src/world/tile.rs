use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::grid::Grid;

/// The ground of one cell. Recordings store a tile's number, so add new ones at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tile {
    /// Only in a chart: not seen yet.
    #[default]
    Unknown,
    Rock,
    CaveWall,
    WallHorizontal,
    WallVertical,
    CornerTopLeft,
    CornerTopRight,
    CornerBottomLeft,
    CornerBottomRight,
    Floor,
    Corridor,
    Door,
    StairsUp,
    StairsDown,
    Stall,
}

/// Each tile with its letter in a save, in the order of their numbers.
const LETTERS: [(Tile, u8); 15] = [
    (Tile::Unknown, b'?'),
    (Tile::Rock, b' '),
    (Tile::CaveWall, b'%'),
    (Tile::WallHorizontal, b'-'),
    (Tile::WallVertical, b'|'),
    (Tile::CornerTopLeft, b'r'),
    (Tile::CornerTopRight, b'7'),
    (Tile::CornerBottomLeft, b'L'),
    (Tile::CornerBottomRight, b'J'),
    (Tile::Floor, b'.'),
    (Tile::Corridor, b'#'),
    (Tile::Door, b'+'),
    (Tile::StairsUp, b'<'),
    (Tile::StairsDown, b'>'),
    (Tile::Stall, b'&'),
];

impl Tile {
    pub fn from_number(number: u8) -> Self {
        LETTERS.get(usize::from(number)).map_or(Self::Unknown, |&(tile, _)| tile)
    }

    /// What can be walked on can also be seen through.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Floor | Self::Corridor | Self::Door | Self::StairsUp | Self::StairsDown | Self::Stall)
    }
}

impl Serialize for Grid<Tile> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = |row: &[Tile]| row.iter().map(|&tile| char::from(LETTERS[tile as usize].1)).collect::<String>();
        serializer.collect_seq(self.rows().map(text))
    }
}

impl<'de> Deserialize<'de> for Grid<Tile> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let rows = Vec::<String>::deserialize(deserializer)?;
        let tile = |letter: u8| LETTERS.iter().find(|entry| entry.1 == letter).map(|entry| entry.0);
        let tiles: Option<Vec<Tile>> = rows.iter().flat_map(|row| row.bytes()).map(tile).collect();
        tiles
            .and_then(|tiles| Self::from_cells(rows.first()?.len(), tiles))
            .ok_or_else(|| D::Error::custom("a map is not a rectangle of known tiles"))
    }
}
