//! Keeps one hero's run on disk: each action at once, and a snapshot now and then.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use super::disk::{absent_is_fine, sync_folder_of, with_suffix};
use super::folder::HeroFiles;
use super::journal::Journal;
use super::recording::Recording;
use super::scores::{self, Score};
use super::snapshot::Snapshot;
use super::{DataDir, Disk, Found, Run};
use crate::text::Summary;

#[derive(Debug, thiserror::Error)]
#[error("{0} is already being played in another window; close that game, or choose another hero with --name")]
pub struct InUse(String);

/// Where a finished run has gone.
#[derive(Clone, Debug)]
pub struct Archived {
    pub summary: PathBuf,
    /// Its place among the runs with the same rules, and how many those are.
    pub rank: Option<(usize, usize)>,
}

/// A failure never stops the game. It shows in [`Save::trouble`], and the write is tried again.
#[derive(Debug)]
pub struct Save {
    data: DataDir,
    hero: String,
    files: HeroFiles,
    disk: Disk,
    lock: Option<File>,
    /// `None` until a run has been begun or resumed, and again once it is archived.
    journal: Option<Journal>,
    /// What must be done before this run's files can be written.
    set_aside: Vec<PathBuf>,
    needs_first_snapshot: bool,
    /// The chunks that the recording's file holds, and their end.
    recorded: Arc<Mutex<(usize, u64)>>,
    background: Option<JoinHandle<io::Result<()>>>,
    journal_error: Option<io::Error>,
    snapshot_error: Option<io::Error>,
}

impl Save {
    pub fn open(data: &DataDir, hero: &str, disk: Disk) -> Result<Self, InUse> {
        let mut save = Self {
            data: data.clone(),
            hero: hero.to_owned(),
            files: data.hero(hero),
            disk,
            lock: None,
            journal: None,
            set_aside: Vec::new(),
            needs_first_snapshot: false,
            recorded: Arc::default(),
            background: None,
            journal_error: None,
            snapshot_error: None,
        };
        match save.take_lock() {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Err(InUse(hero.to_owned())),
            _ => Ok(save),
        }
    }

    pub fn hero(&self) -> &str {
        &self.hero
    }

    /// Goes on with the run that `load` found.
    pub fn resume(&mut self, found: &Found, run: &mut Run) {
        self.set_aside = found.damaged_files();
        self.attach(run, found.journal_length, found.recorded);
    }

    /// Starts on a new run. What is left of another is put aside, not overwritten.
    pub fn begin(&mut self, run: &mut Run) {
        let HeroFiles { snapshot, previous, journal, recording, .. } = self.files.clone();
        let is_there = |path: &PathBuf| path.try_exists().unwrap_or(true);
        let has_old_run = is_there(&snapshot) || is_there(&previous);
        self.set_aside = if has_old_run { vec![previous, snapshot, journal, recording] } else { Vec::new() };
        self.needs_first_snapshot = true;
        self.attach(run, 0, (0, 0));
    }

    fn attach(&mut self, run: &mut Run, journal_length: u64, recorded: (usize, u64)) {
        self.wait_for_background();
        self.journal = Some(Journal::new(self.files.journal.clone(), run.identity.id, journal_length));
        self.recorded = Arc::new(Mutex::new(recorded));
        self.snapshot_error = None;
        self.journal_error = self.catch_up(run).err();
        // Only a convenience, and the journal has just reported any trouble with the disk.
        _ = self.data.remember_hero(&self.hero, &self.disk);
    }

    /// Hands the run's last action to the operating system. Call it before the turn is drawn.
    pub fn record(&mut self, run: &mut Run) {
        if let Some(journal) = &mut self.journal {
            journal.push(run.step(), run.recorder().last_action());
            self.journal_error = self.catch_up(run).err();
        }
    }

