//! Creatures, things and statistics.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::wire::{Wire, record};
use crate::game::{self, Cause};
use crate::grid::{Dir, Pos, Rect};
use crate::rules::{Condition, Faction, Id};
use crate::world::{self, ActorId, Gear, Mood, Pack, Slot, Stance};

record!(Creature for world::Creature {
    pos: Pos,
    hp: i32,
    max_hp: i32,
    energy: i32,
    conditions: Vec<(Condition, u32)>,
    cooldowns: Vec<(Id, u32)>,
});

record!(Hero for world::Hero {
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
    class: Option<Id>,
    perks: Vec<Id>,
    perks_due: u32,
    peak_level: i32,
    keys: u32,
    drained: i32,
    stance: Stance,
    was_whole: bool,
    free_actions: u32,
    cells_seen: u32,
    felt: Option<Pos>,
});

record!(Monster for world::Monster {
    id: NonZeroU32,
    kind: Id,
    body: Creature,
    faction: Faction,
    grade: u32,
    mood: Mood,
    trail: u32,
    heading: Dir,
    leader: Option<NonZeroU32>,
    rival: Option<NonZeroU32>,
    waited: u32,
    is_quickened: bool,
    windup: Option<Windup>,
    loot: Vec<Loot>,
    disguise: Option<Item>,
    grip: i32,
    guard: bool,
    cancelled: bool,
    conjured: bool,
    spotted: bool,
});

record!(Windup for world::Windup {
    ability: Id,
    cells: Vec<Pos>,
    actions_left: u32,
});

record!(Item for world::Item {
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
    rune: Option<Id>,
    rust: i32,
    labelled: bool,
    letter: Option<Slot>,
});

record!(Placed for world::Placed {
    pos: Pos,
    loot: Loot,
    discarded: bool,
    lent: bool,
});

record!(Trap for world::Trap {
    pos: Pos,
    kind: Id,
    found: bool,
});

record!(Room for world::Room {
    area: Rect,
    dark: bool,
});

record!(Knowledge for world::Knowledge {
    looks: Vec<(Id, Id)>,
    known: BTreeSet<Id>,
    nicknames: Vec<(Id, Id)>,
    terrain: BTreeSet<Id>,
});

record!(Tally for game::Tally {
    kills: Vec<(Id, u32)>,
    unseen_kills: u32,
    gold_found: u64,
    deepest: u32,
    samples: Vec<Sample>,
    turns_per_sample: u64,
    guardians: u32,
    damage_taken: Vec<(Cause, u64)>,
    floors: Vec<(u32, FloorTally)>,
    met: BTreeSet<Id>,
});

record!(Sample for game::Sample {
    hp: i32,
    gold: u64,
    depth: u32,
});

record!(FloorTally for game::FloorTally {
    turns: u64,
    kills: u32,
    gold: u64,
    damage_taken: u64,
});

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Loot {
    Stash,
    Coins(u64),
    Stolen(u64),
    Item(Item),
    Prize,
    Key,
}

impl Wire<world::Loot> for Loot {
    fn of(live: &world::Loot) -> Self {
        match *live {
            world::Loot::Stash => Self::Stash,
            world::Loot::Coins(gold) => Self::Coins(gold),
            world::Loot::Stolen(gold) => Self::Stolen(gold),
            world::Loot::Item(item) => Self::Item(Wire::of(&item)),
            world::Loot::Prize => Self::Prize,
            world::Loot::Key => Self::Key,
        }
    }

    fn live(self) -> world::Loot {
        match self {
            Self::Stash => world::Loot::Stash,
            Self::Coins(gold) => world::Loot::Coins(gold),
            Self::Stolen(gold) => world::Loot::Stolen(gold),
            Self::Item(item) => world::Loot::Item(item.live()),
            Self::Prize => world::Loot::Prize,
            Self::Key => world::Loot::Key,
        }
    }
}

impl Wire<Pack> for Vec<(Slot, Item)> {
    fn of(live: &Pack) -> Self {
        Wire::of(&live.0)
    }

    fn live(self) -> Pack {
        Pack(self.live())
    }
}

impl Wire<ActorId> for NonZeroU32 {
    fn of(live: &ActorId) -> Self {
        live.0
    }

    fn live(self) -> ActorId {
        ActorId(self)
    }
}
