//! What outlives the process: saves, journals, recordings and scores.
//!
//! `docs/saves.md` gives the formats and the promise to keep reading them.

mod disk;
mod folder;
mod format;
mod journal;
mod load;
mod lock;
pub mod recording;
mod run;
mod save;
pub mod scores;
mod snapshot;
#[cfg(test)]
pub mod tests;
mod writer;

pub use disk::Disk;
pub use folder::{DataDir, hero_name};
pub use format::FileError;
pub use load::{Found, load};
pub use run::{Identity, Run, entropy, today};
pub use save::{Archived, InUse, Save};
