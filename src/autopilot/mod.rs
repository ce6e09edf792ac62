//! Takes many steps for one key press: it turns a `View` into an `Action` until there is a reason
//! to stop. The bots share its walker.

mod fight;
mod interruptions;
mod memory;

mod pilot;
mod route;
mod run;
mod task;
#[cfg(test)]
mod tests;
mod walker;

pub use fight::{approach, fight};
pub use memory::AutopilotMemory;
pub use pilot::{Autopilot, check_can_navigate};
pub use task::{AutoTask, StopReason, WhyLootIsLeft};
pub use walker::{
    HazardTolerance, Leeway, Walker, is_frontier, is_survivable, opens_when_bumped, prize_pos,
};

pub use route::steps_to;
