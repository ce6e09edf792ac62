//! The rules in motion. [`Game::act`] is the only way in, and [`View`] the only way out.
//!
//! `Game` is state and a few accessors. Each system is a module of functions, in a folder by subject.

mod action;
mod actors;
mod digest;
mod effects;
mod event;
mod fight;
mod floors;
mod ground;
mod hero;
mod mind;
mod saved;
mod senses;
mod start;
mod stats;
mod tally;
#[cfg(test)]
pub mod tests;
mod time;
mod unranked;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use action::{Action, Cheat, Refusal};
pub use event::{Cause, Event, Events, Outcome, Who};
pub use saved::Saved;
pub use senses::{HeroView, ItemView, LootView, Odds, PowerView, SeenLoot, SeenMonster, View};
pub use start::Setup;
pub use tally::{FloorTally, Sample, Tally};

use crate::rng::Rng;
use crate::rules::Rules;
use crate::world::{Hero, Knowledge, Level, Monster, Stance};

/// Raise this whenever the same seed, rules and actions stop giving the same game. Under released
/// rules they must not, so new behaviour comes from data that those rules lack.
pub const ENGINE_REVISION: u32 = 1;

#[derive(Clone, Debug)]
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
    /// Monsters that have fallen to a floor, and land when the hero comes there.
    fallen: Vec<(u32, Monster)>,
    turns_to_wanderer: u32,
    /// 0 while it is here, or does not come.
    turns_to_pursuer: u32,
    outcome: Option<Outcome>,
    /// False for a wizard, and once the rules have been changed.
    ranked: bool,
    tally: Tally,

    // No save holds the rest.
    vision: senses::Vision,
    paths: mind::Paths,
    chain: effects::Chain,
    /// What the hero has perceived during the current action.
    events: Events,
    /// A fall waits until no loop is running over this floor's monsters.
    falling: bool,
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
        let Hero {
            ref body,
            was_whole,
            ..
        } = self.hero;
        let could_act = body.can_act();
        let from = body.pos;
        let waits = matches!(action, Action::Wait | Action::Search);
        self.hero.was_whole = if could_act {
            body.hp == body.max_hp
        } else {
            was_whole
        };
        self.chain.reset();
        let cost = perform(self, action).inspect_err(|_| self.hero.was_whole = was_whole)?;
        if could_act && cost != FREE {
            self.hero.stance = match self.hero.body.pos == from {
                false => Stance::Moved,
                true if waits => Stance::Still,
                true => Stance::Busy,
            };
            self.hero.body.energy -= cost as i32 * time::ACTION_ENERGY;
            mind::count_down_windups(&mut self.level.monsters);
        }
        time::pass(self, cost);
        self.level.monsters.bury();
        senses::look_around(self);
        self.tally.sample(self.turn, &self.hero, self.level.depth);
        Ok(std::mem::take(&mut self.events))
    }

    pub fn view(&self) -> View<'_> {
        View::of(self)
    }

    /// A handle that leaves `self` free to change while the rules are read.
    fn rules(&self) -> Arc<Rules> {
        Arc::clone(&self.rules)
    }

    fn tell(&mut self, event: Event) {
        // The end of the run is the last word, whatever else the same action still sets off.
        let ended = matches!(self.events.last(), Some(Event::Ended(_)));
        self.events
            .insert(self.events.len() - usize::from(ended), event);
    }

    fn finish(&mut self, outcome: Outcome) {
        if self.outcome.is_none() {
            self.outcome = Some(outcome);
            self.tell(Event::Ended(outcome));
        }
    }
}

/// Each arm checks all that could refuse it before it changes anything.
fn perform(game: &mut Game, action: Action) -> Result<Cost, Refusal> {
    match action {
        Action::Abandon => {
            game.finish(Outcome::Abandoned);
            Ok(FREE)
        }
        Action::Cheat(cheat) => unranked::cheat(game, cheat),
        Action::ApplyRules(rules) => unranked::apply_rules(game, *rules),
        _ if !game.hero.body.can_act() => Ok(ONE_ACTION),
        Action::Move(dir) => hero::walk::step(game, dir, hero::loot::Taking::All),
        Action::Walk(dir, left) => hero::walk::step(game, dir, hero::loot::Taking::AllBut(&left)),
        Action::Wait => Ok(ONE_ACTION),
        Action::Search => {
            hero::search::search(game);
            Ok(ONE_ACTION)
        }
        Action::Close(dir) => hero::walk::close(game, dir),
        Action::PickUp => hero::loot::pick_up(game),
        Action::Descend => floors::descend(game),
        Action::Ascend => floors::ascend(game),
        Action::Use(slot) => hero::items::consume(game, slot),
        Action::Equip(slot) => hero::gear::equip(game, slot),
        Action::Unequip(slot) => hero::gear::unequip(game, slot),
        Action::Drop(slot) => hero::gear::drop_item(game, slot),
        Action::Throw(slot, target) => hero::throw::throw(game, slot, target),
        Action::Zap(slot, target) => hero::items::zap(game, slot, target),
        Action::Call(slot, nickname) => hero::items::call(game, slot, nickname),
        Action::Identify(slot) => hero::trade::identify(game, slot),
        Action::Buy(index) => hero::trade::buy(game, index),
        Action::Pay(index) => hero::trade::pay(game, index),
        Action::Power(power, target) => hero::powers::use_power(game, power, target),
        Action::Perk(perk) => hero::growth::take_perk(game, perk),
    }
}
