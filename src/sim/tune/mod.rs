//! Finds the value of one number at which a bot wins a given share of its games.
//!
//! 1. A few games at ever wider steps find values on both sides of the target.
//! 2. Batches of games are played at the best estimate so far. The estimate assumes only that the
//!    win rate moves one way as the value rises.
//! 3. The answer is checked on games that had no part in finding it.

mod curve;
mod search;
#[cfg(test)]
mod tests;

use search::Search;

use super::stats::wilson_interval;

/// A check has this many times the games of one wide step.
const STEPS_PER_CHECK: u64 = 16;
/// A check has this many times the games of one batch.
const BATCHES_PER_CHECK: u64 = 8;
/// The number of batches that refine the estimate.
const BATCHES: usize = 11;
/// A step or a batch has at least this many games.
const MIN_GAMES: u64 = 8;

/// A request to tune one number.
#[derive(Clone, Debug)]
pub struct Tuning {
    /// The win rate to reach, from 0 to 1.
    pub target: f64,
    /// The number's present value, where the search begins.
    pub start: f64,
    pub min: f64,
    pub max: f64,
    /// Whether the number must be an integer.
    pub is_integer: bool,
    /// The number of games in a check. The search takes less than twice as many.
    pub games: u64,
}

/// The results of the games played at one value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TuningSample {
    pub value: f64,
    pub games: u64,
    pub wins: u64,
}

/// What some games are played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TuningStage {
    Search,
    Check,
}

/// The value that tuning arrived at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TuningResult {
    /// The games of the check. If tuning was stopped early, this is the search's best sample.
    pub sample: TuningSample,
    /// Whether the check agrees with the target.
    pub is_reached: bool,
}

impl TuningSample {
    /// Returns the share of games won, from 0 to 1.
    pub fn win_rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    /// Returns the low and high ends of the win rate's 95% confidence interval.
    pub fn win_interval(&self) -> (f64, f64) {
        wilson_interval(self.wins, self.games)
    }

    /// Returns whether `rate` lies in the confidence interval, once that is made `tolerance` times as wide.
    fn is_consistent_with(&self, rate: f64, tolerance: f64) -> bool {
        const ROUNDING_ERROR: f64 = 1e-9;

        let (low, high) = self.win_interval();
        let measured = self.win_rate();
        let lowest = measured - (measured - low) * tolerance - ROUNDING_ERROR;
        let highest = measured + (high - measured) * tolerance + ROUNDING_ERROR;
        (lowest..=highest).contains(&rate)
    }

    /// Merges two samples into one, at their average value weighted by games.
    fn pooled(self, other: Self) -> Self {
        let games = self.games + other.games;
        let value =
            (self.value * self.games as f64 + other.value * other.games as f64) / games as f64;
        Self {
            value,
            games,
            wins: self.wins + other.wins,
        }
    }
}

impl Tuning {
    /// Searches for the value. `play(stage, value, games)` plays that many new games and returns the
    /// wins, or `None` to stop. There is no answer only if the very first call stops.
    pub fn run(
        &self,
        play: impl FnMut(TuningStage, f64, u64) -> Option<u64>,
    ) -> Option<TuningResult> {
        let mut search = Search::new(self, play);
        if let Some(answer) = search.run() {
            return Some(answer);
        }
        let sample = search.nearest()?;
        Some(TuningResult {
            sample,
            is_reached: false,
        })
    }

    /// Returns about how many games tuning takes, for the progress bar.
    pub fn expected_games(&self) -> u64 {
        const USUAL_STEPS: u64 = 3;

        USUAL_STEPS * self.games_per_step() + BATCHES as u64 * self.games_per_batch() + self.games
    }

    fn games_per_step(&self) -> u64 {
        (self.games / STEPS_PER_CHECK).max(MIN_GAMES)
    }

    fn games_per_batch(&self) -> u64 {
        (self.games / BATCHES_PER_CHECK).max(MIN_GAMES)
    }

    /// Rounds to an integer or to three significant digits, and keeps the result in range.
    fn round_into_range(&self, value: f64) -> f64 {
        let rounded = if self.is_integer {
            value.round()
        } else {
            format!("{value:.2e}").parse().unwrap_or(value)
        };
        rounded.clamp(self.min, self.max)
    }
}
