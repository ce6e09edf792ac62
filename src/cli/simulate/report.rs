//! The report for people, 80 columns wide.

use super::results::{Results, Variant};
use super::table;
use crate::cli::pen::{Pen, WIDTH, grouped, percent, tallied};
use crate::game::Outcome;
use crate::rng::Seed;
use crate::rules::Rules;
use crate::sim::{Highlight, Measure, Record, Totals, Trial};
use crate::text::{clean, ending, fitted, names};

const HALF: usize = 38;
/// What the labels of a column chart leave for the columns.
const CHART_WIDTH: usize = WIDTH - 8;
const LIST_ROWS: usize = 8;

pub fn write(results: &Results, pen: Pen) -> String {
    let (variant, trial) = results.subject();
    let stats = &trial.stats;
    let rules = &*variant.rules;
    let first = &results.first_seed;
    let ruleset = clean(&results.config.title());
    let bot = results.args.players.bot;
    let games = tallied(stats.games, "game");
    let dot = pen.dot;
    let class = results
        .class()
        .map(|class| format!(" as {class}"))
        .unwrap_or_default();
    let mut sections = vec![vec![format!(
        "{ruleset} {dot} {bot} bot{class} {dot} {games} from seed {first}"
    )]];
    if stats.games == 0 {
        sections.push(vec!["No game had ended.".to_owned()]);
    } else if let Some(sweep) = &results.args.sweep {
        sections.push(table::sweep(results, &sweep.key, pen));
    } else if results.args.compare {
        sections.push(table::comparison(results, pen));
        let causes = |(variant, trial): &(Variant, Trial)| {
            deadliest(
                &format!("Deadliest: {}", variant.label),
                &trial.stats,
                &variant.rules,
                pen,
            )
        };
        sections.push(side_by_side(
            &causes(&results.rows[0]),
            &causes(&results.rows[1]),
        ));
    } else {
        sections.extend([summary(stats), survival(stats, rules, pen)]);
        sections.push(side_by_side(
            &deadliest("Deadliest", stats, rules, pen),
            &gold(stats, pen),
        ));
        sections.push(seeds(stats, rules, first, pen));
    }
    let paragraph = |lines: &Vec<String>| {
        lines
            .iter()
            .map(|line| line.trim_end())
            .collect::<Vec<_>>()
            .join("\n")
    };
    sections
        .iter()
        .filter(|lines| !lines.is_empty())
        .map(paragraph)
        .collect::<Vec<_>>()
        .join("\n\n")
}

fn summary(stats: &Totals) -> Vec<String> {
    let (low, high) = stats.win_interval();
    let climbing = match stats.deaths_with_prize {
        0 => String::new(),
        deaths => format!(" ({} on the way out)", grouped(deaths)),
    };
    let wins = tallied(stats.wins, "win");
    let deaths = tallied(stats.deaths(), "death");
    let stalls = tallied(stats.stalls, "stall");
    let average = |measure: Measure| grouped(stats.mean(measure).round() as u64);
    vec![
        format!(
            "Win rate  {} (95% interval: {:.1} to {:.1}%)",
            percent(stats.wins, stats.games),
            100.0 * low,
            100.0 * high
        ),
        format!("Endings   {wins}, {deaths}{climbing}, {stalls}"),
        format!(
            "Average   down to floor {:.1}, {} turns, {} gold found (median {})",
            stats.mean(Measure::Depth),
            average(Measure::Turns),
            average(Measure::Gold),
            grouped(stats.gold.percentile(50)),
        ),
    ]
}

