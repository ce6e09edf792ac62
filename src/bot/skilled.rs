//! The bot that plays to win: survive, then recover, then gain, then move on.

use super::foe::Foe;
use super::hunch::Hunch;
use super::progress::Progress;
use super::retreat::Retreat;
use super::roam::Roam;
use super::walker::{Daring, step_at};
use super::{chores, magic, tactics};
use crate::game::{Action, Event, HeroView, View};
use crate::grid::Pos;
use crate::rules::Condition;
use crate::world::Stomach;

/// How long to let attackers come before going to them.
const MAX_STANDOFF: u32 = 8;

#[derive(Clone, Debug, Default)]
pub struct Skilled {
    progress: Progress,
    depth: u32,
    roam: Roam,
    retreat: Retreat,
    hunch: Hunch,
    swung_at: Option<Pos>,
    standoff: u32,
    is_resting: bool,
    /// The pack has been gone through, and nothing has happened since.
    is_tidy: bool,
}

impl Skilled {
    /// `None` is to wait.
    pub fn next(&mut self, view: View, events: &[Event]) -> Option<Action> {
        let hero = view.hero();
        self.take_note(view, &hero, events);
        let mut monsters = Foe::all_in_sight(view);
        if let Some(unseen) = self.hunch.likeliest(view).and_then(|pos| Foe::unseen(view, pos)) {
            monsters.insert(0, unseen);
        }
        let attackers: Vec<Foe> = monsters.iter().copied().filter(Foe::is_attacking).collect();
        let action = if self.progress.is_overdue(view.rules()) {
            self.hurry(view, &hero, &attackers)
        } else if attackers.is_empty() {
            self.at_peace(view, &hero, &monsters)
        } else {
            self.fight(view, &hero, &attackers)
        };
        self.swung_at = if let Some(Action::Move(dir)) = action { Some(hero.pos.step(dir)) } else { None };
        action
    }

    fn take_note(&mut self, view: View, hero: &HeroView, events: &[Event]) {
        if self.progress.update(view, hero.has_prize) {
            self.retreat.note_progress();
        }
        if std::mem::replace(&mut self.depth, view.depth()) != view.depth() {
            self.roam = Roam::arrive(view, hero);
            self.retreat.call_off();
        }
        if !events.is_empty() {
            self.is_tidy = false;
            self.roam.reconsider();
        }
        self.hunch.update(view, events, self.swung_at);
    }

    fn fight(&mut self, view: View, hero: &HeroView, attackers: &[Foe]) -> Option<Action> {
        let action = tactics::fight(view, hero, attackers, &mut self.retreat);
        self.standoff = if action.is_some() { 0 } else { self.standoff + 1 };
        if self.standoff > MAX_STANDOFF && !magic::is_warded(view) {
            return self.roam.walker.step(view, Daring::Monsters, |pos| pos == attackers[0].seen.pos);
        }
        action
    }

    fn at_peace(&mut self, view: View, hero: &HeroView, bystanders: &[Foe]) -> Option<Action> {
        if let Some(action) = self.retreat.carry_on(view).or_else(|| chores::eat(view, hero)) {
            return Some(action);
        }
        if !self.is_tidy {
            match chores::next(view, hero) {
                None => self.is_tidy = true,
                action => return action,
            }
        }
        let needs_rest = needs_rest(view, hero, self.is_resting);
        // Rest makes the hero fit to try unknown things.
        self.is_tidy = needs_rest || !self.is_resting;
        self.is_resting = needs_rest;
        if needs_rest { None } else { self.roam.next(view, hero, bystanders) }
    }

    /// This floor has taken too long, so all that is left is to get off it.
    fn hurry(&mut self, view: View, hero: &HeroView, attackers: &[Foe]) -> Option<Action> {
        let threat = attackers.iter().find(|foe| foe.distance == 1 && foe.harm > 0.0 && foe.can_be_killed());
        threat
            .and_then(|foe| step_at(view, foe.seen.pos))
            .or_else(|| chores::eat(view, hero))
            .or_else(|| self.roam.walker.onward(view, hero))
    }
}

fn needs_rest(view: View, hero: &HeroView, is_resting: bool) -> bool {
    // A meal would have been eaten by now, so a hungry hero has none.
    let percent = match (hero.stomach, hero.has_prize, is_resting) {
        (Stomach::Fed, false, true) => 100,
        (Stomach::Fed, false, false) | (_, true, true) => 85,
        (_, true, false) => 65,
        _ => 40,
    };
    let can_heal = view.rules().healing.interval_at(hero.level) > 0;
    let is_hurt = i64::from(hero.hp) * 100 < i64::from(hero.max_hp) * percent;
    let impairments = [Condition::Confused, Condition::Blind, Condition::Hallucinating, Condition::Levitating];
    (can_heal && is_hurt) || impairments.into_iter().any(|condition| view.is(condition))
}
