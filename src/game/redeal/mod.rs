//! Makes a game that looks the same to the hero, but whose hidden facts are dealt again.
//!
//! Playing many such games shows what an action was worth, given only what the hero knew. The dice,
//! unknown items, unseen monsters, hidden traps and the floors to come are all new. The unexplored
//! terrain of this floor, and the floors that were left behind, stay as they are.

mod items;
mod monsters;

pub use monsters::UnseenAttacks;

use super::query::stairs;
use super::resolve::changes::{arrivals, sight};
use super::state::Game;
use crate::mapgen;
use crate::rng::Rng;
use crate::world::Loot;

/// A floor that has not been generated yet is dealt as one of this many.
const FLOOR_VARIANTS: usize = 1_000_000;

impl Game {
    /// Returns one of the games that the hero could be in. `rng` becomes its dice.
    pub fn redealt(&self, attacks: UnseenAttacks, rng: Rng) -> Self {
        let mut game = self.clone();
        game.rng = rng;
        remove_unseen_items(&mut game);
        monsters::deal(&mut game, attacks);
        items::deal(&mut game);
        deal_traps(&mut game);
        deal_next_floors(&mut game);
        arrivals::schedule_wanderer(&mut game);

        // An unknown ring may now let the hero see more, or less.
        game.vision.invalidate();
        sight::update(&mut game);
        game.paths.invalidate();
        game
    }
}

fn remove_unseen_items(game: &mut Game) {
    let level = &mut game.level;
    level.loot.retain(|placed| {
        let mut remembered = level.remembered_loot.iter();
        let is_seen = remembered.any(|seen| seen.pos == placed.pos);
        is_seen || !matches!(placed.loot, Loot::Item(_))
    });
}

fn deal_traps(game: &mut Game) {
    game.level.traps.retain(|trap| trap.found);
    let inner = game.level.bounds().inner();
    let cells = inner.cells().filter(|&pos| game.is_vacant(pos)).collect();
    mapgen::hide_traps(&mut game.level, &game.rules, cells, &mut game.rng);
}

/// Makes the floors above and below come out differently, unless they exist already. A floor is
/// generated from the seed and its count of visits, and this changes the count. Changing the seed
/// would also change the perks on offer, which the hero can see.
fn deal_next_floors(game: &mut Game) {
    let depth = game.level.depth;
    let above = stairs::floor_above(&game.rules, depth, game.hero.has_prize);
    for next in [above, depth + 1] {
        let variant = 1 + game.rng.below(FLOOR_VARIANTS);
        game.visits.insert(next, variant as u32);
    }
}
