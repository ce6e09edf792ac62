//! The files that outlive the process: snapshots, journals, recordings and scores.
//!
//! `docs/saves.md` gives the formats and the promise to keep reading them.

mod disk;
mod error;
mod folder;
pub mod format;
mod heroes;
mod identity;
pub mod journal;
mod lock;
mod new_file;
#[cfg(test)]
pub mod power_cut;
pub mod recording;
mod rules_id;
pub mod scores;
mod snapshot;
pub mod state;
mod step;
mod tips;
mod v1;
mod writer;

pub use disk::Disk;
pub use error::{FileError, ReadError};
pub use folder::{DataDir, HeroFiles, parse_hero_name};
pub use format::FormatAge;
pub use identity::{RunIdentity, random_u64, today};
pub use lock::{HeroLock, WhileUnlocked};
pub use new_file::write_new_file;
pub use rules_id::RulesId;
pub use snapshot::{Snapshot, SnapshotHeader};
pub use step::{RecordedStep, StepInput};
pub use tips::TipCounts;
pub use writer::{RecordingExtent, SaveWriter};
