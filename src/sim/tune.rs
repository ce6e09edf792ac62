//! Finds the value of one number at which a bot wins a given share of its games.
//!
//! A few games at ever wider steps find values on both sides of the target. Each later batch is played
//! where all the games so far put the target, by centred isotonic regression. That assumes only that
//! the rate moves one way. Then the answer is checked on games that had no part in finding it.

use super::stats::wilson;

/// The shares of the check's games that one wide step gets, and that one later batch gets.
const STEP_SHARE: u64 = 16;
const BATCH_SHARE: u64 = 8;
const BATCHES: usize = 11;
const FEWEST_GAMES: u64 = 8;
/// Each step from the start is this many times as wide as the last.
const WIDENING: f64 = 3.0;
/// Samples count as near the target within these log-odds of it.
const NEAR: f64 = 0.5;
/// The search has noise of its own, so a check may miss by this many times its own.
const TOLERANCE: f64 = 1.5;

#[derive(Clone, Debug)]
pub struct Tuning {
    /// The win rate to reach, from 0 to 1.
    pub target: f64,
    pub start: f64,
    pub min: f64,
    pub max: f64,
    pub is_whole: bool,
    /// Games in a check. The search takes less than twice as many.
    pub games: u64,
}

/// Games played at one value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    pub value: f64,
    pub games: u64,
    pub wins: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Search,
    Check,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Answer {
    /// The check, or else the nearest that the search had come.
    pub sample: Sample,
    pub is_reached: bool,
}

impl Sample {
    pub fn rate(&self) -> f64 {
        self.wins as f64 / self.games.max(1) as f64
    }

    pub fn interval(&self) -> (f64, f64) {
        wilson(self.wins, self.games)
    }

    /// Whether `rate` lies in the interval, once that is stretched by `slack`.
    fn allows(&self, rate: f64, slack: f64) -> bool {
        let (low, high) = self.interval();
        let own = self.rate();
        (own - (own - low) * slack - 1e-9..=own + (high - own) * slack + 1e-9).contains(&rate)
    }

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
    /// `play` gives the wins in that many new games at a value, or `None` to stop.
    /// There is no answer only if it stops at once.
    pub fn run(&self, mut play: impl FnMut(Stage, f64, u64) -> Option<u64>) -> Option<Answer> {
        let mut search = Search {
            tuning: self,
            samples: Vec::new(),
        };
        search.run(&mut play).or_else(|| {
            Some(Answer {
                sample: search.nearest()?,
                is_reached: false,
            })
        })
    }

    /// About how many games a run takes.
    pub fn expected_games(&self) -> u64 {
        3 * self.share(STEP_SHARE) + BATCHES as u64 * self.share(BATCH_SHARE) + self.games
    }

    fn share(&self, parts: u64) -> u64 {
        (self.games / parts).max(FEWEST_GAMES)
    }

    /// Whole, or to three digits, and in range.
    fn tidy(&self, value: f64) -> f64 {
        let rounded = if self.is_whole {
            value.round()
        } else {
            format!("{value:.2e}").parse().unwrap_or(value)
        };
        rounded.clamp(self.min, self.max)
    }
}

struct Search<'a> {
    tuning: &'a Tuning,
    /// In the order of their values, which all differ.
    samples: Vec<Sample>,
}

type Play<'a> = dyn FnMut(Stage, f64, u64) -> Option<u64> + 'a;

