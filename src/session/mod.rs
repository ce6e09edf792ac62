//! A run in progress: the game with its log, its recording and its save.

pub use crate::store::{Archived, InUse, Run, Save as Autosave, load};
