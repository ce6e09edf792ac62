//! Many games played by a bot, and their statistics.

mod histogram;
mod paired;
mod play;
mod simulation;
mod stats;
#[cfg(test)]
mod tests;
mod tune;

pub use paired::{Measure, PairedDifference};
pub use play::GameResult;
pub use simulation::{Simulation, VariantResults};
pub use stats::{Highlight, SimulationTotals};
pub use tune::{Tuning, TuningResult, TuningStage};
