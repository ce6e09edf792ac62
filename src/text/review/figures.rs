//! The review's sections of figures: damage by source, and a table of the floors.
//!
//! They come from the game's tally. Version 1.0 did not count by floor or by source, so for a run
//! that was begun there they are worked out from the log instead.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::section::ReviewRow;
use crate::game::{FloorTally, View};
use crate::text::{Amount, Log, LogTotals, MessageKind, capitalized, counted, names};

/// The most rows that the chart of damage has. Lesser sources share the last one.
const MAX_SOURCES: usize = 8;
/// The length of the longest bar in that chart.
const BAR_WIDTH: usize = 20;
const COLUMN_WIDTH: usize = 7;

/// Whether the game's tally covers every turn of the run.
fn is_tally_complete(view: View) -> bool {
    let counted_turns: u64 = view.tally().floors.values().map(|floor| floor.turns).sum();
    counted_turns >= view.turn()
}

/// Charts the damage that the hero took, by its source and with the worst first.
pub fn damage_by_source(view: View, log: &Log) -> Vec<ReviewRow> {
    let by_name = if is_tally_complete(view) {
        damage_in_tally(view)
    } else {
        damage_in_log(log)
    };
    let mut sources: Vec<(String, u64)> = by_name.into_iter().collect();
    sources.sort_by_key(|&(_, damage)| Reverse(damage));
    if sources.len() > MAX_SOURCES {
        let others = sources.split_off(MAX_SOURCES - 1);
        let damage = others.iter().map(|(_, damage)| damage).sum();
        sources.push(("all others".to_owned(), damage));
    }

    let most_damage = sources.iter().map(|&(_, damage)| damage).max().unwrap_or(1);
    let mut rows = Vec::new();
    for (name, damage) in sources {
        let length = (u128::from(damage) * BAR_WIDTH as u128).div_ceil(most_damage.into());
        let bar = "=".repeat(length as usize);
        let row = ReviewRow::new(damage, format!("{bar:<BAR_WIDTH$} {name}"));
        let row = row.spoken_as(format!("{}, {damage}", capitalized(&name)));
        rows.push(row.styled_as(MessageKind::Wound));
    }
    rows
}

fn damage_in_tally(view: View) -> BTreeMap<String, u64> {
    let mut by_name = BTreeMap::new();
    for (&cause, damage) in &view.tally().damage_taken {
        let name = names::cause(cause, view.rules());
        *by_name.entry(name).or_default() += damage;
    }
    by_name
}

fn damage_in_log(log: &Log) -> BTreeMap<String, u64> {
    let mut by_name = BTreeMap::new();
    for entry in log.entries() {
        let facts = &entry.message.facts;
        if let Some(Amount::DamageTaken(1..)) = facts.amount {
            let name = facts
                .subject
                .as_deref()
                .unwrap_or("traps, magic and the unseen");
            *by_name.entry(name.to_owned()).or_default() += LogTotals::of([entry]).damage_taken;
        }
    }
    by_name
}

/// What the log says about one floor.
#[derive(Default)]
struct LoggedFloor {
    tally: FloorTally,
    /// The hero's lowest HP after a wound. Only the log knows it.
    lowest_hp: Option<i32>,
}

/// Adds up the log by floor.
fn logged_floors(log: &Log) -> BTreeMap<u32, LoggedFloor> {
    let mut floors: BTreeMap<u32, LoggedFloor> = BTreeMap::new();
    for (index, entry) in log.entries().iter().enumerate() {
        let message = &entry.message;
        let floor = floors.entry(message.depth).or_default();
        let tally = &mut floor.tally;

        if let Some(next) = log.entries().get(index + 1) {
            tally.turns += next.message.turn.saturating_sub(message.turn);
        }
        let totals = LogTotals::of([entry]);
        tally.gold = tally.gold.saturating_add(totals.gold_found);
        tally.damage_taken = tally.damage_taken.saturating_add(totals.damage_taken);
        // A new level has the kind `Kill` too, but is about no monster.
        if message.kind == MessageKind::Kill && message.facts.subject.is_some() {
            tally.kills += entry.count;
        }
        if let Some(hp) = message.facts.hp_left
            && floor.lowest_hp.is_none_or(|lowest| hp < lowest)
        {
            floor.lowest_hp = Some(hp);
        }
    }
    floors
}

/// Makes a table with a heading, and a row for each floor that the log mentions.
pub fn floor_table(view: View, log: &Log) -> Vec<ReviewRow> {
    let heading = columns(["Turns", "Kills", "Gold", "Damage", "Low HP"].map(String::from));
    let mut rows = vec![
        ReviewRow::new("", heading)
            .styled_as(MessageKind::Info)
            .spoken_as(""),
    ];

    let is_tally_complete = is_tally_complete(view);
    for (depth, logged) in logged_floors(log) {
        let tally = match view.tally().floors.get(&depth) {
            Some(tally) if is_tally_complete => tally,
            _ => &logged.tally,
        };
        let mut text = columns([
            tally.turns.to_string(),
            tally.kills.to_string(),
            tally.gold.to_string(),
            tally.damage_taken.to_string(),
            logged.lowest_hp.map_or("-".to_owned(), |hp| hp.to_string()),
        ]);
        if let Some(stretch) = view.rules().region_at(depth) {
            text += &format!("  {}", stretch.region.name);
        }
        let in_words = format!(
            "Floor {depth}: {}, {}, {} gold, {} damage taken",
            counted(tally.turns, "turn"),
            counted(tally.kills, "kill"),
            tally.gold,
            tally.damage_taken
        );
        rows.push(ReviewRow::new(depth, text).spoken_as(in_words));
    }
    rows
}

fn columns(cells: [String; 5]) -> String {
    cells.map(|cell| format!("{cell:>COLUMN_WIDTH$}")).join(" ")
}
