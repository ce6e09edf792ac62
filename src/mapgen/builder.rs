//! A floor while it is being built, with the operations that all the steps of generation share.

use super::Layout;
use crate::grid::{Grid, Pos, Rect};
use crate::rules::{
    FloorRegion, FloorType, Generator, Id, MAX_MONSTERS, Region, Rules, TerrainFlags, TerrainId,
    TerrainRole, percent_of,
};
use crate::world::{Cell, Level, Map};

/// What later steps of generation may do with a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellUse {
    Free,
    /// The cell is just outside a vault's entrance, or holds a vault's key or lever. Nothing else
    /// may be put on it.
    KeptClear,
    /// A vault has drawn the cell. Nothing is dug or laid here.
    Vault,
}

/// An unfinished [`Level`], with what the steps of generation need to know about it.
pub struct LevelBuilder<'a> {
    pub rules: &'a Rules,
    /// The floor's region, if the rules have regions.
    pub region: Option<FloorRegion<'a>>,
    pub floor_type: Option<&'a FloorType>,
    /// How many floors were generated at this depth before.
    pub visit: u32,
    pub level: Level,
    pub uses: Grid<CellUse>,
    /// Where a vault has drawn the up-stairs, if one has.
    pub entrance: Option<Pos>,
    /// Where a vault has drawn the down-stairs, if one has.
    pub exit: Option<Pos>,
    /// Whether one vault is the whole floor.
    pub is_single_vault: bool,
    /// This floor's terrain for each role, in the order of `TerrainRole::BUILT_IN`.
    ground_by_role: [TerrainId; TerrainRole::BUILT_IN.len()],
}

impl<'a> LevelBuilder<'a> {
    /// Starts a floor by turning the roles of `layout` into terrain.
    pub fn new(
        rules: &'a Rules,
        depth: u32,
        visit: u32,
        generator: Generator,
        layout: Layout,
    ) -> Self {
        let Layout { tiles, rooms } = layout;
        let rock = rules.terrain.for_role(TerrainRole::Rock);
        let map = Map::filled(tiles.width(), tiles.height(), rock, &rules.terrain);
        let floor_region = rules.region_at(depth);
        let region = floor_region.map(|floor_region| floor_region.region);

        let mut builder = Self {
            rules,
            region: floor_region,
            floor_type: None,
            visit,
            level: Level::empty(depth, generator, map, rooms),
            uses: tiles.map(|_| CellUse::Free),
            entrance: None,
            exit: None,
            is_single_vault: false,
            ground_by_role: TerrainRole::BUILT_IN
                .map(|(role, _)| ground_for_role(rules, region, role)),
        };
        for pos in tiles.bounds().cells() {
            if tiles[pos] != TerrainRole::Rock {
                builder.set_ground(pos, tiles[pos]);
            }
        }
        builder
    }

    /// Returns whether no floor was generated at this depth before. Only then does it get the things
    /// that a run has once: uniques and supplies.
    pub fn is_first_visit(&self) -> bool {
        self.visit == 0
    }

