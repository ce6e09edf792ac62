//! The report for people, which fits in 80 columns. Each section is a list of lines.

use std::cmp::Reverse;

use unicode_width::UnicodeWidthStr;

use super::results::{Results, Row};
use super::{floors, table};
use crate::cli::charts::{ChartStyle, REPORT_WIDTH};
use crate::cli::numbers::{count_of, percent, percent_interval, with_commas};
use crate::game::Outcome;
use crate::rng::Seed;
use crate::rules::{ItemClass, Rules};
use crate::sim::{GameResult, Highlight, Measure, Purchase, SimulationTotals};
use crate::text::{fitted_to_width, names, outcome_phrase, sanitized};

/// The width of each of two sections that stand side by side.
const HALF_WIDTH: usize = 38;

/// A row of a bar chart is a label, a percent and a bar, with a space between them.
const MAX_LABEL_WIDTH: usize = 22;
const PERCENT_WIDTH: usize = 6;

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
            floors::changed_floors(&results.rows[0], row, style),
            side_by_side(&causes_of(&results.rows[0]), &causes_of(row)),
        ]
    } else {
        vec![
            summary(stats),
            floors::by_floor(row, style),
            floors::guardians(row, style),
            side_by_side(
                &deadliest("Deadliest, by share of deaths", row, style),
                &uses_of_gold(stats, style),
            ),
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
    let mut average = format!("Average   down to floor {depth:.1}, {turns} turns");
    if let Some(winning_turns) = stats.winning_turns.median() {
        average += &format!("; the median win takes {}", with_commas(winning_turns));
    }

    let found = with_commas(stats.mean(Measure::Gold).round() as u64);
    let spent = with_commas(stats.mean_gold_spent().round() as u64);
    let tenth_percentile = with_commas(stats.gold.percentile(10));
    let ninetieth_percentile = with_commas(stats.gold.percentile(90));
    let mut lines = vec![
        format!("Win rate  {win_rate} (95% interval: {interval})"),
        format!("Endings   {wins}, {deaths}, {stalls}"),
        average,
        format!(
            "Gold      {found} found and {spent} spent; 8 games in 10 find {tenth_percentile} to {ninetieth_percentile}"
        ),
    ];
    if stats.ground_damage > 0 {
        let share = percent(stats.ground_damage, stats.damage_to_enemies);
        lines.push(format!(
            "Ground    {share} of the damage to enemies: terrain, fire and collisions"
        ));
    }
    lines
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
    let mut lines = bar_chart(title, bars, stats.deaths(), style);
    if stats.deaths() == 0 {
        lines.push("Nobody died.".to_owned());
    }
    lines
}

/// Charts what the gold was spent on, and how much was still in the purse at the end.
fn uses_of_gold(stats: &SimulationTotals, style: ChartStyle) -> Vec<String> {
    let mut bars = vec![Bar {
        label: "never spent".to_owned(),
        count: stats.gold_kept,
    }];
    for (purchase, &count) in &stats.gold_spent {
        let label = purchase_name(purchase);
        bars.push(Bar { label, count });
    }
    let total = bars
        .iter()
        .map(|bar| bar.count)
        .fold(0, u64::saturating_add);
    bar_chart("Where the gold goes", bars, total, style)
}

pub fn purchase_name(purchase: &Purchase) -> String {
    let name = match purchase {
        Purchase::Item(ItemClass::Weapon) => "weapons",
        Purchase::Item(ItemClass::Armor) => "armour",
        Purchase::Item(ItemClass::Ring) => "rings",
        Purchase::Item(ItemClass::Wand) => "wands",
        Purchase::Item(ItemClass::Potion) => "potions",
        Purchase::Item(ItemClass::Scroll) => "scrolls",
        Purchase::Item(ItemClass::Food) => "food",
        Purchase::Identification => "identifying",
        Purchase::Service(name) => name,
    };
    name.to_owned()
}

/// Draws the longest of `bars`, each with its share of `total`.
fn bar_chart(title: &str, mut bars: Vec<Bar>, total: u64, style: ChartStyle) -> Vec<String> {
    bars.sort_by_key(|bar| Reverse(bar.count));
    bars.truncate(MAX_BARS);
    let longest = bars.first().map_or(0, |bar| bar.count);
    let widest_label = bars.iter().map(|bar| bar.label.width()).max();
    let label_width = widest_label.unwrap_or(0).min(MAX_LABEL_WIDTH);
    // The 2 is for the spaces between the three columns.
    let bar_width = HALF_WIDTH - label_width - PERCENT_WIDTH - 2;

    let mut lines = vec![style.heading(title, HALF_WIDTH)];
    for bar in bars {
        let label = style.elided(&bar.label, label_width);
        let share = percent(bar.count, total);
        let cells = style.bar(bar.count, longest, bar_width);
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
        let line = format!("{label:<14} {seed:>7}  {result}, turn {turn}");
        lines.push(style.elided(&line, REPORT_WIDTH));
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
