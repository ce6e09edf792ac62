//! Blows, missiles and wounds, the same for every actor.

pub mod flight;
pub mod harm;
pub mod melee;
pub mod strike;
