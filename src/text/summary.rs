//! Sums up a finished run, for the end screen and the summary file.

use std::cmp::Reverse;
use std::fmt;

use super::grammar::Noun;
use super::{counted, listed, names, sparkline, wrap};
use crate::game::{Cause, HistorySample, ItemView, Outcome, View};
use crate::rules::Rules;

/// The width of the summary file, in cells.
pub(super) const FILE_WIDTH: usize = 72;
const FILE_CHART_HEIGHT: usize = 4;
/// The characters for a cell of a chart in the file, from empty to full.
const FILE_BAR_LEVELS: [char; 4] = [' ', '.', ':', '#'];

/// Says how a run ended, with no full stop: "Killed by an orc".
pub fn outcome_phrase(outcome: Outcome, rules: &Rules) -> String {
    match outcome {
        Outcome::Won => format!("Won {}", names::the_prize(rules)),
        Outcome::Abandoned => "Gave up".to_owned(),
        Outcome::Died(cause) => death_phrase(cause, rules),
    }
}

fn death_phrase(cause: Cause, rules: &Rules) -> String {
    let killer = match cause {
        Cause::Hunger => return "Starved to death".to_owned(),
        Cause::Cold => return "Frozen to death".to_owned(),
        Cause::Fire => return "Burnt to death".to_owned(),
        Cause::Hero => "a mishap".to_owned(),
        Cause::Unseen => "something unseen".to_owned(),
        Cause::Monster(id) => Noun::monster(&rules.monsters[&id]).indefinite(),
        Cause::Trap(id) => Noun::trap(&rules.traps[&id]).indefinite(),
        Cause::Item(id) => names::an_item(&ItemView::of_kind(id, rules), rules),
        Cause::Terrain(id) => format!("the {}", rules.terrain[&id].name),
    };
    format!("Killed by {killer}")
}

/// The headlines of a finished run. Its `Display` gives the start of the summary file.
#[derive(Clone, Debug)]
pub struct RunSummary {
    pub outcome: Outcome,
    /// A line that congratulates or consoles the player.
    pub greeting: String,
    /// A line that says how, where and when the run ended.
    pub ending: String,
    pub score: u64,
    /// A line with the parts of the score, the level, the deepest floor and the seed.
    pub facts: String,
    /// A sentence that lists the kills.
    pub kills: String,
    /// The hero's HP, gold and depth over the course of the run.
    samples: Vec<HistorySample>,
}

impl RunSummary {
    /// Sums up the run, or returns `None` if it is not over.
    pub fn of(view: View) -> Option<Self> {
        let outcome = view.outcome()?;
        Some(Self {
            outcome,
            greeting: greeting(outcome, &view.setup().name),
            ending: ending_line(outcome, view),
            score: view.score(),
            facts: facts_line(view),
            kills: kills_line(view),
            samples: view.tally().samples.clone(),
        })
    }

    /// Returns the title and values of the charts of HP, gold and depth. Each covers the whole
    /// run in `width` columns.
    pub fn charts(&self, width: usize) -> [(&'static str, Vec<u64>); 3] {
        let columns: Vec<HistorySample> = (0..width)
            .filter_map(|index| self.column(index, width))
            .collect();
        let hp = columns.iter().map(|sample| sample.hp.max(0) as u64);
        let gold = columns.iter().map(|sample| sample.gold);
        let depth = columns.iter().map(|sample| u64::from(sample.depth));
        [
            ("HP", hp.collect()),
            ("Gold", gold.collect()),
            ("Depth", depth.collect()),
        ]
    }

    /// Merges the samples that fall into one of `width` columns. In a short run, several columns
    /// repeat the same sample.
    fn column(&self, index: usize, width: usize) -> Option<HistorySample> {
        let start = index * self.samples.len() / width;
        let next_start = (index + 1) * self.samples.len() / width;
        let samples = &self.samples[start..next_start.max(start + 1)];
        samples.iter().copied().reduce(HistorySample::followed_by)
    }
}

fn greeting(outcome: Outcome, name: &str) -> String {
    match outcome {
        Outcome::Won => format!("Congratulations, {name}! The dungeon is beaten."),
        Outcome::Died(_) => format!("Rest well, {name}. It was bravely tried."),
        Outcome::Abandoned => format!("Another day, {name}. The dungeon will keep."),
    }
}

fn ending_line(outcome: Outcome, view: View) -> String {
    let how = outcome_phrase(outcome, view.rules());
    let turns = counted(view.turn(), "turn");
    if outcome == Outcome::Won {
        format!("{how} after {turns}.")
    } else {
        format!("{how} on floor {} after {turns}.", view.depth())
    }
}

fn facts_line(view: View) -> String {
    let score = parts_of_score(view);
    let level = view.hero().level;
    let deepest = view.tally().deepest;
    let seed = &view.setup().seed;
    format!("{score}, level {level}, deepest floor {deepest}, seed {seed}")
}

/// Splits the score into gold and the rest: "Gold found 120, bonus for progress 500".
fn parts_of_score(view: View) -> String {
    let (gold_label, gold, rest_label) = if view.rules().score.gold_found {
        ("Gold found", view.tally().gold_found, "bonus for progress")
    } else {
        ("Gold", view.hero().gold, "prize and pack")
    };
    match view.score() - gold {
        0 => format!("{gold_label} {gold}"),
        rest => format!("{gold_label} {gold}, {rest_label} {rest}"),
    }
}

/// Lists the kills by kind, the most frequent first: "3 kills: 2 orcs and 1 bat."
fn kills_line(view: View) -> String {
    let tally = view.tally();
    let mut kills: Vec<(u32, String)> = Vec::new();
    for (id, &count) in &tally.kills {
        let phrase = Noun::monster(&view.rules().monsters[id]).counted(count);
        kills.push((count, phrase));
    }
    if tally.unseen_kills > 0 {
        let phrase = counted(tally.unseen_kills, "unseen thing");
        kills.push((tally.unseen_kills, phrase));
    }

    let total: u32 = kills.iter().map(|(count, _)| count).sum();
    if total == 0 {
        return "No kills.".to_owned();
    }
    kills.sort_by_key(|(count, phrase)| (Reverse(*count), phrase.clone()));
    let phrases: Vec<String> = kills.into_iter().map(|(_, phrase)| phrase).collect();
    format!("{}: {}.", counted(total, "kill"), listed(&phrases, "and"))
}

impl fmt::Display for RunSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.greeting)?;
        writeln!(f, "{}\n", self.ending)?;
        writeln!(f, "Score {}", self.score)?;
        writeln!(f, "{}\n", self.facts)?;
        for line in wrap(&self.kills, FILE_WIDTH) {
            writeln!(f, "{line}")?;
        }

        // One column goes to the axis.
        for (title, values) in self.charts(FILE_WIDTH - 1) {
            let highest = values.iter().max().unwrap_or(&0);
            writeln!(f, "\n{title} (up to {highest})")?;
            for row in sparkline(&values, FILE_CHART_HEIGHT, &FILE_BAR_LEVELS) {
                writeln!(f, "|{}", row.trim_end())?;
            }
        }
        Ok(())
    }
}
