//! The rules engine. [`Game::act`] is the only way to change a game, and [`View`] is the only way
//! to read one.
//!
//! The folders form layers, and each imports only those before it:
//!
//! 1. `state/` is the data of a game.
//! 2. `query/` answers questions about that data, and changes nothing.
//! 3. `view/` answers the player's questions from what the hero knows.
//! 4. `resolve/` carries out actions, rolls the dice and changes the data.
//! 5. `forecast/` foresees an action, by resolving it on a copy of what the hero knows.
//! 6. `redeal/` copies a game with its hidden facts dealt again, for the review of a death.

mod action;
mod digest;
mod event;
mod forecast;
mod perceived;
mod query;
mod redeal;
mod resolve;
mod state;
mod tally;
#[cfg(test)]
pub mod tests;
mod view;
mod wound_log;

pub use action::{Action, Cheat, EnchantTarget, Refusal};
pub use event::{Cause, Culprit, Event, Events, Means, Outcome, Who, WoundSource};
pub use forecast::{Danger, Forecast, Futility, Hazard};
pub use perceived::{HeroView, ItemView, LootView, MonsterIdentity, SeenLoot, SeenMonster};
pub use query::stairs::floor_above;
pub use redeal::UnseenAttacks;
pub use state::{Blame, Culprits, Game, Pursuit, Saved, Setup};
pub use tally::{CloseCall, FloorTally, HistorySample, Tally};
pub use view::{Odds, PowerView, View};
pub use wound_log::{LoggedWound, Victim};

/// Raise this whenever the same seed, rules and actions stop giving the same game.
pub const ENGINE_REVISION: u32 = 2;
