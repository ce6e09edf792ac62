//! The stored forms of creatures, items and statistics.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::RestoreError;
use super::convert::{RestoreContext, StoredForm, record};
use crate::game::{self, Cause, Culprit, Culprits};
use crate::grid::{Dir, Pos, Rect};
use crate::rules::{Condition, Faction, Id, Rules};
use crate::world::{self, ActorId, EquipSlot, Mood, Pack, Slot, Stance};

record!(StoredCreature for world::Creature {
    pos: Pos,
    hp: i32,
    max_hp: i32,
    energy: i32,
    conditions: Vec<(Condition, u32)>,
    cooldowns: Vec<(Id, u32)>,
});

record!(StoredHero for world::Hero {
    body: StoredCreature,
    level: i32,
    xp: u32,
    strength: i32,
    peak_strength: i32,
    gold: u64,
    food: i32,
    pack: Vec<(Slot, StoredItem)>,
    has_prize: bool,
    #[serde(rename = "insights")]
    free_identifications: u32,
    quiet_turns: u32,
    frozen_turns: u32,
    class: Option<Id>,
    perks: Vec<Id>,
    perks_due: u32,
    peak_level: i32,
    keys: u32,
    #[serde(rename = "drained")]
    drained_max_hp: i32,
    stance: Stance,
    #[serde(rename = "was_whole")]
    had_full_health: bool,
    free_actions: u32,
    cells_seen: u32,
    #[serde(rename = "felt")]
    unseen_attacker: Option<Pos>,
    #[serde(default)]
    enchantments_due: u32,
    #[serde(default)]
    enchanted_powers: Vec<Id>,
});

record!(StoredMonster for world::Monster {
    id: NonZeroU32,
    kind: Id,
    body: StoredCreature,
    faction: Faction,
    #[serde(rename = "grade")]
    strength_percent: u32,
    mood: Mood,
    #[serde(rename = "trail")]
    hunt_turns_left: u32,
    heading: Dir,
    leader: Option<NonZeroU32>,
    rival: Option<NonZeroU32>,
    #[serde(rename = "waited")]
    turns_waited: u32,
    is_quickened: bool,
    windup: Option<StoredWindup>,
    loot: Vec<StoredLoot>,
    disguise: Option<StoredItem>,
    #[serde(rename = "grip")]
    grab_hits: i32,
    #[serde(rename = "guard")]
    is_guard: bool,
    #[serde(rename = "cancelled")]
    is_cancelled: bool,
    #[serde(rename = "conjured")]
    is_conjured: bool,
    #[serde(rename = "spotted")]
    is_spotted: bool,
    #[serde(default)]
    phases_begun: u32,
});

record!(StoredWindup for world::Windup {
    ability: Id,
    cells: Vec<Pos>,
    actions_left: u32,
});

record!(StoredItem for world::Item {
    kind: Id,
    count: u32,
    bonus: i32,
    damage_bonus: i32,
    charges: u32,
    cursed: bool,
    rustproof: bool,
    identified: bool,
    #[serde(rename = "tried")]
    curse_known: bool,
    #[serde(rename = "gear")]
    equipped_in: Option<EquipSlot>,
    turns_worn: u32,
    rune: Option<Id>,
    rust: i32,
    #[serde(rename = "labelled")]
    kind_revealed: bool,
    #[serde(rename = "letter")]
    last_slot: Option<Slot>,
    #[serde(default)]
    enchantments: u32,
});

record!(StoredPlacedLoot for world::PlacedLoot {
    pos: Pos,
    loot: StoredLoot,
    discarded: bool,
    lent: bool,
});

record!(StoredExit for world::Exit {
    pos: Pos,
    floor_type: Id,
    is_spotted: bool,
});

record!(StoredTrap for world::Trap {
    pos: Pos,
    kind: Id,
    found: bool,
});

record!(StoredRoom for world::Room {
    area: Rect,
    dark: bool,
});

record!(StoredKnowledge for world::Knowledge {
    #[serde(rename = "looks")]
    appearances: Vec<(Id, Id)>,
    #[serde(rename = "known")]
    identified: BTreeSet<Id>,
    nicknames: Vec<(Id, Id)>,
    #[serde(rename = "terrain")]
    explained_terrain: BTreeSet<Id>,
});

