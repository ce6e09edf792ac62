use super::{Item, KnownMap, Map, MonsterList, Placed};
use crate::grid::{DistanceMap, Pos, Rect};
use crate::rules::{Flags, Generator, Id};

#[derive(Clone, Debug)]
pub struct Level {
    pub depth: u32,
    /// Only for reports. No rule looks at it.
    pub generator: Generator,
    pub map: Map,
    /// Doors that still have the terrain of the wall around them.
    pub secret_doors: Vec<Pos>,
    pub rooms: Vec<Room>,
    pub vaults: Vec<(Id, Room)>,
    /// The up-stairs.
    pub entrance: Pos,
    /// The down-stairs, or where the prize was put.
    pub exit: Pos,
    pub monsters: MonsterList,
    pub loot: Vec<Placed>,
    pub traps: Vec<Trap>,
    /// What the merchant has for sale.
    pub stock: Vec<Item>,
    /// The prize has been carried here, and the ambush has been laid.
    pub is_roused: bool,
    pub chart: KnownMap,
    /// Loot where the hero last saw it, in reading order.
    pub remembered: Vec<Placed>,
}

/// A room with its walls, or a stretch of cave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    pub area: Rect,
    pub dark: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trap {
    pub pos: Pos,
    pub kind: Id,
    pub found: bool,
}

impl Level {
    /// Bare ground with nothing on it, and nothing of it seen.
    pub fn empty(depth: u32, generator: Generator, map: Map, rooms: Vec<Room>) -> Self {
        let Rect { width, height, .. } = map.bounds();
        Self {
            depth,
            generator,
            map,
            secret_doors: Vec::new(),
            rooms,
            vaults: Vec::new(),
            entrance: Pos::default(),
            exit: Pos::default(),
            monsters: MonsterList::new(width, height),
            loot: Vec::new(),
            traps: Vec::new(),
            stock: Vec::new(),
            is_roused: false,
            chart: KnownMap::blank(width, height),
            remembered: Vec::new(),
        }
    }

    pub fn bounds(&self) -> Rect {
        self.map.bounds()
    }

    /// It can be entered, at whatever cost.
    pub fn is_open(&self, pos: Pos) -> bool {
        !self.map.has(pos, Flags::SOLID)
    }

    /// It can be walked, and still could be if all that burns or melts were gone.
    pub fn is_firm(&self, pos: Pos) -> bool {
        !self.map.has(pos, Flags::OBSTACLE)
    }

    pub fn dark_areas(&self) -> impl Iterator<Item = Rect> {
        let all = self
            .rooms
            .iter()
            .chain(self.vaults.iter().map(|(_, room)| room));
        all.filter(|room| room.dark).map(|room| room.area)
    }

    pub fn trap_at(&self, pos: Pos) -> Option<usize> {
        self.traps.iter().position(|trap| trap.pos == pos)
    }

    pub fn loot_at(&self, pos: Pos) -> impl Iterator<Item = &Placed> {
        self.loot.iter().filter(move |placed| placed.pos == pos)
    }

    /// Steps from the entrance over firm ground, without passing a secret door.
    pub fn distances(&self) -> DistanceMap {
        DistanceMap::over(self.bounds(), self.entrance, |pos| self.is_firm(pos))
    }
}
