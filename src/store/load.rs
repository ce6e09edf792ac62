//! Brings a saved run back: the newest good snapshot, then the journal. It changes no file.

use std::path::Path;

use super::folder::HeroFiles;
use super::recording::Recording;
use super::snapshot::Snapshot;
use super::{DataDir, FileError, Run, format, journal};
use crate::text::Log;

#[derive(Debug, Default)]
pub struct Found {
    pub run: Option<Run>,
    /// With no run, these are why.
    pub faults: Vec<FileError>,
    /// The run comes from the previous snapshot, because the newest is unusable.
    pub fell_back: bool,
    pub(super) journal_length: u64,
    /// The chunks of the recording's file that the run keeps, and their end.
    pub(super) recorded: (usize, u64),
}

impl Found {
    fn snapshot(&mut self, path: &Path) -> Option<Snapshot> {
        let decode = |bytes: Vec<u8>| Snapshot::decode(&bytes).map_err(|cause| FileError::new(path, cause));
        let snapshot = format::read(path).and_then(|bytes| bytes.map(decode).transpose());
        snapshot.map_err(|fault| self.faults.push(fault)).ok()?
    }

    fn past(&mut self, path: &Path, snapshot: &Snapshot) -> Option<(Recording, Log)> {
        let read = || {
            let bytes = format::read(path).map_err(|fault| fault.cause)?.ok_or("is missing")?;
            let (recording, length) = Recording::decode_up_to(&bytes, snapshot.step)?;
            if recording.header.identity.id != snapshot.identity.id {
                return Err("belongs to another run".to_owned());
            }
            Ok((recording.log()?, recording, length))
        };
        let past: Result<_, String> = read();
        let cause = match &past {
            // The file is first written at the second snapshot.
            _ if snapshot.step == 0 => None,
            Ok((_, recording, _)) => {
                (recording.last_step() < snapshot.step).then(|| "is damaged or cut off".to_owned())
            }
            Err(cause) => Some(cause.clone()),
        };
        self.faults.extend(
            cause.map(|cause| FileError::new(path, format!("{cause}, so a part of the log and the recording is lost"))),
        );
        let (log, recording, length) = past.ok()?;
        self.recorded = (recording.chunk_count(), length);
        Some((recording, log))
    }

    fn replay_journal(&mut self, path: &Path, run: &mut Run) {
        let tail = journal::read_tail(path, run.identity.id, run.step());
        let tail = tail.map_err(|fault| self.faults.push(fault)).unwrap_or_default();
        self.journal_length = tail.start;
        let mut cause = tail.damaged.then_some("is damaged");
        for (action, end) in tail.actions {
            if run.act(action).is_err() {
                cause = Some("does not fit this version's rules");
                break;
            }
            self.journal_length = end;
        }
        let turn = run.view().turn();
        self.faults
            .extend(cause.map(|cause| FileError::new(path, format!("{cause}, so the run goes on from turn {turn}"))));
    }
}

pub fn load(data: &DataDir, hero: &str) -> Found {
    let HeroFiles { snapshot, previous, journal, recording, .. } = data.hero(hero);
    let mut found = Found::default();
    let Some(snapshot) = found.snapshot(&snapshot).or_else(|| found.snapshot(&previous)) else { return found };
    found.fell_back = !found.faults.is_empty();
    let (past, log) = found.past(&recording, &snapshot).unzip();
    let mut run = Run::restore(snapshot, past, log.unwrap_or_default());
    found.replay_journal(&journal, &mut run);
    Found { run: Some(run), ..found }
}
