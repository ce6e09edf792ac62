//! The player's choices for a new run.

use serde::{Deserialize, Serialize};

use crate::rng::Seed;
use crate::rules::Id;

/// Everything but the rules that decides how a run begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub name: String,
    pub seed: Seed,
    /// Whether cheats are allowed.
    pub wizard: bool,
    /// The floor to start on.
    pub depth: u32,
    /// If this is `None`, or a class that the rules lack, the hero gets the rules' default class.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<Id>,
}

impl Setup {
    pub fn new(name: &str, seed: Seed) -> Self {
        Self {
            name: name.to_owned(),
            seed,
            wizard: false,
            depth: 1,
            class: None,
        }
    }
}
