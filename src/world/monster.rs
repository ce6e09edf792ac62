//! The state of one monster.

use serde::{Deserialize, Serialize};

use super::{ActorId, Creature, Item, Loot};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Faction, Id};

/// These limits keep a monster's numbers from overflowing, whatever the config says.
const MAX_STRENGTH_PERCENT: u32 = 100_000;
const MAX_HP: i64 = 1_000_000_000;

/// What a monster is doing at present.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mood {
    Asleep,
    /// The monster roams, unaware of the hero. An ally in this mood follows the hero.
    Wandering,
    Hunting,
    Fleeing,
    /// The monster does nothing, and is left alone, until the hero frees it.
    Captive,
}

/// One monster on a floor. What all of its kind share is in
/// [`MonsterKind`](crate::rules::MonsterKind).
#[derive(Clone, Debug, PartialEq)]
pub struct Monster {
    pub id: ActorId,
    pub kind: Id,
    pub body: Creature,
    /// Whose side it is on when it is not charmed.
    pub faction: Faction,
    /// Its strength, in percent of what is usual for its kind.
    // RENAME: strength_percent
    pub grade: u32,
    pub mood: Mood,
    /// Turns until it forgets a hero who is out of sight.
    // RENAME: hunt_turns_left
    pub trail: u32,
    /// The direction in which it is wandering.
    pub heading: Dir,
    /// The leader of its pack, or whoever summoned it. A pack's leader has its own id here.
    pub leader: Option<ActorId>,
    /// The other monster that it is fighting.
    pub rival: Option<ActorId>,
    /// Turns that it has waited with its pack instead of following the hero.
    // RENAME: turns_waited
    pub waited: u32,
    /// Whether its next action takes no time.
    pub is_quickened: bool,
    pub windup: Option<Windup>,
    /// What it carries, and drops when it dies.
    pub loot: Vec<Loot>,
    /// The item that it looks like until it is found out.
    pub disguise: Option<Item>,
    /// The number of its hits since it grabbed the hero.
    // RENAME: grab_hits
    pub grip: i32,
    /// Whether it guards a treasure room. A guard acts as if it had the `mean` trait.
    // RENAME: is_guard
    pub guard: bool,
    /// Whether the `cancel` effect has stopped its kind's abilities.
    // RENAME: is_cancelled
    pub cancelled: bool,
    /// Whether it was summoned or split off. Such a monster leaves no reward, so that its maker
    /// cannot be farmed.
    // RENAME: is_conjured
    pub conjured: bool,
    /// Whether the log has announced that the hero sees it.
    // RENAME: is_spotted
    pub spotted: bool,
}

/// An attack that a monster has announced, and that will strike the marked cells later.
#[derive(Clone, Debug, PartialEq)]
pub struct Windup {
    pub ability: Id,
    pub cells: Vec<Pos>,
    /// The actions that the hero still gets before the attack lands.
    pub actions_left: u32,
}

impl Monster {
    /// Returns a sleeping monster that carries nothing. Its id is a placeholder until
    /// [`MonsterList::add`](super::MonsterList::add) gives it one.
    pub fn new(kind: Id, body: Creature, heading: Dir) -> Self {
        Self {
            id: ActorId::HERO,
            kind,
            body,
            faction: Faction::Dungeon,
            grade: 100,
            mood: Mood::Asleep,
            trail: 0,
            heading,
            leader: None,
            rival: None,
            waited: 0,
            is_quickened: false,
            windup: None,
            loot: Vec::new(),
            disguise: None,
            grip: 0,
            guard: false,
            cancelled: false,
            conjured: false,
            spotted: false,
        }
    }

    /// Returns the faction that it fights for now, which is the hero's while it is charmed.
    // RENAME: current_faction
    pub fn side(&self) -> Faction {
        if self.body.is(Condition::Charmed) {
            Faction::Hero
        } else {
            self.faction
        }
    }

    pub fn is_ally(&self) -> bool {
        self.side() == Faction::Hero
    }

    /// Sets its strength, and scales its hit points in proportion.
    // RENAME: set_strength_percent
    pub fn regrade(&mut self, percent: u32) {
        let old_percent = self.grade;
        let new_percent = percent.clamp(1, MAX_STRENGTH_PERCENT);
        let scale = |hp: i32| {
            let scaled = i64::from(hp) * i64::from(new_percent) / i64::from(old_percent);
            scaled.clamp(1, MAX_HP) as i32
        };
        self.body.hp = scale(self.body.hp);
        self.body.max_hp = scale(self.body.max_hp);
        self.grade = new_percent;
    }
}
