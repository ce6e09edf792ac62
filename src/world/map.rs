//! The true ground of a floor.

use super::{Cell, Glow, Tile};
use crate::grid::{Grid, Pos, Rect, field_of_view};
use crate::rules::{Flags, Role, TerrainId, Terrains};

/// A floor's cells. All else in it is worked out from them and from `gas_left`.
#[derive(Clone, Debug)]
pub struct Map {
    tiles: Grid<Tile>,
    flags: Grid<Flags>,
    /// Turns until the gas on each cell is gone.
    pub gas_left: Grid<u8>,
    /// All flags that any cell has had, so that a calm floor can skip what it lacks.
    present: Flags,
    /// Includes every cell that changes by itself.
    restless: Vec<Pos>,
    /// Holds every cell that has begun or ceased to give light or cast a shadow, since light was last spread.
    relit: Option<Rect>,
    /// Counts changes, so that sight knows when to look again.
    revision: u32,
}

impl Map {
    pub fn filled(width: i32, height: i32, ground: TerrainId, terrain: &Terrains) -> Self {
        let cell = Cell::bare(ground);
        Self {
            tiles: Grid::new(width, height, Tile::of(cell, terrain)),
            flags: Grid::new(width, height, cell.flags(terrain)),
            gas_left: Grid::new(width, height, 0),
            present: Flags::empty(),
            restless: Vec::new(),
            relit: None,
            revision: 0,
        }
    }

    pub fn of(cells: &Grid<Cell>, terrain: &Terrains) -> Self {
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

    pub fn role(&self, pos: Pos) -> Role {
        self.tile(pos).role
    }

    /// Beyond the edge there is only wall.
    pub fn flags(&self, pos: Pos) -> Flags {
        self.flags
            .get(pos)
            .unwrap_or(Flags::WALL.union(Flags::OBSTACLE))
    }

    pub fn has(&self, pos: Pos, any: Flags) -> bool {
        self.flags(pos).intersects(any)
    }

    /// False only if no cell has any of these.
    pub fn may_have(&self, any: Flags) -> bool {
        self.present.intersects(any)
    }

    pub fn revision(&self) -> u32 {
        self.revision
    }

    pub fn set(&mut self, pos: Pos, cell: Cell, terrain: &Terrains) {
        let before = self.flags[pos];
        let flags = cell.flags(terrain);
        let was_wall = self.tiles[pos].role.is_wall();
        self.tiles[pos] = Tile {
            glow: self.tiles[pos].glow,
            ..Tile::of(cell, terrain)
        };
        self.flags[pos] = flags;
        self.present |= flags;
        if (before | flags).contains(Flags::GLOWS) || was_wall != self.tiles[pos].role.is_wall() {
            self.relit = Some(self.relit.unwrap_or(Rect::around(pos, 0)).including(pos));
        }
        self.revision = self.revision.wrapping_add(1);
        if flags.contains(Flags::RESTLESS) && !before.contains(Flags::RESTLESS) {
            self.restless.push(pos);
        }
    }

    /// The cells that change by themselves, in reading order.
    pub fn restless(&mut self) -> Vec<Pos> {
        self.restless
            .retain(|&pos| self.flags[pos].contains(Flags::RESTLESS));
        self.restless.sort_unstable();
        self.restless.dedup();
        self.restless.clone()
    }

    /// Whether the firm ground around `pos` is one unbroken arc, so that it stays joined without `pos`.
    pub fn can_be_walked_round(&self, pos: Pos) -> bool {
        let firm = pos.ring().map(|cell| !self.has(cell, Flags::OBSTACLE));
        (0..8)
            .filter(|&index| firm[index] && !firm[(index + 1) % 8])
            .count()
            <= 1
    }

    /// Lets the light of each source fall again, where one has come or gone. Only walls cast shadows.
    pub fn spread_light(&mut self, terrain: &Terrains) {
        let Some(changed) = self.relit.take().filter(|_| self.may_have(Flags::GLOWS)) else {
            return;
        };
        let reach = terrain.values().map(|kind| kind.light).max().unwrap_or(0);
        // A source beside a changed cell may have come to be in the midst of others.
        let area = changed.grown(reach + 1).inside(self.bounds());
        let mut glows = Grid::new(area.width, area.height, Glow::default());
        let in_area = |pos: Pos| pos.offset(-area.x, -area.y);
        for from in area
            .grown(reach)
            .inside(self.bounds())
            .cells()
            .filter(|&pos| self.has(pos, Flags::GLOWS))
        {
            let brightest = self
                .cell(from)
                .exposed(terrain)
                .max_by_key(|(_, kind)| kind.light);
            let Some((source, kind)) =
                brightest.filter(|(_, kind)| area.grown(kind.light).contains(from))
            else {
                continue;
            };
            let mut shine = |pos: Pos| {
                let faded = from.distance_squared(pos).isqrt() * i32::from(Glow::BRIGHTEST)
                    / (kind.light + 1);
                let level = Glow::BRIGHTEST - faded as u8;
                if glows
                    .get(in_area(pos))
                    .is_some_and(|glow| glow.level < level)
                {
                    glows[in_area(pos)] = Glow { source, level };
                }
            };
            // In the midst of a blaze or a lake of lava, the neighbours light all that this could.
            if from
                .ring()
                .iter()
                .all(|&beside| self.has(beside, Flags::GLOWS))
            {
                shine(from);
            } else {
                field_of_view(from, kind.light, |pos| self.role(pos).is_wall(), shine);
            }
        }
        for pos in area.cells() {
            self.tiles[pos].glow = glows[in_area(pos)];
        }
    }
}
