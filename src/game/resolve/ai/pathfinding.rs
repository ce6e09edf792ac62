//! Finds a monster's next step towards the hero or another goal.

use crate::game::Game;
use crate::game::query::{actors, movement};
use crate::game::state::{MovementProfile, Routing};
use crate::grid::{ANY_DISTANCE, Dir, DistanceMap, Pos, Reach};
use crate::rules::MonsterTrait;
use crate::world::{ActorId, Mood};

/// Returns a step towards the hero: round other monsters if possible, or else up behind them.
pub fn step_to_hero(game: &mut Game, id: ActorId) -> Option<Dir> {
    let profile = movement::profile(game, id);
    let pos = game.pos_of(id);
    for routing in [Routing::AroundMonsters, Routing::ThroughMonsters] {
        let index = update_distances_to_hero(game, profile, routing);
        let distances = &game.paths.to_hero[index].distances;
        let step =
            distances.step_toward_origin(pos, |cell| movement::can_enter(game, profile, cell));
        if step.is_some() {
            return step;
        }
    }
    None
}

/// Whether the monster has a path to the hero if other monsters are ignored.
pub fn is_queueing(game: &mut Game, id: ActorId) -> bool {
    let profile = movement::profile(game, id);
    let index = update_distances_to_hero(game, profile, Routing::ThroughMonsters);
    let distances = &game.paths.to_hero[index].distances;
    distances.get(game.pos_of(id)).is_some()
}

/// Makes sure that the shared distances for this way of moving are current, and returns their index.
fn update_distances_to_hero(game: &mut Game, profile: MovementProfile, routing: Routing) -> usize {
    let index = game.paths.index_for(profile, routing);
    if !game.paths.to_hero[index].is_current {
        // The map is taken out while it is filled, because filling it reads the game.
        let mut distances = std::mem::take(&mut game.paths.to_hero[index].distances);
        flood_from_hero(game, &mut distances, profile, routing);
        game.paths.to_hero[index].distances = distances;
        game.paths.to_hero[index].is_current = true;
    }
    index
}

/// Spreads distances out from the hero, and stops as soon as every hunter in range has one.
fn flood_from_hero(
    game: &Game,
    distances: &mut DistanceMap,
    profile: MovementProfile,
    routing: Routing,
) {
    let level = &game.level;
    let hero = game.hero.body.pos;
    let hunters = || {
        let monsters = game.living_monsters();
        monsters.filter(|monster| monster.mood == Mood::Hunting)
    };
    let max_steps =
        if hunters().any(|hunter| actors::has_trait(game, hunter.id, MonsterTrait::Relentless)) {
            ANY_DISTANCE
        } else {
            game.rules.ai.path_limit
        };
    let mut hunters_left = hunters()
        .filter(|hunter| hunter.body.pos.distance(hero) <= max_steps)
        .count();

    distances.flood(level.bounds(), hero, max_steps, |cell| {
        let reach = profile.reach(level.map.flags(cell));
        let Some(occupant) = level.monsters.at(cell) else {
            return reach;
        };
        if level.monsters[occupant].mood == Mood::Hunting {
            hunters_left = hunters_left.saturating_sub(1);
        }
        let is_walkable = matches!(reach, Reach::Open | Reach::Costly(_));
        if hunters_left == 0 {
            Reach::Goal
        } else if is_walkable && routing == Routing::ThroughMonsters {
            reach
        } else {
            // An occupied cell still gets a distance, which its occupant needs, but no path goes on.
            Reach::DeadEnd
        }
    });
}

/// Returns the first step of a path to `goal` that is at most `max_steps` long.
pub fn step_towards(game: &mut Game, id: ActorId, goal: Pos, max_steps: i32) -> Option<Dir> {
    let profile = movement::profile(game, id);
    let pos = game.pos_of(id);
    let map = &game.level.map;
    let distances = &mut game.paths.scratch;
    distances.flood(map.bounds(), goal, max_steps, |cell| {
        if cell == pos {
            Reach::Goal
        } else {
            profile.reach(map.flags(cell))
        }
    });
    let distances = &game.paths.scratch;
    distances.step_toward_origin(pos, |cell| movement::can_enter(game, profile, cell))
}
