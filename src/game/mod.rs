//! The rules in motion. [`Game::act`] is the only way in, and [`View`] the only way out.
#![allow(clippy::result_large_err, reason = "a refusal holds its item inline to stay `Copy`, and is rare")]

mod action;
mod ai;
mod combat;
mod digest;
mod effects;
mod event;
mod floors;
mod gear;
mod hero_effects;
mod items;
mod missiles;
mod monster_effects;
mod movement;
mod odds;
mod perceived;
mod sight;
mod start;
mod tally;
#[cfg(test)]
pub mod tests;
mod turn;
mod unranked;
mod view;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use action::{Action, Cheat, Refusal};
pub use event::{Cause, Event, Events, Outcome, Who};
pub use odds::Odds;
pub use perceived::{HeroView, ItemView, LootView, SeenLoot, SeenMonster};
pub use start::Setup;
pub use tally::{Sample, Tally};
pub use view::View;

use crate::rng::Rng;
use crate::rules::Rules;
use crate::world::{Creature, Hero, Knowledge, Level};

/// Raise this whenever the same seed, rules and actions stop giving the same scenes and messages.
/// `replay --verify` then says so, instead of calling older recordings wrong.
pub const ENGINE_REVISION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    rules: Arc<Rules>,
    setup: Setup,
    rng: Rng,
    turn: u64,
    hero: Hero,
    knowledge: Knowledge,
    level: Level,
    /// The other floors, frozen while the hero is away. Shared, so that a snapshot copies none.
    away: BTreeMap<u32, Arc<Level>>,
    /// How often each floor has been made.
    visits: BTreeMap<u32, u32>,
    turns_to_wanderer: u32,
    outcome: Option<Outcome>,
    /// False for a wizard, and once the rules have been changed.
    ranked: bool,
    tally: Tally,
    #[serde(skip)]
    sight: sight::Sight,
    #[serde(skip)]
    paths: ai::Paths,
    /// What the hero has perceived during the current action.
    #[serde(skip)]
    events: Events,
    /// A fall waits until no loop is running over this floor's monsters.
    #[serde(skip)]
    falling: bool,
}

/// The hero, or a monster by its index on the current floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Actor {
    Hero,
    Monster(usize),
}

/// How many of the hero's actions something takes.
type Cost = u32;
const FREE: Cost = 0;
const ONE_ACTION: Cost = 1;

impl Game {
    /// Carries out an action and lets the world answer. A refusal changes nothing at all.
    pub fn act(&mut self, action: Action) -> Result<Events, Refusal> {
        if self.outcome.is_some() {
            return Err(Refusal::GameOver);
        }
        let could_act = self.hero.body.can_act();
        let cost = self.perform(action)?;
        self.hero.body.energy -= if could_act { cost as i32 * turn::ACTION_ENERGY } else { 0 };
        self.pass_time(cost);
        self.level.monsters.retain(|monster| monster.body.is_alive());
        self.look_around();
        self.tally.sample(self.turn, &self.hero, self.level.depth);
        Ok(std::mem::take(&mut self.events))
    }

    pub fn view(&self) -> View<'_> {
        View::of(self)
    }

    /// Each arm checks all that could refuse it before it changes anything.
    fn perform(&mut self, action: Action) -> Result<Cost, Refusal> {
        match action {
            Action::Abandon => Ok(self.abandon()),
            Action::Cheat(cheat) => self.cheat(cheat),
            Action::ApplyRules(rules) => self.apply_rules(*rules),
            _ if !self.hero.body.can_act() => Ok(ONE_ACTION),
            Action::Move(dir) => self.step(dir),
            Action::Wait => Ok(ONE_ACTION),
            Action::Search => {
                self.search();
                Ok(ONE_ACTION)
            }
            Action::PickUp => self.pick_up(),
            Action::Descend => self.descend(),
            Action::Ascend => self.ascend(),
            Action::Use(slot) => self.use_item(slot),
            Action::Equip(slot) => self.equip(slot),
            Action::Unequip(slot) => self.unequip(slot),
            Action::Drop(slot) => self.drop_item(slot),
            Action::Throw(slot, target) => self.throw(slot, target),
            Action::Zap(slot, target) => self.zap(slot, target),
            Action::Call(slot, nickname) => self.call(slot, nickname),
            Action::Identify(slot) => self.ask_to_identify(slot),
            Action::Buy(index) => self.buy(index),
        }
    }

    fn body(&self, actor: Actor) -> &Creature {
        match actor {
            Actor::Hero => &self.hero.body,
            Actor::Monster(index) => &self.level.monsters[index].body,
        }
    }

    fn body_mut(&mut self, actor: Actor) -> &mut Creature {
        match actor {
            Actor::Hero => &mut self.hero.body,
            Actor::Monster(index) => &mut self.level.monsters[index].body,
        }
    }

    /// A handle that leaves `self` free to change while the rules are read.
    fn rules(&self) -> Arc<Rules> {
        Arc::clone(&self.rules)
    }

    fn tell(&mut self, event: Event) {
        self.tally.count(&event);
        // The end of the run is the last word, whatever else the same action still sets off.
        let ended = matches!(self.events.last(), Some(Event::Ended(_)));
        self.events.insert(self.events.len() - usize::from(ended), event);
    }

    fn finish(&mut self, outcome: Outcome) {
        if self.outcome.is_none() {
            self.outcome = Some(outcome);
            self.tell(Event::Ended(outcome));
        }
    }

    fn abandon(&mut self) -> Cost {
        self.finish(Outcome::Abandoned);
        FREE
    }
}
