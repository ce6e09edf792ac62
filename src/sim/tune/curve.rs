//! Fits a curve that only rises or only falls through noisy win rates, by isotonic regression.

use super::TuningSample;

#[derive(Clone, Copy)]
enum Trend {
    Rising,
    Falling,
}

/// Returns the value at which the curve through `samples` has these log-odds of winning, or `None`
/// if it does not get there. The samples must be sorted by value.
pub fn crossing(samples: &[TuningSample], target_log_odds: f64) -> Option<f64> {
    let rising = fit(samples, Trend::Rising);
    let falling = fit(samples, Trend::Falling);
    let curve = if goodness(&rising) > goodness(&falling) {
        rising
    } else {
        falling
    };

    for pair in curve.windows(2) {
        let left_gap = log_odds(pair[0].win_rate()) - target_log_odds;
        let right_gap = log_odds(pair[1].win_rate()) - target_log_odds;
        let is_target_between = left_gap * right_gap <= 0.0 && left_gap != right_gap;
        if is_target_between {
            let fraction = left_gap / (left_gap - right_gap);
            return Some(pair[0].value + fraction * (pair[1].value - pair[0].value));
        }
    }
    None
}

/// Pools neighbouring samples until their rates follow `trend`.
fn fit(samples: &[TuningSample], trend: Trend) -> Vec<TuningSample> {
    let breaks_trend = |left: &TuningSample, right: &TuningSample| match trend {
        Trend::Rising => left.win_rate() > right.win_rate(),
        Trend::Falling => left.win_rate() < right.win_rate(),
    };

    let mut curve: Vec<TuningSample> = Vec::new();
    for &sample in samples {
        let mut next = sample;
        while let Some(previous) = curve.pop_if(|previous| breaks_trend(previous, &next)) {
            next = previous.pooled(next);
        }
        curve.push(next);
    }
    curve
}

/// Scores how well a curve explains the games. A sample's squared error is `wins - wins * rate`.
/// All curves have the same total of wins, so the higher this sum, the lower the error.
fn goodness(curve: &[TuningSample]) -> f64 {
    curve
        .iter()
        .map(|sample| sample.win_rate() * sample.wins as f64)
        .sum()
}

/// Converts a win rate to a scale on which it is close to a straight line in the tuned value.
pub fn log_odds(rate: f64) -> f64 {
    // Rates of exactly 0 and 1 have no finite log-odds.
    let rate = rate.clamp(0.005, 0.995);
    (rate / (1.0 - rate)).ln()
}
