//! The kinds of terrain: ground, the surfaces that lie on it, and the gases that drift over it.

use std::ops::Index;
use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::{
    Ability, Catalog, CatalogEntry, EffectRoll, Glyph, Id, KindColor, Modifiers, Service,
    TerrainFlags,
};

/// The most kinds of terrain that rules can have, so that a [`TerrainId`] fits in a byte.
pub const MAX_TERRAIN_KINDS: usize = 250;

/// The position of a kind in the terrain catalog, counted from 1. Cells store this instead of an
/// [`Id`], since it takes one byte.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TerrainId(pub u8);

impl TerrainId {
    /// An empty layer, or ground that has not been seen.
    pub const NONE: Self = Self(0);

    fn from_row(row: usize) -> Self {
        u8::try_from(row + 1).map_or(Self::NONE, Self)
    }

    fn row(self) -> usize {
        usize::from(self.0) - 1
    }
}

/// A kind of ground, surface or gas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct TerrainKind {
    /// The game calls it by this name. By default, that is its id.
    #[schemars(length(min = 1, max = 60))]
    pub name: String,
    /// It lies on this layer. A cell has one ground, and may have one surface on it and one gas
    /// over it.
    #[serde(default)]
    pub layer: TerrainLayer,
    /// Its role tells the generators and the autopilot what it is, and picks the theme's glyph and
    /// colour.
    #[serde(default)]
    pub role: TerrainRole,
    /// The map shows it as this character, in place of the theme's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub glyph: Option<Glyph>,
    /// The map uses this character instead where only ASCII can be shown.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ascii_glyph: Option<Glyph>,
    /// Its glyph has this colour, in place of the theme's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub color: Option<KindColor>,
    /// This colour lies behind its glyph. Choose it for a dark screen; other themes adapt it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub background: Option<KindColor>,
    /// It gives light this many cells far, in its own colour.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(min = 0, max = 8))]
    pub light: i32,
    /// These things cannot pass it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub blocks: Vec<Blockable>,
    /// These traits change how it behaves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traits: Vec<TerrainTrait>,
    /// These amounts are added to the numbers of whoever is in it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Modifiers,
    /// It has these effects on whoever enters it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub on_enter: Vec<EffectRoll>,
    /// It has these effects each turn on whoever is in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub each_turn: Vec<EffectRoll>,
    /// It has these abilities, whose triggers can be `bump`, `burn` and `turn`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub abilities: Vec<Ability>,
    /// A flame beside it sets it alight with this percent chance each turn. A blast of fire always
    /// does.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub burn_chance: u32,
    /// Fire turns it into the terrain with this id. Burning ground stays in place, unless that
    /// terrain is ground too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub burns_to: Option<Id>,
    /// Cold turns it into the terrain with this id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub freezes_to: Option<Id>,
    /// A step turns it into the terrain with this id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trodden_to: Option<Id>,
    /// Bumping it, unlocking it or paying at it turns it into the terrain with this id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub used_to: Option<Id>,
    /// The `close` action turns it into the terrain with this id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub closes_to: Option<Id>,
    /// It fades away with this percent chance each turn.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(range(max = 100), extend("unit" = "percent"))]
    pub fade_chance: u32,
    /// When it fades, it leaves the terrain with this id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fades_to: Option<Id>,
    /// A gas lasts this many turns where it is let out, and spreads one cell for every three of
    /// them.
    #[serde(default = "defaults::ten")]
    #[schemars(range(min = 1, max = 60))]
    pub lasts: u32,
    /// The hero can buy one of these services from it, once.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = 9))]
    pub offers: Vec<Service>,
    /// Look mode shows this text before what it does.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    #[schemars(length(max = 300))]
    pub description: String,
    /// The fields above as bits. They are filled in when the catalog is built.
    #[serde(skip)]
    pub flags: TerrainFlags,
}

/// One of the three layers of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TerrainLayer {
    #[default]
    Ground,
    Surface,
    Gas,
}

/// The part that a kind of terrain plays in a floor's layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TerrainRole {
    /// It is solid rock, which is never drawn.
    Rock,
    CaveWall,
    /// It is drawn with lines that follow the room.
    Wall,
    #[default]
    Floor,
    Corridor,
    Doorway,
    StairsUp,
    StairsDown,
    Stall,
    /// It is something to find again, such as a shrine or a lever.
    Landmark,
}