    /// Starts a snapshot on another thread when one is due. Call it after the turn is drawn.
    pub fn maintain(&mut self, run: &mut Run) {
        if self.background.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait_for_background();
        }
        if run.recorder().is_full() && self.background.is_none() && self.journal.is_some() && self.is_prepared() {
            let write = self.snapshot_writer(run);
            self.background =
                thread::Builder::new().spawn(write).map_err(|error| self.snapshot_error = Some(error)).ok();
        } else if run.recorder().is_full() && self.background.is_none() {
            run.snapshot();
        }
    }

    /// Writes a snapshot and waits for the disk. `Ok` means that all of the run is saved.
    pub fn checkpoint(&mut self, run: &mut Run) -> io::Result<()> {
        self.wait_for_background();
        if self.journal.is_none() {
            return Ok(());
        }
        let journalled = self.catch_up(run);
        let snapshotted = if self.is_prepared() { self.snapshot_writer(run)() } else { return journalled };
        // Either one holds every turn.
        journalled.or(snapshotted)
    }

    /// Why the run is not safely on disk, if it is not.
    pub fn trouble(&self) -> Option<&io::Error> {
        self.journal_error.as_ref().or(self.snapshot_error.as_ref())
    }

    pub fn is_saving(&self) -> bool {
        self.journal.is_some()
    }

    /// Moves a finished run to the recordings, summaries and scores.
    /// The save goes last, so after a failure or a crash the next launch does this again.
    pub fn archive(&mut self, run: &Run, summary: &Summary) -> io::Result<Archived> {
        self.wait_for_background();
        let stem = DataDir::stem(&run.identity, &self.hero);
        self.disk.replace(&self.data.recording(&stem), &run.recording().encode_from(0))?;
        self.disk.replace(&self.data.summary(&stem), summary.to_string().as_bytes())?;
        let rank = scores::add(&self.data, Score::of(run, summary, &stem), &self.disk)?;
        // Unprepared, the files there are not this run's to remove.
        let is_ours = self.is_prepared();
        (self.journal, self.journal_error, self.snapshot_error) = (None, None, None);
        let HeroFiles { snapshot, previous, journal, recording, .. } = &self.files;
        [previous, snapshot, journal, recording]
            .into_iter()
            .filter(|_| is_ours)
            .try_for_each(|path| self.disk.remove(path))?;
        Ok(Archived { summary: self.data.summary(&stem), rank })
    }

    fn is_prepared(&self) -> bool {
        self.lock.is_some() && self.set_aside.is_empty() && !self.needs_first_snapshot
    }

    /// Does whatever is still to do, in the only safe order.
    fn catch_up(&mut self, run: &mut Run) -> io::Result<()> {
        self.take_lock()?;
        while let Some(path) = self.set_aside.first() {
            self.keep(path)?;
            self.set_aside.remove(0);
        }
        if self.needs_first_snapshot {
            // Not synced, since nothing can be lost by it and the first frame is waiting.
            let (snapshot, recording) = run.snapshot();
            if snapshot.step > 0 {
                write_recording(&self.disk, &self.files, &recording, &self.recorded)?;
            }
            self.disk
                .rename(&self.disk.stage(&self.files.snapshot, &snapshot.encode(), false)?, &self.files.snapshot)?;
            self.needs_first_snapshot = false;
        }
        self.journal.as_mut().map_or(Ok(()), |journal| journal.flush(&self.disk))
    }

    /// Gives a file a name that is never written to. A resumed run still needs the good part of its
    /// journal and recording, so those are copied.
    fn keep(&self, path: &PathBuf) -> io::Result<()> {
        let kept = (1..).map(|number| with_suffix(path, &format!(".kept-{number}"))).find(|kept| !kept.exists());
        let kept = kept.unwrap_or_default();
        let still_needed = !self.needs_first_snapshot && [&self.files.journal, &self.files.recording].contains(&path);
        if still_needed { fs::copy(path, kept).map(drop) } else { self.disk.rename(path, &kept) }
            .or_else(absent_is_fine)
    }

    /// A file of its own is locked, because renaming a snapshot would drop a lock on it.
    fn take_lock(&mut self) -> io::Result<()> {
        if self.lock.is_none() {
            self.disk.create_folder(&self.files.folder)?;
            let file = self.disk.open_at(&self.files.lock, 0)?;
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => {
                    return Err(io::Error::new(io::ErrorKind::WouldBlock, InUse(self.hero.clone())));
                }
                // Some network file systems have no locks, and must still be able to save.
                Ok(()) | Err(TryLockError::Error(_)) => self.lock = Some(file),
            }
        }
        Ok(())
    }

    fn snapshot_writer(&self, run: &mut Run) -> impl FnOnce() -> io::Result<()> + use<> {
        let (snapshot, recording) = run.snapshot();
        let (disk, files, recorded) = (self.disk.clone(), self.files.clone(), Arc::clone(&self.recorded));
        move || {
            write_recording(&disk, &files, &recording, &recorded)?;
            write_snapshot(&disk, &files, &snapshot)
        }
    }

    fn wait_for_background(&mut self) {
        if let Some(thread) = self.background.take() {
            self.snapshot_error = thread.join().unwrap_or_else(|_| Err(io::Error::other("the snapshot failed"))).err();
        }
    }
}

impl Drop for Save {
    /// The lock must outlast the last write.
    fn drop(&mut self) {
        self.wait_for_background();
    }
}

fn write_recording(
    disk: &Disk,
    files: &HeroFiles,
    recording: &Recording,
    recorded: &Mutex<(usize, u64)>,
) -> io::Result<()> {
    let mut recorded = recorded.lock().unwrap_or_else(PoisonError::into_inner);
    let (chunks, length) = if recorded.0 == 0 { (0, 0) } else { *recorded };
    let (file, bytes) = (disk.open_at(&files.recording, length)?, recording.encode_from(chunks));
    disk.write(&file, &bytes)?;
    disk.sync(&file)?;
    *recorded = (recording.chunk_count(), length + bytes.len() as u64);
    Ok(())
}

fn write_snapshot(disk: &Disk, files: &HeroFiles, snapshot: &Snapshot) -> io::Result<()> {
    let staged = disk.stage(&files.snapshot, &snapshot.encode(), true)?;
    disk.rename(&files.snapshot, &files.previous).or_else(absent_is_fine)?;
    disk.rename(&staged, &files.snapshot)?;
    sync_folder_of(&files.snapshot);
    Ok(())
}
