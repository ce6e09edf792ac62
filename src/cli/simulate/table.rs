//! Sets of rules beside one another.

use unicode_width::UnicodeWidthStr;

use super::results::{Results, Variant};
use crate::cli::pen::{Pen, WIDTH, grouped, tallied};
use crate::sim::{Measure, Trial};
use crate::text::fitted;

pub fn comparison(results: &Results, pen: Pen) -> Vec<String> {
    let (old_rules, old) = &results.rows[0];
    let (new_rules, new) = &results.rows[1];
    let row = |measure: Measure| {
        let difference = new.difference(measure);
        let change = difference.mean();
        let sign = if difference.mean() < 0.0 { '-' } else { '+' };
        let verdict = match difference.exceeds_noise() {
            true if change > 0.0 => "higher, beyond noise",
            true => "lower, beyond noise",
            false => "within noise",
        };
        format!(
            "{:<14}{:>10}{:>10}{:>10}{:>11}   {verdict}",
            title(measure),
            figure(measure, old.stats.mean(measure)),
            figure(measure, new.stats.mean(measure)),
            format!("{sign}{}", figure(measure, change.abs())),
            format!("{}{}", pen.plus_minus, figure(measure, difference.noise())),
        )
    };
    let mut lines = vec![
        pen.heading("Your rules beside the defaults, on the same seeds", WIDTH),
        format!(
            "{:<14}{:>10}{:>10}{:>10}{:>11}",
            "", old_rules.label, new_rules.label, "change", "noise"
        ),
    ];
    lines.extend(Measure::ALL.map(row));
    if old_rules.rules == new_rules.rules {
        lines.push(
            "Your rules are the defaults. Change one in the config, or with --set.".to_owned(),
        );
    }
    lines.extend(stalls(results));
    lines
}

pub fn sweep(results: &Results, key: &str, pen: Pen) -> Vec<String> {
    let width = results
        .rows
        .iter()
        .map(|(variant, _)| variant.label.width())
        .max()
        .unwrap_or(0)
        .clamp(5, 20);
    let line = |label: &str, [wins, depth, gold, turns]: [String; 4], interval: &str| {
        format!(
            "{}{wins:>10}{interval:>15}{depth:>11}{gold:>12}{turns:>11}",
            fitted(label, width)
        )
    };
    let row = |(variant, trial): &(Variant, Trial)| {
        let mark = |measure: Measure| {
            if trial.difference(measure).exceeds_noise() {
                '*'
            } else {
                ' '
            }
        };
        let cells =
            Measure::ALL.map(|it| format!("{}{}", figure(it, trial.stats.mean(it)), mark(it)));
        let (low, high) = trial.stats.win_interval();
        line(
            &variant.label,
            cells,
            &format!("{:.1} to {:.1}%", 100.0 * low, 100.0 * high),
        )
    };
    let titles = Measure::ALL.map(|measure| format!("{} ", title(measure)));
    let mut lines = vec![
        pen.heading(&format!("Each value of {key}"), WIDTH),
        line("Value", titles, "95% interval"),
    ];
    lines.extend(results.rows.iter().map(row));
    lines.extend([
        String::new(),
        "* differs from the first row by more than noise".to_owned(),
    ]);
    lines.extend(stalls(results));
    lines
}

fn stalls(results: &Results) -> impl Iterator<Item = String> {
    let stalled = results
        .rows
        .iter()
        .filter(|(_, trial)| trial.stats.stalls > 0);
    stalled.map(|(variant, trial)| {
        format!(
            "{} stalled with {}.",
            tallied(trial.stats.stalls, "game"),
            variant.label
        )
    })
}

fn title(measure: Measure) -> &'static str {
    match measure {
        Measure::WinRate => "Win rate",
        Measure::Depth => "Deepest",
        Measure::Gold => "Gold found",
        Measure::Turns => "Turns",
    }
}

fn figure(measure: Measure, value: f64) -> String {
    match measure {
        Measure::WinRate => format!("{:.1}%", 100.0 * value),
        Measure::Depth => format!("{value:.1}"),
        Measure::Gold | Measure::Turns => grouped(value.round() as u64),
    }
}
