use serde::{Deserialize, Serialize};

use super::ItemView;
use crate::grid::{Dir, Pos};
use crate::rules::{Id, Rules};
use crate::world::Slot;

/// All that a player can do. Journals and recordings store these by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// A step, or an attack on what is in the way.
    Move(Dir),
    Wait,
    Search,
    PickUp,
    Descend,
    Ascend,
    /// Drinks, reads or eats.
    Use(Slot),
    Equip(Slot),
    Unequip(Slot),
    Drop(Slot),
    /// Fires the item if the readied bow takes it, and throws it otherwise.
    Throw(Slot, Pos),
    Zap(Slot, Pos),
    /// Sets or clears the nickname of the item's kind.
    Call(Slot, Option<Id>),
    /// With an insight from a scroll, or else for the merchant's fee.
    Identify(Slot),
    /// By position in the merchant's stock.
    Buy(usize),
    Abandon,
    Cheat(Cheat),
    ApplyRules(Box<Rules>),
}

/// Only in a run begun with `--wizard`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cheat {
    Reveal,
    Heal,
    LevelUp,
    Jump(u32),
    Create(Id),
}

/// Why an action was not taken.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    GameOver,
    Wall,
    NoStairsDown,
    NoStairsUp,
    NeedsPrize,
    WayUpSealed,
    Held,
    Floating,
    NothingHere,
    PackFull,
    NoSuchItem,
    CannotUse(ItemView),
    CannotEquip(ItemView),
    CannotRead,
    Cursed(ItemView),
    AlreadyEquipped(ItemView),
    NotEquipped(ItemView),
    NoFreeFinger,
    NoTarget,
    NoCharges,
    AlreadyKnown(ItemView),
    NoMerchant,
    TooPoor {
        price: u64,
    },
    NotWizard,
    NoSuchFloor {
        floors: u32,
    },
    /// New rules would move the prize, and the floor concerned already exists.
    FloorsFixed {
        floors: u32,
    },
    /// New rules would turn an item of this run into another class of thing.
    ClassFixed(Id),
}
