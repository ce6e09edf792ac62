//! Carries out actions: everything that rolls a die or changes the game.
//!
//! From the bottom up:
//!
//! - `changes/` holds simple changes, which never set off anything else.
//! - `effects/` holds attacks, abilities and terrain, which can all set each other off.
//! - `actions/` holds what the hero does, and `ai/` what monsters do.
//! - `time.rs` passes the turns, and `act.rs` is the entry point.
//!
//! The order in which random numbers are drawn is part of the save format, because a saved game is
//! resumed by playing its last actions again.

mod act;
mod actions;
mod ai;
pub(super) mod changes;
mod changing_terrain;
mod climb;
pub(super) mod effects;
mod floors;
mod start;
mod time;
mod upkeep;
