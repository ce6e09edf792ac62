//! The game inside a snapshot of format 2.
//!
//! The types of this module define the format, so that the live types are free to change. Rules, actions
//! and small enums are written as the config spells them, which never changes.

mod check;
mod convert;
mod floor;
mod records;

use std::collections::BTreeMap;
use std::sync::Arc;

use check::{InvalidGame, in_range};
use convert::{RestoreContext, StoredForm, record};
use floor::StoredFloor;
pub(super) use floor::checked_monster_list;
use records::{StoredBlame, StoredHero, StoredKnowledge, StoredMonster, StoredTally};

use crate::game::{Game, Outcome, Pursuit, Saved, Setup};
use crate::rng::Rng;
use crate::rules::Rules;

/// A floor keeps a table with a place for every id that it has given out, so their total is limited.
const MAX_MONSTER_IDS: u64 = 20_000_000;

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
    #[serde(default)]
    pursuit: Pursuit,
    #[serde(default)]
    blame: StoredBlame,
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
    #[error("a monster is off the map, or has no id of its own")]
    InvalidMonster,
    #[error(transparent)]
    Rules(#[from] UnplayableRules),
    #[error(transparent)]
    Invalid(#[from] InvalidGame),
}

/// Says in words what is wrong with the rules in a file.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("its rules cannot be played: {0}")]
pub struct UnplayableRules(pub String);

/// Checks the rules of a save. The caller passes it in because the checks belong to `config`, which
/// this module may not import.
pub type StoredRulesCheck = fn(&Rules) -> Result<(), UnplayableRules>;

/// Returns the game as JSON.
pub fn encode(game: &Game) -> Vec<u8> {
    let saved = Saved::from(game.clone());
    let stored = StoredGame::store(&saved, &saved.rules);
    serde_json::to_vec(&stored).expect("a game has only plain data")
}

/// Fails if the game would be refused when it is read again.
pub fn check_game(game: &Game) -> Result<(), RestoreError> {
    Ok(check::check(&Saved::from(game.clone()))?)
}

/// Brings a game back from JSON that may hold anything.
pub fn decode_checked(json: &[u8], check_rules: StoredRulesCheck) -> Result<Game, RestoreError> {
    let stored: StoredGame = serde_json::from_slice(json)?;
    let rules = Arc::clone(&stored.rules);
    check_rules(&rules)?;
    stored.check_size()?;
    let context = stored.level.context(&rules)?;
    checked_game(stored.restore(&context)?)
}

/// Brings back a game whose rules are known to be good.
#[cfg(test)]
pub fn decode(json: &[u8]) -> Result<Game, RestoreError> {
    decode_checked(json, |_| Ok(()))
}

impl StoredGame {
    /// Refuses what would fill the memory before the game as a whole could be checked.
    fn check_size(&self) -> Result<(), InvalidGame> {
        check_floor_count(self.away.len(), &self.rules)?;
        let floors = self.away.iter().chain([&self.level]);
        let ids = floors.map(StoredFloor::ids_given_out).sum();
        in_range("the number of monsters' ids", ids, 0..=MAX_MONSTER_IDS)
    }
}

/// Checks the number of floors that are kept besides the hero's.
pub(super) fn check_floor_count(away: usize, rules: &Rules) -> Result<(), InvalidGame> {
    in_range(
        "the number of floors",
        away + 1,
        1..=check::max_depth(rules) as usize,
    )
}

/// Builds the game once it has passed the check. This is the last step of reading either format.
pub(super) fn checked_game(saved: Saved) -> Result<Game, RestoreError> {
    check::check(&saved)?;
    Ok(saved.into())
}
