//! Finished runs, a line of JSON each. Lines are only ever added, so a bad one harms no other.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use super::format::{self, Format};
use super::{DataDir, Disk, FileError, Identity, RulesId};
use crate::game::{Game, Outcome};
use crate::rng::Seed;
use crate::text::clean;

const FORMAT: Format = Format {
    name: "scores",
    version: 1,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    format: u32,
    /// The name of its recording and its summary.
    pub stem: String,
    pub name: String,
    pub seed: Seed,
    pub date: String,
    pub ruleset: String,
    /// Names its table. Only runs that share it are ranked against each other.
    pub rules_id: String,
    pub ranked: bool,
    pub score: u64,
    /// The deepest floor reached.
    pub depth: u32,
    pub turns: u64,
    /// "won", "died" or "abandoned".
    pub outcome: String,
    pub ending: String,
    /// This and the fields below are not in the lines of version 1.0.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub class: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<RulesId>,
    /// Of the game at its end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    digest: Option<u32>,
}

impl Score {
    /// `hero` is the name that the run is saved under.
    pub fn of(
        game: &Game,
        outcome: Outcome,
        hero: &str,
        identity: &Identity,
        rules: RulesId,
    ) -> Self {
        let view = game.view();
        let outcome_name = match outcome {
            Outcome::Won => "won",
            Outcome::Died(_) => "died",
            Outcome::Abandoned => "abandoned",
        };
        let ruleset = Path::new(&identity.ruleset).file_name().unwrap_or_default();
        Self {
            format: FORMAT.version,
            stem: DataDir::stem(identity, hero),
            name: hero.to_owned(),
            seed: view.setup().seed.clone(),
            date: identity.date.clone(),
            ruleset: ruleset.to_string_lossy().into_owned(),
            rules_id: rules.table(),
            ranked: view.is_ranked(),
            score: view.score(),
            depth: view.tally().deepest,
            turns: view.turn(),
            outcome: outcome_name.to_owned(),
            ending: crate::text::ending(outcome, view.rules()),
            title: identity.title.clone(),
            class: view
                .class()
                .map(|class| view.rules().classes[&class].name.clone())
                .unwrap_or_default(),
            rules: Some(rules),
            digest: Some(game.digest()),
        }
    }

    /// The title of its rules, or else the ruleset's name.
    pub fn rules_name(&self) -> &str {
        if self.title.is_empty() {
            &self.ruleset
        } else {
            &self.title
        }
    }

    /// "Ada the thief".
    pub fn hero(&self) -> String {
        if self.class.is_empty() {
            self.name.clone()
        } else {
            format!("{} the {}", self.name, self.class)
        }
    }

    fn ended_like(&self, other: &Self) -> bool {
        let digests_differ = self
            .digest
            .zip(other.digest)
            .is_some_and(|(ours, theirs)| ours != theirs);
        (self.turns, self.score, &self.outcome) == (other.turns, other.score, &other.outcome)
            && !digests_differ
    }

    /// The daily seed is the date.
    fn repeats_the_daily_seed_of(&self, earlier: &Self) -> bool {
        (&self.seed, &self.name, &self.rules_id)
            == (&earlier.seed, &earlier.name, &earlier.rules_id)
            && self.seed.to_string() == self.date
    }

    fn cleaned(mut self) -> Self {
        let Self {
            stem,
            name,
            date,
            ruleset,
            rules_id,
            outcome,
            ending,
            title,
            class,
            ..
        } = &mut self;
        for text in [
            stem, name, date, ruleset, rules_id, outcome, ending, title, class,
        ] {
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
        let name_width = self
            .runs
            .iter()
            .map(|run| run.hero().width())
            .max()
            .unwrap_or(0)
            .max(4);
        let line = |[place, score, name, depth, turns, ending]: [&str; 6]| {
            format!(
                "{place:>3} {score:>7}  {name}{}  {depth:>5} {turns:>6}  {ending}",
                " ".repeat(name_width - name.width())
            )
        };
        let runs = self.runs.iter().zip(1..).map(|(run, place): (_, u64)| {
            let [place, score, depth, turns] =
                [place, run.score, run.depth.into(), run.turns].map(|number| number.to_string());
            line([
                if run.ranked { &place } else { "-" },
                &score,
                &run.hero(),
                &depth,
                &turns,
                &run.ending,
            ])
        });
        std::iter::once(line(["#", "Score", "Name", "Depth", "Turns", "Ending"]))
            .chain(runs)
            .collect()
    }
}

impl Scores {
    pub fn read(data: &DataDir) -> Self {
        let path = data.scores();
        let mut scores = Self::default();
        let bytes = format::read(&path)
            .map_err(|fault| scores.faults.push(fault))
            .ok()
            .flatten()
            .unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        for (line, number) in text
            .trim_start_matches('\u{feff}')
            .lines()
            .zip(1..)
            .filter(|(line, _)| !line.trim().is_empty())
        {
            match parse(line) {
                Ok(score) => scores.runs.push(score),
                Err(cause) => scores
                    .faults
                    .push(FileError::new(&path, format!("line {number} {cause}"))),
            }
        }
        scores
    }