/// Where floors outnumber the columns, a column stands for several.
fn survival(stats: &Totals, rules: &Rules, pen: Pen) -> Vec<String> {
    let floors = rules.dungeon.floors as usize;
    if floors == 1 {
        return Vec::new();
    }
    let span = floors.div_ceil(CHART_WIDTH);
    let firsts: Vec<u32> = (1..=floors as u32).step_by(span).collect();
    let step = (CHART_WIDTH / firsts.len()).min(7);
    let reaching: Vec<u64> = firsts.iter().map(|&depth| stats.reaching(depth)).collect();
    let dying = |&depth: &u32| {
        stats
            .deaths_by_depth
            .range(depth..depth + span as u32)
            .map(|(_, deaths)| deaths)
            .sum()
    };
    let deaths: Vec<u64> = firsts.iter().map(dying).collect();
    let labelled = (floors.to_string().len() + 1).div_ceil(step);
    let label = |depth: &u32| format!("{depth:<width$}", width = labelled * step);
    let scale = format!(
        "{:>6}  {}",
        "floor",
        firsts
            .iter()
            .step_by(labelled)
            .map(label)
            .collect::<String>()
    );
    let scale = fitted(&scale, WIDTH + 1);

    let mut lines = vec![pen.heading("Games that reach each floor", WIDTH)];
    lines.extend(pen.columns(&reaching, 6, step, "100%"));
    lines.push(scale.clone());
    if let Some(&most) = deaths.iter().max().filter(|&&most| most > 0) {
        lines.extend([
            String::new(),
            pen.heading("Share of the deaths on each floor", WIDTH),
        ]);
        lines.extend(pen.columns(&deaths, 3, step, &percent(most, stats.deaths())));
        lines.push(scale);
    }
    lines
}

fn deadliest(title: &str, stats: &Totals, rules: &Rules, pen: Pen) -> Vec<String> {
    let mut causes: Vec<(String, u64)> = stats
        .deaths_by_cause
        .iter()
        .map(|(&cause, &n)| (names::cause(cause, rules), n))
        .collect();
    causes.sort_by_key(|&(_, deaths)| std::cmp::Reverse(deaths));
    causes.truncate(LIST_ROWS);
    let mut lines = bars(title, &causes, stats.deaths(), pen);
    lines.extend(causes.is_empty().then(|| "Nobody died.".to_owned()));
    lines
}

fn gold(stats: &Totals, pen: Pen) -> Vec<String> {
    // The richest few share the last row, so that they do not squeeze all others into the first.
    let top = stats.gold.percentile(98);
    let round_sizes =
        (0..19).flat_map(|power| [1, 2, 3, 4, 5].map(|digit| digit * 10_u64.pow(power)));
    let size = round_sizes
        .into_iter()
        .find(|size| top / size < LIST_ROWS as u64)
        .unwrap_or(u64::MAX);
    let label = |row: u64| (format!("from {}", grouped(row * size)), 0);
    let mut rows: Vec<(String, u64)> = (0..=top / size).map(label).collect();
    for (value, games) in stats.gold.values() {
        rows[(value.min(top) / size) as usize].1 += games;
    }
    bars("Gold found", &rows, stats.games, pen)
}

fn bars(title: &str, rows: &[(String, u64)], whole: u64, pen: Pen) -> Vec<String> {
    let top = rows.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let row = |(label, count): &(String, u64)| {
        format!(
            "{} {:>6} {}",
            fitted(label, 14),
            percent(*count, whole),
            pen.bar(*count, top, HALF - 22)
        )
    };
    std::iter::once(pen.heading(title, HALF))
        .chain(rows.iter().map(row))
        .collect()
}

fn side_by_side(left: &[String], right: &[String]) -> Vec<String> {
    let cell =
        |lines: &[String], row: usize| fitted(lines.get(row).map_or("", String::as_str), HALF);
    (0..left.len().max(right.len()))
        .map(|row| format!("{}   {}", cell(left, row), cell(right, row)))
        .collect()
}

fn seeds(stats: &Totals, rules: &Rules, first: &Seed, pen: Pen) -> Vec<String> {
    let row = |(highlight, (number, record)): (&Highlight, &(u64, Record))| {
        let label = match highlight {
            Highlight::BestWin => "Best win",
            Highlight::FastestWin => "Fastest win",
            Highlight::ClosestLoss => "Closest loss",
            Highlight::QuickestDeath => "Quickest death",
            Highlight::Stall => "First stall",
        };
        let what = match record.outcome {
            Some(Outcome::Won) => format!("Scored {}", grouped(record.score)),
            Some(outcome) => format!("{} on floor {}", ending(outcome, rules), record.depth),
            None => format!("Stuck on floor {}", record.depth),
        };
        format!(
            "{label:<14} {:>7}  {what}, turn {}",
            first.plus(*number),
            grouped(record.turns)
        )
    };
    let heading = pen.heading("Seeds worth replaying with `watch --seed`", WIDTH);
    std::iter::once(heading)
        .chain(stats.highlights.iter().map(row))
        .collect()
}
