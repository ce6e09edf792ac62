//! What happens on each floor: in one game, and summed over many.

use std::collections::BTreeMap;

use super::paired::Difference;
use crate::game::{Cause, floor_above};
use crate::rules::{Rules, WinCondition};

/// A floor's figure counts as changed once it has moved by this many standard errors. Luck does
/// that to one figure in a thousand. The bar is high because a report tests over a hundred.
const Z_999: f64 = 3.29;
/// One game's figure is capped at this, so that the sum of squares cannot overflow.
const MAX_FIGURE: u64 = 1 << 40;

/// A floor on the way down, or the same floor on the way up with the prize.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub depth: u32,
    pub is_climb: bool,
}

impl Stage {
    /// Lists the stages of a run that goes straight down, and straight up if it must.
    pub fn route(rules: &Rules) -> Vec<Self> {
        let floors = rules.dungeon.floors;
        let mut route = Vec::new();
        for depth in 1..=floors {
            route.push(Self {
                depth,
                is_climb: false,
            });
        }
        if rules.prize.win == WinCondition::CarryOut {
            let mut depth = floors;
            while depth > 0 {
                route.push(Self {
                    depth,
                    is_climb: true,
                });
                depth = floor_above(rules, depth, true);
            }
        }
        route
    }

    fn place_in_run(self) -> (bool, i64) {
        let depth = i64::from(self.depth);
        if self.is_climb {
            (true, -depth)
        } else {
            (false, depth)
        }
    }
}

/// Stages are ordered as a run meets them.
impl Ord for Stage {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.place_in_run().cmp(&other.place_in_run())
    }
}

impl PartialOrd for Stage {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

/// What happened on one stage of one game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FloorVisit {
    pub death: Option<Cause>,
    /// Whether a wound left the hero with less than half of the maximum HP.
    pub had_close_call: bool,
    pub gold_found: u64,
    pub gold_spent: u64,
}

/// A number that each game gives for each stage that it reaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FloorMeasure {
    Deaths,
    CloseCalls,
    GoldFound,
    GoldSpent,
}

impl FloorMeasure {
    pub const ALL: [Self; 4] = [
        Self::Deaths,
        Self::CloseCalls,
        Self::GoldFound,
        Self::GoldSpent,
    ];

    fn of(self, visit: &FloorVisit) -> u64 {
        match self {
            Self::Deaths => visit.death.is_some().into(),
            Self::CloseCalls => visit.had_close_call.into(),
            Self::GoldFound => visit.gold_found,
            Self::GoldSpent => visit.gold_spent,
        }
    }
}

/// The totals of one stage, over the games that reached it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FloorTotals {
    pub reached: u64,
    pub deaths_by_cause: BTreeMap<Cause, u64>,
    sums: [u64; FloorMeasure::ALL.len()],
    sums_of_squares: [u128; FloorMeasure::ALL.len()],
}

impl FloorTotals {
    pub(super) fn add(&mut self, visit: &FloorVisit) {
        self.reached += 1;
        if let Some(cause) = visit.death {
            *self.deaths_by_cause.entry(cause).or_default() += 1;
        }
        for measure in FloorMeasure::ALL {
            let figure = measure.of(visit).min(MAX_FIGURE);
            let index = measure as usize;
            self.sums[index] = self.sums[index].saturating_add(figure);
            self.sums_of_squares[index] += u128::from(figure).pow(2);
        }
    }

    pub fn sum(&self, measure: FloorMeasure) -> u64 {
        self.sums[measure as usize]
    }

    /// Returns the average over the games that reached this stage.
    pub fn mean(&self, measure: FloorMeasure) -> f64 {
        self.sum(measure) as f64 / self.reached.max(1) as f64
    }

    /// Compares the average with that of the same stage under other rules. Other games reach the
    /// stage there, so the games cannot be paired, and this is a two-sample test. Returns `None` if
    /// one side never got here.
    pub fn difference_from(&self, baseline: &Self, measure: FloorMeasure) -> Option<Difference> {
        if self.reached == 0 || baseline.reached == 0 {
            return None;
        }
        let index = measure as usize;
        let games = (self.reached + baseline.reached) as f64;
        let sum = self.sums[index] as f64 + baseline.sums[index] as f64;
        let sum_of_squares = (self.sums_of_squares[index] + baseline.sums_of_squares[index]) as f64;
        let variance = (sum_of_squares / games - (sum / games).powi(2)).max(0.0);
        let weight = 1.0 / self.reached as f64 + 1.0 / baseline.reached as f64;
        Some(Difference {
            change: self.mean(measure) - baseline.mean(measure),
            noise: Z_999 * (variance * weight).sqrt(),
        })
    }
}
