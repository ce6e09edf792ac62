//! The report for people, which fits in 80 columns. Each section is a list of lines.

use std::cmp::Reverse;

use super::results::{Results, Row};
use super::table;
use crate::cli::charts::{ChartStyle, REPORT_WIDTH};
use crate::cli::numbers::{count_of, percent, percent_interval, with_commas};
use crate::game::Outcome;
use crate::rng::Seed;
use crate::rules::Rules;
use crate::sim::{GameResult, Highlight, Measure, SimulationTotals};
use crate::text::{fitted_to_width, names, outcome_phrase, sanitized};

/// The width of each of two sections that stand side by side.
const HALF_WIDTH: usize = 38;

/// The width that the labels of a column chart leave for its columns.
const COLUMNS_WIDTH: usize = REPORT_WIDTH - 8;
const MAX_COLUMN_SPACING: usize = 7;
const SURVIVAL_CHART_HEIGHT: usize = 6;
const DEATHS_CHART_HEIGHT: usize = 3;

/// A row of a bar chart is a label, a percent and a bar, with a space between them.
const LABEL_WIDTH: usize = 14;
const PERCENT_WIDTH: usize = 6;
const BAR_WIDTH: usize = HALF_WIDTH - LABEL_WIDTH - PERCENT_WIDTH - 2;
const MAX_BARS: usize = 8;

pub fn write(results: &Results, style: ChartStyle) -> String {
    let mut sections = vec![vec![title(results, style)]];
    sections.extend(body(results, style));

    let mut paragraphs = Vec::new();
    for section in sections.iter().filter(|section| !section.is_empty()) {
        let lines: Vec<&str> = section.iter().map(|line| line.trim_end()).collect();
        paragraphs.push(lines.join("\n"));
    }
    paragraphs.join("\n\n")
}

fn title(results: &Results, style: ChartStyle) -> String {
    let ruleset = sanitized(&results.config.title());
    let mut player = format!("{} bot", results.args.bot_options.bot);
    if let Some(class) = results.class() {
        player += &format!(" as {class}");
    }
    let games = count_of(results.main_row().trial.totals.games, "game");
    let seed = &results.first_seed;
    let dot = style.separator;
    format!("{ruleset} {dot} {player} {dot} {games} from seed {seed}")
}

fn body(results: &Results, style: ChartStyle) -> Vec<Vec<String>> {
    let row = results.main_row();
    let stats = &row.trial.totals;
    let rules = &row.variant.rules;
    if stats.games == 0 {
        vec![vec!["No game had ended.".to_owned()]]
    } else if let Some(sweep) = &results.args.sweep {
        vec![table::sweep(results, &sweep.key, style)]
    } else if results.args.compare {
        let causes_of =
            |row: &Row| deadliest(&format!("Deadliest: {}", row.variant.label), row, style);
        vec![
            table::comparison(results, style),
            side_by_side(&causes_of(&results.rows[0]), &causes_of(row)),
        ]
    } else {
        vec![
            summary(stats),
            floor_charts(stats, rules.dungeon.floors, style),
            side_by_side(&deadliest("Deadliest", row, style), &gold(stats, style)),
            notable_seeds(stats, rules, &results.first_seed, style),
        ]
    }
}

fn summary(stats: &SimulationTotals) -> Vec<String> {
    let win_rate = percent(stats.wins, stats.games);
    let (low, high) = stats.win_interval();
    let interval = percent_interval(low, high);

    let wins = count_of(stats.wins, "win");
    let mut deaths = count_of(stats.deaths(), "death");
    if stats.deaths_with_prize > 0 {
        deaths += &format!(" ({} on the way out)", with_commas(stats.deaths_with_prize));
    }
    let stalls = count_of(stats.stalls, "stall");

    let depth = stats.mean(Measure::Depth);
    let turns = with_commas(stats.mean(Measure::Turns).round() as u64);
    let gold = with_commas(stats.mean(Measure::Gold).round() as u64);
    let median = with_commas(stats.gold.percentile(50));
    vec![
        format!("Win rate  {win_rate} (95% interval: {interval})"),
        format!("Endings   {wins}, {deaths}, {stalls}"),
        format!(
            "Average   down to floor {depth:.1}, {turns} turns, {gold} gold found (median {median})"
        ),
    ]
}

/// Charts how many games reach each floor, and how many end on it. Where the floors outnumber the
/// columns, a column stands for several.
fn floor_charts(stats: &SimulationTotals, floors: u32, style: ChartStyle) -> Vec<String> {
    if floors == 1 {
        return Vec::new();
    }
    let floors_per_column = floors.div_ceil(COLUMNS_WIDTH as u32);
    let first_floors: Vec<u32> = (1..=floors).step_by(floors_per_column as usize).collect();
    let spacing = (COLUMNS_WIDTH / first_floors.len()).min(MAX_COLUMN_SPACING);
    let axis = floor_axis(&first_floors, floors, spacing);

    let mut reaching = Vec::new();
    let mut deaths: Vec<u64> = Vec::new();
    for &first in &first_floors {
        reaching.push(stats.games_reaching(first));
        let in_column = stats
            .deaths_by_depth
            .range(first..first + floors_per_column);
        deaths.push(in_column.map(|(_, count)| count).sum());
    }

    let mut lines = vec![style.heading("Games that reach each floor", REPORT_WIDTH)];
    lines.extend(style.columns(&reaching, SURVIVAL_CHART_HEIGHT, spacing, "100%"));
    lines.push(axis.clone());

    let most_deaths = deaths.iter().copied().max().unwrap_or(0);
    if most_deaths > 0 {
        let top_label = percent(most_deaths, stats.deaths());
        lines.push(String::new());
        lines.push(style.heading("Share of the deaths on each floor", REPORT_WIDTH));
        lines.extend(style.columns(&deaths, DEATHS_CHART_HEIGHT, spacing, &top_label));
        lines.push(axis);
    }
    lines
}

