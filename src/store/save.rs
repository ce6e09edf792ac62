//! Keeps one hero's run on disk: each action at once, and a snapshot now and then.

use std::io;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use super::folder::HeroFiles;
use super::journal::Journal;
use super::lock::Lock;
use super::recording::Recording;
use super::scores::{self, Score};
use super::snapshot::Snapshot;
use super::writer::Writer;
use super::{DataDir, Disk, Found, Run};
use crate::text::Summary;

/// Steps between tries at a snapshot that has failed.
const RETRY_STEPS: u64 = 20;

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
    lock: Lock,
    /// `None` until a run has been begun or resumed, and again once it is archived.
    journal: Option<Journal>,
    /// What must be done before the journal can be written: files to put aside, then a first snapshot.
    set_aside: Vec<PathBuf>,
    first_snapshot: Option<(Snapshot, Recording)>,
    writer: Writer,
    background: Option<JoinHandle<io::Result<()>>>,
    /// The step at which a snapshot was last tried.
    tried_at: u64,
    journal_error: Option<io::Error>,
    snapshot_error: Option<io::Error>,
}

impl Save {
    pub fn open(data: &DataDir, hero: &str, disk: Disk) -> Result<Self, InUse> {
        let files = data.hero(hero);
        let mut save = Self {
            data: data.clone(),
            hero: hero.to_owned(),
            lock: Lock::new(&files),
            writer: Writer::new(&disk, &files, (0, 0)),
            files,
            disk,
            journal: None,
            set_aside: Vec::new(),
            first_snapshot: None,
            background: None,
            tried_at: 0,
            journal_error: None,
            snapshot_error: None,
        };
        match save.lock.take(&save.disk) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Err(InUse(hero.to_owned())),
            _ => Ok(save),
        }
    }

    pub fn hero(&self) -> &str {
        &self.hero
    }

    /// Goes on with the run that `load` found.
    pub fn resume(&mut self, found: &Found, run: &mut Run) {
        self.attach(run, found.journal_length, found.recorded);
        self.set_aside = found.faults.iter().map(|fault| fault.path.clone()).collect();
        // Its end belongs to the snapshot that is put aside, and is about to be written over.
        if found.fell_back && !self.set_aside.contains(&self.files.recording) {
            self.set_aside.push(self.files.recording.clone());
        }
        self.start_saving(run);
    }

    /// Starts on a new run. What is left of another is put aside, not overwritten.
    pub fn begin(&mut self, run: &mut Run) {
        self.start_afresh(run);
        self.start_saving(run);
    }

    fn attach(&mut self, run: &Run, journal_length: u64, recorded: (usize, u64)) {
        self.wait_for_background();
        self.journal = Some(Journal::new(self.files.journal.clone(), run.identity.id, journal_length));
        self.writer = Writer::new(&self.disk, &self.files, recorded);
        (self.first_snapshot, self.snapshot_error) = (None, None);
    }

    /// Relies on nothing that is on the disk now.
    fn start_afresh(&mut self, run: &mut Run) {
        self.attach(run, 0, (0, 0));
        self.set_aside = self.files.of_run().map(PathBuf::clone).into();
        self.first_snapshot = Some(run.snapshot());
    }

    fn start_saving(&mut self, run: &mut Run) {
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
        if self.notice_deletion(run) {
            self.journal_error = self.catch_up(run).err();
        }
        if self.background.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait_for_background();
        }
        let retry = self.snapshot_error.is_some() && run.step() >= self.tried_at + RETRY_STEPS;
        if (retry || run.recorder().is_full()) && self.background.is_none() && self.is_prepared() {
            self.tried_at = run.step();
            let (writer, (snapshot, recording)) = (self.writer.clone(), run.snapshot());
            let thread = thread::Builder::new().spawn(move || writer.write(&snapshot, &recording));
            self.background = thread.map_err(|error| self.snapshot_error = Some(error)).ok();
        }
    }

    /// Writes a snapshot and waits for the disk. `Ok` means that all of the run is saved.
    pub fn checkpoint(&mut self, run: &mut Run) -> io::Result<()> {
        self.wait_for_background();
        if self.journal.is_none() {
            return Ok(());
        }
        self.notice_deletion(run);
        let journalled = self.catch_up(run);
        if !self.is_prepared() {
            return journalled;
        }
        let (snapshot, recording) = run.snapshot();
        // Either one holds every turn.
        journalled.or(self.writer.write(&snapshot, &recording))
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
        // A save that outlives this must hold the end too, or the hero would live again.
        let is_ours = self.is_prepared();
        if let Some(journal) = self.journal.as_mut().filter(|_| is_ours) {
            self.journal_error = journal.flush(&self.disk).err();
        }
        let stem = DataDir::stem(&run.identity, &self.hero);
        self.disk.replace(&self.data.recording(&stem), &run.recording().encode_from(0))?;
        self.disk.replace(&self.data.summary(&stem), summary.to_string().as_bytes())?;
        let rank = scores::add(&self.data, Score::of(run, summary, &stem), &self.disk)?;
        (self.journal, self.journal_error, self.snapshot_error) = (None, None, None);
        if is_ours {
            // All that matters is written, and a later launch clears away what is left.
            _ = self.files.of_run().into_iter().try_for_each(|path| self.disk.remove(path));
        }
        Ok(Archived { summary: self.data.summary(&stem), rank })
    }

    /// Whether the files in the folder are this run's.
    fn is_prepared(&self) -> bool {
        self.journal.is_some() && self.lock.is_held() && self.set_aside.is_empty() && self.first_snapshot.is_none()
    }

    /// Writes to a deleted file succeed, and save nothing.
    fn notice_deletion(&mut self, run: &mut Run) -> bool {
        let is_gone = self.journal.as_ref().is_some_and(Journal::is_gone);
        if is_gone {
            self.start_afresh(run);
            self.lock = Lock::new(&self.files);
        }
        is_gone
    }

    /// Does whatever is still to do, in the only safe order.
    fn catch_up(&mut self, run: &mut Run) -> io::Result<()> {
        let in_use = |error: io::Error| match error.kind() {
            io::ErrorKind::WouldBlock => io::Error::other(InUse(self.hero.clone())),
            _ => error,
        };
        if self.lock.take(&self.disk).map_err(in_use)?.files_changed {
            self.start_afresh(run);
        }
        while let Some(path) = self.set_aside.first() {
            // A resumed run goes on from the good part of these two.
            let still_needed =
                self.first_snapshot.is_none() && [&self.files.journal, &self.files.recording].contains(&path);
            self.writer.keep(path, still_needed)?;
            self.set_aside.remove(0);
        }
        if let Some((snapshot, recording)) = &self.first_snapshot {
            self.writer.write_first(snapshot, recording)?;
            self.first_snapshot = None;
        }
        self.journal.as_mut().map_or(Ok(()), |journal| journal.flush(&self.disk))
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
