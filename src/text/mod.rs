//! All English about the game: names, sentences, descriptions, the message log and the summary of
//! a run.

mod conditions;
pub mod describe;
mod events;
mod facts;
mod grammar;
mod log;
pub mod names;
mod plain_text;
mod reasons;
mod review;
mod sparkline;
mod summary;

pub use crate::rules::suggest;
pub use events::sentence;
pub use facts::{Amount, MessageFacts, add_hp_left, narrate};
pub use grammar::{capitalized, counted, listed};
pub use log::{
    Entry, Filter, Kind, Log, LogRule, LogRules, Message, Needle, Query, QueryError, Totals,
    WrittenQuery,
};
pub use plain_text::{clean, cut, fitted, wrap};
pub use reasons::{refusal, stop};
pub use review::{Section, review};
pub use sparkline::{BARS, sparkline};
pub use summary::{Summary, ending};
