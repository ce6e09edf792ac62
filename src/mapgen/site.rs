//! A floor while it is being built.

use super::Layout;
use crate::grid::{Grid, Pos, Rect};
use crate::rules::{Flags, Generator, Id, Role, Rules, Stretch, TerrainId};
use crate::world::{Cell, Level, Map};

/// What later steps may do with a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Free,
    /// Just outside a vault's way in. It must stay clear.
    Porch,
    /// Drawn by a vault. Nothing is dug or laid here.
    Vault,
}

pub struct Site<'a> {
    pub rules: &'a Rules,
    pub stretch: Option<Stretch<'a>>,
    pub visit: u32,
    pub level: Level,
    pub claims: Grid<Claim>,
    /// Where a vault has put the stairs.
    pub entrance: Option<Pos>,
    pub exit: Option<Pos>,
    /// One vault is all of the floor.
    pub is_drawn: bool,
    /// The ground for each of [`Role::PLAIN`].
    materials: [TerrainId; Role::PLAIN.len()],
}

impl<'a> Site<'a> {
    pub fn new(
        rules: &'a Rules,
        depth: u32,
        visit: u32,
        generator: Generator,
        layout: Layout,
    ) -> Self {
        let terrain = &rules.terrain;
        let stretch = rules.region_at(depth);
        let materials = Role::PLAIN.map(|(role, _)| match (stretch, role) {
            (Some(it), Role::Wall | Role::CaveWall) => terrain.index_of(it.region.wall),
            (Some(it), Role::Floor) => terrain.index_of(it.region.floor),
            (Some(it), Role::Corridor | Role::Doorway) => terrain.index_of(it.region.corridor),
            _ => terrain.for_role(role),
        });
        let Layout { tiles, rooms } = layout;
        let map = Map::filled(
            tiles.width(),
            tiles.height(),
            terrain.for_role(Role::Rock),
            terrain,
        );
        let level = Level::empty(depth, generator, map, rooms);
        let claims = tiles.map(|_| Claim::Free);
        let mut site = Self {
            rules,
            stretch,
            visit,
            level,
            claims,
            entrance: None,
            exit: None,
            is_drawn: false,
            materials,
        };
        for pos in tiles
            .bounds()
            .cells()
            .filter(|&pos| tiles[pos] != Role::Rock)
        {
            site.build(pos, tiles[pos]);
        }
        site
    }

    /// Leaves nothing on the cell but this floor's ground for `role`.
    pub fn build(&mut self, pos: Pos, role: Role) {
        let ground = self.materials[Role::PLAIN
            .iter()
            .position(|&(plain, _)| plain == role)
            .unwrap_or_default()];
        self.level
            .map
            .set(pos, Cell::bare(ground), &self.rules.terrain);
    }

    /// Puts `id` on its layer of the cell.
    pub fn lay(&mut self, pos: Pos, id: Id) {
        let terrain = &self.rules.terrain;
        let map = &mut self.level.map;
        let kind = &terrain[&id];
        let cell = map.cell(pos).with(kind.layer, terrain.index_of(id));
        if cell.gas != map.cell(pos).gas {
            map.gas_left[pos] = kind.lasts as u8;
        }
        map.set(pos, cell, terrain);
    }

    pub fn hang_door(&mut self, pos: Pos) {
        match self.stretch.and_then(|stretch| stretch.region.door) {
            Some(door) => {
                self.build(pos, Role::Floor);
                self.lay(pos, door);
            }
            None => self.build(pos, Role::Doorway),
        }
    }

    pub fn is_free(&self, pos: Pos) -> bool {
        self.claims.get(pos) == Some(Claim::Free) && self.level.bounds().inner().contains(pos)
    }

    /// The plain ground of an area, where something can be put.
    pub fn ground(&self, area: Rect) -> Vec<Pos> {
        let map = &self.level.map;
        let is_plain = |&pos: &Pos| {
            matches!(map.role(pos), Role::Floor | Role::Corridor)
                && !map.has(pos, Flags::OBSTACLE | Flags::HARM | Flags::FIXED)
                && (self.is_drawn || self.claims[pos] == Claim::Free)
        };
        area.cells().filter(is_plain).collect()
    }

    /// Where things can be put in a room. Halls share their walls, and a gap in one belongs to neither.
    pub fn ground_of(&self, area: Rect) -> Vec<Pos> {
        self.ground(
            if self.level.generator == Generator::Halls && !self.is_drawn {
                area.inner()
            } else {
                area
            },
        )
    }

    pub fn finish(mut self) -> Level {
        if self.stretch.is_some() || self.level.generator == Generator::Halls {
            for pos in self.level.bounds().cells() {
                let map = &self.level.map;
                if map.role(pos) == Role::Rock
                    && pos.ring().iter().any(|&beside| !map.role(beside).is_wall())
                {
                    self.build(pos, Role::CaveWall);
                }
            }
        }
        self.level
    }
}
