//! A run in progress: the game with its log, its recording and its save.

mod archive;
mod autosave;
mod load;
mod practice;
mod rerun;
mod run;
#[cfg(test)]
pub mod tests;

pub use archive::Archived;
pub use autosave::{Autosave, InUse};
pub use load::{Found, load};
pub use practice::{Tape, play_on};
pub use rerun::{Verdict, verify};
pub use run::Run;
