//! One cell of a map: its layers of terrain, and what they mean together.

use crate::rules::{
    TerrainCatalog, TerrainFlags, TerrainId, TerrainKind, TerrainLayer, TerrainRole,
};

/// The three layers of terrain on one cell. An empty layer is [`TerrainId::NONE`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub ground: TerrainId,
    pub surface: TerrainId,
    pub gas: TerrainId,
}

impl Cell {
    /// Returns a cell that has this ground, and no surface or gas.
    pub fn bare(ground: TerrainId) -> Self {
        Self {
            ground,
            ..Self::default()
        }
    }

    /// Returns this cell with one layer replaced.
    pub fn with(mut self, layer: TerrainLayer, terrain: TerrainId) -> Self {
        match layer {
            TerrainLayer::Ground => self.ground = terrain,
            TerrainLayer::Surface => self.surface = terrain,
            TerrainLayer::Gas => self.gas = terrain,
        }
        self
    }

    /// Returns the layers that are not empty, from the ground up.
    pub fn layers(self) -> impl DoubleEndedIterator<Item = TerrainId> {
        [self.ground, self.surface, self.gas]
            .into_iter()
            .filter(|&terrain| terrain != TerrainId::NONE)
    }

    /// Returns the layers that act on a creature here. That leaves out ground that is covered, as
    /// by a bridge or ice.
    pub fn exposed(
        self,
        terrain: &TerrainCatalog,
    ) -> impl Iterator<Item = (TerrainId, &TerrainKind)> {
        let is_covered = terrain
            .kind_of(self.surface)
            .is_some_and(|surface| surface.flags.contains(TerrainFlags::COVERS));
        let hidden_layers = if is_covered { 1 } else { 0 };
        self.layers()
            .skip(hidden_layers)
            .map(|layer| (layer, &terrain[layer]))
    }

    /// Returns the flags of all the exposed layers together.
    pub fn flags(self, terrain: &TerrainCatalog) -> TerrainFlags {
        let flags_of = |layer: TerrainId| {
            let kind = terrain.kind_of(layer);
            kind.map_or(TerrainFlags::empty(), |kind| kind.flags)
        };
        let surface = flags_of(self.surface);
        let mut ground = flags_of(self.ground);
        if surface.contains(TerrainFlags::COVERS) {
            // A bridge may burn and ice may melt, so covered ground still counts as an obstacle.
            ground &= TerrainFlags::OBSTACLE;
        }
        ground | surface | flags_of(self.gas)
    }

    /// Returns this cell with each layer passed through `change`.
    pub fn map(self, change: impl Fn(TerrainId) -> TerrainId) -> Self {
        Self {
            ground: change(self.ground),
            surface: change(self.surface),
            gas: change(self.gas),
        }
    }
}

/// What it is like to walk onto a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Footing {
    /// The hero has not seen the cell.
    #[default]
    Unknown,
    Blocked,
    Safe,
    /// The cell is deep, which slows all but swimmers.
    Slow,
    /// The cell hurts, traps or drops whoever enters it.
    Harmful,
}

impl Footing {
    fn for_flags(flags: TerrainFlags) -> Self {
        if flags.contains(TerrainFlags::SOLID) {
            Self::Blocked
        } else if flags.intersects(TerrainFlags::HARM) {
            Self::Harmful
        } else if flags.contains(TerrainFlags::DEEP) {
            Self::Slow
        } else {
            Self::Safe
        }
    }
}

/// The strongest light that falls on a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glow {
    /// The terrain that gives the light.
    pub source: TerrainId,
    /// The brightness, from 0 for no light to [`Glow::BRIGHTEST`].
    pub level: u8,
}

impl Glow {
    pub const BRIGHTEST: u8 = 3;
}

/// A cell together with what drawing and pathfinding need to know about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub cell: Cell,
    pub role: TerrainRole,
    pub footing: Footing,
    pub glow: Glow,
    /// Whether the hero sees the cell now. Only the tiles of a [`KnownMap`](super::KnownMap) set
    /// this.
    pub in_sight: bool,
}

impl Tile {
    /// A cell that the hero has not seen.
    pub const UNKNOWN: Self = Self {
        cell: Cell {
            ground: TerrainId::NONE,
            surface: TerrainId::NONE,
            gas: TerrainId::NONE,
        },
        role: TerrainRole::Rock,
        footing: Footing::Unknown,
        glow: Glow {
            source: TerrainId::NONE,
            level: 0,
        },
        in_sight: false,
    };
    /// What lies beyond the edge of a floor.
    pub const OUTSIDE: Self = Self {
        footing: Footing::Blocked,
        ..Self::UNKNOWN
    };

    /// Works out the tile for `cell`, with no light on it and out of sight.
    pub fn from_cell(cell: Cell, terrain: &TerrainCatalog) -> Self {
        let Some(ground) = terrain.kind_of(cell.ground) else {
            return Self::UNKNOWN;
        };
        // A surface with a role of its own, such as a door, overrides the ground's role.
        let role = match terrain.kind_of(cell.surface) {
            Some(surface) if surface.role != TerrainRole::Floor => surface.role,
            _ => ground.role,
        };
        Self {
            cell,
            role,
            footing: Footing::for_flags(cell.flags(terrain)),
            ..Self::UNKNOWN
        }
    }

    pub fn is_known(self) -> bool {
        self.footing != Footing::Unknown
    }

    /// Returns whether the cell is known and can be entered, even if that does harm.
    pub fn is_open(self) -> bool {
        !matches!(self.footing, Footing::Unknown | Footing::Blocked)
    }

    /// Returns whether the cell is known and can be entered without harm.
    pub fn is_safe(self) -> bool {
        matches!(self.footing, Footing::Safe | Footing::Slow)
    }
}
