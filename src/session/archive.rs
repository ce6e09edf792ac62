//! Writes the recording, the summary and the score of a finished run.

use std::io;
use std::path::PathBuf;

use super::Run;
use crate::store::recording::Recording;
use crate::store::scores::{self, Rank, Score, Scores};
use crate::store::{DataDir, Disk};
use crate::text::{RunSummary, review};

/// What the player is told about a run that has been archived.
#[derive(Clone, Debug)]
pub struct Archived {
    pub summary_path: PathBuf,
    /// The run's place among those with the same rules, unless it is unranked.
    pub rank: Option<Rank>,
}

/// All that is kept of a finished run. It can wait in memory until the disk has room.
#[derive(Debug)]
pub struct FinishedRun {
    pub run_id: u64,
    score: Score,
    recording: Recording,
    summary_text: String,
}

impl FinishedRun {
    pub fn new(run: &Run, hero: &str, summary: &RunSummary) -> Self {
        let mut summary_text = summary.to_string();
        for section in review(run.view(), run.log()) {
            summary_text += &section.to_string();
        }
        Self {
            run_id: run.identity.id,
            score: Score::of(
                run.game(),
                summary.outcome,
                hero,
                &run.identity,
                run.rules_id(),
            ),
            recording: run.recording(),
            summary_text,
        }
    }

    /// Writes the three files. The score goes last, so that it never names a file that is missing. Writing again does no harm.
    pub fn write(&self, data: &DataDir, disk: &Disk) -> io::Result<Archived> {
        let score = Scores::read(data).prepare_to_add(self.score.clone());
        let summary_path = data.summary_path(&score.stem);

        disk.replace(&data.recording_path(&score.stem), &self.recording.encode()?)?;
        disk.replace(&summary_path, self.summary_text.as_bytes())?;
        let rank = scores::add(data, score, disk)?;
        // The score file may be new, and must be sure to last before the save is removed.
        disk.sync_folder(data.path());
        Ok(Archived { summary_path, rank })
    }
}
