//! The game inside a snapshot.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU32;
use std::sync::Arc;

use serde::Deserialize;

use super::tiles;
use crate::game::{self, Outcome, Saved};
use crate::grid::{Dir, Pos, Rect};
use crate::rng::Rng;
use crate::rules::{Condition, Generator, Id, Rules, Trigger};
use crate::store::state;
use crate::world::{self, ActorId, Gear, KnownMap, Map, Mood, Pack, Slot};

#[derive(Deserialize)]
pub struct Game {
    /// Every field that rules have gained since has a default that keeps the old game.
    rules: Arc<Rules>,
    setup: super::Setup,
    rng: Rng,
    turn: u64,
    hero: Hero,
    knowledge: Knowledge,
    level: Level,
    away: BTreeMap<u32, Level>,
    visits: BTreeMap<u32, u32>,
    turns_to_wanderer: u32,
    outcome: Option<Outcome>,
    ranked: bool,
    tally: Tally,
}

#[derive(Deserialize)]
struct Creature {
    pos: Pos,
    hp: i32,
    max_hp: i32,
    energy: i32,
    conditions: Vec<(Condition, u32)>,
}

#[derive(Deserialize)]
struct Hero {
    body: Creature,
    level: i32,
    xp: u32,
    strength: i32,
    peak_strength: i32,
    gold: u64,
    food: i32,
    pack: Vec<(Slot, Item)>,
    has_prize: bool,
    insights: u32,
    quiet_turns: u32,
    frozen_turns: u32,
}

#[derive(Deserialize)]
struct Monster {
    kind: Id,
    body: Creature,
    mood: Mood,
    trail: u32,
    heading: Dir,
    loot: Vec<Loot>,
    disguise: Option<Item>,
    grip: i32,
    guard: bool,
    cancelled: bool,
    has_gazed: bool,
    spotted: bool,
}

