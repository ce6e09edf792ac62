use super::{Cell, Glow, Tile};
use crate::grid::{Grid, Pos, Rect};
use crate::rules::{Role, Terrains};

/// The ground as the hero knows it, and which of it is in sight.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KnownMap {
    tiles: Grid<Tile>,
    /// The known stairs, stalls and shrines, in reading order.
    landmarks: Vec<Pos>,
}

impl KnownMap {
    pub fn blank(width: i32, height: i32) -> Self {
        Self {
            tiles: Grid::new(width, height, Tile::UNKNOWN),
            landmarks: Vec::new(),
        }
    }

    /// With nothing in sight.
    pub fn of(cells: &Grid<Cell>, terrain: &Terrains) -> Self {
        let mut chart = Self::blank(cells.width(), cells.height());
        for pos in cells.bounds().cells() {
            chart.set(pos, Tile::of(cells[pos], terrain));
        }
        chart
    }

    pub fn bounds(&self) -> Rect {
        self.tiles.bounds()
    }

    pub fn tile(&self, pos: Pos) -> Tile {
        self.tiles.get(pos).unwrap_or(Tile::OUTSIDE)
    }

    pub fn tiles(&self) -> &Grid<Tile> {
        &self.tiles
    }

    pub fn is_lit(&self, pos: Pos) -> bool {
        self.tile(pos).lit
    }

    pub fn landmarks(&self) -> &[Pos] {
        &self.landmarks
    }

    /// The first known landmark with this role.
    pub fn find(&self, role: Role) -> Option<Pos> {
        self.landmarks
            .iter()
            .copied()
            .find(|&pos| self.tiles[pos].role == role)
    }

    #[inline]
    pub fn set(&mut self, pos: Pos, tile: Tile) {
        let was_landmark = self.tiles[pos].role.is_landmark();
        self.tiles[pos] = tile;
        if tile.role.is_landmark() != was_landmark {
            self.toggle_landmark(pos);
        }
    }

    #[cold]
    fn toggle_landmark(&mut self, pos: Pos) {
        match self.landmarks.binary_search(&pos) {
            Ok(at) => _ = self.landmarks.remove(at),
            Err(at) => self.landmarks.insert(at, pos),
        }
    }

    /// Takes in what is on a cell, and leaves it in sight or out of it.
    pub fn learn(&mut self, pos: Pos, tile: Tile) {
        let Tile { lit, glow, .. } = self.tiles[pos];
        self.set(pos, Tile { lit, glow, ..tile });
    }

    /// Brings a cell into sight.
    pub fn light(&mut self, pos: Pos, glow: Glow) {
        let tile = &mut self.tiles[pos];
        tile.lit = true;
        tile.glow = glow;
    }

    pub fn darken(&mut self, pos: Pos) {
        let tile = &mut self.tiles[pos];
        tile.lit = false;
        tile.glow = Glow::default();
    }
}