    /// The table played on last comes first.
    pub fn tables(&self) -> Vec<Table<'_>> {
        let mut tables = Vec::new();
        let mut places = HashMap::new();
        for run in self.runs.iter().rev().filter(|run| run.ranked) {
            let place = *places.entry(&run.rules_id).or_insert_with(|| {
                tables.push(Table {
                    title: format!("{} (rules {:.6})", run.rules_name(), run.rules_id),
                    runs: vec![],
                });
                tables.len() - 1
            });
            tables[place].runs.push(run);
        }
        for table in &mut tables {
            // Of two equal scores, the older ranks higher.
            table.runs.reverse();
            table.runs.sort_by_key(|run| Reverse(run.score));
        }
        tables
    }

    /// Best first. `None` if there are none.
    pub fn unranked(&self) -> Option<Table<'_>> {
        let mut runs: Vec<&Score> = self.runs.iter().filter(|run| !run.ranked).collect();
        runs.sort_by_key(|run| Reverse(run.score));
        (!runs.is_empty()).then(|| Table {
            title: "Not ranked".to_owned(),
            runs,
        })
    }

    /// Fits a new score in with these: gives it its table, and a stem that no other ending has.
    /// A run that has ended before, and was then restored from a backup, is not ranked again.
    pub fn admit(&self, mut score: Score) -> Score {
        if let Some(RulesId { play, exact }) = score.rules {
            let exact = format!("{exact:016x}");
            let of_version_1 = self.runs.iter().find(|run| run.rules_id == exact);
            let same_play = || {
                self.runs
                    .iter()
                    .find(|run| run.rules.is_some_and(|rules| rules.play == play))
            };
            if let Some(peer) = of_version_1.or_else(same_play) {
                score.rules_id.clone_from(&peer.rules_id);
            }
        }
        score.ranked &= !self
            .runs
            .iter()
            .any(|run| score.repeats_the_daily_seed_of(run));
        let first_stem = score.stem.clone();
        for number in 2.. {
            if !self
                .runs
                .iter()
                .any(|run| run.stem == score.stem && !run.ended_like(&score))
            {
                break;
            }
            score.stem = format!("{first_stem}-{number}");
            score.ranked = false;
        }
        score
    }

    /// A run's place in its table, and the length of that table.
    pub fn rank(&self, stem: &str) -> Option<(usize, usize)> {
        self.tables().iter().find_map(|table| {
            Some((
                table.runs.iter().position(|run| run.stem == stem)? + 1,
                table.runs.len(),
            ))
        })
    }
}

fn parse(line: &str) -> Result<Score, String> {
    let damaged = |_| "is damaged".to_owned();
    let value: serde_json::Value = serde_json::from_str(line).map_err(damaged)?;
    FORMAT.check_version(
        value["format"]
            .as_u64()
            .unwrap_or(0)
            .try_into()
            .unwrap_or(u32::MAX),
    )?;
    serde_json::from_value(value)
        .map(Score::cleaned)
        .map_err(damaged)
}

/// Adding the same run again changes nothing. Returns its rank.
pub fn add(data: &DataDir, score: Score, disk: &Disk) -> io::Result<Option<(usize, usize)>> {
    let mut scores = Scores::read(data);
    if scores.runs.iter().all(|run| run.stem != score.stem) {
        let file = File::options()
            .create(true)
            .read(true)
            .append(true)
            .open(data.scores())?;
        // So that two heroes who finish at once take turns. Without locks, one appending write must do.
        let is_locked = file.lock().is_ok();
        let mut old = Vec::new();
        (&file).read_to_end(&mut old)?;
        let after_torn_line = old.last().is_some_and(|&byte| byte != b'\n');
        let line = format!(
            "{}{}\n",
            if after_torn_line { "\n" } else { "" },
            serde_json::to_string(&score)?
        );
        // Half a line would be reported as damage for ever.
        disk.write(&file, line.as_bytes())
            .inspect_err(|_| _ = is_locked.then(|| file.set_len(old.len() as u64)))?;
        disk.sync(&file)?;
        scores.runs.push(score.clone());
    }
    Ok(scores.rank(&score.stem))
}
