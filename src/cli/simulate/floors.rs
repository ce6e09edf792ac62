//! The report's tables with a row for each floor, and the table of guardians.

use std::cmp::Reverse;

use unicode_width::UnicodeWidthStr;

use super::results::Row;
use crate::cli::charts::{ChartStyle, REPORT_WIDTH};
use crate::cli::numbers::{percent, with_commas};
use crate::rules::{Id, Rules};
use crate::sim::{FloorMeasure, FloorTotals, SimulationTotals, Stage};
use crate::text::names;

const DEATHS_BAR_WIDTH: usize = 5;
/// The width that the other columns leave for the chief killers.
const KILLERS_WIDTH: usize = 34;
const GUARDIAN_NAME_WIDTH: usize = 32;

/// Writes a row for each stage that a game reached, under the name of its region.
pub fn by_floor(row: &Row, style: ChartStyle) -> Vec<String> {
    let totals = &row.trial.totals;
    let rules = &row.variant.rules;
    let deaths = totals.floors.values();
    let most_deaths = deaths.map(|floor| floor.sum(FloorMeasure::Deaths)).max();

    let mut lines = vec![
        style.heading("Floor by floor", REPORT_WIDTH),
        "Of the games that reached a floor, Close is the share that fell under half HP".to_owned(),
        "there. Found and Spent are their average gold.".to_owned(),
        String::new(),
        floor_columns([
            "Floor",
            "Reached",
            "Deaths",
            "",
            "Close",
            "Found",
            "Spent",
            "Chief killers",
        ]),
    ];
    let mut previous_section = None;
    for (&stage, floor) in &totals.floors {
        let section = TableSection::of(stage, rules);
        if previous_section != Some(section) {
            lines.extend(section_title(section, totals, rules, style));
            previous_section = Some(section);
        }
        let deaths = floor.sum(FloorMeasure::Deaths);
        lines.push(floor_columns([
            &stage.depth.to_string(),
            &with_commas(floor.reached),
            &with_commas(deaths),
            &style.bar(deaths, most_deaths.unwrap_or(0), DEATHS_BAR_WIDTH),
            &format!("{:.0}%", 100.0 * floor.mean(FloorMeasure::CloseCalls)),
            &average(floor, FloorMeasure::GoldFound),
            &average(floor, FloorMeasure::GoldSpent),
            &chief_killers(floor, rules, style),
        ]));
    }
    lines
}

fn floor_columns(cells: [&str; 8]) -> String {
    let [floor, reached, deaths, bar, close, found, spent, killers] = cells;
    format!(
        "{floor:>5} {reached:>7} {deaths:>6} {bar:DEATHS_BAR_WIDTH$}{close:>5} {found:>6} \
         {spent:>6} {killers}"
    )
}

/// A run of stages that has a title in the table.
#[derive(Clone, Copy, PartialEq)]
enum TableSection {
    /// The way down, under rules without regions.
    Descent,
    Region(Id),
    Climb,
}

impl TableSection {
    fn of(stage: Stage, rules: &Rules) -> Self {
        if stage.is_climb {
            return Self::Climb;
        }
        match rules.region_at(stage.depth) {
            Some(floor_region) => Self::Region(floor_region.id),
            None => Self::Descent,
        }
    }
}

/// Names a section, with its share of all deaths. A region's name is followed by its key in the config.
fn section_title(
    section: TableSection,
    totals: &SimulationTotals,
    rules: &Rules,
    style: ChartStyle,
) -> Option<String> {
    let name = match section {
        TableSection::Descent => return None,
        TableSection::Region(id) => format!("{} (regions.{id})", rules.regions[&id].name),
        TableSection::Climb => "The way up".to_owned(),
    };
    let mut deaths = 0;
    for (&stage, floor) in &totals.floors {
        if TableSection::of(stage, rules) == section {
            deaths += floor.sum(FloorMeasure::Deaths);
        }
    }
    let title = format!("{name}: {} of the deaths", percent(deaths, totals.deaths()));
    Some(style.elided(&title, REPORT_WIDTH))
}

