//! The kinds of ground, of what lies on it, and of what drifts over it.

use std::ops::Index;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::{
    Ability, Catalog, Effect, EffectRoll, Glyph, Id, Kind, Modifiers, Paint, Service, Trigger,
};

pub const MAX_TERRAIN_KINDS: usize = 250;

/// A row of the terrain catalog, counted from 1. A cell holds three.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TerrainId(pub u8);

impl TerrainId {
    /// An empty layer, or ground that has not been seen.
    pub const NONE: Self = Self(0);
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TerrainKind {
    /// Its name. By default, the id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// A cell has one ground, and may have one surface on it and one gas over it.
    #[serde(default)]
    pub layer: Layer,
    /// What it is to the generators and the autopilot. It also picks the theme's glyph and colour.
    #[serde(default)]
    pub role: Role,
    /// Its glyph, in place of the theme's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub glyph: Option<Glyph>,
    /// Its glyph where only ASCII can be shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ascii_glyph: Option<Glyph>,
    /// The colour of its glyph, in place of the theme's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<Paint>,
    /// The colour behind its glyph, as on a dark screen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub background: Option<Paint>,
    /// How many cells far it gives light, in its own colour.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 8))]
    pub light: i32,
    /// What cannot pass it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blocks: Vec<Blocks>,
    /// Its ways.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<TerrainTrait>,
    /// What it adds to the numbers of whoever is in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Modifiers,
    /// Effects on whoever enters it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub on_enter: Vec<EffectRoll>,
    /// Effects on whoever is in it, each turn.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub each_turn: Vec<EffectRoll>,
    /// Its abilities, with the triggers `bump`, `burn` and `turn`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Ability>,
    /// Percent chance each turn that a flame beside it sets it alight. A blast of fire always does.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub burn_chance: u32,
    /// The id of what fire turns it into. Ground stays, unless this is ground too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub burns_to: Option<Id>,
    /// The id of what cold turns it into.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub freezes_to: Option<Id>,
    /// The id of what a step turns it into.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trodden_to: Option<Id>,
    /// The id of what it turns into when bumped, unlocked, or paid at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub used_to: Option<Id>,
    /// The id of what the `close` action turns it into.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closes_to: Option<Id>,
    /// Percent chance each turn that it is gone.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub fade_chance: u32,
    /// The id of what it then leaves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fades_to: Option<Id>,
    /// Turns that a gas lasts where it is let out. It spreads one cell for every three.
    #[serde(default = "defaults::ten")]
    #[schemars(range(min = 1, max = 60))]
    pub lasts: u32,
    /// What gold buys from it, once.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 9))]
    pub offers: Vec<Service>,
    /// Shown in look mode, before what it does.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    #[schemars(length(max = 300))]
    pub description: String,
    #[serde(skip)]
    pub flags: Flags,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    #[default]
    Ground,
    Surface,
    Gas,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Never drawn.
    Rock,
    CaveWall,
    /// Drawn with lines that follow the room.
    Wall,
    #[default]
    Floor,
    Corridor,
    Doorway,
    StairsUp,
    StairsDown,
    Stall,
    /// Something to find again, such as a shrine or a lever.
    Landmark,
}

impl Role {
    /// Those that the base config has a kind for, each with that kind's id.
    pub const PLAIN: [(Self, &'static str); 9] = [
        (Self::Rock, "rock"),
        (Self::CaveWall, "cave_wall"),
        (Self::Wall, "wall"),
        (Self::Floor, "floor"),
        (Self::Corridor, "corridor"),
        (Self::Doorway, "doorway"),
        (Self::StairsUp, "stairs_up"),
        (Self::StairsDown, "stairs_down"),
        (Self::Stall, "stall"),
    ];

    pub fn is_wall(self) -> bool {
        matches!(self, Self::Rock | Self::CaveWall | Self::Wall)
    }

    pub fn is_landmark(self) -> bool {
        matches!(
            self,
            Self::StairsUp | Self::StairsDown | Self::Stall | Self::Landmark
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Blocks {
    Walking,
    Sight,
    Shots,
    Gas,
    /// Monsters with the trait `beast`.
    Beasts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TerrainTrait {
    /// Puts out fire and carries lightning.
    Wet,
    /// Slows all but swimmers, and hides those.
    Deep,
    /// Sets alight what is beside it.
    Hot,
    /// Nothing can lie on it, but what `covers` it.
    Bare,
    /// Shuts off the ground beneath, as a bridge or ice does.
    Covers,
    /// Nothing is laid over it.
    Fixed,
    /// All of it that is joined together burns at once.
    Flares,
    /// A gas that neither spreads nor thins.
    Lingers,
    /// Opens to a key, and a vault that has it brings one.
    Locked,
}

bitflags::bitflags! {
    /// All that the rules ask of a cell on every step.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        const SOLID = 1;
        const OPAQUE = 1 << 1;
        const STOPS_SHOTS = 1 << 2;
        const STOPS_GAS = 1 << 3;
        const STOPS_BEASTS = 1 << 4;
        const WET = 1 << 5;
        const DEEP = 1 << 6;
        const HOT = 1 << 7;
        const BARE = 1 << 8;
        const COVERS = 1 << 9;
        const FIXED = 1 << 10;
        const FLARES = 1 << 11;
        const LOCKED = 1 << 12;
        /// Entering it is a fall.
        const PIT = 1 << 13;
        /// A gas that harms, and not by heat.
        const FUMES = 1 << 14;
        /// Other harm underfoot.
        const SNARE = 1 << 15;
        /// It changes by itself.
        const RESTLESS = 1 << 16;
        /// It has an ability for every turn.
        const VENTS = 1 << 17;
        /// A missile or a bump does something to it.
        const FRAGILE = 1 << 18;
        const GLOWS = 1 << 19;
        /// It does something to whoever is in it.
        const ACTS = 1 << 20;
        /// Fire or cold changes it.
        const REACTS = 1 << 21;
        /// It adds to the numbers of whoever is in it.
        const MODIFIES = 1 << 22;
        /// It is solid, deep or harmful, and will not go away by itself.
        const OBSTACLE = 1 << 23;

        const HARM = Self::HOT.bits() | Self::PIT.bits() | Self::FUMES.bits() | Self::SNARE.bits();
        const WALL = Self::SOLID.bits() | Self::OPAQUE.bits() | Self::STOPS_SHOTS.bits() | Self::STOPS_GAS.bits();
    }
}

impl TerrainKind {
    pub fn has(&self, wanted: TerrainTrait) -> bool {
        self.traits.contains(&wanted)
    }

    /// The ids of all that it can turn into, each with the field that names it.
    pub fn successors(&self) -> impl Iterator<Item = (&'static str, Id)> {
        let all = [
            ("burns_to", self.burns_to),
            ("freezes_to", self.freezes_to),
            ("trodden_to", self.trodden_to),
            ("used_to", self.used_to),
            ("closes_to", self.closes_to),
            ("fades_to", self.fades_to),
        ];
        all.into_iter().filter_map(|(field, id)| Some((field, id?)))
    }

    fn harm(&self) -> Flags {
        let effects = || {
            self.on_enter
                .iter()
                .chain(&self.each_turn)
                .map(|roll| roll.effect)
        };
        if effects().any(|effect| effect == Effect::Fall) {
            Flags::PIT
        } else if self.has(TerrainTrait::Hot) || !effects().any(Effect::is_harmful) {
            Flags::empty()
        } else if self.layer == Layer::Gas {
            Flags::FUMES
        } else {
            Flags::SNARE
        }
    }
}

impl Kind for TerrainKind {
    fn compile(&mut self) {
        let blocks = |what: Blocks| self.blocks.contains(&what);
        let has_ability = |trigger: Trigger| {
            self.abilities
                .iter()
                .any(|ability| ability.trigger == trigger)
        };
        let drifts = self.layer == Layer::Gas && !self.has(TerrainTrait::Lingers);
        let flags = [
            (Flags::SOLID, blocks(Blocks::Walking)),
            (Flags::OPAQUE, blocks(Blocks::Sight)),
            (Flags::STOPS_SHOTS, blocks(Blocks::Shots)),
            (Flags::STOPS_GAS, blocks(Blocks::Gas)),
            (Flags::STOPS_BEASTS, blocks(Blocks::Beasts)),
            (Flags::WET, self.has(TerrainTrait::Wet)),
            (Flags::DEEP, self.has(TerrainTrait::Deep)),
            (Flags::HOT, self.has(TerrainTrait::Hot)),
            (Flags::BARE, self.has(TerrainTrait::Bare)),
            (Flags::COVERS, self.has(TerrainTrait::Covers)),
            (
                Flags::FIXED,
                self.has(TerrainTrait::Fixed) || self.role.is_landmark(),
            ),
            (Flags::FLARES, self.has(TerrainTrait::Flares)),
            (Flags::LOCKED, self.has(TerrainTrait::Locked)),
            (Flags::RESTLESS, drifts || self.fade_chance > 0),
            (Flags::VENTS, has_ability(Trigger::Turn)),
            (Flags::FRAGILE, has_ability(Trigger::Bump)),
            (Flags::GLOWS, self.light > 0),
            (
                Flags::ACTS,
                !self.on_enter.is_empty()
                    || !self.each_turn.is_empty()
                    || self.trodden_to.is_some(),
            ),
            (
                Flags::REACTS,
                self.burns_to.is_some() || self.freezes_to.is_some(),
            ),
            (Flags::MODIFIES, !is_default(&self.stats)),
        ];
        self.flags = flags
            .into_iter()
            .filter_map(|(flag, is_set)| is_set.then_some(flag))
            .collect::<Flags>()
            | self.harm();
        let hinders = self
            .flags
            .intersects(Flags::SOLID | Flags::HARM | Flags::DEEP);
        self.flags.set(
            Flags::OBSTACLE,
            hinders && !self.flags.contains(Flags::RESTLESS),
        );
    }
}

pub type Terrains = Catalog<TerrainKind>;

static PLAIN: LazyLock<Terrains> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        terrain: Terrains,
    }
    toml::from_str::<File>(include_str!("../../config/terrain.toml"))
        .expect("the built-in terrain is valid")
        .terrain
});

impl Terrains {
    /// The terrain of rules that have none of their own.
    pub fn plain() -> Self {
        PLAIN.clone()
    }

