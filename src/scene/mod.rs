//! One moment as the dashboard shows it, in words and glyphs.
//!
//! Recordings store these as JSON, so a scene needs no rules to be drawn. A name here is part of the
//! format, and a new field needs `#[serde(default)]`.

mod details;
mod survey;

pub use details::{Carried, Details, Ground, Lore};

use serde::{Deserialize, Serialize};

use crate::game::{LootView, View};
use crate::grid::Pos;
use crate::rules::{Class, Glyph, Paint, Role, Rules, TerrainKind, Terrains};
use crate::text::names;
use crate::world::{HungerLevel, KnownMap, Mood};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub turn: u64,
    pub depth: u32,
    pub hero: Pos,
    pub stats: Stats,
    pub chart: KnownMap,
    /// How each kind of terrain in the chart is drawn, by its row.
    pub palette: Vec<Look>,
    /// The colour of the hero's pool of light, where the region has its own.
    pub light: Option<Paint>,
    /// Nearest first.
    pub monsters: Vec<Figure>,
    /// Later ones lie on top.
    pub things: Vec<Thing>,
    pub gear: Vec<String>,
    pub badges: Vec<Badge>,
    /// Empty where the rules have no regions.
    pub region: String,
    /// Cells that are about to be struck.
    pub warnings: Vec<Pos>,
    pub meters: Vec<Meter>,
}

/// What it leaves out is the theme's, for its role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Look {
    pub role: Role,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub glyph: Option<Glyph>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ascii_glyph: Option<Glyph>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Paint>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<Paint>,
}

impl Look {
    pub fn of(
        &TerrainKind {
            role,
            glyph,
            ascii_glyph,
            color,
            background,
            ..
        }: &TerrainKind,
    ) -> Self {
        Self {
            role,
            glyph,
            ascii_glyph,
            color,
            background,
        }
    }

