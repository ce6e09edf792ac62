//! The bot that plays to win: survive, then recover, then gain, then move on.

use super::foe::Foe;
use super::hunch::Hunch;
use super::progress::Progress;
use super::retreat::Retreat;
use super::roam::{self, Roam};
use super::walker::{Daring, step_at};
use super::{chores, footwork, magic, tactics};
use crate::game::{Action, Event, HeroView, View};
use crate::grid::Pos;
use crate::rules::{Condition, Trait};
use crate::world::{HungerLevel, Mood};

/// How long to let attackers come before going to them.
const MAX_STANDOFF: u32 = 8;
/// How far to move on after being hurt at rest, by something out of sight or out of reach.
const UNEASE: u32 = 6;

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
    hp: i32,
    /// Actions for which this is no place to rest.
    unease: u32,
    /// What cannot be killed has been seen on this floor.
    is_pursued: bool,
    /// The pack has been gone through, and nothing has happened since.
    is_tidy: bool,
}

impl Skilled {
    /// `None` is to wait.
    pub fn next(&mut self, view: View, events: &[Event]) -> Option<Action> {
        let hero = view.hero();
        let marked = view.marked_cells();
        self.take_note(view, &hero, events);
        let mut monsters = Foe::all_in_sight(view);
        if let Some(unseen) = self
            .hunch
            .likeliest(view)
            .and_then(|pos| Foe::unseen(view, pos))
        {
            monsters.insert(0, unseen);
        }
        let is_pursuer = |foe: &Foe| foe.kind.has(Trait::Relentless);
        if let Some(pursuer) = monsters.iter().copied().find(is_pursuer) {
            self.is_pursued = true;
            self.roam.walker.go_round(pursuer.seen.pos);
            // There is no time left for those who are not in the way.
            let is_close = pursuer.distance <= 3;
            monsters.retain(|foe| foe.distance == 1 && !is_close);
        }
        monsters.retain(|foe| !is_pursuer(foe));
        let attackers: Vec<Foe> = monsters.iter().copied().filter(Foe::is_attacking).collect();
        let urgent = chores::choose_perk(view).or_else(|| self.roam.walker.wade_on(view));
        let action = if let Some(action) = urgent.or_else(|| footwork::leave_harm(view)) {
            Some(action)
        } else if self.progress.is_overdue(view.rules()) {
            self.hurry(view, &hero, &attackers)
        } else if attackers.is_empty() {
            self.at_peace(view, &hero, &monsters)
        } else {
            self.fight(view, &hero, &attackers, &marked)
        };
        let action = action.filter(|action| !footwork::walks_into(view, action, &marked));
        let action = action.or_else(|| footwork::dodge(view, &marked, &monsters));
        self.swung_at = if let Some(Action::Move(dir)) = action {
            Some(hero.pos.step(dir))
        } else {
            None
        };
        action
    }

    fn take_note(&mut self, view: View, hero: &HeroView, events: &[Event]) {
        if self.progress.update(view, hero.has_prize) {
            self.retreat.note_progress();
        }
        if self.depth != view.depth() {
            self.depth = view.depth();
            self.roam = Roam::arrive(view, hero);
            self.retreat.call_off();
            self.unease = 0;
            self.is_pursued = false;
        }
        let was_hurt = hero.hp < self.hp;
        self.hp = hero.hp;
        self.unease = self
            .unease
            .saturating_sub(1)
            .max(if was_hurt && self.is_resting {
                UNEASE
            } else {
                0
            });
        // A kill may leave the peace in which to try something unknown.
        self.is_tidy &= events
            .iter()
            .all(|event| roam::is_everyday(event) && !matches!(event, Event::Killed(_)));
        self.roam.take_note(events);
        self.hunch.update(view, events, self.swung_at);
    }

    fn fight(
        &mut self,
        view: View,
        hero: &HeroView,
        attackers: &[Foe],
        marked: &[Pos],
    ) -> Option<Action> {
        let action = tactics::fight(view, hero, attackers, marked, &mut self.retreat);
        let is_engaged =
            attackers[0].distance == 1 || !matches!(action, None | Some(Action::Move(_)));
        self.standoff = if is_engaged {
            0
        } else {
            self.standoff + u32::from(action.is_none())
        };
        let action = action.filter(|_| self.standoff <= MAX_STANDOFF || !marked.is_empty());
        let action = action.or_else(|| chores::eat(view, hero));
        let will_not_come = action.is_none() && attackers.iter().all(Foe::keeps_away);
        if action.is_none() && self.is_pursued {
            return self.roam.walker.onward(view, hero);
        } else if (will_not_come || self.standoff > MAX_STANDOFF) && !magic::is_warded(view) {
            let approach = self
                .roam
                .walker
                .step(view, Daring::Monsters, |pos| pos == attackers[0].seen.pos);
            return approach.or_else(|| self.roam.next(view, hero, &[]));
        }
        action
    }

    fn at_peace(&mut self, view: View, hero: &HeroView, bystanders: &[Foe]) -> Option<Action> {
        // One that has just lost sight of the hero will never be easier to hit.
        let is_off_guard = |foe: &&Foe| {
            foe.distance == 1 && foe.seen.mood == Mood::Wandering && foe.can_be_killed()
        };
        let stab = bystanders
            .iter()
            .find(is_off_guard)
            .and_then(|foe| step_at(view, foe.seen.pos));
        if let Some(action) = stab
            .or_else(|| self.retreat.carry_on(view))
            .or_else(|| chores::eat(view, hero))
        {
            return Some(action);
        }
        if !self.is_tidy {
            match chores::next(view, hero) {
                None => self.is_tidy = true,
                action => return action,
            }
        }
        let is_failing = self.is_pursued && hero.hp < hero.max_hp / 3;
        if let Some(action) = is_failing.then(|| magic::heal(view, hero, 0.0)).flatten() {
            return Some(action);
        }
        let needs_rest =
            self.unease == 0 && !self.is_pursued && needs_rest(view, hero, self.is_resting);
        // Rest makes the hero fit to try unknown things.
        self.is_tidy = needs_rest || !self.is_resting;
        self.is_resting = needs_rest;
        if needs_rest {
            None
        } else {
            self.roam.next(view, hero, bystanders)
        }
    }

    /// This floor has taken too long, so all that is left is to get off it.
    fn hurry(&mut self, view: View, hero: &HeroView, attackers: &[Foe]) -> Option<Action> {
        let threat = attackers
            .iter()
            .find(|foe| foe.distance == 1 && foe.harm > 0.0 && foe.can_be_killed());
        threat
            .and_then(|foe| step_at(view, foe.seen.pos))
            .or_else(|| chores::eat(view, hero))
            .or_else(|| self.roam.walker.onward(view, hero))
    }
}

fn needs_rest(view: View, hero: &HeroView, is_resting: bool) -> bool {
    // A meal would have been eaten by now, so a hungry hero has none.
    let percent = match (hero.stomach, hero.has_prize, is_resting) {
        (HungerLevel::Fed, false, true) => 100,
        (HungerLevel::Fed, false, false) | (_, true, true) => 85,
        (_, true, false) => 65,
        _ => 40,
    };
    let can_heal = view.rules().healing.interval_at(hero.level) > 0;
    let is_hurt = i64::from(hero.hp) * 100 < i64::from(hero.max_hp) * percent;
    let impairments = [
        Condition::Confused,
        Condition::Blind,
        Condition::Hallucinating,
        Condition::Levitating,
    ];
    (can_heal && is_hurt) || impairments.into_iter().any(|condition| view.is(condition))
}
