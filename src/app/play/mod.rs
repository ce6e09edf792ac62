//! Turns the game's commands and clicks into actions, errands and screens.

mod commands;
mod fighting;
mod walking;

pub use commands::{aftermath, command};
pub use walking::go_to;
