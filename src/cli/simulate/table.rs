//! The tables of `--compare` and `--sweep`, which put sets of rules beside one another.

use unicode_width::UnicodeWidthStr;

use super::results::{Results, Row, Variant};
use crate::cli::charts::{ChartStyle, REPORT_WIDTH};
use crate::cli::numbers::{count_of, percent_interval, with_commas};
use crate::sim::{Measure, VariantResults};

/// The column of a sweep's values is as wide as the widest of them, within these limits.
const MIN_VALUE_WIDTH: usize = 5;
const MAX_VALUE_WIDTH: usize = 20;
/// While games are played, the figures of at most this many sets of rules are shown.
const MAX_LIVE_ROWS: usize = 12;

/// Writes a line for each measure, with the defaults beside the user's rules.
pub fn comparison(results: &Results, style: ChartStyle) -> Vec<String> {
    let defaults = &results.rows[0];
    let yours = results.main_row();
    let title = "Your rules beside the defaults, on the same seeds";
    let mut lines = vec![
        style.heading(title, REPORT_WIDTH),
        comparison_columns([
            "",
            &defaults.variant.label,
            &yours.variant.label,
            "change",
            "noise",
        ]),
    ];
    for measure in Measure::ALL {
        lines.push(comparison_line(measure, defaults, yours, style));
    }
    if defaults.variant.rules == yours.variant.rules {
        let advice = "Your rules are the defaults. Change one in the config, or with --set.";
        lines.push(advice.to_owned());
    }
    lines.extend(stall_notices(results));
    lines
}

fn comparison_line(measure: Measure, defaults: &Row, yours: &Row, style: ChartStyle) -> String {
    let difference = yours.trial.difference(measure);
    let change = difference.change;
    let sign = if change < 0.0 { '-' } else { '+' };
    let verdict = if !difference.exceeds_noise() {
        "within noise"
    } else if change > 0.0 {
        "higher, beyond noise"
    } else {
        "lower, beyond noise"
    };
    let columns = comparison_columns([
        title(measure),
        &figure(measure, defaults.trial.totals.mean(measure)),
        &figure(measure, yours.trial.totals.mean(measure)),
        &format!("{sign}{}", figure(measure, change.abs())),
        &format!("{}{}", style.plus_minus, figure(measure, difference.noise)),
    ]);
    format!("{columns}   {verdict}")
}

fn comparison_columns([measure, defaults, yours, change, noise]: [&str; 5]) -> String {
    format!("{measure:<14}{defaults:>10}{yours:>10}{change:>10}{noise:>11}")
}

/// Writes a line for each value of the setting `key`.
pub fn sweep(results: &Results, key: &str, style: ChartStyle) -> Vec<String> {
    let rows: Vec<_> = results
        .rows
        .iter()
        .map(|row| (&row.variant, &row.trial))
        .collect();
    let mut lines = vec![style.heading(&format!("Each value of {key}"), REPORT_WIDTH)];
    lines.extend(main_figures("Value", &rows, style));
    lines.push(String::new());
    lines.push("* differs from the first row by more than noise".to_owned());
    lines.extend(stall_notices(results));
    lines
}

/// Writes the table that stands above the progress bar while the games are played.
pub fn figures_so_far(
    variants: &[Variant],
    so_far: &[VariantResults],
    style: ChartStyle,
) -> String {
    let rows: Vec<_> = variants.iter().zip(so_far).take(MAX_LIVE_ROWS).collect();
    main_figures("", &rows, style).join("\n") + "\n"
}

/// Writes a line of titles, and a line for each set of rules.
fn main_figures(
    label_title: &str,
    rows: &[(&Variant, &VariantResults)],
    style: ChartStyle,
) -> Vec<String> {
    let widths = rows.iter().map(|(variant, _)| variant.label.width());
    let widest = widths.max().unwrap_or(0);
    let label_width = widest.clamp(MIN_VALUE_WIDTH, MAX_VALUE_WIDTH);

    // The space after each title stands above the marks of the figures.
    let titles = Measure::ALL.map(|measure| format!("{} ", title(measure)));
    let label_title = style.elided(label_title, label_width);
    let mut lines = vec![sweep_columns(&label_title, titles, "95% interval")];
    for (variant, trial) in rows {
        let label = style.elided(&variant.label, label_width);
        let figures = Measure::ALL.map(|measure| marked_figure(measure, trial));
        let (low, high) = trial.totals.win_interval();
        lines.push(sweep_columns(&label, figures, &percent_interval(low, high)));
    }
    lines
}

fn sweep_columns(value: &str, [wins, depth, gold, turns]: [String; 4], interval: &str) -> String {
    format!("{value}{wins:>10}{interval:>15}{depth:>11}{gold:>12}{turns:>11}")
}

/// Follows the figure with `*` if it differs from that of the first row by more than noise.
fn marked_figure(measure: Measure, trial: &VariantResults) -> String {
    let differs = trial.difference(measure).exceeds_noise();
    let mark = if differs { '*' } else { ' ' };
    format!("{}{mark}", figure(measure, trial.totals.mean(measure)))
}

fn stall_notices(results: &Results) -> Vec<String> {
    let mut notices = Vec::new();
    for row in &results.rows {
        let stalls = row.trial.totals.stalls;
        if stalls > 0 {
            let games = count_of(stalls, "game");
            notices.push(format!("{games} stalled with {}.", row.variant.label));
        }
    }
    notices
}

fn title(measure: Measure) -> &'static str {
    match measure {
        Measure::WinRate => "Win rate",
        Measure::Depth => "Deepest",
        Measure::Gold => "Gold found",
        Measure::Turns => "Turns",
    }
}

/// Writes a value of `measure` in the unit and precision that suit it.
fn figure(measure: Measure, value: f64) -> String {
    match measure {
        Measure::WinRate => format!("{:.1}%", 100.0 * value),
        Measure::Depth => format!("{value:.1}"),
        Measure::Gold | Measure::Turns => with_commas(value.round() as u64),
    }
}
