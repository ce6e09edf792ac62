//! Many games played by a bot, and their statistics.

mod bestiary;
mod floors;
mod histogram;
mod observer;
mod paired;
mod play;
mod simulation;
mod stats;
#[cfg(test)]
mod tests;
mod tune;

pub use bestiary::{BestiaryEntry, FloorCensus, RegionFigures, bestiary};
pub use floors::{FloorMeasure, FloorTotals, Stage};
pub use observer::Purchase;
pub use paired::{Difference, Measure};
pub use play::GameResult;
pub use simulation::{Simulation, VariantResults};
pub use stats::{Highlight, SimulationTotals};
pub use tune::{Tuning, TuningResult, TuningStage};