    /// Returns the settings of the floor's region, if the rules have regions.
    pub fn region_rules(&self) -> Option<&'a Region> {
        self.region.map(|floor_region| floor_region.region)
    }

    /// Returns whether a region, a type or a vault has a part in this floor. Only those can put obstacles
    /// into what the generator laid out.
    pub fn has_region_or_vault(&self) -> bool {
        self.region.is_some() || self.floor_type.is_some() || !self.level.vaults.is_empty()
    }

    /// Returns how many monsters the floor gets, besides its guardian and those of its vaults.
    pub fn monster_count(&self) -> usize {
        let usual = self.rules.monster_count(self.level.depth).min(MAX_MONSTERS);
        let percent = self.floor_type.map_or(100, |it| it.count_percent);
        let count = percent_of(usual as i32, percent) as usize;
        count.min(MAX_MONSTERS - self.level.monsters.len())
    }

    /// Returns how many of the usual gold and random items the floor gets, in percent.
    pub fn loot_percent(&self) -> u32 {
        self.floor_type.map_or(100, |it| it.loot_percent)
    }

    /// Replaces all terrain on the cell with this floor's ground for `role`.
    pub fn set_ground(&mut self, pos: Pos, role: TerrainRole) {
        let index = TerrainRole::BUILT_IN
            .iter()
            .position(|&(built_in, _)| built_in == role);
        let ground = self.ground_by_role[index.unwrap_or_default()];
        self.level
            .map
            .set(pos, Cell::bare(ground), &self.rules.terrain);
    }

    /// Puts the terrain `id` on its own layer of the cell, and keeps the other layers.
    pub fn add_terrain(&mut self, pos: Pos, id: Id) {
        let terrain = &self.rules.terrain;
        let map = &mut self.level.map;
        let kind = &terrain[&id];
        let cell = map.cell(pos).with(kind.layer, terrain.index_of(id));
        if cell.gas != map.cell(pos).gas {
            map.gas_left[pos] = kind.lasts as u8;
        }
        map.set(pos, cell, terrain);
    }

    /// Places the region's kind of door, or else an open doorway.
    pub fn place_door(&mut self, pos: Pos) {
        match self.region_rules().and_then(|region| region.door) {
            Some(door) => {
                self.set_ground(pos, TerrainRole::Floor);
                self.add_terrain(pos, door);
            }
            None => self.set_ground(pos, TerrainRole::Doorway),
        }
    }

    /// Returns whether the cell's terrain may be changed: no vault needs it, and it is not part of
    /// the map's solid edge.
    pub fn can_change(&self, pos: Pos) -> bool {
        self.uses.get(pos) == Some(CellUse::Free) && self.level.bounds().inner().contains(pos)
    }

    /// Returns the cells of `area` that are safe floor or corridor, where something can be put.
    pub fn free_cells(&self, area: Rect) -> Vec<Pos> {
        let map = &self.level.map;
        let is_free = |&pos: &Pos| {
            matches!(map.role(pos), TerrainRole::Floor | TerrainRole::Corridor)
                && !map.has_any(
                    pos,
                    TerrainFlags::OBSTACLE | TerrainFlags::HARM | TerrainFlags::FIXED,
                )
                && (self.is_single_vault || self.uses[pos] == CellUse::Free)
        };
        area.cells().filter(is_free).collect()
    }

    /// Returns the free cells of the room that covers `area`. The `halls` generator lets rooms
    /// share walls, and a gap in such a wall belongs to neither room.
    pub fn free_cells_in_room(&self, area: Rect) -> Vec<Pos> {
        if self.level.generator == Generator::Halls && !self.is_single_vault {
            self.free_cells(area.inner())
        } else {
            self.free_cells(area)
        }
    }

    pub fn finish(mut self) -> Level {
        // The other generators draw their own walls, and leave their corridors without any.
        if self.region.is_some() || self.level.generator == Generator::Halls {
            self.wall_off_rock();
        }
        self.level
    }

    /// Turns rock that touches open ground into wall, because rock is never drawn.
    fn wall_off_rock(&mut self) {
        for pos in self.level.bounds().cells() {
            let map = &self.level.map;
            let is_open = |&beside: &Pos| !map.role(beside).is_wall();
            if map.role(pos) == TerrainRole::Rock && pos.neighbors_clockwise().iter().any(is_open) {
                self.set_ground(pos, TerrainRole::CaveWall);
            }
        }
    }
}

/// Returns the region's own terrain for `role` if it has one, and else the built-in terrain.
fn ground_for_role(rules: &Rules, region: Option<&Region>, role: TerrainRole) -> TerrainId {
    let terrain = &rules.terrain;
    match (region, role) {
        (Some(region), TerrainRole::Wall | TerrainRole::CaveWall) => terrain.index_of(region.wall),
        (Some(region), TerrainRole::Floor) => terrain.index_of(region.floor),
        (Some(region), TerrainRole::Corridor | TerrainRole::Doorway) => {
            terrain.index_of(region.corridor)
        }
        _ => terrain.for_role(role),
    }
}