    pub(super) fn is_plain(&self) -> bool {
        self.len() == Role::PLAIN.len() && *self == *PLAIN
    }

    /// [`TerrainId::NONE`] if there is no such kind.
    pub fn index_of(&self, id: Id) -> TerrainId {
        TerrainId(
            self.row_of(id)
                .and_then(|row| u8::try_from(row + 1).ok())
                .unwrap_or(0),
        )
    }

    pub fn id_of(&self, terrain: TerrainId) -> Id {
        self.row(usize::from(terrain.0) - 1).0
    }

    /// `None` for an empty layer.
    pub fn at(&self, terrain: TerrainId) -> Option<&TerrainKind> {
        (terrain != TerrainId::NONE).then(|| &self[terrain])
    }

    /// The base config's kind for `role`.
    pub fn for_role(&self, role: Role) -> TerrainId {
        let name = Role::PLAIN
            .iter()
            .find(|(plain, _)| *plain == role)
            .map_or("floor", |(_, name)| name);
        TerrainId(
            self.keys()
                .position(|id| id.as_str() == name)
                .map_or(0, |row| row as u8 + 1),
        )
    }
}

impl Index<TerrainId> for Terrains {
    type Output = TerrainKind;

    fn index(&self, terrain: TerrainId) -> &TerrainKind {
        &self.row(usize::from(terrain.0) - 1).1
    }
}
