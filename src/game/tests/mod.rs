//! Scenarios: draw a map, act, assert. [`Stage`] sets every number that they depend on.

mod abilities;
mod ai;
mod allies;
mod any_config;
mod body;
mod climb;
mod combat;
mod content;
mod effects;
mod floors;
mod heroes;
mod items;
mod knacks;
mod manual;
mod missiles;
mod random_play;
mod rings;
mod secrets;
mod stage;
mod tactics;
mod terrain;
mod traps;
mod wizard;

pub use random_play::seeded;
pub use stage::{Stage, UNDERCROFT, UNDERCROFT_TOML, id, rules};

/// Whether the last action gave an event of this pattern.
macro_rules! told {
    ($stage:expr, $pattern:pat) => {
        $stage.events.iter().any(|event| matches!(event, $pattern))
    };
}
pub(crate) use told;
