//! What the autopilot can be asked to do, and the reasons for which it stops.

use crate::game::Danger;
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Id};
use crate::world::HungerLevel;

/// A job that takes many steps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AutoTask {
    /// Walks to unseen ground and picks up loot.
    Explore,
    /// Runs in this direction until there is something to decide.
    Run(Dir),
    /// Waits until the hero is healed.
    Rest,
    /// Walks to this cell of the current floor.
    Travel(Pos),
    /// Walks to these stairs and takes them. After a walk, it stops on the stairs down if the
    /// floor is not yet explored.
    Stairs(Pos),
    /// Walks to a cell of any floor that has been visited.
    Visit { depth: u32, pos: Pos },
}

/// Why the autopilot stopped, or would not start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StopReason {
    /// A dangerous enemy of this kind is in view.
    Enemy(Id),
    /// An enemy of this kind is in view, but it is asleep or cannot get at the hero.
    Bystander(Id),
    /// An enemy that cannot be seen is attacking.
    UnseenEnemy,
    /// There is no enemy to fight.
    NoEnemy,
    /// There is no clear line to shoot along.
    NoShot,
    /// The enemies in view cannot be caught or reached.
    EnemyOutOfReach,
    /// The only enemy in view is of this kind, which nothing can harm.
    EnemyCannotBeHarmed(Id),
    /// The next step would bring this danger.
    Danger(Danger),
    /// The hero has taken damage.
    Hurt,
    /// This condition keeps the hero from doing the task.
    Impaired(Condition),
    /// The hero's hunger has changed to this level.
    Hunger(HungerLevel),
    SawStairs,
    SawStall,
    SawPrize,
    SawLoot,
    /// Something else has happened, and the log says what.
    NotableEvent,
    /// Nothing is left to explore or pick up.
    Explored,
    /// The floor is explored, but this many things are left lying, for this reason.
    LootLeft(usize, WhyLootIsLeft),
    OnlyPrizeLeft,
    /// The floor is explored, but for a locked door to which the hero has a key.
    LockLeft,
    /// The floor is explored, and the hero stands beside a lock with a key.
    BesideLock,
    Rested,
    /// Resting does not heal under these rules.
    CannotHeal,
    Arrived,
    /// No known way leads nearer to the goal.
    NoWay,
    TrapInTheWay,
    /// Fire or gas is in the way, and may go away.
    HarmInTheWay,
    /// A run has come to a wall or a hazard.
    Blocked,
    /// A run has come to a place with a choice of ways.
    Fork,
    /// Resting or running has reached its limit of steps.
    LongEnough,
}

/// Why exploring leaves loot lying. Where several reasons apply, the player is told the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum WhyLootIsLeft {
    Levitating,
    PackFull,
    /// Taking one of the items makes the others vanish, so the player has to choose.
    Choice,
    NoSafeWay,
}

impl StopReason {
    /// Whether the task goes on anyway if the player asks again at once.
    pub fn can_be_overruled(self) -> bool {
        matches!(
            self,
            Self::Bystander(_) | Self::Impaired(_) | Self::TrapInTheWay | Self::HarmInTheWay
        )
    }
}
