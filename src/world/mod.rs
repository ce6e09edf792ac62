//! Plain state: what a save holds. The rules that change it are in `game`.

mod chart;
mod creature;
mod crowd;
mod hero;
mod item;
mod knowledge;
mod level;
mod map;
mod monster;
mod pack;
mod tile;

pub use chart::KnownMap;
pub use creature::Creature;
pub use crowd::{ActorId, MonsterList};
pub use hero::{Hero, HungerLevel, Stance};
pub use item::{Item, Loot, Placed};
pub use knowledge::Knowledge;
pub use level::{Level, Room, Trap};
pub use map::Map;
pub use monster::{Monster, Mood, Windup};
pub use pack::{Gear, Pack, Slot};
pub use tile::{Cell, Footing, Glow, Tile};
