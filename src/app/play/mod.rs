//! Turns the game's commands and clicks into actions, tasks for the autopilot, and screens.

mod commands;
mod fighting;
mod walking;

pub use commands::{run_command, screen_after_action};
pub use walking::go_to;
