//! The entry point: takes one action, and lets the world answer.

use super::actions::cost::{ActionCost, FREE, ONE_ACTION};
use super::actions::{cheats, equipment, item_use, new_rules, powers, throwing, trade, walking};
use super::changes::loot::AutoPickUp;
use super::changes::{enchanting, growth, search, sight};
use super::{ai, floors, time};
use crate::game::state::ACTION_ENERGY;
use crate::game::{Action, Events, Game, Outcome, Refusal};
use crate::world::Stance;

impl Game {
    /// Carries out an action, passes time until the hero can act again, and returns what the hero
    /// perceived. A refused action changes nothing at all, not even the random state.
    pub fn act(&mut self, action: Action) -> Result<Events, Refusal> {
        let cost = self.take_action(action)?;
        self.let_time_pass(cost);
        self.level.monsters.remove_dead();
        sight::look_around(self);
        self.tally
            .record_sample(self.turn, &self.hero, self.level.depth);
        Ok(std::mem::take(&mut self.events))
    }

    /// Does the hero's own part of an action, and returns how long it takes.
    pub(in crate::game) fn take_action(&mut self, action: Action) -> Result<ActionCost, Refusal> {
        if self.is_over() {
            return Err(Refusal::GameOver);
        }
        let could_act = self.hero.body.can_act();
        let start = self.hero.body.pos;
        let is_waiting = matches!(action, Action::Wait | Action::Search);

        // A hero who acts at full health is owed a last stand. That is noted before the action, which
        // can itself wound the hero, and the old note is put back if the action is refused.
        let previous_had_full_health = self.hero.had_full_health;
        if could_act {
            // A last stand leaves 1 HP. If that were full health too, the hero could never die.
            let body = &self.hero.body;
            self.hero.had_full_health = body.hp == body.max_hp && body.max_hp > 1;
        }
        self.chain.reset();
        self.wounds.clear();
        let cost = match perform(self, action) {
            Ok(cost) => cost,
            Err(refusal) => {
                self.hero.had_full_health = previous_had_full_health;
                return Err(refusal);
            }
        };

        if could_act && cost != FREE {
            self.hero.stance = if self.hero.body.pos != start {
                Stance::Moved
            } else if is_waiting {
                Stance::Still
            } else {
                Stance::Busy
            };
            self.hero.body.energy -= cost as i32 * ACTION_ENERGY;
            ai::count_down_windups(&mut self.level.monsters);
        }

        Ok(cost)
    }

    /// Lets the world answer an action that took this long.
    pub(in crate::game) fn let_time_pass(&mut self, cost: ActionCost) {
        floors::finish_fall(self);
        if cost != FREE {
            time::pass_until_hero_is_ready(self);
        }
    }
}

/// Hands the action to its handler. Every handler checks all that could refuse the action before
/// it changes anything.
fn perform(game: &mut Game, action: Action) -> Result<ActionCost, Refusal> {
    match action {
        Action::Abandon => {
            game.finish(Outcome::Abandoned);
            Ok(FREE)
        }
        Action::Cheat(cheat) => cheats::perform(game, cheat),
        Action::ApplyRules(rules) => new_rules::apply(game, *rules),

        // For a hero who is asleep, frozen or stunned, every other action only passes time.
        _ if !game.hero.body.can_act() => Ok(ONE_ACTION),

        Action::Move(dir) => walking::step(game, dir, AutoPickUp::Everything),
        Action::Walk(dir, classes) => walking::step(game, dir, AutoPickUp::Except(&classes)),
        Action::Wait => Ok(ONE_ACTION),
        Action::Search => {
            search::search_nearby(game);
            Ok(ONE_ACTION)
        }
        Action::Close(dir) => walking::close_door(game, dir),
        Action::PickUp => equipment::pick_up(game),
        Action::Descend => floors::descend(game).map(|()| FREE),
        Action::Ascend => floors::ascend(game).map(|()| FREE),
        Action::Use(slot) => item_use::consume(game, slot),
        Action::Equip(slot) => equipment::equip(game, slot),
        Action::Unequip(slot) => equipment::unequip(game, slot),
        Action::Drop(slot) => equipment::drop_item(game, slot),
        Action::Throw(slot, aim) => throwing::throw(game, slot, aim),
        Action::Zap(slot, aim) => item_use::zap(game, slot, aim),
        Action::Call(slot, nickname) => item_use::set_nickname(game, slot, nickname),
        Action::Identify(slot) => trade::identify(game, slot),
        Action::Buy(index) => trade::buy(game, index),
        Action::Pay(index) => trade::pay_for_service(game, index),
        Action::Power(name, aim) => powers::use_power(game, name, aim),
        Action::Perk(perk) => growth::take_perk(game, perk).map(|()| FREE),
        Action::Enchant(target) => enchanting::place(game, target).map(|()| FREE),
    }
}
