//! Plain state: what a save holds. The rules that change it are in `game`.

mod chart;
mod creature;
mod hero;
mod item;
mod knowledge;
mod level;
mod pack;
mod tile;

pub use chart::Chart;
pub use creature::{Creature, Monster, Mood};
pub use hero::{Hero, Stomach};
pub use item::{Item, Loot, Placed};
pub use knowledge::Knowledge;
pub use level::{Level, Room, Trap};
pub use pack::{Gear, Pack, Slot};
pub use tile::Tile;
