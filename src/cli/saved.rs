//! Reads the hero's saved run or a recording without changing it, even while it is being played.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{bail, ensure};

use super::common::Common;
use super::output;
use crate::config::check_stored_rules;
use crate::session::{self, OpenedRecording, Run};
use crate::store::scores::Scores;
use crate::text::counted;

/// The arguments that say which run a command is about.
#[derive(Debug, clap::Args)]
pub struct RunChoice {
    /// A recording to open instead of one of the hero's runs
    file: Option<PathBuf>,
    /// The hero's last finished run, or with N the Nth from the end
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1", conflicts_with = "file")]
    last: Option<NonZeroUsize>,
}

impl RunChoice {
    /// Opens the run that is named, or else the one that the hero played last, finished or not.
    pub fn open_or_latest(&self, common: &Common) -> anyhow::Result<OpenedRecording> {
        let is_named = self.file.is_some() || self.last.is_some();
        if !is_named && let Some(run) = load_run(common)? {
            // Launching the game begins a run, which must not hide the one that has just ended.
            if run.step() > 0 || finished_recordings(common)?.is_empty() {
                return Ok(OpenedRecording {
                    recording: run.recording(),
                    allows_practice: run.is_over(),
                });
            }
        }
        self.open_or_last_finished(common)
    }

    /// Opens the run that is named, or else the hero's last finished one.
    pub fn open_or_last_finished(&self, common: &Common) -> anyhow::Result<OpenedRecording> {
        if let Some(file) = &self.file {
            return Ok(OpenedRecording::open(file)?);
        }

        let recordings = finished_recordings(common)?;
        let index = self.last.map_or(0, |place| place.get() - 1);
        if let Some(path) = recordings.get(index) {
            return Ok(OpenedRecording::open(path)?);
        }

        let hero = common.hero()?;
        if !recordings.is_empty() {
            let count = counted(recordings.len(), "finished run");
            bail!("{hero} has only {count}");
        }
        if self.last.is_none() && load_run(common)?.is_none() {
            bail!("{hero} has no saved or finished run");
        }
        bail!("{hero} has no finished run")
    }
}

/// Returns `None` if the hero has no saved run, and fails if there is one that cannot be opened.
pub fn load_run(common: &Common) -> anyhow::Result<Option<Run>> {
    let found = session::load(&common.data_dir()?, &common.hero()?, check_stored_rules);
    for error in &found.errors {
        output::error(error);
    }
    ensure!(
        found.run.is_some() || found.errors.is_empty(),
        "the saved run cannot be opened"
    );
    Ok(found.run)
}

/// Lists the recordings of the hero's finished runs, the newest first.
fn finished_recordings(common: &Common) -> anyhow::Result<Vec<PathBuf>> {
    let data = common.data_dir()?;
    let hero = common.hero()?;
    let scores = Scores::read(&data);
    let runs = scores.runs.iter().rev().filter(|run| run.name == hero);
    Ok(runs.map(|run| data.recording_path(&run.stem)).collect())
}
