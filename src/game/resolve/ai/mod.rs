//! What monsters do with their turns.

mod ability_use;
mod fighting;
mod noticing;
mod pathfinding;
mod turn;
mod walking;

pub use ability_use::count_down_windups;
pub use turn::move_monsters;
