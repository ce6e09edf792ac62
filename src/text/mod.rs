//! The English: names, sentences, descriptions, the message log and the summary of a run.

mod conditions;
pub mod describe;
mod details;
mod events;
mod gist;
mod log;
pub mod names;
mod reasons;
mod scene;
mod summary;
mod survey;
mod words;

pub use crate::rules::suggest;
pub use details::{Carried, Details, Lore};
pub use events::sentence;
pub use gist::{Amount, Gist, narrate};
pub use log::{Entry, Filter, Kind, Log, Message, Needle};
pub use reasons::{refusal, stop};
pub use scene::{Attitude, Badge, Figure, Look, Meter, Scene, Stats, Symbol, Thing};
pub use summary::{BARS, Summary, ending, sparkline};
pub use words::{capitalized, clean, counted, cut, fitted, listed, wrap};
