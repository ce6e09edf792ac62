//! The English: names, sentences, descriptions, the message log and the summary of a run.

pub mod describe;
mod events;
mod log;
pub mod names;
mod reasons;
mod scene;
mod summary;
mod words;

pub use crate::rules::suggest;
pub use events::sentence;
pub use log::{Entry, Filter, Kind, Log, Message, Needle};
pub use reasons::{refusal, stop};
pub use scene::{Badge, Figure, Scene, Stats, Symbol, Thing};
pub use summary::{BARS, Summary, ending, sparkline};
pub use words::{capitalized, clean, counted, cut, fitted, listed, wrap};
