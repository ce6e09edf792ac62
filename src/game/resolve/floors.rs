//! Moves the hero from floor to floor, with whoever comes along.

use std::sync::Arc;

use super::changes::{arrivals, enchanting, growth, placement, report, sight};
use super::climb;
use super::effects::abilities;
use crate::game::query::{actors, stairs};
use crate::game::state::HERO;
use crate::game::{Event, Game, Outcome, Refusal};
use crate::grid::{ANY_DISTANCE, Pos};
use crate::mapgen;
use crate::rules::{Id, MonsterTrait, TerrainRole, Trigger};
use crate::world::{ActorId, Cell, Level, Loot, Monster, Mood};

/// How the hero gets to another floor.
#[derive(Clone, Copy, PartialEq)]
enum Passage {
    StairsDown,
    StairsUp,
    Fall,
}

pub fn descend(game: &mut Game) -> Result<(), Refusal> {
    stairs::check_descend(game)?;
    go_by_stairs(game, game.level.depth + 1);
    Ok(())
}

pub fn ascend(game: &mut Game) -> Result<(), Refusal> {
    stairs::check_ascend(game)?;
    match stairs::floor_above(&game.rules, game.level.depth, game.hero.has_prize) {
        // Floor 0 is the way out.
        0 => game.finish(Outcome::Won),
        depth => go_by_stairs(game, depth),
    }
    Ok(())
}

/// Puts the hero on the floor at `depth`, on the stairs that lead back.
pub fn go_by_stairs(game: &mut Game, depth: u32) {
    if depth >= game.level.depth {
        travel(game, depth, Passage::StairsDown);
    } else {
        travel(game, depth, Passage::StairsUp);
    }
}

/// Drops the hero to the next floor, if an effect has started a fall.
pub fn finish_fall(game: &mut Game) {
    let is_falling = std::mem::take(&mut game.falling);
    if !is_falling || game.is_over() {
        return;
    }
    if game.rehearsal.is_some() {
        // Nothing is known of the floor below, so the rehearsal ends here.
        game.finish(Outcome::Abandoned);
    } else {
        travel(game, game.level.depth + 1, Passage::Fall);
    }
}

fn travel(game: &mut Game, depth: u32, passage: Passage) {
    sight::clear(game);
    game.paths.invalidate();
    let pursuer_lag = pursuer_lag(game);
    let mut followers = Vec::new();
    if depth != game.level.depth {
        followers = take_followers(game, passage);
        let floor_type = take_exit(game, depth, passage);
        switch_floor(game, depth, floor_type);
        game.blame.leave_floor();
    }

    let pos = match passage {
        Passage::StairsDown => game.level.entrance,
        Passage::StairsUp => game.level.exit,
        Passage::Fall => placement::random_landing(game).unwrap_or(game.level.entrance),
    };
    place_hero(game, pos);
    let from_above = passage != Passage::StairsUp;
    game.report(Event::Arrived { depth, from_above });

    place_followers(game, followers);
    land_fallen_monsters(game);
    if depth > game.tally.deepest {
        reach_new_depth(game);
    }
    if game.hero.has_prize {
        continue_chase(game, pursuer_lag);
    }
}

/// Returns how many turns the pursuer needs to get beside the hero.
fn pursuer_lag(game: &Game) -> u32 {
    let is_pursuer = |monster: &&Monster| game.rules.climb.pursuer == Some(monster.kind);
    match game.living_monsters().find(is_pursuer) {
        Some(pursuer) => pursuer.body.pos.distance(game.hero.body.pos) as u32 - 1,
        None => game.turns_to_pursuer.max(1),
    }
}

/// Schedules the pursuer for the floor that the hero has just brought the prize to. A floor higher
/// than any before gives the full head start. On any other the pursuer stays `pursuer_lag` turns
/// behind at most, so that going down and up again does not shake it off.
fn continue_chase(game: &mut Game, pursuer_lag: u32) {
    let depth = game.level.depth;
    let highest = game.pursuit.highest_floor;
    arrivals::schedule_pursuer(game);
    if highest.is_none_or(|highest| depth < highest) {
        game.pursuit.highest_floor = Some(depth);
        growth::call_companion(game);
    } else {
        game.turns_to_pursuer = pursuer_lag.min(game.turns_to_pursuer);
        game.pursuit.enters_at = Some(game.hero.body.pos);
        // Stairs take no time. If he came even a turn later, the hero could rest between two floors.
        if pursuer_lag == 0 {
            arrivals::add_pursuer(game);
        }
    }
    climb::prepare_floor(game);
}

/// Takes the monsters that come along off this floor. The pursuer leaves too, to arrive later.
fn take_followers(game: &mut Game, passage: Passage) -> Vec<Monster> {
    let living: Vec<ActorId> = game.living_monsters().map(|monster| monster.id).collect();
    let mut followers = Vec::new();
    for id in living {
        let monster = &game.level.monsters[id];
        if game.rules.climb.pursuer == Some(monster.kind) {
            game.level.monsters.remove(id);
        } else if follows_hero(game, monster, passage) {
            followers.push(game.level.monsters.remove(id));
        }
    }
    followers
}

