//! The English: names, sentences, descriptions, the message log and the summary of a run.

mod conditions;
pub mod describe;
mod details;
mod events;
mod gist;
mod log;
pub mod names;
mod reasons;
mod review;
mod scene;
mod summary;
mod survey;
mod words;

pub use crate::rules::suggest;
pub use details::{Carried, Details, Ground, Lore};
pub use events::sentence;
pub use gist::{Amount, Gist, add_hp_left, narrate};
pub use log::{
    Entry, Filter, Kind, Log, LogRule, LogRules, Message, Needle, Query, QueryError, Totals,
    WrittenQuery,
};
pub use reasons::{refusal, stop};
pub use review::{Section, review};
pub use scene::{Attitude, Badge, Figure, Look, Meter, Scene, Stats, Symbol, Thing};
pub use summary::{BARS, Summary, ending, sparkline};
pub use words::{capitalized, clean, counted, cut, fitted, listed, wrap};
