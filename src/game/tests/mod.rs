//! Tests of the rules. Most are scenarios: they draw a map, act, and assert. [`Stage`] fixes every
//! number that they depend on, so tuning the shipped rules does not break them.
//!
//! The numbers are in `plain.toml`. In a map, `@` is the hero, `d` a dummy that stands still and
//! does no harm, and `m` a mole that hunts. Spaces separate the rows, and the first cell is (1, 1).

mod abilities;
mod ai;
mod allies;
mod any_config;
mod blame;
mod body;
mod climb;
mod combat;
mod content;
mod effects;
mod enchanting;
mod floor_types;
mod floors;
mod forced_movement;
mod forecast;
mod forecast_properties;
mod heroes;
mod items;
mod manual;
mod missiles;
mod phases;
mod random_content;
mod random_play;
mod rings;
mod secrets;
mod stage;
mod stage_map;
mod tactics;
mod talents;
mod terrain;
mod traps;
mod wizard;

pub use random_content::seeds;
pub use random_play::seeded;
pub use stage::{Stage, UNDERCROFT, UNDERCROFT_TOML, id, rules};

/// Whether the last action on the stage caused an event that matches the pattern.
macro_rules! has_event {
    ($stage:expr, $pattern:pat $(if $guard:expr)?) => {
        $stage.events.iter().any(|event| matches!(event, $pattern $(if $guard)?))
    };
}
pub(crate) use has_event;
