//! The game as the hero knows it. This file has the run and the hero; the others add a subject each.

mod comparison;
mod floor;
mod items;
mod marks;
mod monsters;
mod odds;
mod powers;
mod score;
mod threat;

pub use odds::Odds;
pub use powers::PowerView;

use std::sync::Arc;

use super::event::Outcome;
use super::perceived::HeroView;
use super::query::{actors, perks, stats, stealth};
use super::state::{Game, HERO, Setup};
use super::tally::Tally;
use crate::grid::Pos;
use crate::rules::{Condition, Id, Rules, Stat, Talent};

/// All that the hero knows, and nothing else. The screen, the autopilot and the bots get only this.
///
/// The order of each list depends only on what is shown in it, so that it gives nothing away either.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) game: &'a Game,
}

impl Game {
    pub fn view(&self) -> View<'_> {
        View { game: self }
    }
}

impl<'a> View<'a> {
    /// The rules are no secret: a player can read them in the manual.
    pub fn rules(self) -> &'a Rules {
        &self.game.rules
    }

    /// Returns a handle to the rules that can outlive the game.
    pub fn shared_rules(self) -> Arc<Rules> {
        self.game.shared_rules()
    }

    pub fn setup(self) -> &'a Setup {
        &self.game.setup
    }

    pub fn turn(self) -> u64 {
        self.game.turn
    }

    pub fn depth(self) -> u32 {
        self.game.level.depth
    }

    /// How the run ended, or `None` while it goes on.
    pub fn outcome(self) -> Option<Outcome> {
        self.game.outcome
    }

    pub fn is_ranked(self) -> bool {
        self.game.ranked
    }

    pub fn tally(self) -> &'a Tally {
        &self.game.tally
    }

    /// The hero's position.
    pub fn pos(self) -> Pos {
        self.game.hero.body.pos
    }

    pub fn hero(self) -> HeroView {
        let hero = &self.game.hero;
        HeroView {
            pos: hero.body.pos,
            hp: hero.body.hp,
            max_hp: hero.body.max_hp,
            level: hero.level,
            xp: hero.xp,
            strength_lost: hero.peak_strength - hero.strength,
            gold: hero.gold,
            hunger: hero.hunger_level(&self.rules().hunger),
            has_prize: hero.has_prize,
            free_identifications: hero.free_identifications,
            enchantments_due: hero.enchantments_due,
            keys: hero.keys,
            max_hp_lost: hero.drained_max_hp,
        }
    }

    pub fn strength(self) -> i32 {
        stats::hero_strength(self.game)
    }

    pub fn armor(self) -> i32 {
        stats::total(self.game, HERO, Stat::Armor)
    }

    /// Whether the hero is alive but cannot act. Any action then only passes time.
    pub fn must_wait(self) -> bool {
        !self.game.is_over() && !self.game.hero.body.can_act()
    }

    /// Whether the hero has this condition. `Held` also stands for being stuck or gripped.
    pub fn is(self, condition: Condition) -> bool {
        if condition == Condition::Held {
            actors::is_hero_held(self.game)
        } else {
            self.game.hero.body.is(condition)
        }
    }

    /// Lists the hero's conditions, each with the turns that it has left if the hero can tell.
    pub fn conditions(self) -> impl Iterator<Item = (Condition, Option<u32>)> + 'a {
        let body = &self.game.hero.body;
        let mut conditions = Vec::new();
        for &(condition, turns_left) in &body.conditions {
            let loses_track_of_time = condition.stops_acting()
                || matches!(condition, Condition::Blind | Condition::Hallucinating);
            if loses_track_of_time {
                conditions.push((condition, None));
            } else {
                conditions.push((condition, Some(turns_left)));
            }
        }
        // A monster's grip is no condition, but the player needs to see it as one.
        let is_listed = body.is(Condition::Held) || body.is(Condition::Stuck);
        if !is_listed && actors::is_hero_held(self.game) {
            conditions.push((Condition::Held, None));
        }
        conditions.into_iter()
    }

    /// The distance from which unaware monsters notice the hero, or `None` under rules without stealth.
    pub fn stealth(self) -> Option<i32> {
        stealth::notice_range(self.game)
    }

    /// Whether the hero has this talent and knows it. An unidentified ring does not count.
    pub fn has_talent(self, talent: Talent) -> bool {
        let rules = self.rules();
        let wears_unknown_item = self.equipped().any(|(_, item)| item.kind.is_none());
        let mut found = false;
        stats::for_each_hero_bonus(&self.game.hero, rules, |bonuses| {
            let is_unknown = wears_unknown_item
                && rules.items.contains_key(&bonuses.id)
                && !self.game.knowledge.knows(bonuses.id, rules);
            found |= !is_unknown && bonuses.talents.contains(&talent);
        });
        found
    }

    pub fn is_airborne(self) -> bool {
        actors::is_airborne(self.game, HERO)
    }

    pub fn class(self) -> Option<Id> {
        self.game.hero.class
    }

    /// The hero's perks, in the order in which they were taken.
    pub fn perks(self) -> &'a [Id] {
        &self.game.hero.perks
    }

    /// The perks to choose from. It is empty unless a perk is due.
    pub fn perk_choices(self) -> Vec<Id> {
        perks::choices(&self.game.hero, self.rules(), &self.setup().seed)
    }
}
