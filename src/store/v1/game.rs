//! The game inside a snapshot of format 1. What the game has gained since gets its starting value.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Deserialize;

use super::{V1Setup, convert_all, tiles};
use crate::game::{self, Game, Outcome, Saved};
use crate::grid::{Dir, Pos, Rect};
use crate::rng::Rng;
use crate::rules::{Condition, Generator, Id, Rules, Trigger};
use crate::store::ReadError;
use crate::store::state::{self, RestoreError, StoredRulesCheck};
use crate::world::{self, ActorId, EquipSlot, KnownMap, Map, MonsterList, Mood, Pack, Slot};

#[derive(Deserialize)]
pub struct V1Game {
    /// Every field that rules have gained since has a default that keeps the old game.
    rules: Arc<Rules>,
    setup: V1Setup,
    rng: Rng,
    turn: u64,
    hero: V1Hero,
    knowledge: V1Knowledge,
    level: V1Level,
    away: BTreeMap<u32, V1Level>,
    visits: BTreeMap<u32, u32>,
    turns_to_wanderer: u32,
    outcome: Option<Outcome>,
    ranked: bool,
    tally: V1Tally,
}

#[derive(Deserialize)]
struct V1Creature {
    pos: Pos,
    hp: i32,
    max_hp: i32,
    energy: i32,
    conditions: Vec<(Condition, u32)>,
}

#[derive(Deserialize)]
struct V1Hero {
    body: V1Creature,
    level: i32,
    xp: u32,
    strength: i32,
    peak_strength: i32,
    gold: u64,
    food: i32,
    pack: Vec<(Slot, V1Item)>,
    has_prize: bool,
    insights: u32,
    quiet_turns: u32,
    frozen_turns: u32,
}

#[derive(Deserialize)]
struct V1Monster {
    kind: Id,
    body: V1Creature,
    mood: Mood,
    trail: u32,
    heading: Dir,
    loot: Vec<V1Loot>,
    disguise: Option<V1Item>,
    grip: i32,
    guard: bool,
    cancelled: bool,
    has_gazed: bool,
    spotted: bool,
}

