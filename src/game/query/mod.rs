//! Questions about a game. Nothing here changes the game or rolls a die.
//!
//! The rules and the [`View`](super::View) both use these functions, so what the player is shown
//! cannot drift apart from what then happens.

pub mod actors;
pub mod attack;
pub mod effects;
pub mod enchanting;
pub mod items;
pub mod monster_abilities;
pub mod movement;
pub mod perception;
pub mod perks;
pub mod powers;
pub mod projectiles;
pub mod rivals;
pub mod shapes;
pub mod stairs;
pub mod stats;
pub mod stealth;
pub mod terrain;

pub mod way_out;
