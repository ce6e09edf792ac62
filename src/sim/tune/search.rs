//! Decides which values to play games at.

use super::curve::{self, log_odds};
use super::{BATCHES, Tuning, TuningResult, TuningSample, TuningStage};

/// Each wide step goes this many times as far from the start as the one before.
const WIDENING: f64 = 3.0;
/// Samples within these log-odds of the target count as near it.
const NEAR: f64 = 0.5;
/// The search has noise of its own, so a check may miss the target by this many times its own noise.
const TOLERANCE: f64 = 1.5;
/// A side is given up once it is worse than the best sample by this many times its own noise.
const GIVE_UP_TOLERANCE: f64 = 2.0;

/// A search in progress. A method that plays games returns `None` if it was told to stop.
pub struct Search<'a, P> {
    tuning: &'a Tuning,
    play: P,
    /// All games so far, sorted by value, with one sample for each value.
    samples: Vec<TuningSample>,
}

/// A value beyond all those tried, on one side of the start.
struct WideStep {
    value: f64,
    distance_from_start: f64,
    /// How far the outermost sample on this side is from the target rate.
    miss: f64,
}

impl<'a, P: FnMut(TuningStage, f64, u64) -> Option<u64>> Search<'a, P> {
    pub fn new(tuning: &'a Tuning, play: P) -> Self {
        Self {
            tuning,
            play,
            samples: Vec::new(),
        }
    }

    pub fn run(&mut self) -> Option<TuningResult> {
        self.search()?;
        self.check()
    }

    /// Steps outwards until the target lies between two samples, and plays batches at the estimate.
    fn search(&mut self) -> Option<()> {
        let tuning = self.tuning;
        self.play_at(TuningStage::Search, tuning.start, tuning.games_per_step())?;

        let mut batches = 0;
        while batches < BATCHES {
            if self.crossing(0.0).is_none() {
                if let Some(value) = self.next_wide_step() {
                    self.play_at(TuningStage::Search, value, tuning.games_per_step())?;
                    continue;
                }
                let is_target_in_reach =
                    self.nearest()?.is_consistent_with(tuning.target, TOLERANCE);
                if !is_target_in_reach {
                    break;
                }
            }
            self.play_at(
                TuningStage::Search,
                self.estimate()?,
                tuning.games_per_batch(),
            )?;
            batches += 1;
        }
        Some(())
    }

    /// Tests the estimate on new games. A check that misses joins the samples, and if that changes
    /// the estimate, there is one more check.
    fn check(&mut self) -> Option<TuningResult> {
        let Tuning { target, games, .. } = *self.tuning;
        let mut sample = self.play_at(TuningStage::Check, self.estimate()?, games)?;

        let has_missed = !sample.is_consistent_with(target, 1.0);
        let new_estimate = self.estimate()?;
        if has_missed && self.crossing(0.0).is_some() && new_estimate != sample.value {
            sample = self.play_at(TuningStage::Check, new_estimate, games)?;
        }
        Some(TuningResult {
            sample,
            is_reached: sample.is_consistent_with(target, TOLERANCE),
        })
    }

    /// Plays new games at `value`, adds them to the samples, and returns the new games alone.
    fn play_at(&mut self, stage: TuningStage, value: f64, games: u64) -> Option<TuningSample> {
        let wins = (self.play)(stage, value, games)?;
        let sample = TuningSample { value, games, wins };
        match self
            .samples
            .binary_search_by(|other| other.value.total_cmp(&value))
        {
            Ok(index) => {
                self.samples[index].games += games;
                self.samples[index].wins += wins;
            }
            Err(index) => self.samples.insert(index, sample),
        }
        Some(sample)
    }

    /// Returns how far a sample's win rate is from the target.
    fn miss(&self, sample: &TuningSample) -> f64 {
        (sample.win_rate() - self.tuning.target).abs()
    }

    /// Returns the sample whose rate is nearest the target. A tie goes to the one nearest the start.
    pub fn nearest(&self) -> Option<TuningSample> {
        let change = |sample: &TuningSample| (sample.value - self.tuning.start).abs();
        self.samples.iter().copied().min_by(|a, b| {
            let by_miss = self.miss(a).total_cmp(&self.miss(b));
            by_miss.then(change(a).total_cmp(&change(b)))
        })
    }

    /// Returns the best guess so far at the value that gives the target rate.
    fn estimate(&self) -> Option<f64> {
        let value = match self.pooled_estimate().or_else(|| self.crossing(0.0)) {
            Some(value) => value,
            None => self.nearest()?.value,
        };
        Some(self.tuning.round_into_range(value))
    }

    /// Pools all games near the target into one sample, and moves that along the curve's slope onto
    /// the target. This is steadier than the crossing, which rests on only two samples.
    fn pooled_estimate(&self) -> Option<f64> {
        let below = self.crossing(-NEAR)?;
        let above = self.crossing(NEAR)?;
        let lowest = below.min(above);
        let highest = below.max(above);
        let is_near = |sample: &TuningSample| (lowest..=highest).contains(&sample.value);
        let pooled = self
            .samples
            .iter()
            .copied()
            .filter(is_near)
            .reduce(TuningSample::pooled)?;

        let log_odds_gap = log_odds(self.tuning.target) - log_odds(pooled.win_rate());
        let shift = log_odds_gap * (above - below) / (2.0 * NEAR);
        Some((pooled.value + shift).clamp(lowest, highest))
    }

    /// Returns the value at which the samples pass the target's log-odds plus `offset`, if they do.
    fn crossing(&self, offset: f64) -> Option<f64> {
        curve::crossing(&self.samples, log_odds(self.tuning.target) + offset)
    }

    /// Returns the next value beyond those tried, on the side whose rate is nearer the target.
    fn next_wide_step(&self) -> Option<f64> {
        let up = self.step_beyond(self.samples.last()?, self.tuning.max, 1.0);
        let down = self.step_beyond(self.samples.first()?, self.tuning.min, -1.0);
        let best = [up, down].into_iter().flatten().min_by(|a, b| {
            let by_miss = a.miss.total_cmp(&b.miss);
            by_miss.then(a.distance_from_start.total_cmp(&b.distance_from_start))
        })?;
        Some(best.value)
    }

    /// Returns the step past `outermost` in the direction of `sign`. There is none once that side
    /// has reached its `limit`, or clearly leads away from the target.
    fn step_beyond(&self, outermost: &TuningSample, limit: f64, sign: f64) -> Option<WideStep> {
        let nearest = self.nearest()?;
        let miss = self.miss(outermost);
        let leads_away = miss > self.miss(&nearest)
            && !outermost.is_consistent_with(nearest.win_rate(), GIVE_UP_TOLERANCE);
        if outermost.value == limit || leads_away {
            return None;
        }

        let start = self.tuning.start;
        let distance_from_start =
            ((outermost.value - start).abs() * WIDENING).max(self.first_step());
        let value = self
            .tuning
            .round_into_range(start + sign * distance_from_start);
        Some(WideStep {
            value,
            distance_from_start,
            miss,
        })
    }

    /// Returns how far from the start the first step goes: half the starting value, but never nothing.
    fn first_step(&self) -> f64 {
        let half = self.tuning.start.abs() / 2.0;
        if self.tuning.is_integer {
            half.max(1.0)
        } else if half == 0.0 {
            0.1
        } else {
            half
        }
    }
}
