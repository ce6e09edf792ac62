//! Finished runs, a line of JSON each. Lines are only ever added, so a bad one harms no other.

use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use super::format::{self, Format};
use super::{DataDir, Disk, FileError, Run};
use crate::game::Outcome;
use crate::rng::{Seed, stable_hash};
use crate::text::{Summary, clean};

const FORMAT: Format = Format { name: "scores", version: 1 };

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    format: u32,
    /// The name of its recording and its summary.
    pub stem: String,
    pub name: String,
    pub seed: Seed,
    pub date: String,
    pub ruleset: String,
    /// A hash of every rule. Only runs that share it are ranked against each other.
    pub rules_id: String,
    pub ranked: bool,
    pub score: u64,
    /// The deepest floor reached.
    pub depth: u32,
    pub turns: u64,
    /// "won", "died" or "abandoned".
    pub outcome: String,
    pub ending: String,
}

impl Score {
    pub(super) fn of(run: &Run, summary: &Summary, stem: &str) -> Self {
        let view = run.view();
        let outcome = match summary.outcome {
            Outcome::Won => "won",
            Outcome::Died(_) => "died",
            Outcome::Abandoned => "abandoned",
        };
        let ruleset = Path::new(&run.identity.ruleset).file_name().unwrap_or_default();
        Self {
            format: FORMAT.version,
            stem: stem.to_owned(),
            name: view.setup().name.clone(),
            seed: view.setup().seed.clone(),
            date: run.identity.date.clone(),
            ruleset: ruleset.to_string_lossy().into_owned(),
            rules_id: format!("{:016x}", stable_hash(&serde_json::to_vec(view.rules()).unwrap_or_default())),
            ranked: view.is_ranked(),
            score: summary.score,
            depth: view.tally().deepest,
            turns: view.turn(),
            outcome: outcome.to_owned(),
            ending: crate::text::ending(summary.outcome, view.rules()),
        }
    }

    fn cleaned(mut self) -> Self {
        let Self { stem, name, date, ruleset, rules_id, outcome, ending, .. } = &mut self;
        for text in [stem, name, date, ruleset, rules_id, outcome, ending] {
            *text = clean(text);
        }
        self
    }
}

#[derive(Debug, Default)]
pub struct Scores {
    /// Oldest first.
    pub runs: Vec<Score>,
    pub faults: Vec<FileError>,
}

/// The ranked runs that share one set of rules, best first.
pub struct Table<'a> {
    pub title: String,
    pub runs: Vec<&'a Score>,
}

impl Table<'_> {
    /// A heading, and a line for each run.
    pub fn lines(&self) -> Vec<String> {
        let name_width = self.runs.iter().map(|run| run.name.width()).max().unwrap_or(0).max(4);
        let line = |[place, score, name, depth, turns, ending]: [&str; 6]| {
            format!(
                "{place:>3} {score:>7}  {name}{}  {depth:>5} {turns:>6}  {ending}",
                " ".repeat(name_width - name.width())
            )
        };
        let runs = self.runs.iter().zip(1..).map(|(run, place): (_, u64)| {
            let [place, score, depth, turns] =
                [place, run.score, run.depth.into(), run.turns].map(|number| number.to_string());
            line([if run.ranked { &place } else { "-" }, &score, &run.name, &depth, &turns, &run.ending])
        });
        std::iter::once(line(["#", "Score", "Name", "Depth", "Turns", "Ending"])).chain(runs).collect()
    }
}

impl Scores {
    pub fn read(data: &DataDir) -> Self {
        let (path, mut scores) = (data.scores(), Self::default());
        let bytes = format::read(&path).map_err(|fault| scores.faults.push(fault)).ok().flatten().unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        for (line, number) in
            text.trim_start_matches('\u{feff}').lines().zip(1..).filter(|(line, _)| !line.trim().is_empty())
        {
            match parse(line) {
                Ok(score) => scores.runs.push(score),
                Err(cause) => scores.faults.push(FileError::new(&path, format!("line {number} {cause}"))),
            }
        }
        scores
    }

    /// The table played on last comes first.
    pub fn tables(&self) -> Vec<Table<'_>> {
        let mut tables: Vec<Table> = Vec::new();
        for run in self.runs.iter().rev().filter(|run| run.ranked) {
            match tables.iter_mut().find(|table| table.runs[0].rules_id == run.rules_id) {
                Some(table) => table.runs.insert(0, run),
                None => tables
                    .push(Table { title: format!("{} (rules {:.6})", run.ruleset, run.rules_id), runs: vec![run] }),
            }
        }
        tables.iter_mut().for_each(|table| table.runs.sort_by_key(|run| Reverse(run.score)));
        tables
    }

    /// A run's place in its table, and the length of that table.
    pub fn rank(&self, stem: &str) -> Option<(usize, usize)> {
        self.tables()
            .iter()
            .find_map(|table| Some((table.runs.iter().position(|run| run.stem == stem)? + 1, table.runs.len())))
    }
}

fn parse(line: &str) -> Result<Score, String> {
    let damaged = |_| "is damaged".to_owned();
    let value: serde_json::Value = serde_json::from_str(line).map_err(damaged)?;
    FORMAT.check_version(value["format"].as_u64().unwrap_or(0).try_into().unwrap_or(u32::MAX))?;
    serde_json::from_value(value).map(Score::cleaned).map_err(damaged)
}

/// Adding the same run again changes nothing. Returns its rank.
pub(super) fn add(data: &DataDir, score: Score, disk: &Disk) -> io::Result<Option<(usize, usize)>> {
    let mut scores = Scores::read(data);
    if scores.runs.iter().all(|run| run.stem != score.stem) {
        let file = File::options().create(true).read(true).append(true).open(data.scores())?;
        // So that two heroes who finish at once take turns. Without locks, one appending write must do.
        let is_locked = file.lock().is_ok();
        let mut old = Vec::new();
        (&file).read_to_end(&mut old)?;
        let after_torn_line = old.last().is_some_and(|&byte| byte != b'\n');
        let line = format!("{}{}\n", if after_torn_line { "\n" } else { "" }, serde_json::to_string(&score)?);
        // Half a line would be reported as damage for ever.
        disk.write(&file, line.as_bytes()).inspect_err(|_| _ = is_locked.then(|| file.set_len(old.len() as u64)))?;
        disk.sync(&file)?;
        scores.runs.push(score.clone());
    }
    Ok(scores.rank(&score.stem))
}