impl Search<'_> {
    fn run(&mut self, play: &mut Play) -> Option<Answer> {
        let tuning = self.tuning;
        self.sample(Stage::Search, tuning.start, tuning.share(STEP_SHARE), play)?;
        let mut batches = 0;
        while batches < BATCHES {
            match (self.crossing(0.0), self.wider_step()) {
                (None, Some(value)) => {
                    self.sample(Stage::Search, value, tuning.share(STEP_SHARE), play)?
                }
                (None, None) if !self.nearest()?.allows(tuning.target, TOLERANCE) => break,
                _ => {
                    batches += 1;
                    self.sample(
                        Stage::Search,
                        self.estimate()?,
                        tuning.share(BATCH_SHARE),
                        play,
                    )?
                }
            };
        }
        let mut sample = self.sample(Stage::Check, self.estimate()?, tuning.games, play)?;
        // A check that misses joins the search, which gets one more try.
        if !sample.allows(tuning.target, 1.0)
            && self.crossing(0.0).is_some()
            && self.estimate()? != sample.value
        {
            sample = self.sample(Stage::Check, self.estimate()?, tuning.games, play)?;
        }
        Some(Answer {
            sample,
            is_reached: sample.allows(tuning.target, TOLERANCE),
        })
    }

    fn sample(&mut self, stage: Stage, value: f64, games: u64, play: &mut Play) -> Option<Sample> {
        let sample = Sample {
            value,
            games,
            wins: play(stage, value, games)?,
        };
        match self
            .samples
            .binary_search_by(|other| other.value.total_cmp(&value))
        {
            Ok(at) => {
                self.samples[at] = Sample {
                    value,
                    ..self.samples[at].pooled(sample)
                }
            }
            Err(at) => self.samples.insert(at, sample),
        }
        Some(sample)
    }

    fn miss(&self, sample: &Sample) -> f64 {
        (sample.rate() - self.tuning.target).abs()
    }

    /// Of equals, the one that changes the least.
    fn nearest(&self) -> Option<Sample> {
        let change = |sample: &Sample| (sample.value - self.tuning.start).abs();
        let order = |a: &Sample, b: &Sample| {
            self.miss(a)
                .total_cmp(&self.miss(b))
                .then(change(a).total_cmp(&change(b)))
        };
        self.samples.iter().copied().min_by(order)
    }

    fn estimate(&self) -> Option<f64> {
        let value = self
            .centre()
            .or_else(|| self.crossing(0.0))
            .or_else(|| Some(self.nearest()?.value))?;
        Some(self.tuning.tidy(value))
    }

    /// All the games near the target as one sample, moved along the curve's slope onto the target.
    /// That is steadier than the crossing, which rests on two samples.
    fn centre(&self) -> Option<f64> {
        let below = self.crossing(-NEAR)?;
        let above = self.crossing(NEAR)?;
        let span = below.min(above)..=below.max(above);
        let near = self
            .samples
            .iter()
            .copied()
            .filter(|it| span.contains(&it.value))
            .reduce(Sample::pooled)?;
        let gap = log_odds(self.tuning.target) - log_odds(near.rate());
        Some((near.value + gap * (above - below) / (2.0 * NEAR)).clamp(*span.start(), *span.end()))
    }

    /// The next value beyond those tried, on the side that is nearer the target. A side is closed
    /// at the end of the range, and once it is clearly leading away.
    fn wider_step(&self) -> Option<f64> {
        let Tuning {
            start,
            min,
            max,
            is_whole,
            ..
        } = *self.tuning;
        let first_step = if start == 0.0 && !is_whole {
            0.1
        } else {
            (start.abs() / 2.0).max(is_whole.into())
        };
        let nearest = self.nearest()?;
        let is_open = |edge: &Sample| {
            self.miss(edge) <= self.miss(&nearest) || edge.allows(nearest.rate(), 2.0)
        };
        let sides = [
            (self.samples.last()?, max, 1.0),
            (self.samples.first()?, min, -1.0),
        ];
        let steps = sides
            .into_iter()
            .filter(|&(edge, end, _)| edge.value != end && is_open(edge))
            .map(|(edge, _, way)| {
                let step = ((edge.value - start).abs() * WIDENING).max(first_step);
                (self.miss(edge), step, self.tuning.tidy(start + way * step))
            });
        steps
            .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)))
            .map(|(.., value)| value)
    }

    /// The value at which the samples pass the log-odds of the target plus `offset`, if they do.
    fn crossing(&self, offset: f64) -> Option<f64> {
        let curves = [true, false].map(|is_rising| steady(&self.samples, is_rising));
        // The curve that explains the games better keeps more of their differences.
        let spread = |curve: &[Sample]| {
            curve
                .iter()
                .map(|it| it.rate() * it.wins as f64)
                .sum::<f64>()
        };
        let curve = curves
            .into_iter()
            .max_by(|a, b| spread(a).total_cmp(&spread(b)))?;
        let gap = |sample: &Sample| log_odds(sample.rate()) - log_odds(self.tuning.target) - offset;
        let pair = curve
            .windows(2)
            .find(|pair| gap(&pair[0]) * gap(&pair[1]) <= 0.0 && gap(&pair[0]) != gap(&pair[1]))?;
        let part = gap(&pair[0]) / (gap(&pair[0]) - gap(&pair[1]));
        Some(pair[0].value + part * (pair[1].value - pair[0].value))
    }
}

