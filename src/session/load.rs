//! Brings a saved run back from the newest good snapshot and the journal's steps after it. It changes no file.

use std::path::{Path, PathBuf};

use super::Run;
use super::rerun::{StepCheck, replay_step};
use crate::game::{Action, ENGINE_REVISION};
use crate::store::journal::{self, JournalTail};
use crate::store::recording::{Recording, RecordingPrefix};
use crate::store::state::StoredRulesCheck;
use crate::store::{
    DataDir, FileError, FormatAge, HeroFiles, ReadError, RecordedStep, RecordingExtent, Snapshot,
    SnapshotHeader, StepInput, format,
};
use crate::text::Log;

/// The run that a hero's files hold, and what is wrong with those files.
#[derive(Debug, Default)]
pub struct LoadedSave {
    /// If this is `None` and there are no errors, the hero has no save.
    pub run: Option<Run>,
    pub errors: Vec<FileError>,
    /// This is true if the run comes from the previous snapshot, because the newest is unusable.
    pub used_previous_snapshot: bool,
    /// Files that the run goes on from, but that hold more than it could use.
    pub(super) partly_used: Vec<PathBuf>,
    /// This is true if any of the files has an older format.
    pub(super) needs_upgrade: bool,
    /// The step of the snapshot that the run comes from.
    pub(super) snapshot_step: u64,
    /// This is true if the journal does not lead from the previous snapshot to the newest, so that falling back would lose turns.
    pub(super) has_journal_gap: bool,
    /// How many bytes of the journal's file the run keeps.
    pub(super) journal_length: u64,
    /// How much of the recording's file the run keeps.
    pub(super) recording_extent: RecordingExtent,
}

/// Why a saved run's recording is of no use, or of only some.
#[derive(Debug, thiserror::Error)]
enum RecordingError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error("is missing")]
    Missing,
    #[error("belongs to another run")]
    OtherRun,
    #[error("is damaged or cut off")]
    EndsEarly,
}

/// Loads the saved run of `hero`, as far as its files allow.
pub fn load(data: &DataDir, hero: &str, check_rules: StoredRulesCheck) -> LoadedSave {
    let files = data.hero_files(hero);
    let mut loaded = LoadedSave::default();

    let snapshot = loaded
        .read_snapshot(&files.snapshot, check_rules)
        .or_else(|| loaded.read_snapshot(&files.previous_snapshot, check_rules));
    let Some(snapshot) = snapshot else {
        return loaded;
    };
    loaded.used_previous_snapshot = !loaded.errors.is_empty();
    loaded.snapshot_step = snapshot.header.step;
    loaded.has_journal_gap = has_journal_gap(&files, &snapshot.header);

    let (recording, log) = loaded.read_recording(&files.recording, &snapshot);
    let steps = loaded.read_journal(&files, &snapshot, check_rules);
    let mut run = Run::restore(snapshot, recording, log);
    for step in steps {
        run.redo(step.input);
    }
    loaded.run = Some(run);

    // The recording's file may reach as far as the newest snapshot, which was unusable. The
    // run will cut it short, so a copy is kept.
    if loaded.used_previous_snapshot {
        loaded.partly_used.push(files.recording);
    }
    loaded
}

impl LoadedSave {
    fn read_snapshot(&mut self, path: &Path, check_rules: StoredRulesCheck) -> Option<Snapshot> {
        let decoded = match format::read(path) {
            Ok(Some(bytes)) => Snapshot::decode(&bytes, check_rules),
            Ok(None) => return None,
            Err(error) => Err(error),
        };
        match decoded {
            Ok((snapshot, format_age)) => {
                self.note_format_age(format_age);
                Some(snapshot)
            }
            Err(error) => {
                self.errors.push(FileError::new(path, error));
                None
            }
        }
    }

    /// Returns what has survived of the recording and the log up to the snapshot.
    fn read_recording(&mut self, path: &Path, snapshot: &Snapshot) -> (Option<Recording>, Log) {
        match decode_recording(path, snapshot) {
            Ok((prefix, log)) => {
                if prefix.recording.last_step() < snapshot.recorded_step() {
                    self.report_recording(path, RecordingError::EndsEarly);
                }
                self.recording_extent = prefix.extent;
                self.note_format_age(prefix.format_age);
                (Some(prefix.recording), log)
            }
            Err(error) => {
                // The file is first written with the second snapshot, so at step 0 nothing is lost.
                if snapshot.header.step > 0 {
                    self.report_recording(path, error);
                }
                (None, Log::default())
            }
        }
    }

