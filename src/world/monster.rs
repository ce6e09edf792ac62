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
    pub strength_percent: u32,
    pub mood: Mood,
    /// Turns until it forgets a hero who is out of sight.
    pub hunt_turns_left: u32,
    /// The direction in which it is wandering.
    pub heading: Dir,
    /// The leader of its pack, or whoever summoned it. A pack's leader has its own id here.
    pub leader: Option<ActorId>,
    /// The other monster that it is fighting.
    pub rival: Option<ActorId>,
    /// Turns that it has waited with its pack instead of following the hero.
    pub turns_waited: u32,
    /// Whether its next action takes no time.
    pub is_quickened: bool,
    pub windup: Option<Windup>,
    /// What it carries, and drops when it dies.
    pub loot: Vec<Loot>,
    /// The item that it looks like until it is found out.
    pub disguise: Option<Item>,
    /// The number of its hits since it grabbed the hero.
    pub grab_hits: i32,
    /// Whether it was posted to guard a place. A guard wakes as easily as a `mean` monster.
    pub is_guard: bool,
    /// Whether the `cancel` effect has stopped its kind's abilities.
    pub is_cancelled: bool,
    /// Whether it came from a source that never runs out: it was summoned or split off, or is a
    /// wanderer that the rules give no experience for. Killing it gives no experience or gold, and
    /// it counts towards the limits on summoning.
    pub is_conjured: bool,
    /// Whether the log has announced that the hero sees it.
    pub is_spotted: bool,
    /// How many of its kind's phases have begun.
    pub phases_begun: u32,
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
            strength_percent: 100,
            mood: Mood::Asleep,
            hunt_turns_left: 0,
            heading,
            leader: None,
            rival: None,
            turns_waited: 0,
            is_quickened: false,
            windup: None,
            loot: Vec::new(),
            disguise: None,
            grab_hits: 0,
            is_guard: false,
            is_cancelled: false,
            is_conjured: false,
            is_spotted: false,
            phases_begun: 0,
        }
    }

    /// Returns the faction that it fights for now, which is the hero's while it is charmed.
    pub fn current_faction(&self) -> Faction {
        if self.body.is(Condition::Charmed) {
            Faction::Hero
        } else {
            self.faction
        }
    }

    pub fn is_ally(&self) -> bool {
        self.current_faction() == Faction::Hero
    }

    /// Sets its strength, and scales its hit points in proportion.
    pub fn set_strength_percent(&mut self, percent: u32) {
        let old_percent = self.strength_percent;
        let new_percent = percent.clamp(1, MAX_STRENGTH_PERCENT);
        let scale = |hp: i32| {
            let scaled = i64::from(hp) * i64::from(new_percent) / i64::from(old_percent);
            scaled.clamp(1, MAX_HP) as i32
        };
        self.body.hp = scale(self.body.hp);
        self.body.max_hp = scale(self.body.max_hp);
        self.strength_percent = new_percent;
    }
}
