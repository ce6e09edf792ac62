//! Totals over many games. They do not depend on the order of the games, or grow with their number.

use std::collections::BTreeMap;

use super::histogram::Histogram;
use super::paired::Measure;
use super::play::Record;
use crate::game::{Cause, Outcome};

/// Standard deviations that hold 95% of a normal distribution.
pub const Z_95: f64 = 1.96;

/// Why a game is worth a second look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Highlight {
    BestWin,
    FastestWin,
    ClosestLoss,
    QuickestDeath,
    Stall,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Totals {
    pub games: u64,
    pub wins: u64,
    pub stalls: u64,
    pub turns: u64,
    pub deaths_by_depth: BTreeMap<u32, u64>,
    pub deaths_by_cause: BTreeMap<Cause, u64>,
    pub deaths_with_prize: u64,
    pub games_by_deepest: BTreeMap<u32, u64>,
    /// Gold found in a game, whether or not it was kept.
    pub gold: Histogram,
    /// Each with its game's number, counted from 0.
    pub highlights: BTreeMap<Highlight, (u64, Record)>,
}

impl Totals {
    pub(super) fn add(&mut self, number: u64, record: &Record) {
        self.games += 1;
        self.turns += record.turns;
        self.gold.add(record.gold_found);
        *self.games_by_deepest.entry(record.deepest).or_default() += 1;
        let highlights: &[Highlight] = match record.outcome {
            Some(Outcome::Won) => {
                self.wins += 1;
                &[Highlight::BestWin, Highlight::FastestWin]
            }
            Some(Outcome::Died(cause)) => {
                *self.deaths_by_depth.entry(record.depth).or_default() += 1;
                *self.deaths_by_cause.entry(cause).or_default() += 1;
                self.deaths_with_prize += u64::from(record.has_prize);
                &[Highlight::ClosestLoss, Highlight::QuickestDeath]
            }
            Some(Outcome::Abandoned) | None => {
                self.stalls += 1;
                &[Highlight::Stall]
            }
        };
        for &highlight in highlights {
            let best = self
                .highlights
                .entry(highlight)
                .or_insert((number, *record));
            if (highlight.rank(record), number) < (highlight.rank(&best.1), best.0) {
                *best = (number, *record);
            }
        }
    }

    pub fn deaths(&self) -> u64 {
        self.games - self.wins - self.stalls
    }

    /// The average over all games.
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

    pub fn win_interval(&self) -> (f64, f64) {
        wilson(self.wins, self.games)
    }

    /// How many games got at least as far down as `depth`.
    pub fn reaching(&self, depth: u32) -> u64 {
        self.games_by_deepest
            .range(depth..)
            .map(|(_, games)| games)
            .sum()
    }
}

/// Wilson's 95% interval for a win rate, which holds up near 0 and 1.
pub fn wilson(wins: u64, games: u64) -> (f64, f64) {
    let games = games as f64;
    let wins = wins as f64;
    let square = Z_95 * Z_95;
    let center = (wins + square / 2.0) / (games + square);
    let half =
        Z_95 * (wins * (games - wins) / games.max(1.0) + square / 4.0).sqrt() / (games + square);
    ((center - half).max(0.0), (center + half).min(1.0))
}

impl Highlight {
    /// The lowest is the most remarkable.
    fn rank(self, record: &Record) -> i128 {
        match self {
            Self::BestWin => -i128::from(record.score),
            Self::FastestWin | Self::QuickestDeath => record.turns.into(),
            Self::ClosestLoss if record.has_prize => {
                i128::from(record.depth) - i128::from(u32::MAX)
            }
            Self::ClosestLoss => -i128::from(record.deepest),
            Self::Stall => 0,
        }
    }
}
