//! The hero's knowledge of a floor's terrain.

use std::collections::BTreeSet;

use super::{Cell, Glow, Tile};
use crate::grid::{Grid, Pos, Rect};
use crate::rules::{TerrainCatalog, TerrainRole};

/// The terrain as the hero last saw it, and which of it is in sight now.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct KnownMap {
    tiles: Grid<Tile>,
    /// The known stairs, stalls and shrines, in reading order.
    landmarks: BTreeSet<Pos>,
}

impl KnownMap {
    /// Returns a map of which nothing has been seen.
    pub fn blank(width: i32, height: i32) -> Self {
        Self {
            tiles: Grid::new(width, height, Tile::UNKNOWN),
            landmarks: BTreeSet::new(),
        }
    }

    /// Builds a map from remembered cells, with nothing in sight.
    pub fn from_cells(cells: &Grid<Cell>, terrain: &TerrainCatalog) -> Self {
        let mut known_map = Self::blank(cells.width(), cells.height());
        for pos in cells.bounds().cells() {
            known_map.set(pos, Tile::from_cell(cells[pos], terrain));
        }
        known_map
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

    /// Returns whether the hero sees this cell now.
    pub fn is_in_sight(&self, pos: Pos) -> bool {
        self.tile(pos).in_sight
    }

    pub fn landmarks(&self) -> &BTreeSet<Pos> {
        &self.landmarks
    }

    /// Returns the first known landmark with this role.
    pub fn find_landmark(&self, role: TerrainRole) -> Option<Pos> {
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

    /// Adds `pos` to the landmarks, or removes it if it is among them.
    #[cold]
    fn toggle_landmark(&mut self, pos: Pos) {
        if !self.landmarks.remove(&pos) {
            self.landmarks.insert(pos);
        }
    }

    /// Records the terrain of a cell, without changing whether it is in sight or how it is lit.
    pub fn learn(&mut self, pos: Pos, tile: Tile) {
        let Tile { in_sight, glow, .. } = self.tiles[pos];
        self.set(
            pos,
            Tile {
                in_sight,
                glow,
                ..tile
            },
        );
    }

    /// Marks a cell as in sight, with the light that falls on it.
    pub fn mark_in_sight(&mut self, pos: Pos, glow: Glow) {
        let tile = &mut self.tiles[pos];
        tile.in_sight = true;
        tile.glow = glow;
    }

    /// Marks a cell as out of sight. Its terrain stays remembered.
    pub fn mark_out_of_sight(&mut self, pos: Pos) {
        let tile = &mut self.tiles[pos];
        tile.in_sight = false;
        tile.glow = Glow::default();
    }
}
