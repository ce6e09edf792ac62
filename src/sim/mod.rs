//! Many games played by a bot, and their statistics.

mod histogram;
mod paired;
mod play;
mod simulation;
mod stats;
#[cfg(test)]
mod tests;
mod tune;

pub use paired::{Difference, Measure};
pub use play::Record;
pub use simulation::{Simulation, Trial};
pub use stats::{Highlight, Totals};
pub use tune::{Answer, Stage, Tuning};
