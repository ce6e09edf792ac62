//! A run in progress: the game with its log, its recording and its save.

mod archive;
mod autosave;
mod background;
mod death_review;
mod load;
mod practice;
mod rerun;
mod run;
mod schedule;
#[cfg(test)]
pub mod tests;

pub use archive::Archived;
pub use autosave::{Autosave, HeroInUse};
pub use death_review::{ReviewError, record_line, review_death};
pub use load::{LoadedSave, load};
pub use practice::{OpenedRecording, play_on};
pub use rerun::{Verification, verify};
pub use run::Run;