#[derive(Deserialize)]
struct V1Item {
    kind: Id,
    count: u32,
    bonus: i32,
    damage_bonus: i32,
    charges: u32,
    cursed: bool,
    rustproof: bool,
    identified: bool,
    tried: bool,
    gear: Option<EquipSlot>,
    turns_worn: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum V1Loot {
    Stash,
    Coins(u64),
    Item(V1Item),
    Prize,
}

#[derive(Deserialize)]
struct V1Placed {
    pos: Pos,
    loot: V1Loot,
    discarded: bool,
}

#[derive(Deserialize)]
struct V1Room {
    area: Rect,
    dark: bool,
}

#[derive(Deserialize)]
struct V1Trap {
    pos: Pos,
    kind: Id,
    found: bool,
}

#[derive(Deserialize)]
struct V1Level {
    depth: u32,
    generator: Generator,
    /// The map, as rows of the letters in `tiles.rs`.
    tiles: Vec<String>,
    secret_doors: Vec<Pos>,
    rooms: Vec<V1Room>,
    entrance: Pos,
    exit: Pos,
    monsters: Vec<V1Monster>,
    loot: Vec<V1Placed>,
    traps: Vec<V1Trap>,
    stock: Vec<V1Item>,
    /// The map as the hero knows it, in the same letters.
    #[serde(rename = "chart")]
    known_tiles: Vec<String>,
    remembered: Vec<V1Placed>,
}

#[derive(Deserialize)]
struct V1Knowledge {
    looks: BTreeMap<Id, Id>,
    known: BTreeSet<Id>,
    nicknames: BTreeMap<Id, Id>,
}

#[derive(Deserialize)]
struct V1Tally {
    kills: BTreeMap<Id, u32>,
    unseen_kills: u32,
    gold_found: u64,
    deepest: u32,
    samples: Vec<V1Sample>,
    turns_per_sample: u64,
}

#[derive(Deserialize)]
struct V1Sample {
    hp: i32,
    gold: u64,
    depth: u32,
}

impl V1Game {
    pub fn convert(self, check_rules: StoredRulesCheck) -> Result<Game, ReadError> {
        let rules = self.rules;
        check_rules(&rules).map_err(ReadError::damaged)?;
        state::check_floor_count(self.away.len(), &rules).map_err(ReadError::damaged)?;

        let mut away = BTreeMap::new();
        for (depth, level) in self.away {
            let level = level.convert(&rules).map_err(ReadError::damaged)?;
            away.insert(depth, Arc::new(level));
        }
        let level = self.level.convert(&rules).map_err(ReadError::damaged)?;
        let hero = self.hero.convert(&rules);
        let setup = self.setup.convert()?;

        let saved = Saved {
            away,
            knowledge: self.knowledge.into(),
            tally: self.tally.into(),
            turn: self.turn,
            visits: self.visits,
            turns_to_wanderer: self.turns_to_wanderer,
            outcome: self.outcome,
            ranked: self.ranked,
            ..Saved::new(rules, setup, self.rng, hero, level)
        };
        state::checked_game(saved).map_err(ReadError::damaged)
    }
}

impl V1Hero {
    fn convert(self, rules: &Rules) -> world::Hero {
        let items = self
            .pack
            .into_iter()
            .map(|(slot, item)| (slot, item.into()))
            .collect();
        world::Hero {
            pack: Pack(items),
            peak_level: self.level,
            level: self.level,
            xp: self.xp,
            strength: self.strength,
            peak_strength: self.peak_strength,
            gold: self.gold,
            food: self.food,
            has_prize: self.has_prize,
            free_identifications: self.insights,
            quiet_turns: self.quiet_turns,
            frozen_turns: self.frozen_turns,
            ..world::Hero::new(self.body.into(), rules)
        }
    }
}

impl V1Level {
    fn convert(self, rules: &Rules) -> Result<world::Level, RestoreError> {
        let terrain = &rules.terrain;
        let cells =
            tiles::parse_rows(&self.tiles, terrain).ok_or(RestoreError::InvalidVersion1Map)?;
        let known_cells = tiles::parse_rows(&self.known_tiles, terrain)
            .ok_or(RestoreError::InvalidVersion1Map)?;
        if cells.bounds() != known_cells.bounds() {
            return Err(RestoreError::InvalidVersion1Map);
        }

        let map = Map::from_cells(&cells, terrain);
        Ok(world::Level {
            secret_doors: self.secret_doors,
            entrance: self.entrance,
            exit: self.exit,
            monsters: convert_monsters(self.monsters, cells.bounds(), rules)?,
            loot: convert_all(self.loot),
            traps: convert_all(self.traps),
            stock: convert_all(self.stock),
            known_map: KnownMap::from_cells(&known_cells, terrain),
            remembered_loot: convert_all(self.remembered),
            ..world::Level::empty(self.depth, self.generator, map, convert_all(self.rooms))
        })
    }
}

/// Monsters had no ids in format 1, so they are numbered in order, after the hero.
fn convert_monsters(
    old_monsters: Vec<V1Monster>,
    bounds: Rect,
    rules: &Rules,
) -> Result<MonsterList, RestoreError> {
    let mut monsters = Vec::new();
    let mut last_id = ActorId::HERO;
    for monster in old_monsters {
        last_id = ActorId(last_id.0.saturating_add(1));
        monsters.push(monster.convert(last_id, rules));
    }
    state::checked_monster_list(monsters, last_id, bounds)
}

impl V1Monster {
    fn convert(self, id: ActorId, rules: &Rules) -> world::Monster {
        let mut body = world::Creature::from(self.body);

        // A gaze that has been used is now an ability that never cools down.
        if self.has_gazed
            && let Some(kind) = rules.monsters.get(&self.kind)
        {
            for ability in &kind.all_abilities {
                if ability.trigger == Trigger::Gaze {
                    body.cooldowns
                        .push((ability.key(self.kind), world::Creature::SPENT));
                }
            }
        }

        world::Monster {
            id,
            loot: convert_all(self.loot),
            disguise: self.disguise.map(Into::into),
            mood: self.mood,
            hunt_turns_left: self.trail,
            grab_hits: self.grip,
            is_guard: self.guard,
            is_cancelled: self.cancelled,
            is_spotted: self.spotted,
            ..world::Monster::new(self.kind, body, self.heading)
        }
    }
}

impl From<V1Creature> for world::Creature {
    fn from(old: V1Creature) -> Self {
        Self {
            max_hp: old.max_hp,
            energy: old.energy,
            conditions: old.conditions,
            ..Self::new(old.pos, old.hp)
        }
    }
}

impl From<V1Item> for world::Item {
    fn from(old: V1Item) -> Self {
        Self {
            count: old.count,
            bonus: old.bonus,
            damage_bonus: old.damage_bonus,
            charges: old.charges,
            cursed: old.cursed,
            rustproof: old.rustproof,
            identified: old.identified,
            curse_known: old.tried,
            equipped_in: old.gear,
            turns_worn: old.turns_worn,
            ..Self::plain(old.kind)
        }
    }
}

impl From<V1Loot> for world::Loot {
    fn from(old: V1Loot) -> Self {
        match old {
            V1Loot::Stash => Self::Stash,
            V1Loot::Coins(gold) => Self::Coins(gold),
            V1Loot::Item(item) => Self::Item(item.into()),
            V1Loot::Prize => Self::Prize,
        }
    }
}

impl From<V1Placed> for world::PlacedLoot {
    fn from(old: V1Placed) -> Self {
        Self {
            discarded: old.discarded,
            ..Self::new(old.pos, old.loot.into())
        }
    }
}

impl From<V1Room> for world::Room {
    fn from(old: V1Room) -> Self {
        Self {
            area: old.area,
            dark: old.dark,
        }
    }
}

impl From<V1Trap> for world::Trap {
    fn from(old: V1Trap) -> Self {
        Self {
            pos: old.pos,
            kind: old.kind,
            found: old.found,
        }
    }
}

impl From<V1Knowledge> for world::Knowledge {
    fn from(old: V1Knowledge) -> Self {
        Self {
            appearances: old.looks,
            identified: old.known,
            nicknames: old.nicknames,
            ..Self::default()
        }
    }
}

impl From<V1Tally> for game::Tally {
    fn from(old: V1Tally) -> Self {
        // Format 1 did not note which monsters were met, but each kind that was killed must have been.
        let met = old.kills.keys().copied().collect();
        Self {
            met,
            samples: convert_all(old.samples),
            kills: old.kills,
            unseen_kills: old.unseen_kills,
            gold_found: old.gold_found,
            deepest: old.deepest,
            turns_per_sample: old.turns_per_sample,
            ..Self::default()
        }
    }
}

impl From<V1Sample> for game::HistorySample {
    fn from(old: V1Sample) -> Self {
        Self {
            hp: old.hp,
            gold: old.gold,
            depth: old.depth,
        }
    }
}
