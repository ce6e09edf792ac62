use serde::{Deserialize, Serialize};

use super::{Chart, Item, Monster, Placed, Tile};
use crate::grid::{DistanceMap, Grid, Pos, Rect};
use crate::rules::{Generator, Id};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub depth: u32,
    /// Only for reports. No rule looks at it.
    pub generator: Generator,
    pub tiles: Grid<Tile>,
    /// Doors that still have the tile of the wall around them.
    pub secret_doors: Vec<Pos>,
    pub rooms: Vec<Room>,
    /// The up-stairs.
    pub entrance: Pos,
    /// The down-stairs, or where the prize was put.
    pub exit: Pos,
    pub monsters: Vec<Monster>,
    pub loot: Vec<Placed>,
    pub traps: Vec<Trap>,
    /// What the merchant has for sale.
    pub stock: Vec<Item>,
    pub chart: Chart,
    /// Loot where the hero last saw it, in reading order.
    pub remembered: Vec<Placed>,
}

/// A room with its walls, or a stretch of cave.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub area: Rect,
    pub dark: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trap {
    pub pos: Pos,
    pub kind: Id,
    pub found: bool,
}

impl Level {
    /// Bare ground with nothing on it, and nothing of it seen.
    pub fn empty(depth: u32, generator: Generator, tiles: Grid<Tile>, rooms: Vec<Room>) -> Self {
        Self {
            depth,
            generator,
            chart: Chart::blank(tiles.width(), tiles.height()),
            tiles,
            secret_doors: Vec::new(),
            rooms,
            entrance: Pos::default(),
            exit: Pos::default(),
            monsters: Vec::new(),
            loot: Vec::new(),
            traps: Vec::new(),
            stock: Vec::new(),
            remembered: Vec::new(),
        }
    }

    pub fn is_open(&self, pos: Pos) -> bool {
        self.tiles.get(pos).is_some_and(Tile::is_open)
    }

    pub fn monster_at(&self, pos: Pos) -> Option<usize> {
        self.monsters.iter().position(|monster| monster.body.pos == pos && monster.body.is_alive())
    }

    pub fn trap_at(&self, pos: Pos) -> Option<usize> {
        self.traps.iter().position(|trap| trap.pos == pos)
    }

    pub fn loot_at(&self, pos: Pos) -> impl Iterator<Item = &Placed> {
        self.loot.iter().filter(move |placed| placed.pos == pos)
    }

    /// Steps from the entrance, without passing a secret door.
    pub fn distances(&self) -> DistanceMap {
        DistanceMap::over(self.tiles.bounds(), self.entrance, |pos| self.is_open(pos))
    }
}