fn follows_hero(game: &Game, monster: &Monster, passage: Passage) -> bool {
    let rules = &game.rules;
    let kind = &rules.monsters[&monster.kind];
    if kind.has(MonsterTrait::Stationary)
        || kind.has(MonsterTrait::Aquatic)
        || monster.mood == Mood::Captive
    {
        return false;
    }
    if monster.is_ally() {
        return true;
    }
    rules.tactics.hunters_follow
        && passage != Passage::Fall
        && monster.mood == Mood::Hunting
        && monster.body.pos.distance(game.hero.body.pos) == 1
        && !monster.body.is_helpless()
        && !rules.is_guardian(monster.kind)
}

/// Returns the type of floor that the hero's way down leads to, and seals any other way. There is
/// only one floor below, so stairs that promised another type could no longer lead to it.
fn take_exit(game: &mut Game, depth: u32, passage: Passage) -> Option<Id> {
    if depth < game.level.depth {
        return None;
    }
    let is_by_stairs = passage == Passage::StairsDown && depth == game.level.depth + 1;
    let taken = if is_by_stairs {
        game.level.exit_at(game.hero.body.pos)
    } else {
        None
    };
    if let Some(exit) = taken {
        game.level.exit = exit.pos;
    }
    for exit in std::mem::take(&mut game.level.exits) {
        if exit.pos != game.level.exit {
            seal_stairs(game, exit.pos);
        }
    }
    taken.map(|exit| exit.floor_type)
}

fn seal_stairs(game: &mut Game, pos: Pos) {
    let terrain = &game.rules.terrain;
    let floor = match game.rules.region_at(game.level.depth) {
        Some(here) => terrain.index_of(here.region.floor),
        None => terrain.for_role(TerrainRole::Floor),
    };
    let level = &mut game.level;
    level.map.set(pos, Cell::bare(floor), terrain);
    if level.known_map.tile(pos).is_known() {
        level.known_map.learn(pos, level.map.tile(pos));
    }
}

/// Makes the floor at `depth` the current one, and puts the old one away if floors are kept.
fn switch_floor(game: &mut Game, depth: u32, floor_type: Option<Id>) {
    let next = match game.away.remove(&depth) {
        Some(kept) => Arc::unwrap_or_clone(kept),
        None => generate_floor(game, depth, floor_type),
    };
    let mut previous = std::mem::replace(&mut game.level, next);
    if game.rules.dungeon.persistent {
        previous.monsters.remove_dead();
        game.away.insert(previous.depth, Arc::new(previous));
    }
}

fn generate_floor(game: &mut Game, depth: u32, floor_type: Option<Id>) -> Level {
    let visits = game.visits.entry(depth).or_default();
    let mut level =
        mapgen::generate_floor_of_type(&game.rules, &game.setup.seed, depth, *visits, floor_type);
    *visits += 1;
    if game.hero.has_prize {
        level.loot.retain(|placed| placed.loot != Loot::Prize);
    }
    level
}

/// Puts the hero on `pos`, and moves aside any monster that stands there.
fn place_hero(game: &mut Game, pos: Pos) {
    // The hero's cell is set first, so that the search for a free cell counts it as taken.
    game.hero.body.pos = pos;
    game.hero.unseen_attacker = None;
    if let Some(in_the_way) = game.level.monsters.at(pos) {
        if let Some(cell) = actors::free_cell_near(game, pos, ANY_DISTANCE) {
            game.level.monsters.move_to(in_the_way, cell);
        } else {
            game.level.monsters.remove(in_the_way);
        }
    }
    placement::set_position(game, HERO, pos);
}

fn place_followers(game: &mut Game, followers: Vec<Monster>) {
    for follower in followers {
        let is_enemy = !follower.is_ally();
        if let Some(cell) = actors::free_cell_near(game, game.hero.body.pos, ANY_DISTANCE)
            && let Some(id) = arrivals::add_from_other_floor(game, follower, cell)
            && is_enemy
        {
            report::if_seen(game, id, Event::Followed);
        }
    }
}

/// Places the monsters that fell to this floor earlier. Enemies land out of the hero's sight.
fn land_fallen_monsters(game: &mut Game) {
    let depth = game.level.depth;
    let fallen: Vec<(u32, Monster)> = game
        .fallen
        .extract_if(.., |(floor, _)| *floor == depth)
        .collect();
    for (_, mut monster) in fallen {
        let landing = placement::random_landing_where(game, |game, cell| {
            monster.is_ally() || !game.vision.has_line_to(cell)
        });
        if let Some(cell) = landing {
            monster.mood = Mood::Wandering;
            monster.hunt_turns_left = 0;
            monster.is_spotted = false;
            arrivals::add_from_other_floor(game, monster, cell);
        }
    }
}

/// Does what happens when the hero gets deeper than ever before.
fn reach_new_depth(game: &mut Game) {
    let region_at = |depth: u32| game.rules.region_at(depth).map(|here| here.id);
    let previous_region = region_at(game.tally.deepest);
    if let Some(region) = region_at(game.level.depth)
        && Some(region) != previous_region
    {
        game.report(Event::EnteredRegion(region));
    }
    if let Some(floor_type) = game.level.floor_type {
        game.report(Event::EnteredFloorType(floor_type));
    }
    game.tally.deepest = game.level.depth;
    game.tally.floor_mut(game.level.depth).floor_type = game.level.floor_type;
    enchanting::recharge_wands(game);
    growth::call_companion(game);
    abilities::trigger(game, HERO, Trigger::Arrive, HERO.into());
}
