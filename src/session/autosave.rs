//! Keeps one hero's run on disk: each step goes to the journal at once, and syncs and snapshots follow in the background.

use std::io;
use std::path::PathBuf;
use std::time::Instant;

use super::archive::FinishedRun;
use super::background::BackgroundSaver;
use super::{Archived, LoadedSave, Run};
use crate::store::journal::Journal;
use crate::store::recording::Recording;
use crate::store::{
    DataDir, Disk, HeroFiles, HeroLock, RecordingExtent, SaveWriter, Snapshot, WhileUnlocked,
};
use crate::text::RunSummary;

/// Another process holds the lock of the hero with this name.
#[derive(Debug, thiserror::Error)]
#[error(
    "{0} is already being played in another window; close that game, or choose another hero with --name"
)]
pub struct HeroInUse(String);

/// A change to the hero's folder that must be made before the journal can be written.
#[derive(Debug)]
enum Preparation {
    /// Moves away a file that the run does not use.
    MoveAside(PathBuf),
    /// Keeps a copy of a file that the run goes on from, and will cut short.
    CopyAside(PathBuf),
    /// Replaces a previous snapshot that the journal no longer leads on from.
    DuplicateSnapshot,
    WriteFirstSnapshot(Box<Snapshot>, Recording),
    Upgrade(Box<Snapshot>, Recording),
}

/// Saves a run as it is played. A failure never stops the game: it is kept for the player to see, and the write is tried again.
#[derive(Debug)]
pub struct Autosave {
    data: DataDir,
    hero: String,
    files: HeroFiles,
    disk: Disk,
    lock: HeroLock,
    /// This is `None` until a run has been begun or resumed, and again once it is archived.
    journal: Option<Journal>,
    /// What is still to be done to the folder, in order.
    preparations: Vec<Preparation>,
    /// Whether a new run is waiting for its first save to be planned.
    is_begin_postponed: bool,
    writer: SaveWriter,
    background: BackgroundSaver,
    journal_error: Option<io::Error>,
    /// Runs that have ended, and that the disk has not taken yet.
    unarchived: Vec<FinishedRun>,
    notice: Option<String>,
}

impl Autosave {
    /// Locks the hero's files. It fails only if another process has them; after any other error the lock is tried again with each write.
    pub fn open(data: &DataDir, hero: &str, disk: Disk) -> Result<Self, HeroInUse> {
        let files = data.hero_files(hero);
        let mut save = Self {
            data: data.clone(),
            hero: hero.to_owned(),
            lock: HeroLock::new(&files),
            writer: SaveWriter::new(&disk, &files, RecordingExtent::default()),
            files,
            disk,
            journal: None,
            preparations: Vec::new(),
            is_begin_postponed: false,
            background: BackgroundSaver::default(),
            journal_error: None,
            unarchived: Vec::new(),
            notice: None,
        };
        save.try_to_lock()?;
        Ok(save)
    }

    /// Returns the name that the run is saved under.
    pub fn hero(&self) -> &str {
        &self.hero
    }

    /// Starts saving the run that `load` found. Damaged files are put aside, and files of an older format are upgraded.
    pub fn resume(&mut self, loaded: &LoadedSave, run: &mut Run) {
        // An upgrade removes the old journal, so the new one starts empty.
        let journal_length = if loaded.needs_upgrade {
            0
        } else {
            loaded.journal_length
        };
        self.attach(run, journal_length, loaded.recording_extent);
        self.background.reset(loaded.snapshot_step);

        for path in self.files.run_files() {
            let is_snapshot = *path == self.files.snapshot || *path == self.files.previous_snapshot;
            let has_error = loaded.errors.iter().any(|error| error.path == *path);
            if is_snapshot && has_error {
                self.preparations.push(Preparation::MoveAside(path.clone()));
            } else if loaded.partly_used.contains(path) {
                self.preparations.push(Preparation::CopyAside(path.clone()));
            }
        }

        if loaded.needs_upgrade {
            let (snapshot, recording) = run.snapshot(&self.hero);
            self.preparations
                .push(Preparation::Upgrade(Box::new(snapshot), recording));
        } else if loaded.has_journal_gap {
            self.preparations.push(Preparation::DuplicateSnapshot);
        }
        self.start_saving(run);
    }

    /// Starts saving a new run. What is left of another run is put aside, not overwritten.
    pub fn begin(&mut self, run: &mut Run) {
        self.retry_archiving_quietly();
        self.plan_fresh_save(run);
        self.start_saving(run);
    }

    /// Does the same as [`Self::begin`], but at the next call that writes, so that the first frame
    /// need not wait for the snapshot. No turn can be lost, since a step is such a call.
    pub fn begin_later(&mut self, run: &mut Run) {
        self.attach(run, 0, RecordingExtent::default());
        self.is_begin_postponed = true;
    }

    /// Removes the files of a run that has been archived, or is not worth a score.
    pub fn discard(&mut self) {
        self.background.wait();
        if self.owns_files() {
            for path in self.files.run_files() {
                // What cannot be removed is put aside when the next run begins.
                if self.disk.remove(path).is_err() {
                    break;
                }
            }
        }
        self.journal = None;
        self.is_begin_postponed = false;
        self.journal_error = None;
        self.background.reset(0);
    }

