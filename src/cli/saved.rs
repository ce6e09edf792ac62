//! Reads the hero's saved run or recording without changing it, even while it is being played.

use std::path::Path;

use anyhow::{Context, ensure};

use super::common::Common;
use super::output;
use crate::session::{self, OpenedRecording, Run};
use crate::store::scores::Scores;

/// Returns `None` if the hero has no saved run, and fails if there is one that cannot be opened.
pub fn load_run(common: &Common) -> anyhow::Result<Option<Run>> {
    let found = session::load(&common.data_dir()?, &common.hero()?);
    for fault in &found.errors {
        output::error(fault);
    }
    ensure!(
        found.run.is_some() || found.errors.is_empty(),
        "the saved run cannot be opened"
    );
    Ok(found.run)
}

/// Opens the recording in `file`, or else that of the hero's saved run, or else that of their last
/// finished run.
pub fn open_recording(file: Option<&Path>, common: &Common) -> anyhow::Result<OpenedRecording> {
    if let Some(file) = file {
        return Ok(OpenedRecording::open(file)?);
    }
    if let Some(run) = load_run(common)? {
        return Ok(OpenedRecording {
            recording: run.recording(),
            allows_practice: run.is_over(),
        });
    }

    let data = common.data_dir()?;
    let hero = common.hero()?;
    let scores = Scores::read(&data);
    let last_run = scores.runs.iter().rfind(|run| run.name == hero);
    let last_run = last_run.with_context(|| format!("{hero} has no saved or finished run"))?;
    Ok(OpenedRecording::open(&data.recording_path(&last_run.stem))?)
}
