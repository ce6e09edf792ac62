//! The second baseline: how far one gets by habit, with no retreat, no powers and no use of the ground.

use super::progress::Progress;
use super::roam::Roam;
use super::walker::{Daring, step_at};
use super::{chores, footwork, magic};
use crate::game::{Action, Event, View};
use crate::rules::Trait;

/// Below these percents of full health, it drinks in a fight and rests after one.
const LOW: i32 = 30;
const RESTED: i32 = 90;

#[derive(Clone, Debug, Default)]
pub struct Routine {
    depth: u32,
    progress: Progress,
    roam: Roam,
}

impl Routine {
    pub fn next(&mut self, view: View, events: &[Event]) -> Option<Action> {
        if view.depth() != self.depth {
            self.depth = view.depth();
            self.roam = Roam::default();
        }
        self.roam.take_note(events);
        let hero = view.hero();
        self.progress.update(view, hero.has_prize);
        let has_time = !self.progress.is_overdue(view.rules());
        let is_below =
            |percent: i32| i64::from(hero.hp) * 100 < i64::from(hero.max_hp) * i64::from(percent);
        let can_be_fought = |kind| !view.rules().monsters[&kind].has(Trait::Relentless);
        let enemy = view
            .targets()
            .into_iter()
            .find(|it| can_be_fought(it.kind))
            .map(|it| it.pos);
        let enemy = enemy.or(view.unseen_attacker());
        let wading = self.roam.walker.wade_on(view);
        let mut fight = |pos| match is_below(LOW)
            .then(|| magic::heal(view, &hero, 0.0))
            .flatten()
        {
            None if hero.pos.distance(pos) == 1 => step_at(view, pos),
            None if has_time => self.roam.walker.step(view, Daring::Nothing, |it| it == pos),
            potion => potion,
        };
        let perk = view.perk_choices().first().copied().map(Action::Perk);
        let urgent = wading
            .or(perk)
            .or_else(|| footwork::leave_harm(view))
            .or_else(|| fight(enemy?));
        if let Some(action) = urgent
            .or_else(|| chores::eat(view, &hero))
            .or_else(|| chores::next(view, &hero))
        {
            Some(action)
        } else if !has_time {
            self.roam.walker.onward(view, &hero)
        } else if is_below(RESTED) && enemy.is_none() && !hero.has_prize {
            None
        } else {
            self.roam.next(view, &hero, &[])
        }
    }
}
