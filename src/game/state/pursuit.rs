//! How far the chase after the prize has come.

use serde::{Deserialize, Serialize};

use crate::grid::Pos;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pursuit {
    /// The highest floor that the hero has carried the prize to. Only a higher one gives a new head start.
    pub highest_floor: Option<u32>,
    /// Where the pursuer will come onto this floor. `None` stands for the down-stairs.
    pub enters_at: Option<Pos>,
}
