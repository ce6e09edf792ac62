//! Notices what should interrupt an errand.

use super::route;
use super::task::{AutoTask, Stop};
use crate::game::{Event, View, Who};
use crate::rules::Role;

/// How things stood before the last step.
#[derive(Clone, Copy, Debug)]
pub struct Watch {
    hp: i32,
    depth: u32,
    loot: usize,
    knows_stairs: bool,
    knows_stall: bool,
    knows_prize: bool,
}

impl Watch {
    pub fn of(view: View) -> Self {
        Self {
            hp: view.hero().hp,
            depth: view.depth(),
            loot: view.loot_count(),
            knows_stairs: view.chart().find(Role::StairsDown).is_some(),
            knows_stall: view.chart().find(Role::Stall).is_some(),
            knows_prize: route::prize(view).is_some(),
        }
    }

    pub fn check(&mut self, view: View, events: &[Event], errand: AutoTask) -> Result<(), Stop> {
        let before = std::mem::replace(self, Self::of(view));
        let running = matches!(errand, AutoTask::Run(_));
        if self.depth != before.depth {
            let is_on_the_way = matches!(errand, AutoTask::Visit { .. }) && self.hp >= before.hp;
            return if is_on_the_way {
                Ok(())
            } else {
                Err(Stop::News)
            };
        }
        let changes = [
            (self.hp < before.hp, Stop::Hurt),
            (self.knows_prize && !before.knows_prize, Stop::SawPrize),
            (self.knows_stairs && !before.knows_stairs, Stop::SawStairs),
            (self.knows_stall && !before.knows_stall, Stop::SawStall),
            (running && self.loot > before.loot, Stop::SawLoot),
        ];
        let change = changes
            .into_iter()
            .find_map(|(happened, stop)| happened.then_some(stop));
        change
            .or_else(|| events.iter().find_map(|event| reason_in(event, errand)))
            .map_or(Ok(()), Err)
    }
}

fn reason_in(event: &Event, errand: AutoTask) -> Option<Stop> {
    let running = matches!(errand, AutoTask::Run(_));
    match *event {
        Event::StomachChanged(stomach) => Some(Stop::Hunger(stomach)),
        Event::Attacked {
            target: Who::Hero,
            damage: Some(1..),
            ..
        }
        | Event::Hurt { who: Who::Hero, .. } => Some(Stop::Hurt),
        Event::FoundGold(..)
        | Event::FoundKey
        | Event::PickedUp(..)
        | Event::NoRoomFor(..)
        | Event::FloatedOver(..)
        | Event::PassedOver(..)
        | Event::AtStall
        | Event::AtShrine => running.then_some(Stop::News),
        Event::ConditionEnded(Who::Hero, _) => (errand != AutoTask::Rest).then_some(Stop::News),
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
        } => Some(Stop::News),
        // What allies and the ground do is no reason, and enemies are judged by themselves.
        Event::Spotted(..)
        | Event::Woke(..)
        | Event::Fled(..)
        | Event::Attacked { .. }
        | Event::MissileHit { .. }
        | Event::Flew { .. }
        | Event::Breathed(..)
        | Event::Hurt { .. }
        | Event::Resisted(..)
        | Event::Killed(..)
        | Event::TookGold(..)
        | Event::Surprised(..)
        | Event::Dodged(..)
        | Event::Landed(..)
        | Event::Invoked { .. }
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
        | Event::Stirred(..)
        | Event::PowerReady(..)
        | Event::Quickened => None,
        Event::Began
        | Event::Arrived { .. }
        | Event::Ended(..)
        | Event::RulesChanged
        | Event::Cheated
        | Event::EnteredRegion(..)
        | Event::Pursued(..)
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
        | Event::Endured
        | Event::Mended
        | Event::PerkDue
        | Event::PerkTaken(..)
        | Event::FoundPrize
        | Event::Withdrawn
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
        | Event::InsightGained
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
        | Event::PaidFee(..) => Some(Stop::News),
    }
}
