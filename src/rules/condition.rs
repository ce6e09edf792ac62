//! The conditions that a creature can have for some turns.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A state that a creature is in for some turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Condition {
    /// Most of its steps, and some of its aims, go astray.
    Confused,
    /// It sees nothing.
    Blind,
    /// Monsters and items look like other things.
    Hallucinating,
    /// It acts twice as often. This undoes `slowed`.
    Hasted,
    /// It acts half as often. This undoes `hasted`.
    Slowed,
    /// It cannot act.
    Asleep,
    /// It cannot act. More frost adds to the turns, and can kill.
    Frozen,
    /// It cannot act, for lack of food.
    Fainted,
    /// The hero cannot walk; a monster does nothing until it is attacked.
    Held,
    /// It floats over traps, but cannot reach items or stairs.
    Levitating,
    /// It does not heal over time.
    Poisoned,
    /// It cannot be seen. Sleeping monsters do not notice an invisible hero.
    Invisible,
    /// It sees invisible monsters.
    SeeInvisible,
    /// It senses every monster on the floor.
    SenseMonsters,
    /// The hero's next hit confuses.
    ConfusingTouch,
    /// It takes damage each turn, and sets fire to what it stands on. Water puts it out.
    Burning,
    /// It cannot act, and being hit does not end this.
    Stunned,
    /// It can fight, but cannot walk.
    Stuck,
    /// A monster fights for the hero.
    Charmed,
    /// A monster flees.
    Afraid,
    /// The amounts in `tactics.shielded` are added to its numbers.
    Shielded,
    /// The amounts in `tactics.enraged` are added to its numbers.
    Enraged,
    /// The amounts in `tactics.weakened` are added to its numbers.
    Weakened,
    /// The amounts in `tactics.exposed` are added to its numbers.
    Exposed,
    /// It cannot be made helpless.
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

    /// Returns whether a creature with this condition is easier to hit.
    pub fn makes_helpless(self) -> bool {
        self.stops_acting() || self == Self::Held
    }

    /// Returns whether getting it again only renews its turns. For other conditions, the turns add
    /// up.
    pub fn is_renewed_not_stacked(self) -> bool {
        use Condition::*;
        matches!(
            self,
            Burning | Afraid | Charmed | Shielded | Enraged | Weakened | Exposed | Steady
        )
    }

    /// Returns whether a creature is better off without it.
    pub fn is_harmful(self) -> bool {
        use Condition::*;
        let is_helpful = matches!(
            self,
            Hasted
                | Levitating
                | Invisible
                | SeeInvisible
                | SenseMonsters
                | ConfusingTouch
                | Shielded
                | Enraged
                | Steady
        );
        !is_helpful
    }
}
