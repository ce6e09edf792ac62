//! The interactive program: a stack of modes over one shared state.
//!
//! Input goes from a front end through [`App`] to the top mode. What the mode wants comes back as a
//! [`mode::Next`], which the app carries out with `play` and `launch`. The front end then asks for a
//! description of the screen, and presents it. Only `tui` knows how: as a dashboard, or as lines for a screen reader.

mod action_queue;
mod caution;
mod config_changes;
mod flash;
mod guard;
mod launch;
mod mode;
mod modes;
mod play;
mod practice;
mod repeat;
mod run_request;
mod screens;
mod spoken;
mod stack;
mod state;
mod status;
#[cfg(test)]
mod tests;
mod tips;
mod tui;
mod turn;

pub use run_request::RunRequest;
pub use stack::{App, Environment};
pub use tui::{RunAtExit, run};