#[derive(Deserialize)]
struct Item {
    kind: Id,
    count: u32,
    bonus: i32,
    damage_bonus: i32,
    charges: u32,
    cursed: bool,
    rustproof: bool,
    identified: bool,
    tried: bool,
    gear: Option<Gear>,
    turns_worn: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Loot {
    Stash,
    Coins(u64),
    Item(Item),
    Prize,
}

#[derive(Deserialize)]
struct Placed {
    pos: Pos,
    loot: Loot,
    discarded: bool,
}

#[derive(Deserialize)]
struct Room {
    area: Rect,
    dark: bool,
}

#[derive(Deserialize)]
struct Trap {
    pos: Pos,
    kind: Id,
    found: bool,
}

#[derive(Deserialize)]
struct Level {
    depth: u32,
    generator: Generator,
    /// Rows of tiles' letters, as is `chart`.
    tiles: Vec<String>,
    secret_doors: Vec<Pos>,
    rooms: Vec<Room>,
    entrance: Pos,
    exit: Pos,
    monsters: Vec<Monster>,
    loot: Vec<Placed>,
    traps: Vec<Trap>,
    stock: Vec<Item>,
    chart: Vec<String>,
    remembered: Vec<Placed>,
}

#[derive(Deserialize)]
struct Knowledge {
    looks: BTreeMap<Id, Id>,
    known: BTreeSet<Id>,
    nicknames: BTreeMap<Id, Id>,
}

#[derive(Deserialize)]
struct Tally {
    kills: BTreeMap<Id, u32>,
    unseen_kills: u32,
    gold_found: u64,
    deepest: u32,
    samples: Vec<Sample>,
    turns_per_sample: u64,
}

#[derive(Deserialize)]
struct Sample {
    hp: i32,
    gold: u64,
    depth: u32,
}

impl Game {
    pub fn live(self) -> Result<game::Game, String> {
        let Knowledge {
            looks,
            known,
            nicknames,
        } = self.knowledge;
        let away = self
            .away
            .into_iter()
            .map(|(depth, level)| Ok((depth, Arc::new(level.live(&self.rules)?))));
        state::restore(Saved {
            away: away.collect::<Result<_, String>>()?,
            level: self.level.live(&self.rules)?,
            hero: self.hero.live(&self.rules),
            knowledge: world::Knowledge {
                looks,
                known,
                nicknames,
                ..Default::default()
            },
            setup: self.setup.live()?,
            rules: self.rules,
            rng: self.rng,
            turn: self.turn,
            visits: self.visits,
            fallen: Vec::new(),
            turns_to_wanderer: self.turns_to_wanderer,
            turns_to_pursuer: 0,
            outcome: self.outcome,
            ranked: self.ranked,
            tally: self.tally.into(),
        })
    }
}

impl Hero {
    fn live(self, rules: &Rules) -> world::Hero {
        let Self {
            level,
            xp,
            strength,
            peak_strength,
            gold,
            food,
            has_prize,
            insights,
            quiet_turns,
            frozen_turns,
            ..
        } = self;
        let pack = Pack(
            self.pack
                .into_iter()
                .map(|(slot, item)| (slot, item.into()))
                .collect(),
        );
        let fresh = world::Hero {
            pack,
            peak_level: level,
            ..world::Hero::new(self.body.into(), rules)
        };
        world::Hero {
            level,
            xp,
            strength,
            peak_strength,
            gold,
            food,
            has_prize,
            insights,
            quiet_turns,
            frozen_turns,
            ..fresh
        }
    }
}

impl Level {
    fn live(self, rules: &Rules) -> Result<world::Level, String> {
        let grids = tiles::cells(&self.tiles, &rules.terrain)
            .zip(tiles::cells(&self.chart, &rules.terrain));
        let (cells, chart) = grids
            .filter(|(cells, chart)| cells.bounds() == chart.bounds())
            .ok_or("a map is not a rectangle of known tiles")?;
        let ids = std::iter::successors(Some(ActorId::HERO.0), |id: &NonZeroU32| id.checked_add(1))
            .skip(1);
        let monsters: Vec<_> = self
            .monsters
            .into_iter()
            .zip(ids)
            .map(|(it, id)| it.live(ActorId(id), rules))
            .collect();
        let last_id = monsters.last().map_or(ActorId::HERO, |monster| monster.id);
        let rooms = self
            .rooms
            .into_iter()
            .map(|Room { area, dark }| world::Room { area, dark })
            .collect();
        Ok(world::Level {
            secret_doors: self.secret_doors,
            entrance: self.entrance,
            exit: self.exit,
            monsters: state::crowd(monsters, last_id, cells.bounds(), rules)?,
            loot: self.loot.into_iter().map(Into::into).collect(),
            traps: self
                .traps
                .into_iter()
                .map(|Trap { pos, kind, found }| world::Trap { pos, kind, found })
                .collect(),
            stock: self.stock.into_iter().map(Into::into).collect(),
            chart: KnownMap::of(&chart, &rules.terrain),
            remembered: self.remembered.into_iter().map(Into::into).collect(),
            ..world::Level::empty(
                self.depth,
                self.generator,
                Map::of(&cells, &rules.terrain),
                rooms,
            )
        })
    }
}

impl Monster {
    fn live(self, id: ActorId, rules: &Rules) -> world::Monster {
        let Self {
            kind,
            mood,
            trail,
            heading,
            grip,
            guard,
            cancelled,
            spotted,
            ..
        } = self;
        let mut body = world::Creature::from(self.body);
        let abilities = rules
            .monsters
            .get(&kind)
            .into_iter()
            .flat_map(|kind| &kind.all_abilities);
        let spent = abilities.filter(|ability| ability.trigger == Trigger::Gaze && self.has_gazed);
        body.cooldowns
            .extend(spent.map(|gaze| (gaze.key(kind), world::Creature::SPENT)));
        let loot = self.loot.into_iter().map(Into::into).collect();
        let disguise = self.disguise.map(Into::into);
        world::Monster {
            id,
            mood,
            trail,
            loot,
            disguise,
            grip,
            guard,
            cancelled,
            spotted,
            ..world::Monster::new(kind, body, heading)
        }
    }
}

impl From<Creature> for world::Creature {
    fn from(
        Creature {
            pos,
            hp,
            max_hp,
            energy,
            conditions,
        }: Creature,
    ) -> Self {
        Self {
            max_hp,
            energy,
            conditions,
            ..Self::new(pos, hp)
        }
    }
}

impl From<Item> for world::Item {
    fn from(item: Item) -> Self {
        let Item {
            kind,
            count,
            bonus,
            damage_bonus,
            charges,
            cursed,
            rustproof,
            identified,
            tried,
            gear,
            turns_worn,
        } = item;
        Self {
            count,
            bonus,
            damage_bonus,
            charges,
            cursed,
            rustproof,
            identified,
            tried,
            gear,
            turns_worn,
            ..Self::plain(kind)
        }
    }
}

impl From<Loot> for world::Loot {
    fn from(loot: Loot) -> Self {
        match loot {
            Loot::Stash => Self::Stash,
            Loot::Coins(gold) => Self::Coins(gold),
            Loot::Item(item) => Self::Item(item.into()),
            Loot::Prize => Self::Prize,
        }
    }
}

impl From<Placed> for world::Placed {
    fn from(
        Placed {
            pos,
            loot,
            discarded,
        }: Placed,
    ) -> Self {
        Self {
            discarded,
            ..Self::new(pos, loot.into())
        }
    }
}

impl From<Tally> for game::Tally {
    fn from(
        Tally {
            kills,
            unseen_kills,
            gold_found,
            deepest,
            samples,
            turns_per_sample,
        }: Tally,
    ) -> Self {
        let samples = samples
            .into_iter()
            .map(|Sample { hp, gold, depth }| game::Sample { hp, gold, depth })
            .collect();
        let met = kills.keys().copied().collect();
        Self {
            kills,
            unseen_kills,
            gold_found,
            deepest,
            samples,
            turns_per_sample,
            met,
            ..Self::default()
        }
    }
}
