//! What happened during an action, as far as the hero could perceive it.

use serde::{Deserialize, Serialize};

use super::perceived::{ItemView, LootView};
use crate::grid::Pos;
use crate::rules::{Condition, Detectable, Element, Id};
use crate::world::{HungerLevel, Slot};

pub type Events = Vec<Event>;

/// The creature that an event is about, as far as the hero can tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Hero,
    /// A monster of this apparent kind, on this cell.
    Monster(Id, Pos),
    Unseen,
}

/// A fact that the hero perceived. `text` puts it into words.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Began,
    Arrived {
        depth: u32,
        from_above: bool,
    },
    Ended(Outcome),
    RulesChanged,
    Cheated,
    EnteredRegion(Id),
    /// The pursuer, a monster of this kind, has arrived on the hero's floor.
    Pursued(Id),
    /// The floor has changed as this text says, since the hero has the prize.
    FloorChanged(String),
    /// The hero has found stairs that lead to this type of floor.
    SawExit(Id),
    /// The hero has come to a floor of this type.
    EnteredFloorType(Id),
    /// A monster's fight has entered a new phase. `message` is the phase's own, and may be empty.
    PhaseBegan {
        who: Who,
        message: String,
    },

    Spotted(Who),
    Woke(Who),
    Fled(Who),
    /// A monster that passed for an item has shown itself.
    Unmasked(Who),
    /// `damage` is `None` for a miss.
    Attacked {
        by: Who,
        target: Who,
        damage: Option<i32>,
        /// The hero's HP after this blow, if it hit the hero.
        hp_left: Option<i32>,
    },
    MissileHit {
        missile: ItemView,
        target: Who,
        damage: Option<i32>,
    },
    /// The visible cells that a missile or a bolt crossed.
    Flew {
        path: Vec<Pos>,
        element: Option<Element>,
    },
    /// The visible cells that a blast, a burst or a breath covered.
    Covered {
        cells: Vec<Pos>,
        element: Option<Element>,
    },
    Breathed(Who, Option<Element>),
    /// A bolt has come back to whoever sent it.
    Rebounded(Who),
    Gazed(Who),
    Hurt {
        who: Who,
        damage: i32,
        element: Option<Element>,
        source: WoundSource,
        /// The hero's HP after this wound, if it is the hero's.
        hp_left: Option<i32>,
    },
    Resisted(Who),
    Killed(Who, WoundSource),
    Grabbed(Who),
    StoleGold(Who, u64),
    StoleItem(Who, ItemView),
    TookGold(Who),
    Teleported(Who),
    Pulled(Who),
    Appeared(Who),
    Polymorphed {
        from: Who,
        to: Who,
    },
    Cancelled(Who),
    /// Every monster on the floor is now hunting.
    Aggravated,
    /// The attack that follows this event is a sneak attack on this creature.
    Surprised(Who),
    /// A shot or a trap has missed.
    Dodged(Who),
    /// A missile has hit nothing.
    Landed(ItemView),
    /// A monster has announced a blow, and its cells are now marked.
    Announced {
        who: Who,
        name: Id,
    },
    /// An ability was used. `message` is the ability's own, and may be empty.
    AbilityUsed {
        who: Who,
        name: Id,
        message: String,
    },
    Pushed(Who),
    /// A creature could not be moved.
    StoodFast(Who),
    Collided(Who),
    Fell(Who),
    Split(Who),
    /// A monster has vanished, such as a summoned one whose time ran out.
    Expired(Who),
    LostTrail(Who),
    /// The hero has freed a captive.
    Freed(Who),
    /// An enemy has followed the hero on the stairs.
    Followed(Who),
    /// A frozen creature was frozen for longer.
    FrostThickened(Who),

    Healed(Who, i32),
    MaxHpChanged(i32),
    StrengthChanged(i32),
    /// A talent has kept the hero from losing strength.
    StrengthKept,
    LevelChanged {
        level: i32,
        up: bool,
    },
    ConditionBegan(Who, Condition),
    ConditionEnded(Who, Condition),
    HungerChanged(HungerLevel),
    /// The confused hero has walked into an obstacle.
    Stumbled,
    /// The hero tried to walk while held.
    Struggled,
    /// The hero has survived a fatal wound, thanks to `fairness.last_stand`.
    LastStand,
    /// The hero's next action takes no time.
    Quickened,
    Mended,
    PowerReady(Id),
    PerkDue,
    PerkTaken(Id),

    FoundGold(u64),
    FoundPrize,
    FoundKey,
    /// The hero has stepped onto this loot without picking it up.
    PassedOver(LootView),
    /// The hero took one item of a choice, and the others have vanished.
    OtherChoicesVanished,
    /// The hero's wands have gained charges.
    Refilled,
    PickedUp(Slot, ItemView),
    NoRoomFor(ItemView),
    FloatedOver(LootView),
    Crumbled(ItemView),
    Dropped(ItemView),
    Shattered(ItemView),
    /// The item was drunk, read, eaten or zapped.
    Used(ItemView),
    /// A wand had no charge left.
    Fizzled,
    NothingHappened,
    Equipped(ItemView),
    Unequipped(ItemView),
    CurseFelt(ItemView),
    Identified {
        was: ItemView,
        is: ItemView,
    },
    Named(ItemView),
    /// The hero may identify one more item for free.
    CanIdentify,
    /// The hero has gained an enchantment to place.
    CanEnchant,
    PowerEnchanted(Id),
    Enchanted(ItemView),
    Protected(ItemView),
    Uncursed,
    Rusted(ItemView),
    RustResisted(ItemView),

    Detected(Detectable),
    FloorMapped,
    RoomLit,
    FoundDoor,
    FoundTrap(Id),
    TrapSprung(Who, Id),
    /// The hero has come beside this terrain for the first time.
    MetTerrain(Id),
    /// Terrain has used an ability, which has this message.
    TerrainActed(String),
    /// All of this terrain on the floor has changed.
    Transformed(Id),
    Unlocked(Id),
    Closed(Id),
    AtShrine,
    Paid {
        service: String,
        price: u64,
    },
    AtStall,
    Bought(Slot, ItemView, u64),
    PaidFee(u64),
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Won,
    Died(Cause),
    Abandoned,
}

