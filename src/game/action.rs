use serde::{Deserialize, Deserializer, Serialize};

use super::ItemView;
use crate::grid::{Dir, Pos};
use crate::rules::{Circumstance, Class, Id, Rules};
use crate::world::Slot;

/// All that a player can do. Journals and recordings store these by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// A step, or an attack on what is in the way.
    Move(Dir),
    /// The same, but it leaves these classes of item, and what the hero has dropped, where they lie.
    Walk(Dir, Vec<Class>),
    Wait,
    /// Shuts a door.
    Close(Dir),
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
    /// By position among the offers of the stall or shrine underfoot.
    Pay(usize),
    /// By name, at a cell. One that is not aimed takes any.
    Power(Id, Pos),
    Perk(Id),
    Abandon,
    Cheat(Cheat),
    ApplyRules(#[serde(deserialize_with = "rules_from_tree")] Box<Rules>),
}

fn rules_from_tree<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Box<Rules>, D::Error> {
    Rules::from_tree(&serde_json::Value::deserialize(deserializer)?)
        .map(Box::new)
        .map_err(serde::de::Error::custom)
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
    Lay(Id, Pos),
    Summon(Id, Pos),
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
    /// New rules would change the layer, role or blocking of this terrain.
    TerrainFixed(Id),
    /// By this terrain.
    Blocked(Id),
    Locked(Id),
    NothingToClose,
    InTheWay,
    NoRoom,
    NoWayBack,
    NotOffered,
    NoSuchPower,
    /// `needed` is `None` if it is spent for good.
    NotReady {
        power: Id,
        needed: Option<u32>,
    },
    NotNow(Circumstance),
    TooFar {
        range: i32,
    },
    NotInLine,
    NobodyThere,
}
