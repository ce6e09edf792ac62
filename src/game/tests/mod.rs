//! Scenarios: draw a map, act, assert. [`Stage`] sets every number that they depend on.

mod abilities;
mod ai;
mod any_config;
mod body;
mod combat;
mod effects;
mod floors;
mod items;
mod manual;
mod missiles;
mod random_play;
mod rings;
mod secrets;
mod stage;
mod traps;
mod wizard;

pub use random_play::seeded;
pub use stage::{Stage, id, rules};

/// Whether the last action gave an event of this pattern.
macro_rules! told {
    ($stage:expr, $pattern:pat) => {
        $stage.events.iter().any(|event| matches!(event, $pattern))
    };
}
pub(crate) use told;
