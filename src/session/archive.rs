//! Puts a finished run with the recordings, summaries and scores.

use std::io;
use std::path::PathBuf;

use super::Run;
use crate::store::recording::Recording;
use crate::store::scores::{self, Score, Scores};
use crate::store::{DataDir, Disk};
use crate::text::{Summary, review};

/// Where a finished run has gone.
#[derive(Clone, Debug)]
pub struct Archived {
    pub summary: PathBuf,
    /// Its place among the runs with the same rules, and how many those are.
    pub rank: Option<(usize, usize)>,
}

/// All that is kept of a run. It can wait in memory until the disk has room.
#[derive(Debug)]
pub struct Finished {
    pub run_id: u64,
    score: Score,
    recording: Recording,
    summary: String,
}

impl Finished {
    pub fn of(run: &Run, hero: &str, summary: &Summary) -> Self {
        Self {
            run_id: run.identity.id,
            score: Score::of(
                run.game(),
                summary.outcome,
                hero,
                &run.identity,
                run.rules_id,
            ),
            recording: run.recording(),
            summary: review(run.view(), run.log())
                .iter()
                .fold(summary.to_string(), |text, it| text + &it.to_string()),
        }
    }

    /// The score goes last, so that it never names a file that is missing. Writing again does no harm.
    pub fn write(&self, data: &DataDir, disk: &Disk) -> io::Result<Archived> {
        let score = Scores::read(data).admit(self.score.clone());
        let summary = data.summary(&score.stem);
        disk.replace(&data.recording(&score.stem), &self.recording.encode()?)?;
        disk.replace(&summary, self.summary.as_bytes())?;
        Ok(Archived {
            summary,
            rank: scores::add(data, score, disk)?,
        })
    }
}
