//! The terrain of a floor as it really is, and the light that it gives. What the hero knows of it
//! is in [`KnownMap`](super::KnownMap).

use super::{Cell, Glow, Tile};
use crate::grid::{Grid, Pos, Rect, field_of_view};
use crate::rules::{TerrainCatalog, TerrainFlags, TerrainId, TerrainRole};

/// Most lights reach no more cells than this.
const USUAL_LIT_CELLS: usize = 100;

/// The cells of a floor. Only they and `gas_left` are saved; the rest is worked out from them.
#[derive(Clone, Debug)]
pub struct Map {
    tiles: Grid<Tile>,
    flags: Grid<TerrainFlags>,
    /// Turns until the gas on each cell is gone.
    pub gas_left: Grid<u8>,
    /// Every flag that has been set on any cell. It lets a turn skip the rules for terrain that the
    /// floor lacks.
    flags_ever_set: TerrainFlags,
    /// Every cell that changes by itself. It may also hold duplicates, and cells that no longer do.
    restless: Vec<Pos>,
    /// A rectangle around all cells where a light or a wall has come or gone since
    /// [`Map::update_light`] last ran.
    stale_light: Option<Rect>,
    /// Counts changes to cells, so that the field of view is recomputed only when needed.
    revision: u32,
}

impl Map {
    /// Returns a map that has bare `ground` on every cell.
    pub fn filled(width: i32, height: i32, ground: TerrainId, terrain: &TerrainCatalog) -> Self {
        let cell = Cell::bare(ground);
        Self {
            tiles: Grid::new(width, height, Tile::from_cell(cell, terrain)),
            flags: Grid::new(width, height, cell.flags(terrain)),
            gas_left: Grid::new(width, height, 0),
            flags_ever_set: TerrainFlags::empty(),
            restless: Vec::new(),
            stale_light: None,
            revision: 0,
        }
    }

