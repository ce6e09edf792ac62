//! Keeps one hero's run on disk: each step at once, and a snapshot now and then.

use std::io;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};

use super::archive::Finished;
use super::{Archived, Found, Run};
use crate::store::journal::Journal;
use crate::store::recording::Recording;
use crate::store::{DataDir, Disk, HeroFiles, Lock, Recorded, Snapshot, Writer};
use crate::text::Summary;

/// Steps between tries at a snapshot that has failed.
const RETRY_STEPS: u64 = 20;

#[derive(Debug, thiserror::Error)]
#[error(
    "{0} is already being played in another window; close that game, or choose another hero with --name"
)]
pub struct InUse(String);

/// What must be done, in order, before the journal can be written.
#[derive(Debug)]
enum Chore {
    PutAside(PathBuf),
    /// Of a file that the run goes on from.
    KeepCopy(PathBuf),
    FirstSnapshot(Box<Snapshot>, Recording),
    Upgrade(Box<Snapshot>, Recording),
}

/// A failure never stops the game. It shows in [`Autosave::trouble`], and the write is tried again.
#[derive(Debug)]
pub struct Autosave {
    data: DataDir,
    hero: String,
    files: HeroFiles,
    disk: Disk,
    lock: Lock,
    /// `None` until a run has been begun or resumed, and again once it is archived.
    journal: Option<Journal>,
    chores: Vec<Chore>,
    writer: Writer,
    background: Option<JoinHandle<io::Result<()>>>,
    /// The step at which a snapshot was last tried.
    tried_at: u64,
    journal_error: Option<io::Error>,
    snapshot_error: Option<io::Error>,
    /// Runs that have ended, and that the disk has not taken yet.
    finished: Vec<Finished>,
    news: Option<String>,
}

impl Autosave {
    pub fn open(data: &DataDir, hero: &str, disk: Disk) -> Result<Self, InUse> {
        let files = data.hero(hero);
        let mut save = Self {
            data: data.clone(),
            hero: hero.to_owned(),
            lock: Lock::new(&files),
            writer: Writer::new(&disk, &files, Recorded::default()),
            files,
            disk,
            journal: None,
            chores: Vec::new(),
            background: None,
            tried_at: 0,
            journal_error: None,
            snapshot_error: None,
            finished: Vec::new(),
            news: None,
        };
        if save.is_locked_out() {
            Err(InUse(hero.to_owned()))
        } else {
            Ok(save)
        }
    }

    /// The name that the run is saved under.
    pub fn hero(&self) -> &str {
        &self.hero
    }

    /// Goes on with the run that `load` found.
    pub fn resume(&mut self, found: &Found, run: &mut Run) {
        self.attach(
            run,
            if found.is_outdated {
                0
            } else {
                found.journal_length
            },
            found.recorded,
        );
        for path in self.files.of_run() {
            let is_snapshot = [&self.files.snapshot, &self.files.previous].contains(&path);
            if is_snapshot && found.faults.iter().any(|fault| fault.path == *path) {
                self.chores.push(Chore::PutAside(path.clone()));
            } else if found.partly_used.contains(path) {
                self.chores.push(Chore::KeepCopy(path.clone()));
            }
        }
        if found.is_outdated {
            let (snapshot, recording) = run.snapshot(&self.hero);
            self.chores
                .push(Chore::Upgrade(Box::new(snapshot), recording));
        }
        self.start_saving(run);
    }

    /// Starts on a new run. What is left of another is put aside, not overwritten.
    pub fn begin(&mut self, run: &mut Run) {
        self.archive_the_rest();
        self.start_afresh(run);
        self.start_saving(run);
    }

    /// Removes the files of a run that has been archived, or is not worth a score.
    pub fn discard(&mut self) {
        self.wait_for_background();
        if self.is_prepared() && !self.has_lost_its_files() {
            // What cannot be removed is put aside when the next run begins.
            _ = self
                .files
                .of_run()
                .into_iter()
                .try_for_each(|path| self.disk.remove(path));
        }
        self.journal = None;
        self.journal_error = None;
        self.snapshot_error = None;
    }

