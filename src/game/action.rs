//! What a player can ask the game to do, and the reasons why it may refuse.

use serde::{Deserialize, Deserializer, Serialize};

use super::perceived::ItemView;
use crate::grid::{Dir, Pos};
use crate::rules::{Circumstance, Id, ItemClass, Rules};
use crate::world::Slot;

/// One move of the player. Journals and recordings store these by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    /// Takes a step and picks up what lies there, or attacks what is in the way.
    Move(Dir),
    /// Like `Move`, but leaves these classes of item lying, and anything that the hero dropped.
    Walk(Dir, Vec<ItemClass>),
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
    /// Fires the item if it is ammunition for the readied bow, and throws it otherwise.
    Throw(Slot, Pos),
    Zap(Slot, Pos),
    /// Sets or clears the nickname of the item's kind.
    Call(Slot, Option<Id>),
    /// Identifies an item: for free after reading a scroll, or else for the merchant's fee.
    Identify(Slot),
    /// Buys the item at this index of the merchant's stock.
    Buy(usize),
    /// Pays for the service at this index among those of the stall or shrine underfoot.
    Pay(usize),
    /// Uses the power of this name on a cell. A power that is not aimed ignores the cell.
    Power(Id, Pos),
    /// Takes one of the perks on offer.
    Perk(Id),
    /// Places an enchantment that the hero has gained.
    Enchant(EnchantTarget),
    Abandon,
    Cheat(Cheat),
    /// Goes on with other rules, which makes the run unranked.
    ApplyRules(#[serde(deserialize_with = "rules_from_tree")] Box<Rules>),
}

/// What an enchantment goes on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EnchantTarget {
    Item(Slot),
    Power(Id),
}

/// Reads rules by way of a JSON tree. See [`Rules::from_tree`] for the reason.
fn rules_from_tree<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Box<Rules>, D::Error> {
    let tree = serde_json::Value::deserialize(deserializer)?;
    let rules = Rules::from_tree(&tree).map_err(serde::de::Error::custom)?;
    Ok(Box::new(rules))
}

/// An action that is allowed only in a run begun with `--wizard`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cheat {
    /// Shows the whole floor and its loot.
    Reveal,
    Heal,
    LevelUp,
    /// Goes to the floor at this depth.
    Jump(u32),
    /// Creates an item of this kind.
    Create(Id),
    /// Puts terrain of this kind on a cell.
    Lay(Id, Pos),
    /// Puts a monster of this kind on a cell.
    Summon(Id, Pos),
}

/// Why an action was not taken. A refused action changes nothing and takes no time.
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
    /// The stall has sold that service already.
    SoldOut,
    /// The hero has no enchantment to place, or the target cannot take one.
    CannotEnchant,
    TooPoor {
        price: u64,
    },
    NotWizard,
    NoSuchFloor {
        floors: u32,
    },
    /// New rules would move the prize, and the floor concerned exists already.
    FloorsFixed {
        floors: u32,
    },
    /// New rules would give this kind of item another class.
    ClassFixed(Id),
    /// New rules would change the layer, role or blocking of this terrain.
    TerrainFixed(Id),
    /// This terrain is in the way.
    Blocked(Id),
    /// This terrain needs a key.
    Locked(Id),
    NothingToClose,
    /// A creature or an item is in the doorway.
    InTheWay,
    NoRoom,
    /// A leap would end where the hero could not walk back from.
    NoWayBack,
    /// That perk is not among the choices.
    NotOffered,
    NoSuchPower,
    NotReady {
        power: Id,
        /// The points of recharge still needed, or `None` if the power is spent for good.
        needed: Option<u32>,
    },
    /// The power works only in this circumstance.
    NotNow(Circumstance),
    TooFar {
        range: i32,
    },
    NotInLine,
    NobodyThere,
}
