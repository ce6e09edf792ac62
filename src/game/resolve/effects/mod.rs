//! Attacks, abilities, damage, forced movement and terrain.
//!
//! These files call each other in a circle, because the game does: a blow kills a monster, which
//! bursts into flame, which ignites oil, which pushes somebody into a chasm. `apply::nested` bounds
//! how far that can go.

pub mod abilities;
pub mod apply;
pub mod damage;
pub mod elements;
pub mod melee;
pub mod motion;
pub mod phases;
pub mod projectiles;
pub mod terrain_change;
pub mod terrain_contact;
mod theft;
