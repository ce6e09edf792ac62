//! Totals over many games. They do not depend on the order of the games, or grow with their number.

use std::collections::BTreeMap;

use super::floors::{FloorTotals, Stage};
use super::histogram::Histogram;
use super::observer::{Observations, Purchase};
use super::paired::Measure;
use super::play::GameResult;
use crate::game::{Cause, Outcome};
use crate::rules::Id;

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
    pub gold_spent: BTreeMap<Purchase, u64>,
    /// The gold that the heroes had at the end.
    pub gold_kept: u64,
    /// The turns of each game that was won.
    pub winning_turns: Histogram,
    /// The totals of each stage that a game has reached.
    pub floors: BTreeMap<Stage, FloorTotals>,
    pub guardians: BTreeMap<Id, GuardianTotals>,
    pub damage_to_enemies: u64,
    /// The part of that which terrain, burning, falls and collisions did.
    pub ground_damage: u64,
    /// The most remarkable game of each sort, with its number counted from 0.
    pub highlights: BTreeMap<Highlight, (u64, GameResult)>,
}

/// The totals of the fights with one guardian.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GuardianTotals {
    pub fights: u64,
    /// The fights in which the hero died.
    pub deaths: u64,
    /// The length of each fight in which the guardian died.
    pub turns_to_kill: Histogram,
}

impl SimulationTotals {
    /// Adds the game with this `number`.
    pub(super) fn add(&mut self, number: u64, record: &GameResult) {
        self.games += 1;
        self.turns += record.turns;
        self.gold.add(record.gold_found);
        self.gold_kept = self.gold_kept.saturating_add(record.gold_kept);
        self.add_observations(&record.observations);
        *self.games_by_deepest.entry(record.deepest).or_default() += 1;

        match record.outcome {
            Some(Outcome::Won) => {
                self.wins += 1;
                self.winning_turns.add(record.turns);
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

    fn add_observations(&mut self, observations: &Observations) {
        self.damage_to_enemies += observations.damage_to_enemies;
        self.ground_damage += observations.ground_damage;
        for (&stage, visit) in &observations.floors {
            self.floors.entry(stage).or_default().add(visit);
        }
        for (purchase, gold) in &observations.gold_spent {
            *self.gold_spent.entry(purchase.clone()).or_default() += gold;
        }
        for (&id, fight) in &observations.guardian_fights {
            let guardian = self.guardians.entry(id).or_default();
            guardian.fights += 1;
            guardian.deaths += u64::from(fight.is_lost);
            if let Some(turns) = fight.turns_to_kill {
                guardian.turns_to_kill.add(turns);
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
            self.highlights.insert(highlight, (number, record.clone()));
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

    /// Returns the ground's part of all damage to enemies, from 0 to 1.
    pub fn ground_damage_share(&self) -> f64 {
        self.ground_damage as f64 / self.damage_to_enemies.max(1) as f64
    }

    /// Returns the gold that a game spent, on average.
    pub fn mean_gold_spent(&self) -> f64 {
        self.gold_spent.values().sum::<u64>() as f64 / self.games.max(1) as f64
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
