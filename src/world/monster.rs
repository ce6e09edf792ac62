use serde::{Deserialize, Serialize};

use super::{ActorId, Creature, Item, Loot};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Faction, Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mood {
    Asleep,
    /// An ally in this mood follows the hero.
    Wandering,
    Hunting,
    Fleeing,
    /// Does nothing, and is left alone, until the hero frees it.
    Captive,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Monster {
    pub id: ActorId,
    pub kind: Id,
    pub body: Creature,
    /// Whose side it is on when it is not charmed.
    pub faction: Faction,
    /// Its strength, in percent of its kind's.
    pub grade: u32,
    pub mood: Mood,
    /// Turns until it forgets the hero.
    pub trail: u32,
    pub heading: Dir,
    /// Who leads its pack, or has summoned it. A leader names itself.
    pub leader: Option<ActorId>,
    /// The monster that it is fighting.
    pub rival: Option<ActorId>,
    /// Turns that it has held back with its pack.
    pub waited: u32,
    /// It has an extra action coming.
    pub is_quickened: bool,
    pub windup: Option<Windup>,
    pub loot: Vec<Loot>,
    /// The item that it passes for.
    pub disguise: Option<Item>,
    /// Hits since it took hold of the hero.
    pub grip: i32,
    /// Mean, whatever its kind: it guards a treasure room.
    pub guard: bool,
    /// Its kind's abilities no longer work.
    pub cancelled: bool,
    /// Summoned or split off. It leaves nothing, or its maker could be farmed.
    pub conjured: bool,
    /// The log has announced it.
    pub spotted: bool,
}

/// A blow that has been announced.
#[derive(Clone, Debug, PartialEq)]
pub struct Windup {
    pub ability: Id,
    pub cells: Vec<Pos>,
    /// Actions that the hero still gets before it falls.
    pub actions_left: u32,
}

impl Monster {
    /// Asleep, with nothing. It gets its id on joining a crowd.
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

    /// Changes its strength, and its hit points in proportion.
    pub fn regrade(&mut self, grade: u32) {
        let grade = grade.clamp(1, 100_000);
        let scale = |hp: i32| {
            (i64::from(hp) * i64::from(grade) / i64::from(self.grade)).clamp(1, 1_000_000_000)
                as i32
        };
        (self.body.hp, self.body.max_hp) = (scale(self.body.hp), scale(self.body.max_hp));
        self.grade = grade;
    }
}
