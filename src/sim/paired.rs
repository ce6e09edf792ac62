//! Differences between two sets of rules, game by game on the same seeds.

use super::play::Record;
use super::stats::Z_95;
use crate::game::Outcome;

/// Keeps sums of squares far from overflow.
const MAX_GAP: i128 = 1 << 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    WinRate,
    Depth,
    Gold,
    Turns,
}

impl Measure {
    pub const ALL: [Self; 4] = [Self::WinRate, Self::Depth, Self::Gold, Self::Turns];

    pub(super) fn of(self, record: &Record) -> i128 {
        match self {
            Self::WinRate => (record.outcome == Some(Outcome::Won)).into(),
            Self::Depth => record.deepest.into(),
            Self::Gold => record.gold_found.into(),
            Self::Turns => record.turns.into(),
        }
    }
}

/// Whole numbers, so that the order in which games end changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Difference {
    pairs: u64,
    sum: i128,
    squares: i128,
}

impl Difference {
    pub(super) fn add(&mut self, gap: i128) {
        let gap = gap.clamp(-MAX_GAP, MAX_GAP);
        self.pairs += 1;
        self.sum += gap;
        self.squares += gap * gap;
    }

    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.pairs.max(1) as f64
    }

    /// If the rules made no difference, each gap would be as likely to have the other sign, and
    /// the mean would stay within this 19 times in 20. For wins, that is McNemar's test.
    pub fn noise(&self) -> f64 {
        Z_95 * (self.squares as f64).sqrt() / self.pairs.max(1) as f64
    }

    pub fn exceeds_noise(&self) -> bool {
        self.mean().abs() > self.noise()
    }
}
