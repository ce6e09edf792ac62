//! The verbs that items, traps, terrain, monsters and heroes share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Id;
use super::defaults::{self, is_default};
use crate::rng::Dice;

/// An effect with the odds that it takes hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct EffectRoll {
    #[serde(flatten)]
    pub effect: Effect,
    /// Percent chance that it happens; always if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "u32", range(max = 100), extend("unit" = "percent"))]
    pub chance: Option<u32>,
    /// The saving throw that avoids it; none if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "SavingThrow")]
    pub save: Option<SavingThrow>,
}

impl EffectRoll {
    pub fn element(&self) -> Option<Element> {
        if let Effect::Damage { element, .. } = self.effect {
            element
        } else {
            None
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Effect {
    /// Takes `amount` HP, plus `per_level` for each level of whoever causes it. An element also acts on the ground.
    Damage {
        amount: Dice,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        #[schemars(with = "Element")]
        element: Option<Element>,
        #[serde(default, skip_serializing_if = "is_default")]
        per_level: Dice,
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
    Detect { what: Detectable },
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
    /// Drops the target one floor.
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
    /// Puts terrain on the cell, and on those within `radius`.
    Lay {
        terrain: Id,
        #[serde(default, skip_serializing_if = "is_default")]
        #[schemars(range(min = 0, max = 8))]
        radius: i32,
    },
    /// Turns all of one terrain on this floor into another.
    Transform { from: Id, into: Id },
    /// Drives the target away. What it is driven into hurts.
    Push {
        #[serde(default = "defaults::one::<i32>")]
        #[schemars(range(min = 1, max = 20))]
        cells: i32,
    },
    /// Whoever causes it jumps to the cell, or to just before whoever stands there.
    Leap,
    /// Whoever causes it changes places with the target.
    Swap,
    /// Moves the target to a random cell within `range`, as far from its foes as may be.
    Blink {
        #[schemars(range(min = 1, max = 20))]
        range: i32,
    },
    /// Whoever causes it attacks the target in melee, for this percent of the usual damage.
    Strike {
        #[serde(default = "defaults::hundred")]
        #[schemars(range(max = 1000))]
        percent: u32,
    },
    /// Calls monsters to the side of whoever causes it. With `turns`, they vanish after that many.
    Summon {
        monster: Id,
        count: Dice,
        #[serde(default, skip_serializing_if = "is_default")]
        #[schemars(range(max = 10_000))]
        turns: u32,
    },
    /// A monster shares its HP with a copy of itself.
    Split,
    /// A monster forgets the hero.
    Distract,
    /// A monster wakes and hunts.
    Rouse,
    /// A monster is gone, and leaves no experience.
    Expire,
    /// The target's next action takes no time.
    Quicken,
    /// Brings the target's abilities this many points nearer to ready.
    Recharge { amount: Dice },
    /// Undoes the hero's rust, lost strength and drained HP.
    Mend,
    /// Adds charges to each of the hero's wands.
    Refill { amount: Dice },
    /// Raises the target's HP and maximum HP.
    GainMaxHp { amount: Dice },
    /// Lets the hero choose a perk.
    GainPerk,
    /// Gives the hero some stashes' worth of gold.
    GainGold {
        #[schemars(range(min = 1, max = 100))]
        stashes: u32,
    },
    /// Puts a random rune on the wielded weapon.
    InscribeWeapon,
    /// Puts a random rune on the worn armour.
    InscribeArmor,
}

impl Effect {
    /// The terrain and the monster that it names.
    pub fn references(self) -> (Vec<Id>, Option<Id>) {
        if let Self::Summon { monster, .. } = self {
            (Vec::new(), Some(monster))
        } else if let Self::Lay { terrain, .. } = self {
            (vec![terrain], None)
        } else if let Self::Transform { from, into } = self {
            (vec![from, into], None)
        } else {
            (Vec::new(), None)
        }
    }

    /// Whether it does anything where nobody stands.
    pub fn reaches_cells(self) -> bool {
        use Effect::*;
        matches!(
            self,
            Damage {
                element: Some(_),
                ..
            } | Lay { .. }
                | Transform { .. }
                | Leap
                | Summon { .. }
        )
    }

    /// Whether its target is better off without it.
    pub fn is_harmful(self) -> bool {
        use Effect::*;
        match self {
            Inflict { condition, .. } => condition.is_harmful(),
            Damage { .. }
            | LoseStrength { .. }
            | DrainLevel
            | DrainMaxHp { .. }
            | DrainLife
            | Rust
            | Expire => true,
            Grab { .. }
            | StealGold { .. }
            | StealItem
            | Strike { .. }
            | Push { .. }
            | Pull
            | Fall => true,
            CreateMonster | Aggravate | Polymorph | Cancel | Distract => true,
            Heal { .. }
            | Cure { .. }
            | GainStrength { .. }
            | RestoreStrength
            | GainXp { .. }
            | GainLevel => false,
            Nourish { .. }
            | Detect { .. }
            | MapFloor
            | Search
            | Light
            | Identify
            | RemoveCurse
            | Teleport => false,
            EnchantWeapon
            | EnchantArmor
            | ProtectArmor
            | InscribeWeapon
            | InscribeArmor
            | Mend
            | Refill { .. } => false,
            Lay { .. }
            | Transform { .. }
            | Leap
            | Swap
            | Blink { .. }
            | Summon { .. }
            | Split
            | Rouse => false,
            Quicken | Recharge { .. } | GainMaxHp { .. } | GainPerk | GainGold { .. } => false,
        }
    }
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
    /// Takes damage each turn, and lights what it stands on. Water ends it.
    Burning,
    /// Cannot act, and a blow does not end it.
    Stunned,
    /// Can fight, but cannot walk.
    Stuck,
    /// A monster fights for the hero.
    Charmed,
    /// A monster flees.
    Afraid,
    /// Has the stats of `tactics.shielded`.
    Shielded,
    /// Has the stats of `tactics.enraged`.
    Enraged,
    /// Has the stats of `tactics.weakened`.
    Weakened,
    /// Has the stats of `tactics.exposed`.
    Exposed,
    /// Cannot be made helpless.
    Steady,
    /// A monster vanishes when this ends.
    Fading,
}

impl Condition {
    pub fn stops_acting(self) -> bool {
        matches!(
            self,
            Self::Asleep | Self::Frozen | Self::Fainted | Self::Stunned
        )
    }

    /// Whether its bearer is easier to hit.
    pub fn makes_helpless(self) -> bool {
        self.stops_acting() || self == Self::Held
    }

    /// Whether more of it only renews its turns. More of any other adds to them.
    pub fn is_topped_up(self) -> bool {
        use Condition::*;
        matches!(
            self,
            Burning | Afraid | Charmed | Shielded | Enraged | Weakened | Exposed | Steady
        )
    }

    /// Whether its bearer is better off without it.
    pub fn is_harmful(self) -> bool {
        use Condition::*;
        let is_boon = matches!(
            self,
            Hasted | Levitating | Invisible | SeeInvisible | SenseMonsters | ConfusingTouch
        );
        !is_boon && !matches!(self, Shielded | Enraged | Steady)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Element {
    Fire,
    Cold,
    Lightning,
    Poison,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SavingThrow {
    Poison,
    Magic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Detectable {
    Magic,
    Food,
}
