//! All English about the game: names, sentences, descriptions, the message log and the summary of
//! a run.

mod actions;
mod conditions;
pub mod describe;
mod events;
mod facts;
pub mod figures;
mod grammar;
mod log;
pub mod names;
mod narration;
mod plain_text;
pub mod postmortem;
mod reasons;
mod review;
mod sparkline;
mod summary;
pub mod surroundings;
#[cfg(test)]
mod tests;
mod warnings;
mod wounds;

pub use crate::rules::suggest;
#[cfg(test)]
pub use events::sentence;
pub use facts::{Amount, MessageFacts, add_hp_left};
pub use grammar::{capitalized, counted, listed, with_commas};
pub use log::{
    Log, LogCategory, LogEntry, LogQuery, LogRule, LogRules, LogTotals, Message, MessageKind,
    QueryError, RuleQuery, SearchTerm, with_wounds_summed,
};
pub use narration::narrate;
pub use plain_text::{fitted_to_width, sanitized, truncated, wrap};
pub use reasons::{refusal_message, stop_message};
pub use review::{ReviewSection, review};
pub use sparkline::{UNICODE_BAR_LEVELS, sparkline};
pub use summary::{RunSummary, outcome_phrase};

pub use warnings::{aim_in_full, aim_preview, danger_message, futility_message};
