//! Brings a saved run back: the newest good snapshot, then the journal. It changes no file.

use std::path::{Path, PathBuf};

use super::Run;
use super::rerun::agrees;
use crate::game::ENGINE_REVISION;
use crate::store::recording::{Recording, Stored};
use crate::store::{DataDir, FileError, HeroFiles, Recorded, Snapshot, Step, format, journal};
use crate::text::Log;

#[derive(Debug, Default)]
pub struct Found {
    pub run: Option<Run>,
    /// With no run, these are why.
    pub faults: Vec<FileError>,
    /// The run comes from the previous snapshot, because the newest is unusable.
    pub fell_back: bool,
    /// Files that the run goes on from, but that hold more than it could use.
    pub(super) partly_used: Vec<PathBuf>,
    /// Some file has an older format.
    pub(super) is_outdated: bool,
    pub(super) journal_length: u64,
    /// What the run keeps of the recording's file.
    pub(super) recorded: Recorded,
}

pub fn load(data: &DataDir, hero: &str) -> Found {
    let files = data.hero(hero);
    let mut found = Found::default();
    let Some(snapshot) = found
        .snapshot(&files.snapshot)
        .or_else(|| found.snapshot(&files.previous))
    else {
        return found;
    };
    found.fell_back = !found.faults.is_empty();
    let (past, log) = found.past(&files.recording, &snapshot).unzip();
    let steps = found.steps_since(&snapshot, &files);
    let mut run = Run::restore(snapshot, past, log.unwrap_or_default());
    steps.into_iter().for_each(|step| run.redo(step.deed));
    // The recording's end belongs to the snapshot that was passed over.
    if found.fell_back {
        found.partly_used.push(files.recording);
    }
    Found {
        run: Some(run),
        ..found
    }
}

impl Found {
    fn snapshot(&mut self, path: &Path) -> Option<Snapshot> {
        let decode =
            |bytes: Vec<u8>| Snapshot::decode(&bytes).map_err(|cause| FileError::new(path, cause));
        let decoded = format::read(path).and_then(|bytes| bytes.map(decode).transpose());
        let (snapshot, is_outdated) = decoded.map_err(|fault| self.faults.push(fault)).ok()??;
        self.is_outdated |= is_outdated;
        Some(snapshot)
    }

    fn past(&mut self, path: &Path, snapshot: &Snapshot) -> Option<(Recording, Log)> {
        let read = || {
            let bytes = format::read(path)
                .map_err(|fault| fault.cause)?
                .ok_or("is missing")?;
            let stored = Recording::decode_up_to(&bytes, snapshot.step)?;
            if stored.recording.header.identity.id != snapshot.identity.id {
                return Err("belongs to another run".to_owned());
            }
            Ok((stored.recording.log()?, stored))
        };
        let past: Result<_, String> = read();
        let cause = match &past {
            // The file is first written at the second snapshot.
            _ if snapshot.step == 0 => None,
            Ok((_, stored)) => {
                (stored.recording.last_step() < snapshot.step).then_some("is damaged or cut off")
            }
            Err(cause) => Some(cause.as_str()),
        };
        if let Some(cause) = cause {
            self.report(
                path,
                format!("{cause}, so a part of the log and the recording is lost"),
            );
        }
        let (
            log,
            Stored {
                recording,
                extent,
                is_outdated,
            },
        ) = past.ok()?;
        self.recorded = extent;
        self.is_outdated |= is_outdated;
        Some((recording, log))
    }

    /// The journal's steps, as far as they give the game that they gave when they were written.
    fn steps_since(&mut self, snapshot: &Snapshot, files: &HeroFiles) -> Vec<Step> {
        let path = &files.journal;
        let tail = journal::read_tail(path, snapshot.identity.id, snapshot.step);
        let tail = tail
            .map_err(|fault| self.report(path, fault.cause))
            .unwrap_or_default();
        self.journal_length = tail.start;
        self.is_outdated |= tail.is_outdated;
        let mut cause = tail.damaged.then(|| "is damaged".to_owned());
        // On a copy of the game, since a step that departs cannot be taken back.
        let mut trial = snapshot.game.clone();
        let mut good = Vec::new();
        let mut turn = trial.view().turn();
        for (step, end) in tail.steps {
            if !agrees(&mut trial, &step) {
                cause = Some(departure(snapshot.engine_revision));
                // With these, the version that wrote them can still go on from the end.
                self.partly_used
                    .extend([&files.snapshot, &files.recording].map(PathBuf::clone));
                break;
            }
            turn = trial.view().turn();
            self.journal_length = end;
            good.push(step);
        }
        if let Some(cause) = cause {
            self.report(
                path,
                format!("{cause}, so the run goes on from turn {turn}"),
            );
        }
        good
    }

    fn report(&mut self, partly_used: &Path, cause: String) {
        self.faults.push(FileError::new(partly_used, cause));
        self.partly_used.push(partly_used.to_owned());
    }
}

fn departure(revision: u32) -> String {
    let why = if revision == ENGINE_REVISION {
        String::new()
    } else {
        format!(" (the engine had revision {revision}, and now has {ENGINE_REVISION})")
    };
    format!("has an action that no longer gives the same game{why}")
}
