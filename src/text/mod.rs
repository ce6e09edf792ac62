//! The English: names, sentences, descriptions, the message log and the summary of a run.

mod conditions;
pub mod describe;
mod events;
mod facts;
mod log;
pub mod names;
mod reasons;
mod review;
mod summary;
mod words;

pub use crate::rules::suggest;
pub use events::sentence;
pub use facts::{Amount, MessageFacts, add_hp_left, narrate};
pub use log::{
    Entry, Filter, Kind, Log, LogRule, LogRules, Message, Needle, Query, QueryError, Totals,
    WrittenQuery,
};
pub use reasons::{refusal, stop};
pub use review::{Section, review};
pub use summary::{BARS, Summary, ending, sparkline};
pub use words::{capitalized, clean, counted, cut, fitted, listed, wrap};
