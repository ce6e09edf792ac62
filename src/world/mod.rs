//! The state of a run as plain data: floors, creatures and items. The rules that change it are in
//! `game`.

mod creature;
mod hero;
mod item;
mod knowledge;
mod known_map;
mod level;
mod map;
mod monster;
mod monster_list;
mod pack;
mod tile;

pub use creature::Creature;
pub use hero::{FOOD_PER_TURN, Hero, HungerLevel, Stance};
pub use item::{Item, Loot, PlacedLoot};
pub use knowledge::Knowledge;
pub use known_map::KnownMap;
pub use level::{Exit, Level, Room, Trap};
pub use map::Map;
pub use monster::{Monster, Mood, Windup};
pub use monster_list::{ActorId, MonsterList};
pub use pack::{EquipSlot, Pack, Slot};
pub use tile::{Cell, Footing, Glow, Tile};
