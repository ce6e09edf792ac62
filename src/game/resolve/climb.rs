//! Changes each floor of the way up when the hero first carries the prize onto it.

use super::changes::arrivals;
use super::changes::source::{EffectSource, Target};
use super::effects::{apply, phases, terrain_change};
use crate::game::query::{actors, movement, terrain};
use crate::game::state::HERO;
use crate::game::{Cause, Event, Game};
use crate::grid::{DistanceMap, Pos};
use crate::mapgen::spawn;
use crate::rules::{Id, MAX_MONSTERS, Post};
use crate::world::Mood;

/// No post is nearer than this many steps to the hero, unless the up-stairs are.
const MIN_STEPS_TO_POST: usize = 6;
/// A post's monsters stand within this many steps of it.
const POST_SIZE: i32 = 4;

/// The region's stage is set, monsters from the bottom roam the floor, and a guardian that was left
/// alive is healed, stronger and hunting.
pub fn prepare_floor(game: &mut Game) {
    if game.level.is_ambush_placed {
        return;
    }
    let is_bottom = game.level.depth == game.rules.dungeon.floors;
    if is_bottom {
        game.level.is_ambush_placed = set_stage(game);
        return;
    }
    game.level.is_ambush_placed = true;
    set_stage(game);
    strengthen_guardians(game);
    place_ambush(game);
}

/// Prepares the floor on which the prize has just been taken, and gives a pursuer who has just
/// arrived the phase of this floor.
pub fn pass_turn(game: &mut Game) {
    // A forecast does not know what the prize will wake.
    if !game.hero.has_prize || game.rehearsal.is_some() {
        return;
    }
    if game.level.depth == game.rules.dungeon.floors {
        prepare_floor(game);
    }
    let pursuer = game
        .living_monsters()
        .find(|monster| game.rules.climb.pursuer == Some(monster.kind));
    if let Some(id) = pursuer.map(|monster| monster.id) {
        phases::begin_those_due(game, id);
    }
}

/// Returns whether the region has a stage for this floor.
fn set_stage(game: &mut Game) -> bool {
    let rules = game.shared_rules();
    let Some(span) = rules.region_at(game.level.depth) else {
        return false;
    };
    let Some(stage) = span.climb_stage() else {
        return false;
    };
    if !stage.description.is_empty() {
        game.report(Event::FloorChanged(stage.description.clone()));
    }

    let way = way_up(game);
    for post in &stage.posts {
        if let Some(pos) = find_place(game, post, &way) {
            fill_post(game, post, pos);
        }
    }
    // The description tells of it all, so the single effects are not reported.
    let source = EffectSource::at(game.hero.body.pos, Cause::Terrain(span.region.floor)).passive();
    apply::all(game, &stage.effects, source, Target::Actor(HERO));
    game.paths.invalidate();
    true
}

/// Lists the cells of the shortest way from the hero to the up-stairs.
fn way_up(game: &Game) -> Vec<Pos> {
    let distances = game.level.distances_from_entrance();
    distances.path_back(game.hero.body.pos)
}

/// Finds the cell nearest to the post's place on the `way` that is far enough aside, and that can
/// take its terrain.
fn find_place(game: &Game, post: &Post, way: &[Pos]) -> Option<Pos> {
    let last = way.len().checked_sub(1)?;
    let steps = last * post.percent as usize / 100;
    let start = way[steps.max(MIN_STEPS_TO_POST).min(last)];

    let level = &game.level;
    let suits = |&pos: &Pos| {
        game.is_vacant(pos)
            && !level.has_stairs_at(pos)
            && way.iter().all(|cell| cell.distance(pos) >= post.aside)
            && post
                .terrain
                .is_none_or(|id| terrain::can_lay(game, pos, id))
    };
    let distances = DistanceMap::from_origin(level.bounds(), start, |pos| level.is_walkable(pos));
    distances.reached().iter().copied().find(suits)
}

fn fill_post(game: &mut Game, post: &Post, pos: Pos) {
    if let Some(terrain) = post.terrain {
        terrain_change::lay_around(game, pos, terrain, post.radius);
    }
    for &kind in &post.monsters {
        add_lookout(game, kind, pos, post.strength_percent);
    }
}

/// Adds a monster that stays near `post` until the hero comes.
fn add_lookout(game: &mut Game, kind: Id, post: Pos, strength_percent: u32) {
    let rules = game.shared_rules();
    if !rules.allows_monster(kind) || actors::is_floor_full(game) {
        return;
    }
    let Some(pos) = movement::free_cell_for(game, kind, post, POST_SIZE) else {
        return;
    };
    let mut monster = spawn::monster(&rules, kind, game.level.depth, pos, &mut game.rng);
    monster.set_strength_percent(strength_percent);
    monster.is_guard = true;
    game.level.monsters.add(monster);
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
    let count = game.rules.climb.ambush.roll(&mut game.rng);
    let bottom = game.rules.dungeon.floors;
    for _ in 0..count.min(MAX_MONSTERS as i32) {
        arrivals::add_wanderer(game, bottom, Mood::Wandering);
    }
}