/// Lists as many of the commonest causes of death as fit, each with its count.
fn chief_killers(floor: &FloorTotals, rules: &Rules, style: ChartStyle) -> String {
    let mut causes: Vec<_> = floor.deaths_by_cause.iter().collect();
    causes.sort_by_key(|&(_, &deaths)| Reverse(deaths));

    let mut list = String::new();
    for (&cause, &deaths) in causes {
        let entry = format!("{} {}", names::cause(cause, rules), with_commas(deaths));
        if list.is_empty() {
            list = entry;
            continue;
        }
        let longer = format!("{list}, {entry}");
        if longer.width() > KILLERS_WIDTH {
            break;
        }
        list = longer;
    }
    style.elided(&list, KILLERS_WIDTH)
}

/// Writes the average of a measure over the games that reached a floor.
fn average(floor: &FloorTotals, measure: FloorMeasure) -> String {
    match measure {
        FloorMeasure::Deaths | FloorMeasure::CloseCalls => {
            percent(floor.sum(measure), floor.reached)
        }
        FloorMeasure::GoldFound | FloorMeasure::GoldSpent => {
            with_commas(floor.mean(measure).round() as u64)
        }
    }
}

/// Writes a row for each stage on which a figure differs by more than noise, with only those figures.
pub fn changed_floors(defaults: &Row, yours: &Row, style: ChartStyle) -> Vec<String> {
    let mut rows = Vec::new();
    for (stage, floor) in &yours.trial.totals.floors {
        let Some(baseline) = defaults.trial.totals.floors.get(stage) else {
            continue;
        };
        let changes = FloorMeasure::ALL.map(|measure| before_and_after(baseline, floor, measure));
        if changes.iter().any(|change| !change.is_empty()) {
            let direction = if stage.is_climb { " up" } else { "" };
            let label = format!("{}{direction}", stage.depth);
            rows.push(change_columns(
                &label,
                changes.each_ref().map(String::as_str),
            ));
        }
    }

    let title = "Floors that changed beyond noise, for the games that got there";
    let mut lines = vec![style.heading(title, REPORT_WIDTH)];
    if rows.is_empty() {
        lines.push("None did. More --games can show a smaller change.".to_owned());
    } else {
        let titles = ["Deaths", "Close calls", "Gold found", "Gold spent"];
        lines.push(change_columns("Floor", titles));
        lines.extend(rows);
    }
    lines
}

/// Writes a figure before and after, or nothing if the change is within noise.
fn before_and_after(before: &FloorTotals, after: &FloorTotals, measure: FloorMeasure) -> String {
    match after.difference_from(before, measure) {
        Some(difference) if difference.exceeds_noise() => {
            format!(
                "{} to {}",
                average(before, measure),
                average(after, measure)
            )
        }
        _ => String::new(),
    }
}

fn change_columns(floor: &str, [deaths, close_calls, found, spent]: [&str; 4]) -> String {
    format!("{floor:<7} {deaths:>17} {close_calls:>17} {found:>17} {spent:>17}")
}

/// Writes a row for each guardian that was fought, from the shallowest down.
pub fn guardians(row: &Row, style: ChartStyle) -> Vec<String> {
    let rules = &row.variant.rules;
    let mut fought: Vec<_> = row.trial.totals.guardians.iter().collect();
    if fought.is_empty() {
        return Vec::new();
    }
    fought.sort_by_key(|&(&id, _)| {
        let regions = rules.regions.values();
        let guarded = regions.filter(|region| region.guardian == Some(id));
        guarded.map(|region| region.max_depth).min()
    });

    let columns = |name: &str, [fights, deaths, turns]: [&str; 3]| {
        let name = style.elided(name, GUARDIAN_NAME_WIDTH);
        format!("{name} {fights:>9} {deaths:>12} {turns:>23}")
    };
    let mut lines = vec![
        style.heading("Guardians", REPORT_WIDTH),
        columns("", ["Fights", "Heroes lost", "Median turns to kill"]),
    ];
    for (id, guardian) in fought {
        let turns = guardian.turns_to_kill.median();
        lines.push(columns(
            &rules.monsters[id].name,
            [
                &with_commas(guardian.fights),
                &with_commas(guardian.deaths),
                &turns.map_or("never killed".to_owned(), with_commas),
            ],
        ));
    }
    lines
}
