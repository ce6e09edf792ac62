//! One moment of a run as the dashboard shows it, in words and glyphs.
//!
//! Recordings store scenes as JSON, so a scene can be drawn without any rules. The names of fields
//! and variants are part of that format, and a new field needs `#[serde(default)]`.

mod capture;
mod details;
mod in_words;
mod parts;
mod revealed_floor;

pub use details::{Descriptions, PackItem, SceneDetails, TerrainDescription};
pub use parts::{
    Attitude, ConditionBadge, HeroStats, MapObject, Meter, ObjectSymbol, Phase, SceneMonster,
    TerrainAppearance,
};

use crate::grid::Pos;
use crate::rules::Id;
use crate::rules::{KindColor, Rules};
use crate::world::KnownMap;

/// Everything that the map, the sidebar and the stats bar show.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub turn: u64,
    pub depth: u32,
    /// Where the hero stands.
    pub hero_pos: Pos,
    pub stats: HeroStats,
    pub known_map: KnownMap,
    /// How each kind of terrain is drawn, in the order of the terrain catalog.
    pub palette: Vec<TerrainAppearance>,
    /// The colour of the light around the hero, if the region has its own.
    pub light: Option<KindColor>,
    /// The monsters that the hero sees or senses, nearest first.
    pub monsters: Vec<SceneMonster>,
    /// The known traps and loot. Later ones lie on top of earlier ones.
    pub things: Vec<MapObject>,
    /// The names of the equipped items, the ammunition, the keys and the prize.
    pub gear: Vec<String>,
    /// The hero's hunger and conditions, the harmful ones first.
    pub badges: Vec<ConditionBadge>,
    /// The name of the region. It is empty if the rules have no regions.
    pub region: String,
    /// The cells on which an announced attack is about to fall.
    pub marked_cells: Vec<Pos>,
    /// The names of the announced blows whose cells the hero knows, but not who deals them.
    pub unseen_blows: Vec<String>,
    /// The name of the harmful terrain that the hero stands in.
    pub hazard: Option<String>,
    /// The hero's powers and other gauges, the most important first.
    pub meters: Vec<Meter>,
}

impl Scene {
    /// Whether an announced blow is about to fall on the hero.
    pub fn is_hero_marked(&self) -> bool {
        self.marked_cells.contains(&self.hero_pos)
    }

    /// Whether the hero will be harmed by staying on this cell.
    pub fn is_hero_in_harm(&self) -> bool {
        self.is_hero_marked() || self.hazard.is_some()
    }

    /// Makes a scene that holds only what the rules say about the floor at `depth`.
    fn empty_floor(depth: u32, rules: &Rules) -> Self {
        let mut scene = Self {
            depth,
            palette: TerrainAppearance::palette(&rules.terrain),
            ..Self::default()
        };
        if let Some(stretch) = rules.region_at(depth) {
            scene.light = stretch.region.light;
            scene.region = stretch.region.name.clone();
        }
        scene
    }

    /// Adds the name of the floor's type to that of its region.
    fn add_floor_type(&mut self, floor_type: Option<Id>, rules: &Rules) {
        let Some(id) = floor_type else {
            return;
        };
        if !self.region.is_empty() {
            self.region += ", ";
        }
        self.region += &rules.floor_types[&id].name;
    }
}
