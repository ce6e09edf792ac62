//! The wounds of the last action as they really happened, whether or not the hero saw them.
//! Events leave out what happens round a corner, so simulations measure the balance with these.
//! Nothing that plays or draws a game reads them.

use super::event::WoundSource;
use crate::rules::Id;

/// The creature that took a wound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Victim {
    Hero,
    Ally,
    /// A hostile monster of this kind.
    Enemy(Id),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoggedWound {
    pub turn: u64,
    pub depth: u32,
    pub victim: Victim,
    pub source: WoundSource,
    /// The hit points that the victim lost, which are never more than it had.
    pub hp_lost: i32,
    pub hp_left: i32,
    pub max_hp: i32,
}