    fn attach(&mut self, run: &Run, journal_length: u64, recorded: Recorded) {
        self.wait_for_background();
        self.journal = Some(Journal::new(
            self.files.journal.clone(),
            run.identity.id,
            journal_length,
        ));
        self.writer = Writer::new(&self.disk, &self.files, recorded);
        self.chores = Vec::new();
        self.snapshot_error = None;
    }

    /// Relies on nothing that is on the disk now.
    fn start_afresh(&mut self, run: &mut Run) {
        self.attach(run, 0, Recorded::default());
        self.chores.extend(
            self.files
                .of_run()
                .map(|path| Chore::PutAside(path.clone())),
        );
        let (snapshot, recording) = run.snapshot(&self.hero);
        self.chores
            .push(Chore::FirstSnapshot(Box::new(snapshot), recording));
    }

    fn start_saving(&mut self, run: &mut Run) {
        self.journal_error = self.catch_up(run).err();
        // Only a convenience, and the journal has just reported any trouble with the disk.
        _ = self.data.remember_hero(&self.hero, &self.disk);
    }

    /// Hands the run's last step to the operating system. Call it before the turn is drawn.
    pub fn record(&mut self, run: &mut Run) {
        if let Some(journal) = &mut self.journal {
            journal.push(run.step(), run.recorder().last_line());
            self.journal_error = self.catch_up(run).err();
        }
    }

    /// Starts a snapshot on another thread when one is due. Call it after the turn is drawn.
    pub fn maintain(&mut self, run: &mut Run) {
        self.archive_the_rest();
        if self.has_lost_its_files() {
            self.journal_error = self.catch_up(run).err();
        }
        if self
            .background
            .as_ref()
            .is_some_and(JoinHandle::is_finished)
        {
            self.wait_for_background();
        }
        let retry = self.snapshot_error.is_some() && run.step() >= self.tried_at + RETRY_STEPS;
        if (retry || run.recorder().is_full()) && self.background.is_none() && self.is_prepared() {
            self.tried_at = run.step();
            let writer = self.writer.clone();
            let (snapshot, recording) = run.snapshot(&self.hero);
            let thread = thread::Builder::new().spawn(move || writer.write(&snapshot, &recording));
            self.background = thread
                .map_err(|error| self.snapshot_error = Some(error))
                .ok();
        }
    }

    /// Writes a snapshot and waits for the disk. `Ok` means that exiting loses nothing.
    pub fn checkpoint(&mut self, run: &mut Run) -> io::Result<()> {
        self.wait_for_background();
        self.save_now(run)?;
        match self.archive_the_rest() {
            // The present run is archived from its save at the next launch.
            Some(error)
                if self
                    .finished
                    .iter()
                    .any(|finished| finished.run_id != run.identity.id) =>
            {
                Err(io::Error::new(
                    error.kind(),
                    format!("the last run still has no score or recording ({error})"),
                ))
            }
            _ => Ok(()),
        }
    }

    fn save_now(&mut self, run: &mut Run) -> io::Result<()> {
        if self.journal.is_none() {
            return Ok(());
        }
        let journalled = self.catch_up(run);
        if !self.is_prepared() {
            return journalled;
        }
        let (snapshot, recording) = run.snapshot(&self.hero);
        // Either one holds every turn.
        journalled.or(self.writer.write(&snapshot, &recording))
    }

    /// Why the run is not safely on disk, if it is not.
    pub fn trouble(&self) -> Option<&io::Error> {
        self.journal_error.as_ref().or(self.snapshot_error.as_ref())
    }

    /// Something that the player should be told, once.
    pub fn take_news(&mut self) -> Option<String> {
        self.news.take()
    }

    pub fn is_saving(&self) -> bool {
        self.journal.is_some()
    }

