//! Chooses the skilled bot's action in a turn when the hero is in danger.
//!
//! It lists what the hero could do (`options.rs`), pictures how things would stand after each
//! (`aftermath.rs`), and takes the one with the least *loss*. A loss is a chance of losing the run:
//! that of dying in this fight (`peril.rs`), plus the price of whatever is used up (`prices.rs`).

mod aftermath;
mod choice;
mod options;
mod peril;
mod prices;

use std::cell::OnceCell;

use super::foe::{Foe, typical_cost};
use super::items::{expected_healing, is_on_ward, usable_items};
use crate::game::{Action, HeroView, View};
use crate::grid::Pos;
use choice::Choice;

/// The hero counts on no more than this many healing items in one fight.
const MAX_HEALS_IN_A_FIGHT: u32 = 4;
/// A power or an item has to lower the loss by this much, or the hero just fights on. This spares
/// the forecasts in the many fights that are won anyway.
const WORTH_THE_TROUBLE: f64 = 0.003;
/// At this loss the fight is so nearly lost that anything is worth trying.
const DESPERATE_LOSS: f64 = 0.3;

/// A step towards a goal that lies several turns away, such as a corridor or the stairs.
pub struct Plan {
    pub action: Action,
    /// The share of the fight's cost that reaching the goal would save.
    pub share_saved: f64,
}

impl Plan {
    /// A plan that is as good as a turn of fighting, and no better.
    pub fn modest(action: Action) -> Self {
        Self {
            action,
            share_saved: 0.0,
        }
    }
}

/// The situation in which the options are weighed.
pub struct Fight<'a> {
    view: View<'a>,
    hero: &'a HeroView,
    /// The monsters that take part, nearest first. There may be none, as in a fire.
    foes: &'a [Foe<'a>],
    marked: &'a [Pos],
    is_on_ward: bool,
    /// The HP that the pack could restore in this fight.
    healing_in_reserve: f64,
    /// This takes long to work out, and few fights need it.
    cost_after_polymorph: OnceCell<f64>,
}

impl<'a> Fight<'a> {
    pub fn new(view: View<'a>, hero: &'a HeroView, foes: &'a [Foe<'a>], marked: &'a [Pos]) -> Self {
        Self {
            view,
            hero,
            foes,
            marked,
            is_on_ward: is_on_ward(view),
            healing_in_reserve: healing_in_reserve(view, hero),
            cost_after_polymorph: OnceCell::new(),
        }
    }

    /// Returns the HP that the hero can spend on this fight, with what can be healed in it.
    pub fn hp_to_spend(&self) -> f64 {
        f64::from(self.hero.hp) + self.healing_in_reserve / 2.0
    }

    /// Returns the cost of a polymorphed foe. It is expected to be from the middle of the dungeon.
    fn cost_after_polymorph(&self) -> f64 {
        let middle_depth = self.view.rules().dungeon.floors.div_ceil(2);
        *self
            .cost_after_polymorph
            .get_or_init(|| typical_cost(self.view, middle_depth))
    }

    pub fn best_action(&self, plan: Option<Plan>) -> Action {
        let mut choices = self.free_choices(plan);
        let mut best = self.take_best(&mut choices);

        // Whatever has a higher price than the loss to beat need not be looked at.
        let loss_to_beat = best.loss - WORTH_THE_TROUBLE;
        if loss_to_beat > 0.0 {
            self.add_costly_choices(&mut choices, loss_to_beat);
            best.loss = loss_to_beat;
            choices.push(best);
            best = self.take_best(&mut choices);
        }

        if best.loss > DESPERATE_LOSS {
            self.add_steps(&mut choices);
            choices.extend(self.gamble_on_unknown_item(best.loss));
            choices.push(best);
            best = self.take_best(&mut choices);
        }
        best.action
    }

    /// Removes and returns the best choice. A forecast takes long, so each choice begins as a
    /// hopeful guess, and is checked against its forecast only once it leads.
    fn take_best(&self, choices: &mut Vec<Choice<'a>>) -> Choice<'a> {
        loop {
            let mut leader = 0;
            for (index, choice) in choices.iter().enumerate() {
                if choice.loss < choices[leader].loss {
                    leader = index;
                }
            }
            if !choices[leader].needs_forecast {
                return choices.remove(leader);
            }
            self.check(&mut choices[leader]);
        }
    }
}

fn healing_in_reserve(view: View, hero: &HeroView) -> f64 {
    let mut heals_left = MAX_HEALS_IN_A_FIGHT;
    let mut total = 0.0;
    for (slot, kind) in usable_items(view) {
        let healing = expected_healing(kind, hero.level).min(hero.max_hp.into());
        if healing > 0.0 {
            let count = prices::uses_left(view, slot).min(heals_left);
            heals_left -= count;
            total += f64::from(count) * healing;
        }
    }
    total
}