record!(StoredTally for game::Tally {
    kills: Vec<(Id, u32)>,
    unseen_kills: u32,
    gold_found: u64,
    deepest: u32,
    samples: Vec<StoredSample>,
    turns_per_sample: u64,
    guardians: u32,
    #[serde(default)]
    guardians_killed: BTreeSet<Id>,
    damage_taken: Vec<(Cause, u64)>,
    floors: Vec<(u32, StoredFloorTally)>,
    met: BTreeSet<Id>,
    #[serde(default)]
    prize_turn: Option<u64>,
    #[serde(default)]
    closest_with_prize: Option<StoredCloseCall>,
});

record!(StoredSample for game::HistorySample {
    hp: i32,
    gold: u64,
    depth: u32,
});

record!(StoredFloorTally for game::FloorTally {
    turns: u64,
    kills: u32,
    gold: u64,
    damage_taken: u64,
    #[serde(default)]
    floor_type: Option<Id>,
    #[serde(default)]
    closest_call: Option<StoredCloseCall>,
});

record!(StoredCloseCall for game::CloseCall {
    hp: i32,
    max_hp: i32,
    cause: Cause,
    depth: u32,
});

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredLoot {
    Stash,
    Coins(u64),
    Stolen(u64),
    Item(StoredItem),
    Prize,
    Key,
}

impl StoredForm<world::Loot> for StoredLoot {
    fn store(loot: &world::Loot, rules: &Rules) -> Self {
        match *loot {
            world::Loot::Stash => Self::Stash,
            world::Loot::Coins(gold) => Self::Coins(gold),
            world::Loot::Stolen(gold) => Self::Stolen(gold),
            world::Loot::Item(item) => Self::Item(StoredItem::store(&item, rules)),
            world::Loot::Prize => Self::Prize,
            world::Loot::Key => Self::Key,
        }
    }

    fn restore(self, context: &RestoreContext) -> Result<world::Loot, RestoreError> {
        Ok(match self {
            Self::Stash => world::Loot::Stash,
            Self::Coins(gold) => world::Loot::Coins(gold),
            Self::Stolen(gold) => world::Loot::Stolen(gold),
            Self::Item(item) => world::Loot::Item(item.restore(context)?),
            Self::Prize => world::Loot::Prize,
            Self::Key => world::Loot::Key,
        })
    }
}

impl StoredForm<Pack> for Vec<(Slot, StoredItem)> {
    fn store(pack: &Pack, rules: &Rules) -> Self {
        StoredForm::store(&pack.0, rules)
    }

    fn restore(self, context: &RestoreContext) -> Result<Pack, RestoreError> {
        Ok(Pack(self.restore(context)?))
    }
}

impl StoredForm<ActorId> for NonZeroU32 {
    fn store(id: &ActorId, _: &Rules) -> Self {
        id.0
    }

    fn restore(self, _: &RestoreContext) -> Result<ActorId, RestoreError> {
        Ok(ActorId(self))
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct StoredBlame {
    cells: Vec<(Pos, Culprit)>,
    burning: Vec<(NonZeroU32, Culprit)>,
    moved: Vec<(NonZeroU32, Culprit)>,
}

impl StoredForm<game::Blame> for StoredBlame {
    fn store(blame: &game::Blame, _: &Rules) -> Self {
        let by_number = |culprits: &Culprits<ActorId>| {
            let pairs = culprits.0.iter();
            pairs.map(|(actor, &culprit)| (actor.0, culprit)).collect()
        };
        Self {
            cells: blame.cells.0.clone().into_iter().collect(),
            burning: by_number(&blame.burning),
            moved: by_number(&blame.moved),
        }
    }

    fn restore(self, _: &RestoreContext) -> Result<game::Blame, RestoreError> {
        let by_actor = |pairs: Vec<(NonZeroU32, Culprit)>| {
            let pairs = pairs.into_iter();
            Culprits(
                pairs
                    .map(|(number, culprit)| (ActorId(number), culprit))
                    .collect(),
            )
        };
        Ok(game::Blame {
            cells: Culprits(self.cells.into_iter().collect()),
            burning: by_actor(self.burning),
            moved: by_actor(self.moved),
        })
    }
}
