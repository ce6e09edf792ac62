//! One floor of the dungeon, with everything on it.

use super::{Item, KnownMap, Map, MonsterList, PlacedLoot};
use crate::grid::{DistanceMap, Pos, Rect};
use crate::rules::{Generator, Id, TerrainFlags};

/// A floor: its terrain, monsters, loot and traps, and what the hero knows of them.
#[derive(Clone, Debug)]
pub struct Level {
    /// The floor's number, counted from 1 at the top.
    pub depth: u32,
    /// The generator that laid the floor out. No rule of play depends on it.
    pub generator: Generator,
    pub map: Map,
    /// Doors that have not been found yet. The map has wall there.
    pub secret_doors: Vec<Pos>,
    pub rooms: Vec<Room>,
    /// The id and the area of each vault.
    pub vaults: Vec<(Id, Room)>,
    /// The position of the up-stairs.
    pub entrance: Pos,
    /// The position of the down-stairs. On the last floor, it is where the prize was put.
    pub exit: Pos,
    /// The stairs down that lead to a type of floor, until the hero has taken one. The first is at
    /// `exit`. The list is empty if the floor below has no type.
    pub exits: Vec<Exit>,
    pub floor_type: Option<Id>,
    pub monsters: MonsterList,
    pub loot: Vec<PlacedLoot>,
    pub traps: Vec<Trap>,
    /// What the merchant has for sale.
    pub stock: Vec<Item>,
    /// The positions in `merchant.services` of those that the merchant will not sell again.
    pub services_sold: Vec<u32>,
    /// Whether the hero has brought the prize here, so that the floor's ambush has been placed.
    pub is_ambush_placed: bool,
    pub known_map: KnownMap,
    /// Loot where the hero last saw it, in reading order.
    pub remembered_loot: Vec<PlacedLoot>,
}

/// Stairs down, with a sign that says what they lead to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Exit {
    pub pos: Pos,
    pub floor_type: Id,
    /// Whether the log has told of it.
    pub is_spotted: bool,
}

/// A room with its walls, or a stretch of cave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    pub area: Rect,
    pub dark: bool,
}

/// A trap on the floor, which is hidden until it is `found`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trap {
    pub pos: Pos,
    pub kind: Id,
    pub found: bool,
}

impl Level {
    /// Returns a floor that has terrain but no contents, and of which nothing has been seen.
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
            exits: Vec::new(),
            floor_type: None,
            monsters: MonsterList::new(width, height),
            loot: Vec::new(),
            traps: Vec::new(),
            stock: Vec::new(),
            services_sold: Vec::new(),
            is_ambush_placed: false,
            known_map: KnownMap::blank(width, height),
            remembered_loot: Vec::new(),
        }
    }

    pub fn bounds(&self) -> Rect {
        self.map.bounds()
    }

    /// Returns whether stairs are on `pos`, or the place of the prize.
    pub fn has_stairs_at(&self, pos: Pos) -> bool {
        pos == self.entrance || pos == self.exit || self.exit_at(pos).is_some()
    }

    pub fn exit_at(&self, pos: Pos) -> Option<Exit> {
        self.exits.iter().copied().find(|exit| exit.pos == pos)
    }

    /// Returns whether the cell can be entered, even if that does harm.
    pub fn is_open(&self, pos: Pos) -> bool {
        !self.map.has_any(pos, TerrainFlags::SOLID)
    }

    /// Returns whether the cell is lasting ground for a path: neither solid, deep nor harmful, even
    /// if a bridge on it burns or its ice melts. Passing flames and gas do not count.
    pub fn is_walkable(&self, pos: Pos) -> bool {
        !self.map.has_any(pos, TerrainFlags::OBSTACLE)
    }

    /// Returns the areas of the dark rooms and vaults.
    pub fn dark_areas(&self) -> impl Iterator<Item = Rect> {
        let vault_rooms = self.vaults.iter().map(|(_, room)| room);
        self.rooms
            .iter()
            .chain(vault_rooms)
            .filter(|room| room.dark)
            .map(|room| room.area)
    }

    /// Returns the index in `traps` of the trap at `pos`.
    pub fn trap_at(&self, pos: Pos) -> Option<usize> {
        self.traps.iter().position(|trap| trap.pos == pos)
    }

    pub fn loot_at(&self, pos: Pos) -> impl Iterator<Item = &PlacedLoot> {
        self.loot.iter().filter(move |placed| placed.pos == pos)
    }

    /// Measures the steps from the entrance over walkable ground, without passing a secret door.
    pub fn distances_from_entrance(&self) -> DistanceMap {
        DistanceMap::from_origin(self.bounds(), self.entrance, |pos| self.is_walkable(pos))
    }
}