    /// Moves a finished run to the recordings, summaries and scores. A failure is tried again later.
    /// The save goes last, so after a crash the next launch does this again.
    pub fn archive(&mut self, run: &Run, summary: &Summary) -> io::Result<Archived> {
        self.wait_for_background();
        // A save that outlives this must hold the end too, or the hero would live again.
        let is_ours = self.is_prepared() && !self.has_lost_its_files();
        if let Some(journal) = self.journal.as_mut().filter(|_| is_ours) {
            self.journal_error = journal.flush(&self.disk).err();
        }
        self.finished
            .retain(|finished| finished.run_id != run.identity.id);
        self.write_finished(Finished::of(run, &self.hero, summary))
    }

    /// Tries again what could not be archived, and returns why some of it still cannot.
    fn archive_the_rest(&mut self) -> Option<io::Error> {
        let mut failure = None;
        for finished in std::mem::take(&mut self.finished) {
            match self.write_finished(finished) {
                Ok(_) => {
                    self.news =
                        Some("The finished run has its score and its recording now.".to_owned())
                }
                Err(error) => failure = Some(error),
            }
        }
        failure
    }

    fn write_finished(&mut self, finished: Finished) -> io::Result<Archived> {
        let run_id = finished.run_id;
        let archived = finished
            .write(&self.data, &self.disk)
            .inspect_err(|_| self.finished.push(finished))?;
        if self
            .journal
            .as_ref()
            .is_some_and(|journal| journal.run_id == run_id)
        {
            self.discard();
        }
        Ok(archived)
    }

    /// Whether the files in the folder are this run's.
    fn is_prepared(&self) -> bool {
        self.journal.is_some() && self.lock.is_held() && self.chores.is_empty()
    }

    fn is_locked_out(&mut self) -> bool {
        self.lock
            .take(&self.disk)
            .is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
    }

    /// Writes to a deleted file succeed and save nothing, and a deleted lock keeps nobody out.
    fn has_lost_its_files(&self) -> bool {
        self.journal
            .as_ref()
            .is_some_and(|journal| journal.is_gone() || self.lock.is_lost())
    }

    /// Saves the run anew, under another name if a second process has taken the hero over.
    fn recover_files(&mut self, run: &mut Run) {
        if self.lock.is_lost() {
            self.lock = Lock::new(&self.files);
            if self.is_locked_out()
                || self
                    .journal
                    .as_ref()
                    .is_some_and(Journal::has_been_rewritten)
            {
                let spare = self.data.spare_name(&self.hero);
                self.news = Some(format!(
                    "Another game has taken {}'s files. This run is saved as {spare}.",
                    self.hero
                ));
                self.files = self.data.hero(&spare);
                self.lock = Lock::new(&self.files);
                self.hero = spare;
            }
        }
        self.start_afresh(run);
    }

    /// Does whatever is still to do, in the only safe order.
    fn catch_up(&mut self, run: &mut Run) -> io::Result<()> {
        if self.has_lost_its_files() {
            self.recover_files(run);
        }
        let in_use = |error: io::Error| match error.kind() {
            io::ErrorKind::WouldBlock => io::Error::other(InUse(self.hero.clone())),
            _ => error,
        };
        if self.lock.take(&self.disk).map_err(in_use)?.files_changed {
            self.start_afresh(run);
        }
        while let Some(chore) = self.chores.first() {
            match chore {
                Chore::PutAside(path) => self.writer.keep(path, false),
                Chore::KeepCopy(path) => self.writer.keep(path, true),
                Chore::FirstSnapshot(snapshot, recording) => {
                    self.writer.write_first(snapshot, recording)
                }
                Chore::Upgrade(snapshot, recording) => self.writer.upgrade(snapshot, recording),
            }?;
            self.chores.remove(0);
        }
        self.journal
            .as_mut()
            .map_or(Ok(()), |journal| journal.flush(&self.disk))
    }

    fn wait_for_background(&mut self) {
        if let Some(thread) = self.background.take() {
            self.snapshot_error = thread
                .join()
                .unwrap_or_else(|_| Err(io::Error::other("the snapshot failed")))
                .err();
        }
    }
}

impl Drop for Autosave {
    /// The lock must outlast the last write.
    fn drop(&mut self) {
        self.wait_for_background();
    }
}
