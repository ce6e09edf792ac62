//! The verbs that potions, scrolls, wands, rings, traps and monsters share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::rng::Dice;

/// An effect with the odds that it takes hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Magic {
    #[serde(flatten)]
    pub effect: Effect,
    /// Percent chance that it happens; always if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "u32", range(max = 100))]
    pub chance: Option<u32>,
    /// The saving throw that avoids it; none if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Save")]
    pub save: Option<Save>,
}

impl Magic {
    pub fn element(&self) -> Option<Element> {
        if let Effect::Damage { element, .. } = self.effect { element } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Effect {
    /// Takes hit points.
    Damage {
        amount: Dice,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schemars(with = "Element")]
        element: Option<Element>,
    },
    /// Restores `amount` HP, plus `per_level` for each level. Any excess raises the maximum by `overflow`.
    Heal {
        amount: Dice,
        #[serde(default)]
        per_level: Dice,
        #[serde(default)]
        overflow: Dice,
    },
    /// Gives a condition for some turns.
    Inflict { condition: Condition, turns: Dice },
    /// Ends a condition.
    Cure { condition: Condition },
    /// Raises the hero's strength.
    GainStrength { amount: Dice },
    /// Lowers the hero's strength.
    LoseStrength { amount: Dice },
    /// Brings the hero's strength back to its peak.
    RestoreStrength,
    /// Gives the hero experience points.
    GainXp { amount: Dice },
    /// Raises the hero one level.
    GainLevel,
    /// Takes a level from the hero, and the HP that a level gives.
    DrainLevel,
    /// Lowers HP and maximum HP.
    DrainMaxHp { amount: Dice },
    /// Adds turns of food.
    Nourish { amount: Dice },
    /// Shows where items of one sort lie on this floor.
    Detect { what: Sought },
    /// Shows this floor's layout, secret doors and traps.
    MapFloor,
    /// Searches the cells around the hero.
    Search,
    /// Lights the room that the hero is in.
    Light,
    /// Lets the hero identify one item.
    Identify,
    /// Adds 1 to the wielded weapon's hit or damage, and lifts its curse.
    EnchantWeapon,
    /// Adds 1 to the worn armour, and lifts its curse.
    EnchantArmor,
    /// Makes the worn armour rustproof.
    ProtectArmor,
    /// Lifts the curses on all that the hero has equipped.
    RemoveCurse,
    /// Takes 1 from the worn armour, unless it is rustproof.
    Rust,
    /// Moves the target to a random place on the floor.
    Teleport,
    /// Brings the target next to whoever caused the effect.
    Pull,
    /// Drops the hero one floor.
    Fall,
    /// Makes a monster beside the target.
    CreateMonster,
    /// Sets every monster on the floor hunting.
    Aggravate,
    /// Turns a monster into another kind.
    Polymorph,
    /// Ends a monster's abilities, invisibility and disguise.
    Cancel,
    /// Takes half the hero's HP. The monsters in sight share that much damage.
    DrainLife,
    /// The attacker holds the hero fast. Its nth hit does n times `amount` in damage.
    Grab { amount: Dice },
    /// The attacker takes some stashes' worth of gold and vanishes.
    StealGold {
        #[schemars(range(min = 1, max = 100))]
        stashes: u32,
    },
    /// The attacker takes a magic item that is not equipped, and vanishes.
    StealItem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    /// Most steps, and some aims, go astray.
    Confused,
    /// Sees nothing.
    Blind,
    /// Monsters and items look like other things.
    Hallucinating,
    /// Acts twice as often. Undoes `slowed`.
    Hasted,
    /// Acts half as often. Undoes `hasted`.
    Slowed,
    /// Cannot act.
    Asleep,
    /// Cannot act. More of it adds up, and can kill.
    Frozen,
    /// Cannot act, for lack of food.
    Fainted,
    /// The hero cannot walk; a monster does nothing until it is attacked.
    Held,
    /// Floats over traps, but cannot reach items or stairs.
    Levitating,
    /// Does not heal over time.
    Poisoned,
    /// Cannot be seen. Sleeping monsters do not notice an invisible hero.
    Invisible,
    /// Sees invisible monsters.
    SeeInvisible,
    /// Senses every monster on the floor.
    SenseMonsters,
    /// The hero's next hit confuses.
    ConfusingTouch,
}

impl Condition {
    pub fn stops_acting(self) -> bool {
        matches!(self, Self::Asleep | Self::Frozen | Self::Fainted)
    }

    /// Whether its bearer is easier to hit.
    pub fn makes_helpless(self) -> bool {
        self.stops_acting() || self == Self::Held
    }

    /// Whether its bearer is better off without it.
    pub fn is_harmful(self) -> bool {
        use Condition::*;
        !matches!(self, Hasted | Levitating | Invisible | SeeInvisible | SenseMonsters | ConfusingTouch)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Element {
    Fire,
    Cold,
    Lightning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Save {
    Poison,
    Magic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Sought {
    Magic,
    Food,
}