/// Numbers as many of the columns as there is room for.
fn floor_axis(first_floors: &[u32], floors: u32, spacing: usize) -> String {
    let widest_label = floors.to_string().len() + 1;
    let columns_per_label = widest_label.div_ceil(spacing);
    let width = columns_per_label * spacing;

    let mut axis = " floor  ".to_owned();
    for floor in first_floors.iter().step_by(columns_per_label) {
        axis += &format!("{floor:<width$}");
    }
    fitted_to_width(&axis, REPORT_WIDTH + 1)
}

struct Bar {
    label: String,
    count: u64,
}

/// Charts the commonest causes of death.
fn deadliest(title: &str, row: &Row, style: ChartStyle) -> Vec<String> {
    let stats = &row.trial.totals;
    let mut bars = Vec::new();
    for (&cause, &count) in &stats.deaths_by_cause {
        let label = names::cause(cause, &row.variant.rules);
        bars.push(Bar { label, count });
    }
    bars.sort_by_key(|bar| Reverse(bar.count));
    bars.truncate(MAX_BARS);

    let mut lines = bar_chart(title, &bars, stats.deaths(), style);
    if bars.is_empty() {
        lines.push("Nobody died.".to_owned());
    }
    lines
}

/// Charts how many games found how much gold.
fn gold(stats: &SimulationTotals, style: ChartStyle) -> Vec<String> {
    // The richest few share the last bar, so that they do not squeeze all others into the first.
    let top = stats.gold.percentile(98);
    let gold_per_bar = round_bar_size(top);

    let mut bars = Vec::new();
    for index in 0..=top / gold_per_bar {
        let label = format!("from {}", with_commas(index * gold_per_bar));
        bars.push(Bar { label, count: 0 });
    }
    for (gold, games) in stats.gold.values() {
        let index = gold.min(top) / gold_per_bar;
        bars[index as usize].count += games;
    }
    bar_chart("Gold found", &bars, stats.games, style)
}

/// Returns the least of 1, 2, 3, 4, 5, 10, 20 and so on that covers 0 to `top` in `MAX_BARS` bars.
fn round_bar_size(top: u64) -> u64 {
    for power in 0..u64::MAX.ilog10() {
        for digit in 1..=5 {
            let size = digit * 10_u64.pow(power);
            if top / size < MAX_BARS as u64 {
                return size;
            }
        }
    }
    u64::MAX
}

/// Draws each bar with its share of `total`.
fn bar_chart(title: &str, bars: &[Bar], total: u64, style: ChartStyle) -> Vec<String> {
    let longest = bars.iter().map(|bar| bar.count).max().unwrap_or(0);
    let mut lines = vec![style.heading(title, HALF_WIDTH)];
    for bar in bars {
        let label = fitted_to_width(&bar.label, LABEL_WIDTH);
        let share = percent(bar.count, total);
        let cells = style.bar(bar.count, longest, BAR_WIDTH);
        lines.push(format!("{label} {share:>PERCENT_WIDTH$} {cells}"));
    }
    lines
}

fn side_by_side(left: &[String], right: &[String]) -> Vec<String> {
    let half = |lines: &[String], row: usize| {
        let line = lines.get(row).map_or("", String::as_str);
        fitted_to_width(line, HALF_WIDTH)
    };
    (0..left.len().max(right.len()))
        .map(|row| format!("{}   {}", half(left, row), half(right, row)))
        .collect()
}

fn notable_seeds(
    stats: &SimulationTotals,
    rules: &Rules,
    first_seed: &Seed,
    style: ChartStyle,
) -> Vec<String> {
    let mut lines = vec![style.heading("Seeds worth replaying with `watch --seed`", REPORT_WIDTH)];
    for (highlight, (game_number, record)) in &stats.highlights {
        let label = match highlight {
            Highlight::BestWin => "Best win",
            Highlight::FastestWin => "Fastest win",
            Highlight::ClosestLoss => "Closest loss",
            Highlight::QuickestDeath => "Quickest death",
            Highlight::Stall => "First stall",
        };
        let result = how_it_ended(record, rules);
        let seed = first_seed.plus(*game_number);
        let turn = with_commas(record.turns);
        lines.push(format!("{label:<14} {seed:>7}  {result}, turn {turn}"));
    }
    lines
}

fn how_it_ended(record: &GameResult, rules: &Rules) -> String {
    match record.outcome {
        Some(Outcome::Won) => format!("Scored {}", with_commas(record.score)),
        Some(outcome) => format!(
            "{} on floor {}",
            outcome_phrase(outcome, rules),
            record.depth
        ),
        None => format!("Stuck on floor {}", record.depth),
    }
}
