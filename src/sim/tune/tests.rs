//! Tunes against made-up win rates, whose right answers are known.

use super::*;
use crate::rng::Rng;

/// Gives the chance of winning at each value.
type Curve = fn(f64) -> f64;

const PERCENT: Tuning = Tuning {
    target: 0.15,
    start: 100.0,
    min: 1.0,
    max: 10_000.0,
    is_integer: true,
    games: 1000,
};

/// Tunes games that are won as `curve` says. Returns the answer and the number of games played.
fn tune(tuning: &Tuning, seed: u64, curve: Curve) -> (TuningResult, u64) {
    let mut rng = Rng::new(seed);
    let mut played = 0;
    let answer = tuning.run(|_, value, games| {
        assert!((tuning.min..=tuning.max).contains(&value));
        played += games;
        let mut wins = 0;
        for _ in 0..games {
            let roll = rng.below(100_000) as f64 / 100_000.0;
            if roll < curve(value) {
                wins += 1;
            }
        }
        Some(wins)
    });
    (answer.unwrap(), played)
}

#[test]
fn it_finds_the_target_on_curves_of_every_shape_within_its_budget() {
    let fraction = Tuning {
        start: 0.04,
        min: 0.0,
        max: 1000.0,
        is_integer: false,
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
        let is_good = |&(answer, played): &(TuningResult, u64)| {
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
}

#[test]
fn a_value_that_makes_no_difference_is_left_as_it_was() {
    let (answer, _) = tune(&PERCENT, 1, |_| 0.0);
    assert_eq!((answer.is_reached, answer.sample.value), (false, 100.0));
}

#[test]
fn a_target_that_the_rate_jumps_over_is_not_reached() {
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