    /// Returns the journal's steps after the snapshot, as far as they still give the game that they gave when they were written.
    fn read_journal(
        &mut self,
        files: &HeroFiles,
        snapshot: &Snapshot,
        check_rules: StoredRulesCheck,
    ) -> Vec<RecordedStep> {
        let header = &snapshot.header;
        let tail = match journal::read_tail(&files.journal, header.identity.id, header.step) {
            Ok(tail) => tail,
            Err(error) => {
                self.report_partly_used(&files.journal, error.to_string());
                JournalTail::default()
            }
        };
        self.journal_length = tail.start_offset;
        self.note_format_age(tail.format_age);

        // The steps are tried on a copy of the game, since one that diverges cannot be taken back.
        let mut trial_game = snapshot.game.clone();
        let mut last_good_turn = trial_game.view().turn();
        let mut good_steps = Vec::new();
        for entry in tail.steps {
            if let StepInput::Action(Action::ApplyRules(rules)) = &entry.step.input
                && let Err(error) = check_rules(rules)
            {
                self.report_journal(files, &format!("is damaged: {error}"), last_good_turn);
                return good_steps;
            }
            if replay_step(&mut trial_game, &entry.step) == StepCheck::Diverged {
                self.report_journal(
                    files,
                    &describe_divergence(header.engine_revision),
                    last_good_turn,
                );
                // With copies of these too, the version that wrote the journal can still go on from its end.
                self.partly_used.push(files.snapshot.clone());
                self.partly_used.push(files.recording.clone());
                return good_steps;
            }
            last_good_turn = trial_game.view().turn();
            self.journal_length = entry.end_offset;
            good_steps.push(entry.step);
        }

        if tail.is_damaged {
            self.report_journal(files, "is damaged", last_good_turn);
        }
        good_steps
    }

    fn note_format_age(&mut self, format_age: FormatAge) {
        if format_age == FormatAge::Outdated {
            self.needs_upgrade = true;
        }
    }

    fn report_recording(&mut self, path: &Path, error: RecordingError) {
        let cause = format!("{error}, so a part of the log and the recording is lost");
        self.report_partly_used(path, cause);
    }

    fn report_journal(&mut self, files: &HeroFiles, problem: &str, last_good_turn: u64) {
        let cause = format!("{problem}, so the run goes on from turn {last_good_turn}");
        self.report_partly_used(&files.journal, cause);
    }

    fn report_partly_used(&mut self, path: &Path, cause: String) {
        self.errors.push(FileError::new(path, cause));
        self.partly_used.push(path.to_owned());
    }
}

/// Says whether the journal lacks any step between the previous snapshot and the `newest`.
fn has_journal_gap(files: &HeroFiles, newest: &SnapshotHeader) -> bool {
    let Ok(Some(bytes)) = format::read(&files.previous_snapshot) else {
        return false;
    };
    // A previous snapshot that cannot be read is never fallen back on.
    let Ok(previous) = Snapshot::decode_header(&bytes) else {
        return false;
    };
    let tail = journal::read_tail(&files.journal, newest.identity.id, previous.step);
    let steps = tail.map_or(0, |tail| tail.steps.len() as u64);
    previous.step + steps < newest.step
}

fn decode_recording(
    path: &Path,
    snapshot: &Snapshot,
) -> Result<(RecordingPrefix, Log), RecordingError> {
    let bytes = format::read(path)?.ok_or(RecordingError::Missing)?;
    let prefix = Recording::decode_up_to(&bytes, snapshot.recorded_step())?;
    if prefix.recording.header.identity.id != snapshot.header.identity.id {
        return Err(RecordingError::OtherRun);
    }
    let log = prefix.recording.log()?;
    Ok((prefix, log))
}

fn describe_divergence(saved_revision: u32) -> String {
    let mut text = "has an action that no longer gives the same game".to_owned();
    if saved_revision != ENGINE_REVISION {
        text +=
            &format!(" (the engine had revision {saved_revision}, and now has {ENGINE_REVISION})");
    }
    text
}
