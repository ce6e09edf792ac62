//! The score file holds a line of JSON for each finished run. Lines are only ever added, so a bad one harms no other.

mod score;
mod table;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub use score::Score;
pub use table::ScoreTable;

use super::{DataDir, Disk, FileError, RulesId, format};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// All that the score file holds.
#[derive(Debug, Default)]
pub struct Scores {
    /// The runs, oldest first.
    pub runs: Vec<Score>,
    /// What is wrong with the file, or with each line that was skipped.
    pub errors: Vec<FileError>,
}

/// A run's place in its table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rank {
    /// The best run has place 1.
    pub place: usize,
    pub out_of: usize,
}

impl Scores {
    /// Reads the score file. A missing file gives no scores and no error.
    pub fn read(data: &DataDir) -> Self {
        let path = data.scores_path();
        let mut scores = Self::default();
        match format::read(&path) {
            Ok(Some(bytes)) => scores.parse_lines(&String::from_utf8_lossy(&bytes), &path),
            Ok(None) => {}
            Err(error) => scores.errors.push(FileError::new(&path, error)),
        }
        scores
    }

    fn parse_lines(&mut self, text: &str, path: &Path) {
        for (index, line) in text.trim_start_matches(BYTE_ORDER_MARK).lines().enumerate() {
            if line.trim().is_empty() {
                continue;
            }
            match Score::parse(line) {
                Ok(score) => self.runs.push(score),
                Err(error) => {
                    let cause = format!("line {} {error}", index + 1);
                    self.errors.push(FileError::new(path, cause));
                }
            }
        }
    }

    /// Groups the ranked runs by their rules. The table with the newest run comes first.
    pub fn tables(&self) -> Vec<ScoreTable<'_>> {
        let mut tables = Vec::new();
        let mut index_by_rules = HashMap::new();
        for run in self.runs.iter().rev().filter(|run| run.ranked) {
            if !index_by_rules.contains_key(&run.rules_id) {
                index_by_rules.insert(&run.rules_id, tables.len());
                let title = self.table_title(run);
                tables.push(ScoreTable {
                    title,
                    runs: Vec::new(),
                });
            }
            tables[index_by_rules[&run.rules_id]].runs.push(run);
        }

        for table in &mut tables {
            // The sort is stable, so with the oldest run first the older of two equal scores ranks higher.
            table.runs.reverse();
            table.runs.sort_by_key(|run| Reverse(run.score));
        }
        tables
    }

    /// Names a run's rules. Rules that share a name are numbered in the order in which they were first played.
    fn table_title(&self, run: &Score) -> String {
        let name = run.rules_name();
        let mut variants = Vec::new();
        for other in self.runs.iter().filter(|other| other.ranked) {
            if other.rules_name() == name && !variants.contains(&&other.rules_id) {
                variants.push(&other.rules_id);
            }
        }
        match variants.iter().position(|&id| *id == run.rules_id) {
            Some(index) if variants.len() > 1 => format!("{name}, variant {}", index + 1),
            _ => name.to_owned(),
        }
    }

    /// Returns the table of the unranked runs, if there are any.
    pub fn unranked(&self) -> Option<ScoreTable<'_>> {
        let mut runs: Vec<&Score> = self.runs.iter().filter(|run| !run.ranked).collect();
        if runs.is_empty() {
            return None;
        }
        runs.sort_by_key(|run| Reverse(run.score));
        Some(ScoreTable {
            title: "Not ranked".to_owned(),
            runs,
        })
    }

    /// Fits a new score in with these: it chooses the score's table, decides whether it is ranked, and gives it a stem that no other ending has.
    pub fn prepare_to_add(&self, mut score: Score) -> Score {
        if let Some(rules) = score.rules
            && let Some(earlier) = self.run_with_rules(rules)
        {
            score.rules_id.clone_from(&earlier.rules_id);
        }

        if self
            .runs
            .iter()
            .any(|earlier| score.repeats_the_daily_seed_of(earlier))
        {
            score.ranked = false;
        }

        // A run that has ended before, and was then restored from a backup, is not ranked again.
        let first_stem = score.stem.clone();
        let mut ending_number = 1;
        while self.has_other_ending_with_stem_of(&score) {
            ending_number += 1;
            score.stem = format!("{first_stem}-{ending_number}");
            score.ranked = false;
        }
        score
    }

    /// Finds a run whose table a run with `rules` joins. Version 1.0 named its tables by the exact hash.
    fn run_with_rules(&self, rules: RulesId) -> Option<&Score> {
        let version_1_table = format!("{:016x}", rules.exact);
        if let Some(run) = self.runs.iter().find(|run| run.rules_id == version_1_table) {
            return Some(run);
        }
        self.runs
            .iter()
            .find(|run| run.rules.is_some_and(|other| other.play == rules.play))
    }

    fn has_other_ending_with_stem_of(&self, score: &Score) -> bool {
        self.runs
            .iter()
            .any(|run| run.stem == score.stem && !run.has_same_ending_as(score))
    }

    /// Returns the rank of the run with `stem`, unless it is unranked.
    pub fn rank(&self, stem: &str) -> Option<Rank> {
        for table in self.tables() {
            if let Some(index) = table.runs.iter().position(|run| run.stem == stem) {
                return Some(Rank {
                    place: index + 1,
                    out_of: table.runs.len(),
                });
            }
        }
        None
    }
}

/// Adds a score to the file, and returns its rank. Adding the same run again changes nothing.
pub fn add(data: &DataDir, score: Score, disk: &Disk) -> io::Result<Option<Rank>> {
    let mut scores = Scores::read(data);
    let stem = score.stem.clone();
    if scores.runs.iter().all(|run| run.stem != stem) {
        append_line(&data.scores_path(), &serde_json::to_string(&score)?, disk)?;
        scores.runs.push(score);
    }
    Ok(scores.rank(&stem))
}

fn append_line(path: &Path, line: &str, disk: &Disk) -> io::Result<()> {
    // The lock makes two heroes who finish at once take turns. It is on a file of its own, since
    // Windows lets nobody else read a locked file. Where there are no locks, one appending write must do.
    let lock = File::create(path.with_extension("lock"));
    let is_locked = lock.as_ref().is_ok_and(|lock| lock.lock().is_ok());

    let mut file = File::options()
        .create(true)
        .read(true)
        .append(true)
        .open(path)?;

    let mut old_bytes = Vec::new();
    file.read_to_end(&mut old_bytes)?;
    let ends_in_torn_line = old_bytes.last().is_some_and(|&byte| byte != b'\n');
    let separator = if ends_in_torn_line { "\n" } else { "" };

    if let Err(error) = disk.write(&file, format!("{separator}{line}\n").as_bytes()) {
        // Cut off the half-written line, or every later read would report it as damage. Without
        // the lock this is not safe, since another hero may have added a line after it.
        if is_locked {
            // The write's error is the one to report.
            let _ = truncate(path, old_bytes.len() as u64);
        }
        return Err(error);
    }
    disk.sync(&file)
}

/// Opens the file anew, since Windows cannot shorten one that was opened for appending.
fn truncate(path: &Path, length: u64) -> io::Result<()> {
    File::options().write(true).open(path)?.set_len(length)
}
