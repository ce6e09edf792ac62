use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Id};
use crate::world::HungerLevel;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AutoTask {
    Explore,
    Run(Dir),
    Rest,
    Travel(Pos),
    /// To these stairs, and up or down them unless that would leave a new floor unexplored.
    Stairs(Pos),
    /// To a place on a floor that has been visited.
    Visit {
        depth: u32,
        pos: Pos,
    },
}

/// Why the autopilot stopped, or would not start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Enemy(Id),
    /// An enemy that is asleep, or cannot get at the hero.
    Bystander(Id),
    Unseen,
    NoEnemy,
    NoShot,
    Elusive,
    Hurt,
    Impaired(Condition),
    Hunger(HungerLevel),
    SawStairs,
    SawStall,
    SawPrize,
    SawLoot,
    /// Something that the log tells of.
    News,
    Explored,
    /// Explored, but for this many things.
    LootLeft(usize, Hindrance),
    OnlyPrizeLeft,
    Rested,
    CannotHeal,
    Arrived,
    NoWay,
    TrapInTheWay,
    /// Fire or gas, which may pass.
    HarmInTheWay,
    Blocked,
    Fork,
    LongEnough,
}

/// Why exploring leaves a thing lying.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hindrance {
    Floating,
    PackFull,
    /// Taking one rules out the others.
    Choice,
    NoWay,
}

impl Stop {
    /// Whether asking again, at once, goes on regardless.
    pub fn can_be_overruled(self) -> bool {
        matches!(
            self,
            Self::Bystander(_) | Self::Impaired(_) | Self::TrapInTheWay | Self::HarmInTheWay
        )
    }
}
