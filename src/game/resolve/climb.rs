//! Changes each floor of the way up when the hero first carries the prize onto it.

use super::changes::arrivals;
use super::changes::source::{EffectSource, Target};
use super::effects::apply;
use crate::game::{Cause, Event, Game};
use crate::grid::Pos;
use crate::rules::MAX_MONSTERS;
use crate::world::Mood;

/// The ambush keeps this many steps from where the hero arrives.
const AMBUSH_DISTANCE: usize = 12;

/// The region's terrain changes, monsters from the bottom lie in wait, and a guardian that was left
/// alive is healed, stronger and hunting.
pub fn prepare_floor(game: &mut Game) {
    if game.level.is_ambush_placed || game.level.depth == game.rules.dungeon.floors {
        return;
    }
    game.level.is_ambush_placed = true;
    change_region(game);
    strengthen_guardians(game);
    place_ambush(game);
}

fn change_region(game: &mut Game) {
    let rules = game.shared_rules();
    let Some(span) = rules.region_at(game.level.depth) else {
        return;
    };
    if !span.region.climb_description.is_empty() {
        game.report(Event::RegionChanged(span.id));
    }
    let stairs = game.level.entrance;
    // The description tells of it all, so the single effects are not reported.
    let source = EffectSource::at(stairs, Cause::Terrain(span.region.floor)).passive();
    apply::all(
        game,
        &span.region.climb_effects,
        source,
        Target::Cell(stairs),
    );
}

fn strengthen_guardians(game: &mut Game) {
    let rules = game.shared_rules();
    for monster in game.level.monsters.iter_mut() {
        if rules.is_guardian(monster.kind) && monster.body.is_alive() {
            let gain = monster.strength_percent * rules.climb.guardian_percent / 100;
            monster.set_strength_percent(monster.strength_percent + gain);
            monster.body.hp = monster.body.max_hp;
            monster.mood = Mood::Hunting;
            monster.hunt_turns_left = rules.ai.trail_turns;
        }
    }
}

fn place_ambush(game: &mut Game) {
    let rules = game.shared_rules();
    let count = rules.climb.ambush.roll(&mut game.rng);
    let bottom = rules.dungeon.floors;
    let mut posts = if rules.climb.ambush_bars_the_way {
        cells_on_the_way_up(game)
    } else {
        Vec::new()
    };
    for _ in 0..count.min(MAX_MONSTERS as i32) {
        match game.rng.take(&mut posts) {
            Some(post) => arrivals::add_lookout(game, bottom, post),
            None => {
                arrivals::add_wanderer(game, bottom, Mood::Wandering);
            }
        }
    }
}

/// Lists the free cells of the shortest way from the hero to the up-stairs, but for the nearest.
fn cells_on_the_way_up(game: &Game) -> Vec<Pos> {
    let distances = game.level.distances_from_entrance();
    let way = distances.path_back(game.hero.body.pos).into_iter();
    let farther = way.skip(AMBUSH_DISTANCE);
    farther.filter(|&pos| game.is_vacant(pos)).collect()
}
