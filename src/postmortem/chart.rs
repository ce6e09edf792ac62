//! Measures the chance to live at each moment of a fight.

use std::ops::Range;

use super::fight::Moment;
use super::options::is_same_action;
use super::tries::{self, DiceSet, Opening, Progress, Stopped, Survival};

/// Every moment gets this many more tries in each round.
const TRIES_PER_ROUND: u32 = 8;
const MIN_ROUNDS: u32 = 2;
const MAX_ROUNDS: u32 = 12;
/// Once this much work is done, no more than the least rounds are played.
const WORK_LIMIT: u64 = 30_000;
const PERCENTS: Range<u32> = 0..40;

/// The chances at one moment.
#[derive(Clone, Copy, Debug)]
pub struct ChartPoint {
    /// The chance if the bot takes over here.
    pub chance: f64,
    /// The chance if it takes over after the player's action, before the dice of that are known.
    pub chance_as_played: f64,
    /// How far the difference between those two may be off.
    pub noise: f64,
    /// The chance at the player's next choice, or `None` if that was left out. Death is 0.
    pub chance_afterwards: Option<f64>,
}

impl ChartPoint {
    /// What the player's action cost, beside the bot's.
    pub fn lost_by_choice(self) -> f64 {
        self.chance - self.chance_as_played
    }

    /// What the dice and the hidden facts cost after that.
    pub fn lost_by_luck(self) -> f64 {
        let afterwards = self.chance_afterwards;
        afterwards.map_or(0.0, |chance| self.chance_as_played - chance)
    }
}

pub fn measure(moments: &[Moment], progress: &Progress) -> Result<Vec<ChartPoint>, Stopped> {
    let mut by_bot = vec![Survival::default(); moments.len()];
    let mut as_played = by_bot.clone();
    let mut work = 0;

    for round in 0..MAX_ROUNDS {
        if round >= MIN_ROUNDS && work > WORK_LIMIT {
            break;
        }
        let numbers = round * TRIES_PER_ROUND..(round + 1) * TRIES_PER_ROUND;
        for (index, moment) in moments.iter().enumerate() {
            let has_only_lived = by_bot[index].lived + as_played[index].lived == 2 * numbers.start;
            // A long fight has no time for a second look at the moments that seem safe.
            if round > 0 && work > WORK_LIMIT && has_only_lived {
                continue;
            }
            let measure = |opening| {
                tries::measure(moment, opening, DiceSet::Chart, numbers.clone(), progress)
            };
            let mut survival = measure(Opening::BotsChoice)?;
            work += survival.work;
            by_bot[index] += survival;

            if !is_same_action(&tries::bots_choice(moment), &moment.played) {
                survival = measure(Opening::Forced(&moment.played))?;
                work += survival.work;
            }
            as_played[index] += survival;
            progress.advance(PERCENTS, work.min(WORK_LIMIT) as usize, WORK_LIMIT as usize);
        }
    }

    let mut chart = Vec::new();
    for (index, moment) in moments.iter().enumerate() {
        let next_chance = by_bot.get(index + 1).map_or(0.0, |next| next.chance());
        chart.push(ChartPoint {
            chance: by_bot[index].chance(),
            chance_as_played: as_played[index].chance(),
            noise: tries::noise(by_bot[index], as_played[index]),
            chance_afterwards: moment.leads_to_next.then_some(next_chance),
        });
    }
    Ok(chart)
}

/// Returns the index of the point for which `loss` is largest, and the earliest of several.
pub fn worst(chart: &[ChartPoint], loss: impl Fn(ChartPoint) -> f64) -> Option<usize> {
    let latest_first = (0..chart.len()).rev();
    latest_first.max_by(|&a, &b| loss(chart[a]).total_cmp(&loss(chart[b])))
}
