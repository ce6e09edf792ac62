//! Compares two sets of rules game by game, on the same seeds.

use super::play::GameResult;
use super::stats::Z_95;
use crate::game::Outcome;

/// The difference within one pair of games is capped at this, so that the sum of squares cannot
/// overflow.
const MAX_GAP: i128 = 1 << 40;

/// A number by which games are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    WinRate,
    Depth,
    Gold,
    Turns,
}

impl Measure {
    pub const ALL: [Self; 4] = [Self::WinRate, Self::Depth, Self::Gold, Self::Turns];

    /// Returns this measure of one game. A win counts as 1, and anything else as 0.
    pub(super) fn of(self, record: &GameResult) -> i128 {
        match self {
            Self::WinRate if record.outcome == Some(Outcome::Won) => 1,
            Self::WinRate => 0,
            Self::Depth => record.deepest.into(),
            Self::Gold => record.gold_found.into(),
            Self::Turns => record.turns.into(),
        }
    }
}

/// How an average differs between two sets of rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    pub change: f64,
    /// How large the change could be by luck alone.
    pub noise: f64,
}

impl Difference {
    pub fn exceeds_noise(self) -> bool {
        self.change.abs() > self.noise
    }
}

/// How one measure differs over pairs of games with the same seed. The sums are integers, so that
/// the order in which games end changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PairedDifference {
    pairs: u64,
    sum: i128,
    sum_of_squares: i128,
}

impl PairedDifference {
    /// Adds a pair of games that differ by `gap`.
    pub(super) fn add(&mut self, gap: i128) {
        let gap = gap.clamp(-MAX_GAP, MAX_GAP);
        self.pairs += 1;
        self.sum += gap;
        self.sum_of_squares += gap * gap;
    }

    /// If the rules made no difference, each gap would be as likely to have the other sign, and the
    /// mean gap would stay within the noise 19 times in 20. For wins, that is McNemar's test.
    pub fn difference(&self) -> Difference {
        let pairs = self.pairs.max(1) as f64;
        Difference {
            change: self.sum as f64 / pairs,
            noise: Z_95 * (self.sum_of_squares as f64).sqrt() / pairs,
        }
    }
}
