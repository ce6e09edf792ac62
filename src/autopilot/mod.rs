//! Many steps for one key: `View -> Action`, until there is a reason to stop.

mod fight;
mod memory;
mod pilot;
mod route;
mod run;
mod task;
#[cfg(test)]
mod tests;
mod watch;

pub use fight::{approach, fight};
pub use memory::Memory;
pub use pilot::{Autopilot, can_find_the_way};
pub use route::{footing, is_frontier, prize};
pub use task::{AutoTask, Hindrance, Stop};