    pub fn palette(terrain: &Terrains) -> Vec<Self> {
        terrain.values().map(Self::of).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Stats {
    pub hp: i32,
    pub max_hp: i32,
    pub gold: u64,
    pub level: i32,
    pub strength: i32,
    pub armor: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    pub name: String,
    pub glyph: Glyph,
    pub color: Paint,
    pub state: String,
    pub attitude: Attitude,
    pub health_percent: u32,
    pub pos: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Attitude {
    Unaware,
    Hunting,
    /// It has announced a blow.
    Striking,
    Ally,
}

/// A number of the hero's that only some rules have: a power, stealth, experience.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Meter {
    pub name: String,
    pub value: String,
    pub ready: bool,
}

/// Loot or a trap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    pub name: String,
    pub symbol: Symbol,
    pub pos: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Symbol {
    Gold,
    Item(Class),
    Prize { unicode: Glyph, ascii: Glyph },
    Trap,
    Key,
}

impl Symbol {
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

/// A condition of the hero.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Badge {
    pub name: String,
    /// The turn on which it ends, where the hero would know.
    pub until: Option<u64>,
    pub harmful: bool,
}

impl Scene {
    /// Everything but the chart, which is large and seldom needs copying whole.
    pub fn without_chart(view: View) -> Self {
        let hero = view.hero();
        let rules = view.rules();
        let monsters = view.monsters().into_iter().map(|monster| {
            let kind = &rules.monsters[&monster.kind];
            let attitude = match monster.mood {
                _ if monster.is_ally => Attitude::Ally,
                _ if monster.intent.is_some() => Attitude::Striking,
                Mood::Hunting if !monster.is_helpless() => Attitude::Hunting,
                _ => Attitude::Unaware,
            };
            Figure {
                name: kind.name.clone(),
                glyph: kind.glyph,
                color: kind.color,
                state: names::state(&monster),
                attitude,
                health_percent: monster.health_percent,
                pos: monster.pos,
            }
        });
        Self {
            turn: view.turn(),
            hero: hero.pos,
            stats: Stats {
                hp: hero.hp,
                max_hp: hero.max_hp,
                gold: hero.gold,
                level: hero.level,
                strength: view.strength(),
                armor: view.armor(),
            },
            monsters: monsters.collect(),
            things: things(view),
            gear: gear(view),
            badges: badges(view),
            warnings: view.marked_cells(),
            meters: meters(view),
            ..Self::of_floor(view.depth(), rules)
        }
    }

    /// With only what the rules say of a floor.
    pub(super) fn of_floor(depth: u32, rules: &Rules) -> Self {
        let region = rules.region_at(depth).map(|stretch| stretch.region);
        Self {
            depth,
            palette: Look::palette(&rules.terrain),
            light: region.and_then(|region| region.light),
            region: region.map(|region| region.name.clone()).unwrap_or_default(),
            ..Self::default()
        }
    }

    pub fn of(view: View) -> Self {
        Self {
            chart: view.chart().clone(),
            ..Self::without_chart(view)
        }
    }
}

fn things(view: View) -> Vec<Thing> {
    let rules = view.rules();
    let traps = view.traps().into_iter().map(|(pos, id)| Thing {
        name: rules.traps[&id].name.clone(),
        symbol: Symbol::Trap,
        pos,
    });
    let loot = view.loot().map(|seen| Thing {
        name: names::loot(&seen.loot, rules),
        symbol: Symbol::of(&seen.loot, rules),
        pos: seen.pos,
    });
    traps.chain(loot).collect()
}

fn gear(view: View) -> Vec<String> {
    let mut equipped: Vec<_> = view.equipped().map(|(_, item)| item).collect();
    equipped.sort_by_key(|item| item.gear);
    let arrows = view.ammunition().and_then(|slot| view.item(slot));
    let prize = view
        .hero()
        .has_prize
        .then(|| view.rules().prize.name.clone());
    let keys = Some(view.hero().keys)
        .filter(|&keys| keys > 0)
        .map(|keys| crate::text::counted(keys, "key"));
    equipped
        .iter()
        .chain(&arrows)
        .map(|item| names::item(item, view.rules()))
        .chain(keys)
        .chain(prize)
        .collect()
}

/// Those that matter most come first.
fn meters(view: View) -> Vec<Meter> {
    let hero = view.hero();
    let player = &view.rules().player;
    let meter = |name: &str, value: String, ready: bool| Meter {
        name: name.to_owned(),
        value,
        ready,
    };
    let mut meters = Vec::from_iter(
        (!view.perk_choices().is_empty()).then(|| meter("perk", "due".to_owned(), true)),
    );
    meters.extend(view.powers().into_iter().map(|it| {
        meter(
            &names::ability(it.name),
            names::readiness(it),
            it.needed == 0,
        )
    }));
    meters.extend(
        view.stealth()
            .map(|range| meter("noticed at", range.to_string(), false)),
    );
    if let (Some(_), Some(from), Some(to)) = (
        view.class(),
        player.xp_for(hero.level),
        player.xp_for(hero.level + 1),
    ) {
        let percent = u64::from(hero.xp.saturating_sub(from)) * 100 / u64::from(to - from);
        meters.push(meter("XP", format!("{}%", percent.min(99)), false));
    }
    meters.extend((hero.keys > 0).then(|| meter("keys", hero.keys.to_string(), false)));
    meters
}

fn badges(view: View) -> Vec<Badge> {
    let stomach = Some(view.hero().stomach).filter(|&stomach| stomach != HungerLevel::Fed);
    let hunger = stomach.map(|stomach| Badge {
        name: names::stomach(stomach).to_owned(),
        until: None,
        harmful: true,
    });
    let conditions = view.conditions().map(|(condition, left)| Badge {
        name: names::condition(condition).to_owned(),
        until: left.map(|left| view.turn() + u64::from(left)),
        harmful: condition.is_harmful(),
    });
    let mut badges: Vec<Badge> = hunger.into_iter().chain(conditions).collect();
    badges.sort_by_key(|badge| !badge.harmful);
    badges
}