/// What did some harm. The cause of a death is the truth; that of a wound is what the hero could tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Monster(Id),
    Trap(Id),
    Item(Id),
    Hunger,
    Cold,
    /// Something that the hero did.
    Hero,
    Terrain(Id),
    /// The `burning` condition.
    Fire,
    /// A monster that the hero could not see. It is never the cause of a death.
    Unseen,
}

/// Where a wound came from, as far as the hero can tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WoundSource {
    pub cause: Cause,
    pub means: Means,
    /// Who is behind it: the attacker, or whoever lit the fire or gave the push.
    pub culprit: Option<Culprit>,
}

impl WoundSource {
    /// Returns the source of an ordinary blow or missile.
    pub fn blow(attacker: Who) -> Self {
        let culprit = Culprit::from(attacker);
        Self {
            cause: culprit.into(),
            means: Means::Direct,
            culprit: Some(culprit),
        }
    }

    /// Returns what the wound is counted under, in the log's totals and on the end screen. A monster
    /// answers for all that it sets off.
    pub fn blamed(self) -> Cause {
        match self.culprit {
            Some(Culprit::Hero) | None => self.cause,
            Some(monster) => monster.into(),
        }
    }
}

/// How a cause dealt its wound.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Means {
    Direct,
    /// With the ability of this name.
    Ability(Id),
    /// By pushing somebody into an obstacle or into somebody else.
    Collision,
}

/// A creature that has set something off, as the hero perceived it at the time.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Culprit {
    Hero,
    Monster(Id),
    Unseen,
}

impl From<Who> for Culprit {
    fn from(who: Who) -> Self {
        match who {
            Who::Hero => Self::Hero,
            Who::Monster(kind, _) => Self::Monster(kind),
            Who::Unseen => Self::Unseen,
        }
    }
}

impl From<Culprit> for Cause {
    fn from(culprit: Culprit) -> Self {
        match culprit {
            Culprit::Hero => Self::Hero,
            Culprit::Monster(kind) => Self::Monster(kind),
            Culprit::Unseen => Self::Unseen,
        }
    }
}
