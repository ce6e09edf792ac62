//! The lasting part of a game, for the store to write and to bring back.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Game, Outcome, Setup, Tally, senses};
use crate::rng::Rng;
use crate::rules::Rules;
use crate::world::{Hero, Knowledge, Level, Monster};

/// [`Game`] says what each field means.
pub struct Saved {
    pub rules: Arc<Rules>,
    pub setup: Setup,
    pub rng: Rng,
    pub turn: u64,
    pub hero: Hero,
    pub knowledge: Knowledge,
    pub level: Level,
    pub away: BTreeMap<u32, Arc<Level>>,
    pub visits: BTreeMap<u32, u32>,
    pub fallen: Vec<(u32, Monster)>,
    pub turns_to_wanderer: u32,
    pub turns_to_pursuer: u32,
    pub outcome: Option<Outcome>,
    pub ranked: bool,
    pub tally: Tally,
}

impl From<Game> for Saved {
    fn from(game: Game) -> Self {
        Self {
            rules: game.rules,
            setup: game.setup,
            rng: game.rng,
            turn: game.turn,
            hero: game.hero,
            knowledge: game.knowledge,
            level: game.level,
            away: game.away,
            visits: game.visits,
            fallen: game.fallen,
            turns_to_wanderer: game.turns_to_wanderer,
            turns_to_pursuer: game.turns_to_pursuer,
            outcome: game.outcome,
            ranked: game.ranked,
            tally: game.tally,
        }
    }
}

impl From<Saved> for Game {
    /// Works out again what a save leaves out.
    fn from(saved: Saved) -> Self {
        let mut game = Self {
            rules: saved.rules,
            setup: saved.setup,
            rng: saved.rng,
            turn: saved.turn,
            hero: saved.hero,
            knowledge: saved.knowledge,
            level: saved.level,
            away: saved.away,
            visits: saved.visits,
            fallen: saved.fallen,
            turns_to_wanderer: saved.turns_to_wanderer,
            turns_to_pursuer: saved.turns_to_pursuer,
            outcome: saved.outcome,
            ranked: saved.ranked,
            tally: saved.tally,
            vision: Default::default(),
            paths: Default::default(),
            chain: Default::default(),
            events: Vec::new(),
            falling: false,
        };
        senses::update_sight(&mut game);
        game
    }
}
