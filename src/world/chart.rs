use serde::{Deserialize, Serialize};

use super::Tile;
use crate::grid::{Grid, Pos, Rect};

/// The ground as the hero knows it, and which of it is in sight.
///
/// A cell is one byte, a tile's number plus [`Chart::LIT`], so that two charts compare quickly.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Grid<Tile>", into = "Grid<Tile>")]
pub struct Chart(Grid<u8>);

impl Chart {
    pub const LIT: u8 = 0x80;

    pub fn blank(width: i32, height: i32) -> Self {
        Self(Grid::new(width, height, Tile::Unknown as u8))
    }

    pub fn bounds(&self) -> Rect {
        self.0.bounds()
    }

    /// Beyond the edge there is only rock.
    pub fn tile(&self, pos: Pos) -> Tile {
        self.0.get(pos).map_or(Tile::Rock, |byte| Tile::from_number(byte & !Self::LIT))
    }

    pub fn is_lit(&self, pos: Pos) -> bool {
        self.0.get(pos).is_some_and(|byte| byte & Self::LIT != 0)
    }

    /// The first known cell with this tile.
    pub fn find(&self, tile: Tile) -> Option<Pos> {
        let index = memchr::memchr2(tile as u8, tile as u8 | Self::LIT, self.bytes())? as i32;
        Some(Pos::new(index % self.0.width(), index / self.0.width()))
    }

    pub fn learn(&mut self, pos: Pos, tile: Tile) {
        self.0[pos] = self.0[pos] & Self::LIT | tile as u8;
    }

    pub fn light(&mut self, pos: Pos, tile: Tile) {
        self.0[pos] = Self::LIT | tile as u8;
    }

    pub fn darken(&mut self, pos: Pos) {
        self.0[pos] &= !Self::LIT;
    }

    pub fn bytes(&self) -> &[u8] {
        self.0.cells()
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        self.0.cells_mut()
    }
}

impl From<Grid<Tile>> for Chart {
    fn from(tiles: Grid<Tile>) -> Self {
        let mut chart = Self::blank(tiles.width(), tiles.height());
        tiles.bounds().cells().for_each(|pos| chart.learn(pos, tiles[pos]));
        chart
    }
}

impl From<Chart> for Grid<Tile> {
    fn from(chart: Chart) -> Self {
        let mut tiles = Self::new(chart.0.width(), chart.0.height(), Tile::Unknown);
        chart.bounds().cells().for_each(|pos| tiles[pos] = chart.tile(pos));
        tiles
    }
}
