//! The files that outlive the process: snapshots, journals, recordings and scores.
//!
//! `docs/saves.md` gives the formats and the promise to keep reading them.

mod disk;
mod folder;
pub mod format;
mod heroes;
mod identity;
pub mod journal;
mod lock;
pub mod recording;
mod rules_id;
pub mod scores;
mod snapshot;
pub mod state;
mod v1;
mod writer;

pub use disk::Disk;
pub use folder::{DataDir, HeroFiles, hero_name};
pub use format::FileError;
pub use identity::{Identity, entropy, today};
pub use journal::{Deed, Step};
pub use lock::Lock;
pub use rules_id::RulesId;
pub use snapshot::Snapshot;
pub use writer::{Recorded, Writer};
