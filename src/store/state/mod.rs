//! The game inside a snapshot of format 2.
//!
//! The types of this module define the format, so that the live types are free to change. Rules, actions
//! and small enums are written as the config spells them, which never changes.

mod convert;
mod floor;
mod records;

use std::collections::BTreeMap;
use std::sync::Arc;

use convert::{RestoreContext, StoredForm, record};
use floor::StoredFloor;
pub(super) use floor::checked_monster_list;
use records::{StoredHero, StoredKnowledge, StoredMonster, StoredTally};

use crate::game::{Game, Outcome, Saved, Setup};
use crate::rng::Rng;
use crate::rules::Rules;

record!(StoredGame for Saved {
    rules: Arc<Rules>,
    setup: Setup,
    rng: Rng,
    turn: u64,
    hero: StoredHero,
    knowledge: StoredKnowledge,
    level: StoredFloor,
    away: Vec<StoredFloor>,
    visits: BTreeMap<u32, u32>,
    fallen: Vec<(u32, StoredMonster)>,
    turns_to_wanderer: u32,
    turns_to_pursuer: u32,
    outcome: Option<Outcome>,
    ranked: bool,
    tally: StoredTally,
});

/// Why a stored game, of either format, cannot be brought back.
#[derive(Debug, thiserror::Error)]
pub enum RestoreError {
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("floor {depth} is not a rectangle of known terrain")]
    InvalidFloor { depth: u32 },
    #[error("a map is not a rectangle of known tiles")]
    InvalidVersion1Map,
    #[error("a monster does not fit its rules or its floor")]
    InvalidMonster,
    #[error("its hero does not fit its rules or its floor")]
    InvalidHero,
}

/// Returns the game as JSON.
pub fn encode(game: &Game) -> Vec<u8> {
    let saved = Saved::from(game.clone());
    let stored = StoredGame::store(&saved, &saved.rules);
    serde_json::to_vec(&stored).expect("a game has only plain data")
}

pub fn decode(json: &[u8]) -> Result<Game, RestoreError> {
    let stored: StoredGame = serde_json::from_slice(json)?;
    let rules = Arc::clone(&stored.rules);
    let context = stored.level.context(&rules)?;
    checked_game(stored.restore(&context)?)
}

/// Builds the game once it is sure that the hero is on the map and has nothing that the rules lack. This is the last step of reading either format.
pub(super) fn checked_game(saved: Saved) -> Result<Game, RestoreError> {
    let Saved {
        hero, rules, level, ..
    } = &saved;
    let items_exist = hero
        .pack
        .iter()
        .all(|(_, item)| rules.items.contains_key(&item.kind));
    let perks_exist = hero.perks.iter().all(|perk| rules.perks.contains_key(perk));
    let class_exists = hero
        .class
        .is_none_or(|class| rules.classes.contains_key(&class));
    let is_on_map = level.bounds().contains(hero.body.pos);

    if items_exist && perks_exist && class_exists && is_on_map {
        Ok(saved.into())
    } else {
        Err(RestoreError::InvalidHero)
    }
}
