//! A game as format 2 writes it. These types are the format, and hold names where the live ones hold rows.
//!
//! Rules, actions and the words of small enums are written as the config spells them, which never changes.

mod floor;
mod records;
mod wire;

use std::collections::BTreeMap;
use std::sync::Arc;

use floor::Floor;
use records::{Hero, Knowledge, Monster, Tally};
use serde::{Deserialize, Serialize};
use wire::Wire;

use crate::game::{Game, Outcome, Saved, Setup};
use crate::rng::Rng;
use crate::rules::Rules;

#[derive(Serialize, Deserialize)]
struct State {
    rules: Arc<Rules>,
    setup: Setup,
    rng: Rng,
    turn: u64,
    hero: Hero,
    knowledge: Knowledge,
    level: Floor,
    away: Vec<Floor>,
    visits: BTreeMap<u32, u32>,
    fallen: Vec<(u32, Monster)>,
    turns_to_wanderer: u32,
    turns_to_pursuer: u32,
    outcome: Option<Outcome>,
    ranked: bool,
    tally: Tally,
}

pub fn encode(game: &Game) -> Vec<u8> {
    let saved = Saved::from(game.clone());
    let terrain = &saved.rules.terrain;
    let state = State {
        hero: Wire::of(&saved.hero),
        knowledge: Wire::of(&saved.knowledge),
        level: Floor::of(&saved.level, terrain),
        away: saved
            .away
            .values()
            .map(|level| Floor::of(level, terrain))
            .collect(),
        fallen: Wire::of(&saved.fallen),
        tally: Wire::of(&saved.tally),
        rules: saved.rules,
        setup: saved.setup,
        rng: saved.rng,
        turn: saved.turn,
        visits: saved.visits,
        turns_to_wanderer: saved.turns_to_wanderer,
        turns_to_pursuer: saved.turns_to_pursuer,
        outcome: saved.outcome,
        ranked: saved.ranked,
    };
    serde_json::to_vec(&state).expect("a game has only plain data")
}

pub fn decode(json: &[u8]) -> Result<Game, String> {
    let state: State = serde_json::from_slice(json).map_err(|error| error.to_string())?;
    let away = state.away.into_iter().map(|floor| {
        floor
            .live(&state.rules)
            .map(|level| (level.depth, Arc::new(level)))
    });
    restore(Saved {
        hero: state.hero.live(),
        knowledge: state.knowledge.live(),
        away: away.collect::<Result<_, String>>()?,
        level: state.level.live(&state.rules)?,
        fallen: state.fallen.live(),
        tally: state.tally.live(),
        rules: state.rules,
        setup: state.setup,
        rng: state.rng,
        turn: state.turn,
        visits: state.visits,
        turns_to_wanderer: state.turns_to_wanderer,
        turns_to_pursuer: state.turns_to_pursuer,
        outcome: state.outcome,
        ranked: state.ranked,
    })
}

/// The last step of reading either format.
pub(super) fn restore(saved: Saved) -> Result<Game, String> {
    let Saved {
        hero, rules, level, ..
    } = &saved;
    let has_kinds = hero
        .pack
        .iter()
        .all(|(_, item)| rules.items.contains_key(&item.kind))
        && hero.perks.iter().all(|perk| rules.perks.contains_key(perk))
        && hero
            .class
            .is_none_or(|class| rules.classes.contains_key(&class));
    if !has_kinds || !level.bounds().contains(hero.body.pos) {
        return Err("its hero does not fit its rules or its floor".to_owned());
    }
    Ok(saved.into())
}

pub(super) use floor::crowd;
