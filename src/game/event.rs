use serde::{Deserialize, Serialize};

use super::{ItemView, LootView};
use crate::grid::Pos;
use crate::rules::{Condition, Detectable, Element, Id};
use crate::world::{HungerLevel, Slot};

pub type Events = Vec<Event>;

/// A creature, as far as the hero can tell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Hero,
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
    /// The pursuer, of this kind, has come to this floor.
    Pursued(Id),

    Spotted(Who),
    Woke(Who),
    Fled(Who),
    Unmasked(Who),
    /// `damage` is `None` for a miss.
    Attacked {
        by: Who,
        target: Who,
        damage: Option<i32>,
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
    Breathed(Who, Option<Element>),
    /// A bolt has come back to whoever sent it.
    Rebounded(Who),
    Gazed(Who),
    Hurt {
        who: Who,
        damage: i32,
        element: Option<Element>,
        /// The hero has caused it, and not the ground or another monster.
        by_hero: bool,
    },
    Resisted(Who),
    Killed(Who),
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
    Aggravated,
    /// The next blow falls on one who is unaware.
    Surprised(Who),
    /// A shot or a trap has missed.
    Dodged(Who),
    /// A missile has hit nothing.
    Landed(ItemView),
    /// A blow whose cells are now marked.
    Announced {
        who: Who,
        name: Id,
    },
    /// An ability is used. `message` is its own, and may be empty.
    Invoked {
        who: Who,
        name: Id,
        message: String,
    },
    Pushed(Who),
    StoodFast(Who),
    Collided(Who),
    Fell(Who),
    Split(Who),
    Expired(Who),
    LostTrail(Who),
    Freed(Who),
    Followed(Who),
    FrostThickened(Who),

    Healed(Who, i32),
    MaxHpChanged(i32),
    StrengthChanged(i32),
    StrengthKept,
    LevelChanged {
        level: i32,
        up: bool,
    },
    ConditionBegan(Who, Condition),
    ConditionEnded(Who, Condition),
    StomachChanged(HungerLevel),
    Stumbled,
    Struggled,
    /// Only full health has kept the hero alive.
    Endured,
    Quickened,
    Mended,
    PowerReady(Id),
    PerkDue,
    PerkTaken(Id),

    FoundGold(u64),
    FoundPrize,
    FoundKey,
    /// Left lying by a step that takes only some things.
    PassedOver(LootView),
    /// The other lent items have vanished.
    Withdrawn,
    Refilled,
    PickedUp(Slot, ItemView),
    NoRoomFor(ItemView),
    FloatedOver(LootView),
    Crumbled(ItemView),
    Dropped(ItemView),
    Shattered(ItemView),
    /// Drunk, read, eaten or zapped.
    Used(ItemView),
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
    InsightGained,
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
    /// Terrain has done something, and this is its message.
    Stirred(String),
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Won,
    Died(Cause),
    Abandoned,
}

/// What did the harm. The run is over when this is told, so it is the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Monster(Id),
    Trap(Id),
    Item(Id),
    Hunger,
    Cold,
    /// The hero's own hand.
    Hero,
    Terrain(Id),
    /// Being on fire.
    Fire,
}
