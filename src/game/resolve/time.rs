//! The one place where turns pass.

use super::changes::{arrivals, sight};
use super::effects::terrain_contact;
use super::{ai, changing_terrain, climb, floors, upkeep};
use crate::game::Game;
use crate::game::query::stats;
use crate::game::state::{ACTION_ENERGY, HERO};
use crate::rules::Stat;

/// However the rules are tuned, control returns to the player after this many turns.
const MAX_TURNS_AT_ONCE: usize = 2000;
/// While the hero is helpless, control also returns after this many turns of single monsters, so
/// that a crowded floor cannot freeze the screen.
const MAX_MONSTER_TURNS_AT_ONCE: usize = 10_000;
/// No penalty lowers the hero's speed below this.
const MIN_HERO_SPEED: i32 = 25;

/// Passes turns until the hero has the energy for another action.
pub fn pass_until_hero_is_ready(game: &mut Game) {
    for turns_passed in 0..MAX_TURNS_AT_ONCE {
        if game.is_over() || should_return_to_player(game, turns_passed) {
            return;
        }
        pass_turn(game);
    }
}

fn should_return_to_player(game: &Game, turns_passed: usize) -> bool {
    let hero = &game.hero.body;
    if hero.can_act() {
        return hero.energy >= ACTION_ENERGY;
    }
    // For a helpless hero, time pauses after each turn with news, so that the log can show that turn.
    let has_news = !game.events.is_empty();
    let monster_turns = turns_passed * game.level.monsters.len();
    turns_passed > 0 && (has_news || monster_turns > MAX_MONSTER_TURNS_AT_ONCE)
}

fn pass_turn(game: &mut Game) {
    game.turn += 1;
    game.chain.reset();
    game.hero.free_actions = 0;
    game.hero.unseen_attacker = None;
    game.tally.floor_mut(game.level.depth).turns += 1;
    sight::update(game);
    ai::move_monsters(game);

    // The hero's conditions end after all that can start one, so that a hero who wakes up gets to act.
    let steps: [fn(&mut Game); 7] = [
        pass_terrain_turn,
        upkeep::apply_equipment,
        upkeep::heal_over_time,
        upkeep::use_food,
        upkeep::age_hero_conditions,
        arrivals::count_down,
        climb::pass_turn,
    ];
    for step in steps {
        if !game.is_over() {
            step(game);
        }
    }

    floors::finish_fall(game);
    regain_energy(game);
}

fn pass_terrain_turn(game: &mut Game) {
    terrain_contact::affect_everybody(game);
    changing_terrain::pass_turn(game);
}

fn regain_energy(game: &mut Game) {
    let speed_bonus = stats::total(game, HERO, Stat::Speed);
    let hero = &mut game.hero.body;
    let speed = hero.speed((ACTION_ENERGY + speed_bonus).max(MIN_HERO_SPEED));
    // Energy is capped, so that turns spent helpless cannot be saved up as extra actions. With a
    // speed bonus the cap leaves room for part of an action: a speed of 110 has to keep its spare
    // 10 each turn, or it would be no faster than 100.
    let max_energy = if speed_bonus == 0 {
        speed.max(ACTION_ENERGY)
    } else {
        speed + ACTION_ENERGY - 1
    };
    hero.energy = (hero.energy + speed).min(max_energy);
}