    /// Hands the run's last step to the operating system. Call it before the turn is drawn.
    pub fn record_step(&mut self, run: &mut Run) {
        if let Some(journal) = &mut self.journal {
            journal.push(run.step(), run.recorder().last_step_line());
            self.journal_error = self.write_pending(run).err();
        }
    }

    /// Repairs a save that has gone missing, and starts a sync or a snapshot when one is due. Call it
    /// after the turn is drawn, and at the time that [`Self::wakes_at`] gives.
    pub fn maintain(&mut self, run: &mut Run, now: Instant) {
        self.retry_archiving_quietly();
        if self.is_begin_postponed || self.has_lost_files() {
            self.journal_error = self.write_pending(run).err();
        }

        if self.is_prepared() {
            self.background.poll(run, &self.hero, &self.writer, now);
        } else {
            self.background.cancel();
        }
    }

    /// Returns when [`Self::maintain`] has something to do, or `None` if it has nothing until the next step.
    pub fn wakes_at(&self, now: Instant) -> Option<Instant> {
        self.background.wakes_at(now)
    }

    /// Waits for the sync or snapshot that is being written.
    #[cfg(test)]
    pub fn wait_for_disk(&mut self) {
        self.background.wait();
    }

    /// Says whether exiting now might lose turns, or a finished run's score.
    pub fn has_unsaved_work(&self) -> bool {
        self.error().is_some() || !self.unarchived.is_empty()
    }

    /// Writes a snapshot and waits for the disk. `Ok` means that exiting loses nothing.
    pub fn checkpoint(&mut self, run: &mut Run) -> io::Result<()> {
        self.background.wait();
        self.save_now(run)?;

        if let Err(error) = self.retry_archiving() {
            // The present run is safe in any case, since the next launch archives it from its save.
            let earlier_run_waits = self
                .unarchived
                .iter()
                .any(|finished| finished.run_id != run.identity.id);
            if earlier_run_waits {
                let message = format!("the last run still has no score or recording ({error})");
                return Err(io::Error::new(error.kind(), message));
            }
        }
        Ok(())
    }

    /// Returns why the run is not safely on disk, if it is not.
    pub fn error(&self) -> Option<&io::Error> {
        self.journal_error.as_ref().or(self.background.error())
    }

