//! Many games on many threads.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

use super::play::{Record, play};
use super::{Difference, Measure, Totals};
use crate::bot::Style;
use crate::rng::Seed;
use crate::rules::Rules;

#[derive(Clone, Debug)]
pub struct Simulation {
    pub style: Style,
    /// The others count up from it.
    pub first_seed: Seed,
    pub games: u64,
    /// 0 is one for each core.
    pub threads: usize,
}

/// What came of one set of rules.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trial {
    pub stats: Totals,
    differences: [Difference; Measure::ALL.len()],
}

impl Trial {
    /// From the first set of rules to this one.
    pub fn difference(&self, measure: Measure) -> Difference {
        self.differences[measure as usize]
    }

    fn add(&mut self, number: u64, record: &Record, reference: &Record) {
        self.stats.add(number, record);
        for measure in Measure::ALL {
            self.differences[measure as usize].add(measure.of(record) - measure.of(reference));
        }
    }
}

impl Simulation {
    /// Plays each seed under each of `variants`, and calls `on_seed` when it has.
    /// Once `stop` is raised, it returns the seeds that all variants have finished.
    pub fn run(
        &self,
        variants: &[Arc<Rules>],
        stop: &AtomicBool,
        on_seed: impl Fn() + Sync,
    ) -> Result<Vec<Trial>, ThreadPoolBuildError> {
        let next = AtomicU64::new(0);
        let trials = Mutex::new(vec![Trial::default(); variants.len()]);
        ThreadPoolBuilder::new()
            .num_threads(self.threads)
            .build()?
            .broadcast(|_| {
                // The game clones its `Arc` every turn, and threads that shared one would fight over the counter.
                let variants: Vec<Arc<Rules>> = variants
                    .iter()
                    .map(|rules| Arc::new(Rules::clone(rules)))
                    .collect();
                let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
                for number in numbers.take_while(|&number| number < self.games) {
                    let games = variants
                        .iter()
                        .map(|rules| play(rules, self.first_seed.plus(number), self.style, stop));
                    let Some(records) = games.collect::<Option<Vec<Record>>>() else {
                        break;
                    };
                    let mut trials = trials.lock().unwrap_or_else(PoisonError::into_inner);
                    trials
                        .iter_mut()
                        .zip(&records)
                        .for_each(|(trial, record)| trial.add(number, record, &records[0]));
                    drop(trials);
                    on_seed();
                }
            });
        Ok(trials.into_inner().unwrap_or_else(PoisonError::into_inner))
    }
}
