//! Decides which changes and events interrupt a task.

use super::task::{AutoTask, StopReason};
use super::walker::prize_pos;
use crate::game::{Event, View, Who};
use crate::rules::TerrainRole;

/// The facts that are compared before and after each action.
#[derive(Clone, Copy, Debug)]
pub struct Observation {
    hp: i32,
    depth: u32,
    loot_count: usize,
    knows_stairs: bool,
    /// Whether the known stairs have a sign. The event that tells of it stops a task.
    knows_exit: bool,
    knows_stall: bool,
    knows_prize: bool,
}

impl Observation {
    pub fn of(view: View) -> Self {
        Self {
            hp: view.hero().hp,
            depth: view.depth(),
            loot_count: view.loot_count(),
            knows_stairs: view
                .known_map()
                .find_landmark(TerrainRole::StairsDown)
                .is_some(),
            knows_exit: !view.known_exits().is_empty(),
            knows_stall: view.known_map().find_landmark(TerrainRole::Stall).is_some(),
            knows_prize: prize_pos(view).is_some(),
        }
    }
}

/// Fails if the last action, which caused `events`, should interrupt `task`.
pub fn check(
    before: Observation,
    after: Observation,
    events: &[Event],
    task: AutoTask,
) -> Result<(), StopReason> {
    if after.depth != before.depth {
        // Only a visit to another floor goes on after the stairs, and only if the hero is unhurt.
        let goes_on = matches!(task, AutoTask::Visit { .. }) && after.hp >= before.hp;
        return if goes_on {
            Ok(())
        } else {
            Err(StopReason::NotableEvent)
        };
    }
    if let Some(stop) = stop_for_change(before, after, task) {
        return Err(stop);
    }
    match events.iter().find_map(|event| stop_for_event(event, task)) {
        Some(stop) => Err(stop),
        None => Ok(()),
    }
}

fn stop_for_change(before: Observation, after: Observation, task: AutoTask) -> Option<StopReason> {
    let is_running = matches!(task, AutoTask::Run(_));
    if after.hp < before.hp {
        Some(StopReason::Hurt)
    } else if after.knows_prize && !before.knows_prize {
        Some(StopReason::SawPrize)
    } else if after.knows_stairs && !before.knows_stairs && !after.knows_exit {
        Some(StopReason::SawStairs)
    } else if after.knows_stall && !before.knows_stall {
        Some(StopReason::SawStall)
    } else if is_running && after.loot_count > before.loot_count {
        Some(StopReason::SawLoot)
    } else {
        None
    }
}

/// Every event is listed, so that the compiler asks for a decision about each new one.
fn stop_for_event(event: &Event, task: AutoTask) -> Option<StopReason> {
    let is_running = matches!(task, AutoTask::Run(_));
    match *event {
        Event::HungerChanged(hunger) => Some(StopReason::Hunger(hunger)),
        Event::Attacked {
            target: Who::Hero,
            damage: Some(1..),
            ..
        }
        | Event::Hurt { who: Who::Hero, .. } => Some(StopReason::Hurt),

        // Only a run stops for what it finds on the floor.
        Event::FoundGold(..)
        | Event::FoundKey
        | Event::PickedUp(..)
        | Event::NoRoomFor(..)
        | Event::FloatedOver(..)
        | Event::PassedOver(..)
        | Event::AtStall
        | Event::AtShrine => is_running.then_some(StopReason::NotableEvent),

        // Resting is meant to outlast conditions.
        Event::ConditionEnded(Who::Hero, _) => {
            (task != AutoTask::Rest).then_some(StopReason::NotableEvent)
        }

        // These matter only when they happen to the hero.
        Event::ConditionBegan(Who::Hero, _)
        | Event::Teleported(Who::Hero)
        | Event::Pushed(Who::Hero)
        | Event::Dodged(Who::Hero)
        | Event::TrapSprung(Who::Hero, _)
        | Event::Attacked {
            target: Who::Hero, ..
        }
        | Event::MissileHit {
            target: Who::Hero, ..
        } => Some(StopReason::NotableEvent),

        // What allies and terrain do is no reason to stop, and `check_enemies` judges enemies.
        Event::Spotted(..)
        | Event::Woke(..)
        | Event::Fled(..)
        | Event::Attacked { .. }
        | Event::MissileHit { .. }
        | Event::Flew { .. }
        | Event::Covered { .. }
        | Event::Breathed(..)
        | Event::Hurt { .. }
        | Event::Resisted(..)
        | Event::Killed(..)
        | Event::TookGold(..)
        | Event::Surprised(..)
        | Event::Dodged(..)
        | Event::Landed(..)
        | Event::AbilityUsed { .. }
        | Event::Pushed(..)
        | Event::StoodFast(..)
        | Event::Collided(..)
        | Event::Fell(..)
        | Event::Split(..)
        | Event::Expired(..)
        | Event::LostTrail(..)
        | Event::Followed(..)
        | Event::FrostThickened(..)
        | Event::Healed(..)
        | Event::ConditionBegan(..)
        | Event::ConditionEnded(..)
        | Event::Teleported(..)
        | Event::TrapSprung(..)
        | Event::TerrainActed(..)
        | Event::PowerReady(..)
        | Event::Quickened => None,

        // Everything else is rare enough to stop for.
        Event::Began
        | Event::Arrived { .. }
        | Event::Ended(..)
        | Event::RulesChanged
        | Event::Cheated
        | Event::EnteredRegion(..)
        | Event::Pursued(..)
        | Event::FloorChanged(..)
        | Event::SawExit(..)
        | Event::EnteredFloorType(..)
        | Event::PhaseBegan { .. }
        | Event::CanEnchant
        | Event::PowerEnchanted(..)
        | Event::Unmasked(..)
        | Event::Rebounded(..)
        | Event::Gazed(..)
        | Event::Grabbed(..)
        | Event::StoleGold(..)
        | Event::StoleItem(..)
        | Event::Pulled(..)
        | Event::Appeared(..)
        | Event::Polymorphed { .. }
        | Event::Cancelled(..)
        | Event::Aggravated
        | Event::Announced { .. }
        | Event::Freed(..)
        | Event::MaxHpChanged(..)
        | Event::StrengthChanged(..)
        | Event::StrengthKept
        | Event::LevelChanged { .. }
        | Event::Stumbled
        | Event::Struggled
        | Event::LastStand
        | Event::Mended
        | Event::PerkDue
        | Event::PerkTaken(..)
        | Event::FoundPrize
        | Event::OtherChoicesVanished
        | Event::Refilled
        | Event::Crumbled(..)
        | Event::Dropped(..)
        | Event::Shattered(..)
        | Event::Used(..)
        | Event::Fizzled
        | Event::NothingHappened
        | Event::Equipped(..)
        | Event::Unequipped(..)
        | Event::CurseFelt(..)
        | Event::Identified { .. }
        | Event::Named(..)
        | Event::CanIdentify
        | Event::Enchanted(..)
        | Event::Protected(..)
        | Event::Uncursed
        | Event::Rusted(..)
        | Event::RustResisted(..)
        | Event::Detected(..)
        | Event::FloorMapped
        | Event::RoomLit
        | Event::FoundDoor
        | Event::FoundTrap(..)
        | Event::MetTerrain(..)
        | Event::Transformed(..)
        | Event::Unlocked(..)
        | Event::Closed(..)
        | Event::Paid { .. }
        | Event::Bought(..)
        | Event::PaidFee(..) => Some(StopReason::NotableEvent),
    }
}