/// The samples, with neighbours pooled until their rates only rise, or only fall.
fn steady(samples: &[Sample], is_rising: bool) -> Vec<Sample> {
    let mut curve: Vec<Sample> = Vec::new();
    for &sample in samples {
        let mut next = sample;
        while let Some(last) = curve
            .pop_if(|last| last.rate() != next.rate() && (last.rate() < next.rate()) != is_rising)
        {
            next = last.pooled(next);
        }
        curve.push(next);
    }
    curve
}

/// A win rate is close to a straight line on this scale.
fn log_odds(rate: f64) -> f64 {
    let rate = rate.clamp(0.005, 0.995);
    (rate / (1.0 - rate)).ln()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    type Curve = fn(f64) -> f64;

    const PERCENT: Tuning = Tuning {
        target: 0.15,
        start: 100.0,
        min: 1.0,
        max: 10_000.0,
        is_whole: true,
        games: 1000,
    };

    /// The answer for games that are won with the chance that `curve` gives, and how many it took.
    fn tune(tuning: &Tuning, seed: u64, curve: Curve) -> (Answer, u64) {
        let mut rng = Rng::new(seed);
        let mut played = 0;
        let answer = tuning.run(|_, value, games| {
            assert!((tuning.min..=tuning.max).contains(&value));
            played += games;
            Some(
                (0..games)
                    .filter(|_| (rng.below(100_000) as f64) < curve(value) * 100_000.0)
                    .count() as u64,
            )
        });
        (answer.unwrap(), played)
    }

    #[test]
    fn it_finds_the_target_on_curves_of_every_shape_within_its_budget() {
        let fraction = Tuning {
            start: 0.04,
            min: 0.0,
            max: 1000.0,
            is_whole: false,
            ..PERCENT
        };
        let curves: [(Tuning, Curve); 5] = [
            (PERCENT, |value| 1.0 / (1.0 + (value / 85.0).powi(4))),
            (PERCENT, |value| 1.0 / (1.0 + (value / 20.0).powi(5))),
            (PERCENT, |value| 0.4 / (1.0 + (900.0 / value).powi(3))),
            (
                Tuning {
                    target: 0.9,
                    ..PERCENT
                },
                |value| 1.0 / (1.0 + (value / 85.0).powi(4)),
            ),
            (fraction, |value| 0.5 * (-8.0 * value).exp()),
        ];
        for (index, (tuning, curve)) in curves.into_iter().enumerate() {
            let is_good = |&(answer, played): &(Answer, u64)| {
                answer.is_reached
                    && (curve(answer.sample.value) - tuning.target).abs() < 0.03
                    && played <= 4000
            };
            let good = (0..200)
                .map(|seed| tune(&tuning, seed, curve))
                .filter(is_good)
                .count();
            assert!(good >= 180, "curve {index}: {good} of 200");
        }
    }

    #[test]
    fn a_target_out_of_reach_gets_the_nearest_value() {
        let (answer, played) = tune(
            &Tuning {
                target: 0.9,
                ..PERCENT
            },
            1,
            |value| 0.6 - (value / 500.0).min(0.6),
        );
        assert!(
            !answer.is_reached && answer.sample.value <= 50.0 && played < 2000,
            "{answer:?}"
        );
        let (answer, _) = tune(&PERCENT, 1, |_| 0.0);
        assert_eq!((answer.is_reached, answer.sample.value), (false, 100.0));
        let (answer, _) = tune(
            &Tuning {
                target: 0.5,
                ..PERCENT
            },
            1,
            |value| if value < 300.0 { 0.9 } else { 0.1 },
        );
        assert!(!answer.is_reached, "{answer:?}");
    }

    #[test]
    fn a_search_that_is_stopped_claims_nothing() {
        let mut wins = [Some(9), None].into_iter();
        let answer = PERCENT.run(|_, _, _| wins.next()?).unwrap();
        assert_eq!((answer.is_reached, answer.sample.value), (false, 100.0));
        assert_eq!(PERCENT.run(|_, _, _| None), None);
    }
}
