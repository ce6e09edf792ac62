//! The interactive program: the terminal, the event loop, and a stack of modes over one state.
//!
//! Input goes down, from `event_loop` through `stack` to the top mode. What the mode wants comes back
//! up as a [`mode::Next`], which `stack` carries out with `play` and `launch`.

mod caution;
mod configuring;
mod crash;
mod event_loop;
mod flash;
mod launch;
mod mode;
mod modes;
mod play;
mod practice;
mod reload;
mod repeat;
mod run_request;
mod screens;
mod script;
mod stack;
mod state;
#[cfg(test)]
mod tests;
mod tips;
mod turn;

pub use event_loop::{Farewell, run};
pub use run_request::RunRequest;
pub use stack::App;
pub use state::Surroundings;
