//! The parts of a scene. Recordings store them as JSON, by the names of their fields and variants.

use serde::{Deserialize, Serialize};

use crate::game::LootView;
use crate::grid::Pos;
use crate::rules::{Glyph, ItemClass, KindColor, Rules, TerrainCatalog, TerrainKind, TerrainRole};

/// How a kind of terrain is drawn. For a field that is `None`, the theme decides by the role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct TerrainAppearance {
    pub role: TerrainRole,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub glyph: Option<Glyph>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ascii_glyph: Option<Glyph>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<KindColor>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<KindColor>,
}

impl TerrainAppearance {
    pub fn of(kind: &TerrainKind) -> Self {
        Self {
            role: kind.role,
            glyph: kind.glyph,
            ascii_glyph: kind.ascii_glyph,
            color: kind.color,
            background: kind.background,
        }
    }

    /// Lists the appearance of every kind of terrain, in the order of the catalog.
    pub fn palette(terrain: &TerrainCatalog) -> Vec<Self> {
        terrain.values().map(Self::of).collect()
    }
}

/// The hero's numbers, as the stats bar shows them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HeroStats {
    pub hp: i32,
    pub max_hp: i32,
    pub gold: u64,
    pub level: i32,
    pub strength: i32,
    pub armor: i32,
}

/// A monster, as the map and the sidebar show it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneMonster {
    pub name: String,
    pub glyph: Glyph,
    pub color: KindColor,
    /// A word or two for what it is doing, such as "asleep".
    pub state: String,
    pub attitude: Attitude,
    pub health_percent: u32,
    pub pos: Pos,
    /// A guardian gets a large bar above the map.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_guardian: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phase: Option<Phase>,
}

/// The stage that a fight with a guardian has reached.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Phase {
    /// It counts from 1 up to `count`.
    pub number: u32,
    pub count: u32,
    /// It may be empty.
    pub name: String,
}

/// How a monster stands towards the hero, which decides how it is highlighted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attitude {
    /// It is no threat for now: it is asleep, wandering, fleeing or helpless.
    Unaware,
    Hunting,
    /// It has announced an attack.
    Striking,
    Ally,
}

/// A gauge of the hero's that only some rules have, such as a power, stealth or experience.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meter {
    pub name: String,
    pub value: String,
    /// Whether it stands for something that the player can use now.
    pub ready: bool,
}

/// Loot or a trap on the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MapObject {
    pub name: String,
    pub symbol: ObjectSymbol,
    pub pos: Pos,
}

/// What sort of loot or trap something is. The theme chooses a glyph and a colour for each sort.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ObjectSymbol {
    Gold,
    Item(ItemClass),
    /// The glyphs of the prize come from the rules, not from the theme.
    Prize {
        unicode: Glyph,
        ascii: Glyph,
    },
    Trap,
    Key,
}

impl ObjectSymbol {
    pub fn of(loot: &LootView, rules: &Rules) -> Self {
        match *loot {
            LootView::Gold => Self::Gold,
            LootView::Prize => Self::prize(rules),
            LootView::Key => Self::Key,
            LootView::Item(item) => Self::Item(item.class),
            LootView::Illusion(class) => Self::Item(class),
        }
    }

    pub fn prize(rules: &Rules) -> Self {
        Self::Prize {
            unicode: rules.prize.glyph,
            ascii: rules.prize.ascii_glyph,
        }
    }
}

/// The label for one of the hero's conditions, or for hunger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ConditionBadge {
    pub name: String,
    /// The turn on which the condition ends, if the hero can tell.
    pub until: Option<u64>,
    pub harmful: bool,
}
