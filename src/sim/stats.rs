//! Totals over many games. They do not depend on the order of the games, or grow with their number.

use std::collections::BTreeMap;

use super::histogram::Histogram;
use super::paired::Measure;
use super::play::GameResult;
use crate::game::{Cause, Outcome};

/// The number of standard deviations that hold 95% of a normal distribution.
pub const Z_95: f64 = 1.96;

/// Why a game is worth a second look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Highlight {
    BestWin,
    FastestWin,
    /// The death nearest to a win: the highest floor with the prize, or else the deepest floor.
    ClosestLoss,
    QuickestDeath,
    /// A game in which the bot stopped making progress.
    Stall,
}

/// The totals of many games under one set of rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SimulationTotals {
    pub games: u64,
    pub wins: u64,
    pub stalls: u64,
    pub turns: u64,
    pub deaths_by_depth: BTreeMap<u32, u64>,
    pub deaths_by_cause: BTreeMap<Cause, u64>,
    pub deaths_with_prize: u64,
    /// The number of games for each deepest floor reached.
    pub games_by_deepest: BTreeMap<u32, u64>,
    /// Gold found in a game, whether or not it was kept.
    pub gold: Histogram,
    /// The most remarkable game of each sort, with its number counted from 0.
    pub highlights: BTreeMap<Highlight, (u64, GameResult)>,
}

impl SimulationTotals {
    /// Adds the game with this `number`.
    pub(super) fn add(&mut self, number: u64, record: &GameResult) {
        self.games += 1;
        self.turns += record.turns;
        self.gold.add(record.gold_found);
        *self.games_by_deepest.entry(record.deepest).or_default() += 1;

        match record.outcome {
            Some(Outcome::Won) => {
                self.wins += 1;
                self.nominate(Highlight::BestWin, number, record);
                self.nominate(Highlight::FastestWin, number, record);
            }
            Some(Outcome::Died(cause)) => {
                *self.deaths_by_depth.entry(record.depth).or_default() += 1;
                *self.deaths_by_cause.entry(cause).or_default() += 1;
                if record.has_prize {
                    self.deaths_with_prize += 1;
                }
                self.nominate(Highlight::ClosestLoss, number, record);
                self.nominate(Highlight::QuickestDeath, number, record);
            }
            Some(Outcome::Abandoned) | None => {
                self.stalls += 1;
                self.nominate(Highlight::Stall, number, record);
            }
        }
    }

    /// Makes a game the `highlight` if it beats the present one. A tie goes to the lower number, so
    /// that the order in which games end changes nothing.
    fn nominate(&mut self, highlight: Highlight, number: u64, record: &GameResult) {
        let is_best = match self.highlights.get(&highlight) {
            Some((best_number, best)) => {
                (highlight.rank(record), number) < (highlight.rank(best), *best_number)
            }
            None => true,
        };
        if is_best {
            self.highlights.insert(highlight, (number, *record));
        }
    }

    pub fn deaths(&self) -> u64 {
        self.games - self.wins - self.stalls
    }

    /// Returns the average of a measure over all games.
    pub fn mean(&self, measure: Measure) -> f64 {
        let total = match measure {
            Measure::WinRate => self.wins,
            Measure::Depth => self
                .games_by_deepest
                .iter()
                .map(|(&depth, games)| u64::from(depth) * games)
                .sum(),
            Measure::Turns => self.turns,
            Measure::Gold => return self.gold.mean(),
        };
        total as f64 / self.games.max(1) as f64
    }

    /// Returns the low and high ends of the win rate's 95% confidence interval.
    pub fn win_interval(&self) -> (f64, f64) {
        wilson_interval(self.wins, self.games)
    }

    /// Returns how many games got at least as far down as `depth`.
    pub fn games_reaching(&self, depth: u32) -> u64 {
        self.games_by_deepest
            .range(depth..)
            .map(|(_, games)| games)
            .sum()
    }
}

/// Returns the low and high ends of Wilson's 95% confidence interval for a win rate. Unlike the
/// usual interval, it stays accurate near 0 and 1.
pub fn wilson_interval(wins: u64, games: u64) -> (f64, f64) {
    let games = games as f64;
    let wins = wins as f64;
    let z_squared = Z_95 * Z_95;
    let center = (wins + z_squared / 2.0) / (games + z_squared);
    let half_width = Z_95 * (wins * (games - wins) / games.max(1.0) + z_squared / 4.0).sqrt()
        / (games + z_squared);
    (
        (center - half_width).max(0.0),
        (center + half_width).min(1.0),
    )
}

impl Highlight {
    /// Ranks a game for this highlight. The lowest rank is the most remarkable.
    fn rank(self, record: &GameResult) -> i128 {
        match self {
            Self::BestWin => -i128::from(record.score),
            Self::FastestWin | Self::QuickestDeath => record.turns.into(),
            // The offset puts every loss with the prize ahead of every loss without it.
            Self::ClosestLoss if record.has_prize => {
                i128::from(record.depth) - i128::from(u32::MAX)
            }
            Self::ClosestLoss => -i128::from(record.deepest),
            Self::Stall => 0,
        }
    }
}
