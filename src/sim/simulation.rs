//! Plays many games on many threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

use super::paired::PairedDifference;
use super::play::{GameResult, play};
use super::{Difference, Measure, SimulationTotals};
use crate::bot::BotStyle;
use crate::rng::Seed;
use crate::rules::Rules;

/// A batch of games for a bot to play.
#[derive(Clone, Debug)]
pub struct Simulation {
    pub style: BotStyle,
    /// The seed of the first game. The others count up from it.
    pub first_seed: Seed,
    pub games: u64,
    /// The number of threads, or 0 for one on each core.
    pub threads: usize,
}

/// The results of all games under one set of rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct VariantResults {
    pub totals: SimulationTotals,
    differences: [PairedDifference; Measure::ALL.len()],
}

impl VariantResults {
    /// Returns how a measure changed from the first set of rules to this one.
    pub fn difference(&self, measure: Measure) -> Difference {
        self.differences[measure as usize].difference()
    }

    /// Adds a game. `baseline` is the game with the same seed under the first set of rules.
    fn add(&mut self, number: u64, record: &GameResult, baseline: &GameResult) {
        self.totals.add(number, record);
        for measure in Measure::ALL {
            self.differences[measure as usize].add(measure.of(record) - measure.of(baseline));
        }
    }
}

impl Simulation {
    /// Plays each seed under each of `variants`, and after each seed calls `on_seed` with the results
    /// so far. Once `stop` is set, it returns the results of the seeds that all variants have finished.
    pub fn run(
        &self,
        variants: &[Arc<Rules>],
        stop: &AtomicBool,
        on_seed: impl Fn(&[VariantResults]) + Sync,
    ) -> Result<Vec<VariantResults>, ThreadPoolBuildError> {
        let next_number = AtomicU64::new(0);
        let trials = Mutex::new(vec![VariantResults::default(); variants.len()]);
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).build()?;

        pool.broadcast(|_| {
            // Each thread gets its own copy of the rules. The game clones its `Arc` every turn, and
            // threads that shared one would slow each other down over the reference count.
            let variants: Vec<Arc<Rules>> = variants
                .iter()
                .map(|rules| Arc::new(Rules::clone(rules)))
                .collect();
            loop {
                let number = next_number.fetch_add(1, Ordering::Relaxed);
                if number >= self.games {
                    break;
                }
                let Some(records) = self.play_seed(number, &variants, stop) else {
                    break;
                };
                let mut trials = trials.lock().unwrap_or_else(PoisonError::into_inner);
                for (trial, record) in trials.iter_mut().zip(&records) {
                    trial.add(number, record, &records[0]);
                }
                on_seed(&trials);
            }
        });
        Ok(trials.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Plays the game with this `number` under each variant. Returns `None` if it was stopped.
    fn play_seed(
        &self,
        number: u64,
        variants: &[Arc<Rules>],
        stop: &AtomicBool,
    ) -> Option<Vec<GameResult>> {
        let seed = self.first_seed.plus(number);
        variants
            .iter()
            .map(|rules| play(rules, seed.clone(), self.style, stop))
            .collect()
    }
}
