//! Plays a fight on from one moment, many times over, and counts how often the hero lives.

use std::ops::{AddAssign, Range};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use rayon::prelude::*;

use super::fight::{CALM_ACTIONS, Moment, harms_hero, is_in_danger};
use crate::bot::{Bot, BotStyle};
use crate::game::{Action, Events, Game, Outcome};
use crate::rng::{Rng, stable_hash};

/// A hero who is still alive after this many actions counts as having survived.
const MAX_ACTIONS: usize = 100;
/// The work of setting a try up. See `Survival::work`.
const WORK_OF_A_DEAL: u64 = 8;

/// How far a review has come. Another thread can read it, and stop the review through it.
#[derive(Debug, Default)]
pub struct Progress {
    percent: AtomicU32,
    is_stopped: AtomicBool,
}

impl Progress {
    pub fn percent(&self) -> u32 {
        self.percent.load(Ordering::Relaxed)
    }

    pub fn stop(&self) {
        self.is_stopped.store(true, Ordering::Relaxed);
    }

    /// Notes that `done` of `total` parts are finished, of a stage that takes this span of percents.
    pub(super) fn advance(&self, stage: Range<u32>, done: usize, total: usize) {
        let within_stage = stage.len() * done / total.max(1);
        let percent = stage.start + within_stage as u32;
        self.percent.store(percent, Ordering::Relaxed);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("the review was stopped")]
pub struct Stopped;

/// Tries with the same set and number have the same dice and hidden facts, whatever is played first.
#[derive(Clone, Copy, Debug)]
pub enum DiceSet {
    Chart,
    /// The best action is picked on these...
    Picking,
    /// ...and measured on these, since the pick favours an action that was lucky.
    Measuring,
    /// A review never uses these, so that its claims can be checked on them.
    #[cfg(any(test, feature = "internals"))]
    Unused,
}

/// The first action of a try.
#[derive(Clone, Copy, Debug)]
pub enum Opening<'a> {
    BotsChoice,
    Forced(&'a Action),
}

/// The result of some tries.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Survival {
    pub lived: u32,
    pub tries: u32,
    /// What they cost. An action counts 1, and 1 more for each enemy that the bot has to weigh.
    /// A review is limited by work instead of time, so that it is the same on every machine.
    pub work: u64,
}

impl Survival {
    pub fn chance(self) -> f64 {
        f64::from(self.lived) / f64::from(self.tries.max(1))
    }

    /// Returns the square of the chance's standard error. One life and one death are added, so that
    /// tries which all end alike do not pass for certainty.
    fn variance(self) -> f64 {
        let tries = f64::from(self.tries + 2);
        let chance = f64::from(self.lived + 1) / tries;
        chance * (1.0 - chance) / tries
    }
}

/// Returns how far the difference between two chances may be off, 19 times in 20.
pub(super) fn noise(first: Survival, second: Survival) -> f64 {
    const STANDARD_ERRORS: f64 = 1.96;
    STANDARD_ERRORS * (first.variance() + second.variance()).sqrt()
}

impl AddAssign for Survival {
    fn add_assign(&mut self, other: Self) {
        self.lived += other.lived;
        self.tries += other.tries;
        self.work += other.work;
    }
}

/// Plays the tries with these numbers, on all cores.
pub fn measure(
    moment: &Moment,
    opening: Opening,
    dice: DiceSet,
    numbers: Range<u32>,
    progress: &Progress,
) -> Result<Survival, Stopped> {
    let play_one = |number| {
        if progress.is_stopped.load(Ordering::Relaxed) {
            return Err(Stopped);
        }
        let played = play(deal(moment, dice, number), opening);
        Ok(Survival {
            lived: played.has_lived.into(),
            tries: 1,
            work: WORK_OF_A_DEAL + played.work,
        })
    };
    let results = numbers.into_par_iter().map(play_one);
    results.try_reduce(Survival::default, |mut sum, survival| {
        sum += survival;
        Ok(sum)
    })
}

pub(super) fn deal(moment: &Moment, dice: DiceSet, number: u32) -> Game {
    let key = [moment.step, dice as u64, number.into()].map(u64::to_le_bytes);
    let rng = Rng::new(stable_hash(key.as_flattened()));
    moment.game.redealt(moment.unseen_attacks, rng)
}

pub(super) struct PlayedTry {
    pub has_lived: bool,
    pub actions: Vec<Action>,
    work: u64,
}

/// Plays until the hero is dead, or has been out of danger for a while.
pub(super) fn play(mut game: Game, opening: Opening) -> PlayedTry {
    let mut bot = Bot::new(BotStyle::Skilled);
    let mut events = Events::new();
    let mut actions = Vec::new();
    let mut calm_actions = 0;
    let mut work = 0;

    while game.view().outcome().is_none()
        && calm_actions < CALM_ACTIONS
        && actions.len() < MAX_ACTIONS
    {
        let mut action = match opening {
            Opening::Forced(action) if actions.is_empty() => action.clone(),
            _ => bot.next(game.view(), &events),
        };
        events = game.act(action.clone()).unwrap_or_else(|_| {
            // A refusal must not stop time, or a bot that insists would live for ever.
            action = Action::Wait;
            game.act(Action::Wait).unwrap_or_default()
        });
        actions.push(action);
        work += 1 + game.view().enemies().len() as u64;

        if is_in_danger(game.view()) || events.iter().any(harms_hero) {
            calm_actions = 0;
        } else {
            calm_actions += 1;
        }
    }
    PlayedTry {
        has_lived: !matches!(game.view().outcome(), Some(Outcome::Died(_))),
        actions,
        work,
    }
}

/// Returns what the bot would do first.
pub(super) fn bots_choice(moment: &Moment) -> Action {
    Bot::new(BotStyle::Skilled).next(moment.view(), &[])
}
