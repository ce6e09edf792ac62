//! The hero's step, which can turn out to be an attack, a rescue or the opening of a lock.

use super::cost::{ActionCost, ONE_ACTION};
use crate::game::query::perception::{self, LUNGE_RANGE, REACH_RANGE};
use crate::game::query::{actors, items, movement, stats, terrain};
use crate::game::resolve::changes::loot::AutoPickUp;
use crate::game::resolve::changes::source::{EffectSource, Target};
use crate::game::resolve::changes::{notes, report, rolls};
use crate::game::resolve::effects::melee::{self, BlowModifier};
use crate::game::resolve::effects::{abilities, elements, motion, terrain_change};
use crate::game::state::HERO;
use crate::game::{Event, Game, Refusal};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Talent, TerrainFlags, TerrainRole, Trigger};
use crate::world::Mood;

pub fn step(game: &mut Game, intended: Dir, pick_up: AutoPickUp) -> Result<ActionCost, Refusal> {
    let is_confused = game.hero.body.is(Condition::Confused);
    let dir = if is_confused && game.rng.percent(game.rules.combat.confused_step_chance) {
        rolls::random_dir(&mut game.rng)
    } else {
        intended
    };
    let to = game.hero.body.pos.step(dir);

    if let Some(other) = game.level.monsters.at(to) {
        if actors::are_enemies(game, HERO, other) {
            melee::attack(game, HERO, other, BlowModifier::NONE);
            return Ok(ONE_ACTION);
        }
        if actors::is_captive(game, other) {
            game.level.monsters[other].mood = Mood::Wandering;
            report::if_seen(game, other, Event::Freed);
            return Ok(ONE_ACTION);
        }
    }
    if let Some(enemy) = perception::enemy_ahead(game, dir, REACH_RANGE)
        && stats::has_talent(game, HERO, Talent::Reach)
    {
        melee::attack(game, HERO, enemy, BlowModifier::NONE);
        return Ok(ONE_ACTION);
    }
    if !game.level.is_open(to) {
        return bump_into(game, to);
    }
    if actors::is_hero_held(game) {
        game.report(Event::Struggled);
        return Ok(ONE_ACTION);
    }
    if let Some(ally) = game.level.monsters.at(to)
        && !movement::can_exchange(game, HERO, ally)
    {
        report::if_seen(game, ally, Event::StoodFast);
        return Ok(ONE_ACTION);
    }
    Ok(walk(game, dir, pick_up))
}

/// Moves the hero onto an open cell, changing places with an ally who stands there.
fn walk(game: &mut Game, dir: Dir, pick_up: AutoPickUp) -> ActionCost {
    let from = game.hero.body.pos;
    let to = from.step(dir);
    let lunge_target = if stats::has_talent(game, HERO, Talent::Lunge) {
        perception::enemy_ahead(game, dir, LUNGE_RANGE)
    } else {
        None
    };

    match game.level.monsters.at(to) {
        Some(ally) => motion::exchange(game, HERO, ally, pick_up),
        None => motion::move_to(game, HERO, to, pick_up),
    }
    notes::may_have_effect(game);
    report_seller(game);

    // A trap may have moved or killed either of the two.
    if let Some(enemy) = lunge_target
        && game.is_alive(enemy)
        && game.pos_of(enemy).distance(game.hero.body.pos) == 1
        && !game.is_over()
        && !game.falling
    {
        melee::attack(game, HERO, enemy, BlowModifier::LUNGE);
    }
    abilities::trigger(game, HERO, Trigger::Step, Target::Cell(from));

    if terrain::is_wading(game, HERO) {
        2 * ONE_ACTION
    } else {
        ONE_ACTION
    }
}

fn report_seller(game: &mut Game) {
    let role = game.level.map.role(game.hero.body.pos);
    if role == TerrainRole::Stall {
        game.report(Event::AtStall);
    } else if role == TerrainRole::Landmark && items::seller_underfoot(game, &game.rules).is_some()
    {
        game.report(Event::AtShrine);
    }
}

/// Walks into what blocks the way: a lock, a cask, a lever or a wall.
fn bump_into(game: &mut Game, pos: Pos) -> Result<ActionCost, Refusal> {
    let rules = game.shared_rules();
    let layers = game.level.map.cell(pos).exposed(&rules.terrain);
    let topmost_solid = layers
        .filter(|(_, kind)| kind.flags.contains(TerrainFlags::SOLID))
        .last();

    let mut refusal = Refusal::Wall;
    if let Some((layer, kind)) = topmost_solid {
        let id = rules.terrain.id_of(layer);
        let is_locked = kind.flags.contains(TerrainFlags::LOCKED);
        if is_locked && game.hero.keys > 0 {
            game.hero.keys -= 1;
            terrain_change::convert(game, pos, layer, kind.used_to);
            game.report(Event::Unlocked(id));
            return Ok(ONE_ACTION);
        }
        if kind.flags.contains(TerrainFlags::FRAGILE) {
            elements::bump(game, pos, EffectSource::actor(game, HERO));
            return Ok(ONE_ACTION);
        }
        if is_locked {
            refusal = Refusal::Locked(id);
        } else if !kind.role.is_wall() {
            refusal = Refusal::Blocked(id);
        }
    }

    // A refusal must change nothing, but a confused step may have rolled for its direction already.
    // So it costs a turn instead.
    if game.hero.body.is(Condition::Confused) {
        game.report(Event::Stumbled);
        return Ok(ONE_ACTION);
    }
    Err(refusal)
}

pub fn close_door(game: &mut Game, dir: Dir) -> Result<ActionCost, Refusal> {
    let rules = game.shared_rules();
    let pos = game.hero.body.pos.step(dir);
    let mut layers = game.level.map.cell(pos).exposed(&rules.terrain);
    let (door, kind) = layers
        .find(|(_, kind)| kind.closes_to.is_some())
        .ok_or(Refusal::NothingToClose)?;
    if game.actor_at(pos).is_some() || game.level.loot_at(pos).next().is_some() {
        return Err(Refusal::InTheWay);
    }
    terrain_change::convert(game, pos, door, kind.closes_to);
    game.report(Event::Closed(rules.terrain.id_of(door)));
    Ok(ONE_ACTION)
}