    /// Returns something that the player should be told, once.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    pub fn is_saving(&self) -> bool {
        self.journal.is_some()
    }

    /// Writes the recording, summary and score of a finished run, and removes its save. A failure is tried
    /// again later. The save goes last, so after a crash the next launch archives the run again.
    pub fn archive(&mut self, run: &Run, summary: &RunSummary) -> io::Result<Archived> {
        self.background.wait();

        // A save that outlives this call must hold the ending too, or the hero would live again.
        if self.owns_files()
            && let Some(journal) = &mut self.journal
        {
            self.journal_error = journal.flush(&self.disk).err();
        }

        self.unarchived
            .retain(|finished| finished.run_id != run.identity.id);
        self.archive_or_queue(FinishedRun::new(run, &self.hero, summary))
    }

    /// Points the journal and the writer at `run`, keeping the given amounts of the journal's and the recording's files.
    fn attach(&mut self, run: &Run, journal_length: u64, recording_extent: RecordingExtent) {
        self.background.reset(run.step());
        self.journal = Some(Journal::new(
            self.files.journal.clone(),
            run.identity.id,
            journal_length,
        ));
        self.writer = SaveWriter::new(&self.disk, &self.files, recording_extent);
        self.preparations.clear();
        self.is_begin_postponed = false;
    }

    /// Plans a save that relies on nothing that is on the disk now.
    fn plan_fresh_save(&mut self, run: &mut Run) {
        self.attach(run, 0, RecordingExtent::default());
        for path in self.files.run_files() {
            self.preparations.push(Preparation::MoveAside(path.clone()));
        }
        let (snapshot, recording) = run.snapshot(&self.hero);
        self.preparations.push(Preparation::WriteFirstSnapshot(
            Box::new(snapshot),
            recording,
        ));
    }

    fn start_saving(&mut self, run: &mut Run) {
        self.journal_error = self.write_pending(run).err();
        self.remember_hero();
    }

    fn remember_hero(&self) {
        // The name is only a convenience, and the journal reports any trouble with the disk.
        let _ = self.data.remember_hero(&self.hero, &self.disk);
    }

    /// Does all that is still to do, in the only safe order: it takes the lock, prepares the folder, and flushes the journal.
    fn write_pending(&mut self, run: &mut Run) -> io::Result<()> {
        if self.has_lost_files() {
            self.recover_lost_files(run);
        } else if self.is_begin_postponed {
            self.plan_fresh_save(run);
            self.remember_hero();
        }

        match self.lock.acquire(&self.disk) {
            Ok(WhileUnlocked::FilesUnchanged) => {}
            Ok(WhileUnlocked::FilesChanged) => self.plan_fresh_save(run),
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                return Err(io::Error::other(HeroInUse(self.hero.clone())));
            }
            Err(error) => return Err(error),
        }

        while let Some(preparation) = self.preparations.first() {
            self.carry_out(preparation)?;
            self.preparations.remove(0);
        }

        match &mut self.journal {
            Some(journal) => journal.flush(&self.disk),
            None => Ok(()),
        }
    }

    fn carry_out(&self, preparation: &Preparation) -> io::Result<()> {
        match preparation {
            Preparation::MoveAside(path) => self.writer.move_aside(path),
            Preparation::CopyAside(path) => self.writer.copy_aside(path),
            Preparation::DuplicateSnapshot => self.writer.duplicate_snapshot(),
            Preparation::WriteFirstSnapshot(snapshot, recording) => {
                self.writer.write_first(snapshot, recording)
            }
            Preparation::Upgrade(snapshot, recording) => self.writer.upgrade(snapshot, recording),
        }
    }

    fn save_now(&mut self, run: &mut Run) -> io::Result<()> {
        if self.journal.is_none() {
            return Ok(());
        }
        let journal_result = self.write_pending(run);
        if !self.is_prepared() {
            return journal_result;
        }

        let sync_result = self.writer.sync();
        let (snapshot, recording) = run.snapshot(&self.hero);
        let snapshot_result = self.writer.write(&snapshot, &recording);
        if snapshot_result.is_ok() {
            self.background.note_snapshot(run.step());
        }
        // The run is safe if the journal was written and synced, or if the snapshot was written,
        // since each holds every turn.
        let journal_synced = journal_result.and(sync_result);
        journal_synced.or(snapshot_result)
    }

    /// Tries again to archive the runs that the disk did not take, and returns the last error.
    fn retry_archiving(&mut self) -> io::Result<()> {
        let mut result = Ok(());
        for finished in std::mem::take(&mut self.unarchived) {
            match self.archive_or_queue(finished) {
                Ok(_) => {
                    let notice = "The finished run has its score and its recording now.";
                    self.notice = Some(notice.to_owned());
                }
                Err(error) => result = Err(error),
            }
        }
        result
    }

    fn retry_archiving_quietly(&mut self) {
        // The player was told of the first failure, and a run that fails again stays in the queue.
        let _ = self.retry_archiving();
    }

    /// Archives a run and removes its save. On failure it keeps the run for another try.
    fn archive_or_queue(&mut self, finished: FinishedRun) -> io::Result<Archived> {
        let archived = match finished.write(&self.data, &self.disk) {
            Ok(archived) => archived,
            Err(error) => {
                self.unarchived.push(finished);
                return Err(error);
            }
        };
        let is_the_saved_run = self
            .journal
            .as_ref()
            .is_some_and(|journal| journal.run_id == finished.run_id);
        if is_the_saved_run {
            self.discard();
            // Otherwise a power cut could bring the save back without its ending.
            self.disk.sync_folder(&self.files.folder);
        }
        Ok(archived)
    }

    /// Tries to take the lock, and fails only if another process holds it.
    fn try_to_lock(&mut self) -> Result<(), HeroInUse> {
        match self.lock.acquire(&self.disk) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                Err(HeroInUse(self.hero.clone()))
            }
            _ => Ok(()),
        }
    }

    /// Says whether the folder has been locked and made ready for this run.
    fn is_prepared(&self) -> bool {
        let has_work_left = self.is_begin_postponed || !self.preparations.is_empty();
        self.journal.is_some() && self.lock.is_held() && !has_work_left
    }

    /// Says whether the files in the folder are this run's.
    fn owns_files(&self) -> bool {
        self.is_prepared() && !self.has_lost_files()
    }

    /// Says whether the journal or the lock has been deleted. This must be checked, because writes
    /// to a deleted file succeed and save nothing, and a deleted lock keeps nobody out.
    fn has_lost_files(&self) -> bool {
        match &self.journal {
            Some(journal) => journal.is_lost() || self.lock.is_lost(),
            None => false,
        }
    }

    /// Plans to save the run anew, under another name if a second process has taken the hero over.
    fn recover_lost_files(&mut self, run: &mut Run) {
        if self.lock.is_lost() {
            self.lock = HeroLock::new(&self.files);
            let other_is_playing = self.try_to_lock().is_err();
            let other_has_played = self
                .journal
                .as_ref()
                .is_some_and(Journal::has_been_rewritten);
            if other_is_playing || other_has_played {
                self.switch_to_unused_name();
            }
        }
        self.plan_fresh_save(run);
    }

    fn switch_to_unused_name(&mut self) {
        let new_name = self.data.unused_name_like(&self.hero);
        self.notice = Some(format!(
            "Another game has taken {}'s files. This run is saved as {new_name}.",
            self.hero
        ));
        self.files = self.data.hero_files(&new_name);
        self.lock = HeroLock::new(&self.files);
        self.hero = new_name;
    }
}

impl Drop for Autosave {
    /// Waits for the background job, since the lock must outlast the last write.
    fn drop(&mut self) {
        self.background.wait();
    }
}
