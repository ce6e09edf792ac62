//! Runs the jobs that wait for the disk on a thread, one at a time, so that no turn waits for them.

use std::io;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::Run;
use super::schedule::{SaveJob, SaveSchedule};
use crate::store::SaveWriter;

/// A job that is running is asked for its result this often.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// Syncs one run's files and writes its snapshots, each when it is due.
#[derive(Debug, Default)]
pub struct BackgroundSaver {
    schedule: SaveSchedule,
    thread: Option<JoinHandle<io::Result<()>>>,
    /// Why the last job failed.
    error: Option<io::Error>,
}

impl BackgroundSaver {
    /// Starts again for files whose snapshot is of `snapshot_step`.
    pub fn reset(&mut self, snapshot_step: u64) {
        self.wait();
        self.schedule = SaveSchedule::new(snapshot_step);
        self.error = None;
    }

    /// Takes the result of a job that has ended, and starts the next if one is due.
    pub fn poll(&mut self, run: &mut Run, hero: &str, writer: &SaveWriter, now: Instant) {
        self.schedule.observe(run.step(), now);
        if self.thread.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait();
        }
        if self.thread.is_none()
            && let Some(job) = self.due_job(run, now)
        {
            self.start(job, run, hero, writer.clone());
        }
    }

    /// Drops the jobs that are planned, since there are no files to do them on.
    pub fn cancel(&mut self) {
        self.wait();
        self.schedule.cancel();
    }

    /// Notes that the caller has written and synced a snapshot of `step`.
    pub fn note_snapshot(&mut self, step: u64) {
        self.schedule.note_started(SaveJob::Snapshot, step);
        self.error = None;
    }

    /// Returns when [`Self::poll`] has something to do.
    pub fn wakes_at(&self, now: Instant) -> Option<Instant> {
        if self.thread.is_some() {
            Some(now + POLL_INTERVAL)
        } else {
            self.schedule.next_due_at()
        }
    }

    pub fn error(&self) -> Option<&io::Error> {
        self.error.as_ref()
    }

    /// Waits for the job that is running, if there is one.
    pub fn wait(&mut self) {
        let Some(thread) = self.thread.take() else {
            return;
        };
        self.error = match thread.join() {
            Ok(result) => result.err(),
            Err(_panic) => Some(io::Error::other("the snapshot failed")),
        };
    }

    fn due_job(&self, run: &Run, now: Instant) -> Option<SaveJob> {
        if run.recorder().is_chunk_full() {
            return Some(SaveJob::Snapshot);
        }
        let job = self.schedule.due_job(now)?;
        // After a failure, only a new snapshot shows that all is on the disk.
        if self.error.is_some() {
            Some(SaveJob::Snapshot)
        } else {
            Some(job)
        }
    }

    fn start(&mut self, job: SaveJob, run: &mut Run, hero: &str, writer: SaveWriter) {
        self.schedule.note_started(job, run.step());
        let builder = thread::Builder::new();
        let spawned = match job {
            SaveJob::Sync => builder.spawn(move || writer.sync()),
            SaveJob::Snapshot => {
                let (snapshot, recording) = run.snapshot_in_play(hero);
                builder.spawn(move || {
                    // The snapshot holds every turn, so it makes up for a journal that cannot be synced.
                    let _ = writer.sync();
                    writer.write(&snapshot, &recording)
                })
            }
        };
        match spawned {
            Ok(thread) => self.thread = Some(thread),
            Err(error) => self.error = Some(error),
        }
    }
}