impl TerrainRole {
    /// The roles that `config/terrain.toml` has a kind for, each with that kind's id.
    pub const BUILT_IN: [(Self, &'static str); 9] = [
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

    /// Returns whether the hero may want to find such a cell again.
    pub fn is_landmark(self) -> bool {
        matches!(
            self,
            Self::StairsUp | Self::StairsDown | Self::Stall | Self::Landmark
        )
    }
}

/// Something that terrain can stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Blockable {
    Walking,
    Sight,
    Shots,
    Gas,
    /// Monsters with the trait `beast` cannot pass.
    Beasts,
}

/// A trait that changes how terrain behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TerrainTrait {
    /// It puts out fire and carries lightning.
    Wet,
    /// It slows all but swimmers, and hides swimmers.
    Deep,
    /// It sets alight what is beside it.
    Hot,
    /// No surface can lie on it, except one with the trait `covers`.
    Bare,
    /// It shuts off the ground beneath, as a bridge or ice does.
    Covers,
    /// No other terrain is laid over it.
    Fixed,
    /// All connected cells of it burn at once.
    Flares,
    /// It is a gas that neither spreads nor thins.
    Lingers,
    /// A key opens it. A floor gets a key for each such cell in its vaults.
    Locked,
}

impl TerrainKind {
    pub fn has(&self, wanted: TerrainTrait) -> bool {
        self.traits.contains(&wanted)
    }

    /// Returns each kind that it can turn into, as the name of the field and the id in it.
    pub fn successors(&self) -> impl Iterator<Item = (&'static str, Id)> {
        let fields = [
            ("burns_to", self.burns_to),
            ("freezes_to", self.freezes_to),
            ("trodden_to", self.trodden_to),
            ("used_to", self.used_to),
            ("closes_to", self.closes_to),
            ("fades_to", self.fades_to),
        ];
        fields
            .into_iter()
            .filter_map(|(field, id)| Some((field, id?)))
    }
}

impl CatalogEntry for TerrainKind {
    fn compile(&mut self) {
        self.flags = TerrainFlags::for_kind(self);
    }
}

/// All the kinds of terrain that the rules have.
pub type TerrainCatalog = Catalog<TerrainKind>;

static BUILT_IN_TERRAIN: LazyLock<TerrainCatalog> = LazyLock::new(|| {
    // Going through a JSON tree, as a config does, spares the binary a second reader of terrain.
    let file: serde_json::Value = toml::from_str(include_str!("../../config/terrain.toml"))
        .expect("the built-in terrain is TOML");
    serde_path_to_error::deserialize(&file["terrain"]).expect("the built-in terrain is valid")
});

impl TerrainCatalog {
    /// Returns the built-in terrain, for rules that were saved without any.
    pub fn plain() -> Self {
        BUILT_IN_TERRAIN.clone()
    }

    /// Returns whether this is just the built-in terrain, which is not written to a save.
    pub(super) fn is_plain(&self) -> bool {
        self.len() == TerrainRole::BUILT_IN.len() && *self == *BUILT_IN_TERRAIN
    }

    /// Returns the position of the kind `id`, or [`TerrainId::NONE`] if there is no such kind.
    pub fn index_of(&self, id: Id) -> TerrainId {
        self.row_of(id).map_or(TerrainId::NONE, TerrainId::from_row)
    }

    /// Returns the id of a kind. `terrain` must not be [`TerrainId::NONE`].
    pub fn id_of(&self, terrain: TerrainId) -> Id {
        let (id, _) = self.row(terrain.row());
        *id
    }

    /// Returns the kind, or `None` for an empty layer.
    pub fn kind_of(&self, terrain: TerrainId) -> Option<&TerrainKind> {
        if terrain == TerrainId::NONE {
            None
        } else {
            Some(&self[terrain])
        }
    }

    /// Returns the built-in kind for `role`. A role that has none gets floor.
    pub fn for_role(&self, role: TerrainRole) -> TerrainId {
        let built_in = TerrainRole::BUILT_IN
            .iter()
            .find(|(plain, _)| *plain == role);
        let name = built_in.map_or("floor", |(_, name)| name);
        let row = self.keys().position(|id| id.as_str() == name);
        row.map_or(TerrainId::NONE, TerrainId::from_row)
    }
}

impl Index<TerrainId> for TerrainCatalog {
    type Output = TerrainKind;

    fn index(&self, terrain: TerrainId) -> &TerrainKind {
        let (_, kind) = self.row(terrain.row());
        kind
    }
}
