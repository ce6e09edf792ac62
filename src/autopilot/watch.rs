//! Notices what should interrupt an errand.

use super::{Errand, Stop, route};
use crate::game::{Event, View, Who};
use crate::rules::Role;

/// How things stood before the last step.
#[derive(Clone, Copy, Debug)]
pub struct Watch {
    hp: i32,
    loot: usize,
    knows_stairs: bool,
    knows_stall: bool,
    knows_prize: bool,
}

impl Watch {
    pub fn of(view: View) -> Self {
        Self {
            hp: view.hero().hp,
            loot: view.loot_count(),
            knows_stairs: view.chart().find(Role::StairsDown).is_some(),
            knows_stall: view.chart().find(Role::Stall).is_some(),
            knows_prize: route::prize(view).is_some(),
        }
    }

    pub fn check(&mut self, view: View, events: &[Event], errand: Errand) -> Result<(), Stop> {
        let before = std::mem::replace(self, Self::of(view));
        let running = matches!(errand, Errand::Run(_));
        let changes = [
            (self.hp < before.hp, Stop::Hurt),
            (self.knows_prize && !before.knows_prize, Stop::SawPrize),
            (self.knows_stairs && !before.knows_stairs, Stop::SawStairs),
            (self.knows_stall && !before.knows_stall, Stop::SawStall),
            (running && self.loot > before.loot, Stop::SawLoot),
        ];
        let change = changes.into_iter().find_map(|(happened, stop)| happened.then_some(stop));
        change.or_else(|| events.iter().find_map(|event| reason_in(event, errand))).map_or(Ok(()), Err)
    }
}

fn reason_in(event: &Event, errand: Errand) -> Option<Stop> {
    let running = matches!(errand, Errand::Run(_));
    match *event {
        Event::StomachChanged(stomach) => Some(Stop::Hunger(stomach)),
        Event::Attacked { target: Who::Hero, damage: Some(1..), .. } | Event::Hurt { who: Who::Hero, .. } => {
            Some(Stop::Hurt)
        }
        Event::FoundGold(_) | Event::PickedUp(..) | Event::NoRoomFor(_) | Event::FloatedOver(_) | Event::AtStall
            if !running =>
        {
            None
        }
        Event::ConditionEnded(..) if errand == Errand::Rest => None,
        _ => Some(Stop::News),
    }
}