    pub fn from_cells(cells: &Grid<Cell>, terrain: &TerrainCatalog) -> Self {
        let mut map = Self::filled(cells.width(), cells.height(), TerrainId::NONE, terrain);
        for pos in cells.bounds().cells() {
            map.set(pos, cells[pos], terrain);
        }
        map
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

    pub fn cell(&self, pos: Pos) -> Cell {
        self.tile(pos).cell
    }

    pub fn role(&self, pos: Pos) -> TerrainRole {
        self.tile(pos).role
    }

    /// Returns the flags of a cell. Cells beyond the edge count as wall.
    pub fn flags(&self, pos: Pos) -> TerrainFlags {
        self.flags
            .get(pos)
            .unwrap_or(TerrainFlags::WALL.union(TerrainFlags::OBSTACLE))
    }

    /// Returns whether the cell has at least one of the `wanted` flags.
    pub fn has_any(&self, pos: Pos, wanted: TerrainFlags) -> bool {
        self.flags(pos).intersects(wanted)
    }

    /// Returns false if no cell has any of the `wanted` flags. It may return true after the last
    /// such cell has gone.
    pub fn may_have(&self, wanted: TerrainFlags) -> bool {
        self.flags_ever_set.intersects(wanted)
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Replaces a cell's terrain. Light is not updated until [`Map::update_light`] runs.
    pub fn set(&mut self, pos: Pos, cell: Cell, terrain: &TerrainCatalog) {
        let old_tile = self.tiles[pos];
        let old_flags = self.flags[pos];
        let tile = Tile {
            glow: old_tile.glow,
            ..Tile::from_cell(cell, terrain)
        };
        let flags = cell.flags(terrain);

        self.tiles[pos] = tile;
        self.flags[pos] = flags;
        self.flags_ever_set |= flags;
        self.revision = self.revision.wrapping_add(1);

        let changes_light = (old_flags | flags).contains(TerrainFlags::GLOWS);
        let changes_shadow = old_tile.role.is_wall() != tile.role.is_wall();
        if changes_light || changes_shadow {
            let stale = self.stale_light.unwrap_or(Rect::around(pos, 0));
            self.stale_light = Some(stale.including(pos));
        }
        if flags.contains(TerrainFlags::RESTLESS) && !old_flags.contains(TerrainFlags::RESTLESS) {
            self.restless.push(pos);
        }
    }

    /// Returns the cells that change by themselves, such as flames and gas, in reading order.
    pub fn changing_cells(&mut self) -> Vec<Pos> {
        self.restless
            .retain(|&pos| self.flags[pos].contains(TerrainFlags::RESTLESS));
        self.restless.sort_unstable();
        self.restless.dedup();
        self.restless.clone()
    }

    /// Returns whether `pos` could be blocked without cutting a path. That is so if its walkable
    /// neighbours form one unbroken arc.
    pub fn can_be_walked_round(&self, pos: Pos) -> bool {
        let is_walkable = pos
            .neighbors_clockwise()
            .map(|cell| !self.has_any(cell, TerrainFlags::OBSTACLE));
        // Going round clockwise, an arc ends wherever a walkable cell is followed by a blocked one.
        let arc_ends = (0..8).filter(|&index| is_walkable[index] && !is_walkable[(index + 1) % 8]);
        arc_ends.count() <= 1
    }

    /// Takes the light on each cell from `tiles`, which is far quicker than casting it.
    pub fn copy_light(&mut self, tiles: &Grid<Tile>) {
        for pos in self.bounds().cells() {
            self.tiles[pos].glow = tiles[pos].glow;
        }
        self.stale_light = None;
    }

    /// Recomputes the light around the cells where a light or a wall has come or gone.
    pub fn update_light(&mut self, terrain: &TerrainCatalog) {
        let Some(changed) = self.stale_light.take() else {
            return;
        };
        if !self.may_have(TerrainFlags::GLOWS) {
            return;
        }

        // The area is one cell wider than any light reaches, because a change also decides whether
        // a source beside it is surrounded by other sources.
        let max_radius = terrain.values().map(|kind| kind.light).max().unwrap_or(0);
        let area = changed.grown(max_radius + 1).clipped_to(self.bounds());
        for pos in area.cells() {
            self.tiles[pos].glow = Glow::default();
        }

        for pos in area.grown(max_radius).clipped_to(self.bounds()).cells() {
            if self.has_any(pos, TerrainFlags::GLOWS) {
                self.cast_light(pos, area, terrain);
            }
        }
    }

    /// Brightens the cells of `area` that the terrain at `origin` shines on. Only walls cast shadows.
    fn cast_light(&mut self, origin: Pos, area: Rect, terrain: &TerrainCatalog) {
        let layers = self.cell(origin).exposed(terrain);
        let Some((source, kind)) = layers.max_by_key(|(_, kind)| kind.light) else {
            return;
        };
        let radius = kind.light;
        if !area.grown(radius).contains(origin) {
            return;
        }

        // In the middle of a blaze or a lake of lava, the neighbours light all that this cell could.
        let is_surrounded = origin
            .neighbors_clockwise()
            .iter()
            .all(|&beside| self.has_any(beside, TerrainFlags::GLOWS));
        let mut lit_cells = Vec::with_capacity(USUAL_LIT_CELLS);
        if is_surrounded {
            lit_cells.push(origin);
        } else {
            let is_wall = |pos: Pos| self.role(pos).is_wall();
            field_of_view(origin, radius, is_wall, |pos| lit_cells.push(pos));
        }

        // The light loses a level at each of these squared distances, which divide its reach evenly.
        let levels = u32::from(Glow::BRIGHTEST);
        let fades_at = [1, 2].map(|step| (step * (radius as u32 + 1)).div_ceil(levels).pow(2));

        for pos in lit_cells.into_iter().filter(|&pos| area.contains(pos)) {
            let distance_squared = origin.distance_squared(pos) as u32;
            let fades = fades_at.iter().filter(|&&fade| distance_squared >= fade);
            let level = Glow::BRIGHTEST - fades.count() as u8;
            if self.tiles[pos].glow.level < level {
                self.tiles[pos].glow = Glow { source, level };
            }
        }
    }
}
