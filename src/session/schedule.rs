//! Decides when a run's journal is synced and when a snapshot is written.

use std::time::{Duration, Instant};

/// The journal is synced this long after its oldest unsynced step, which bounds what a power cut loses.
const SYNC_DELAY: Duration = Duration::from_secs(1);
/// A snapshot is written once no step has been taken for this long.
const IDLE_DELAY: Duration = Duration::from_millis(1500);

/// Work on a save that waits for the disk.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveJob {
    /// Syncs the files as they are.
    Sync,
    /// Syncs them, and then writes a snapshot.
    Snapshot,
}

/// The times at which jobs are due. It reads no clock, and has nothing due once all is saved.
#[derive(Debug, Default)]
pub struct SaveSchedule {
    /// The step that the run was at when it was last seen.
    seen_step: Option<u64>,
    /// The step of the newest snapshot.
    snapshot_step: u64,
    sync_at: Option<Instant>,
    snapshot_at: Option<Instant>,
}

impl SaveSchedule {
    /// Returns the schedule for files that may not be synced yet, and whose snapshot is of `snapshot_step`.
    pub fn new(snapshot_step: u64) -> Self {
        Self {
            snapshot_step,
            ..Self::default()
        }
    }

    /// Notes that the run is at `step`, and plans the jobs for any steps that are new.
    pub fn observe(&mut self, step: u64, now: Instant) {
        if self.seen_step == Some(step) {
            return;
        }
        self.seen_step = Some(step);
        self.sync_at.get_or_insert(now + SYNC_DELAY);
        if step != self.snapshot_step {
            self.snapshot_at = Some(now + IDLE_DELAY);
        }
    }

    pub fn due_job(&self, now: Instant) -> Option<SaveJob> {
        if self.snapshot_at.is_some_and(|at| at <= now) {
            Some(SaveJob::Snapshot)
        } else if self.sync_at.is_some_and(|at| at <= now) {
            Some(SaveJob::Sync)
        } else {
            None
        }
    }

    pub fn next_due_at(&self) -> Option<Instant> {
        [self.sync_at, self.snapshot_at].into_iter().flatten().min()
    }

    /// Notes that `job` has been started for the run at `step`.
    pub fn note_started(&mut self, job: SaveJob, step: u64) {
        self.seen_step = Some(step);
        self.sync_at = None;
        if job == SaveJob::Snapshot {
            self.snapshot_at = None;
            self.snapshot_step = step;
        }
    }

    /// Drops the jobs that are planned. The next step plans them again.
    pub fn cancel(&mut self) {
        self.sync_at = None;
        self.snapshot_at = None;
    }
}
