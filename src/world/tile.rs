//! One cell: its layers, and what they add up to.

use crate::rules::{Flags, Layer, Role, TerrainId, TerrainKind, Terrains};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub ground: TerrainId,
    pub surface: TerrainId,
    pub gas: TerrainId,
}

impl Cell {
    pub fn bare(ground: TerrainId) -> Self {
        Self {
            ground,
            ..Self::default()
        }
    }

    pub fn with(self, layer: Layer, terrain: TerrainId) -> Self {
        match layer {
            Layer::Ground => Self {
                ground: terrain,
                ..self
            },
            Layer::Surface => Self {
                surface: terrain,
                ..self
            },
            Layer::Gas => Self {
                gas: terrain,
                ..self
            },
        }
    }

    /// From the ground up.
    pub fn layers(self) -> impl DoubleEndedIterator<Item = TerrainId> {
        [self.ground, self.surface, self.gas]
            .into_iter()
            .filter(|&terrain| terrain != TerrainId::NONE)
    }

    /// The layers that act on a creature, which leaves out ground that is covered.
    pub fn exposed(self, terrain: &Terrains) -> impl Iterator<Item = (TerrainId, &TerrainKind)> {
        let is_covered = terrain
            .at(self.surface)
            .is_some_and(|surface| surface.flags.contains(Flags::COVERS));
        self.layers()
            .skip(is_covered.into())
            .map(|layer| (layer, &terrain[layer]))
    }

    pub fn flags(self, terrain: &Terrains) -> Flags {
        // A bridge may burn and ice may melt, so what they cover still cannot be relied on.
        let beneath = terrain
            .at(self.ground)
            .map_or(Flags::empty(), |ground| ground.flags & Flags::OBSTACLE);
        self.exposed(terrain)
            .fold(beneath, |flags, (_, kind)| flags | kind.flags)
    }

    pub fn map(self, change: impl Fn(TerrainId) -> TerrainId) -> Self {
        Self {
            ground: change(self.ground),
            surface: change(self.surface),
            gas: change(self.gas),
        }
    }
}

/// What a walker can expect of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Footing {
    #[default]
    Unknown,
    Blocked,
    Safe,
    Slow,
    Harm,
}

/// The strongest light that falls on a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Glow {
    pub source: TerrainId,
    /// From 0, for none, to [`Glow::BRIGHTEST`].
    pub level: u8,
}

impl Glow {
    pub const BRIGHTEST: u8 = 3;
}

/// A cell as it is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tile {
    pub cell: Cell,
    pub role: Role,
    pub footing: Footing,
    pub glow: Glow,
    /// In sight now. Only a chart's tiles are.
    pub lit: bool,
}

impl Tile {
    pub const UNKNOWN: Self = Self {
        cell: Cell {
            ground: TerrainId::NONE,
            surface: TerrainId::NONE,
            gas: TerrainId::NONE,
        },
        role: Role::Rock,
        footing: Footing::Unknown,
        glow: Glow {
            source: TerrainId::NONE,
            level: 0,
        },
        lit: false,
    };
    /// Beyond the edge of a floor.
    pub const OUTSIDE: Self = Self {
        footing: Footing::Blocked,
        ..Self::UNKNOWN
    };

    pub fn of(cell: Cell, terrain: &Terrains) -> Self {
        let Some(ground) = terrain.at(cell.ground) else {
            return Self::UNKNOWN;
        };
        let role = terrain
            .at(cell.surface)
            .map(|surface| surface.role)
            .filter(|&role| role != Role::Floor);
        let footing = match cell.flags(terrain) {
            flags if flags.contains(Flags::SOLID) => Footing::Blocked,
            flags if flags.intersects(Flags::HARM) => Footing::Harm,
            flags if flags.contains(Flags::DEEP) => Footing::Slow,
            _ => Footing::Safe,
        };
        Self {
            cell,
            role: role.unwrap_or(ground.role),
            footing,
            ..Self::UNKNOWN
        }
    }

    pub fn is_known(self) -> bool {
        self.footing != Footing::Unknown
    }

    /// It can be entered, at whatever cost.
    pub fn is_open(self) -> bool {
        !matches!(self.footing, Footing::Unknown | Footing::Blocked)
    }

    /// It can be entered without harm.
    pub fn is_safe(self) -> bool {
        matches!(self.footing, Footing::Safe | Footing::Slow)
    }
}
