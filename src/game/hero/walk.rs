//! A step, and all that a step can turn out to be.

use super::loot::Taking;
use crate::game::actors::{self, HERO};
use crate::game::effects::{Target, abilities};
use crate::game::fight::melee::{self, Force};
use crate::game::ground::{self, change, elements};
use crate::game::{Cost, Event, Game, ONE_ACTION, Refusal, senses, stats};
use crate::grid::{Dir, Pos};
use crate::rules::{Condition, Flags, Role, Talent, Trigger};
use crate::world::{ActorId, Mood};

const WHIP_REACH: i32 = 3;

pub fn step(game: &mut Game, mut dir: Dir, taking: Taking) -> Result<Cost, Refusal> {
    let confused = game.hero.body.is(Condition::Confused);
    if confused && game.rng.percent(game.rules.combat.confused_step_chance) {
        dir = actors::random_dir(&mut game.rng);
    }
    let from = game.hero.body.pos;
    let to = game.hero.body.pos.step(dir);
    let other = game.level.monsters.at(to);
    if let Some(foe) = other.filter(|&other| actors::are_foes(game, HERO, other)) {
        melee::attack(game, HERO, foe, Force::USUAL);
    } else if let Some(captive) =
        other.filter(|&other| game.level.monsters[other].mood == Mood::Captive)
    {
        game.level.monsters[captive].mood = Mood::Wandering;
        senses::tell_of(game, captive, Event::Freed);
    } else if let Some(foe) =
        foe_ahead(game, dir, WHIP_REACH).filter(|_| stats::has_knack(game, HERO, Talent::Reach))
    {
        melee::attack(game, HERO, foe, Force::USUAL);
    } else if !game.level.is_open(to) {
        return push_against(game, to, confused);
    } else if is_held(game) {
        game.tell(Event::Struggled);
    } else {
        let lunged_at =
            foe_ahead(game, dir, 2).filter(|_| stats::has_knack(game, HERO, Talent::Lunge));
        if let Some(ally) = other {
            ground::put(game, ally, from);
        }
        ground::put(game, HERO, to);
        ground::arrive_taking(game, HERO, taking);
        return Ok(finish_step(game, from, lunged_at));
    }
    Ok(ONE_ACTION)
}

fn finish_step(game: &mut Game, from: Pos, lunged_at: Option<ActorId>) -> Cost {
    let pos = game.hero.body.pos;
    match game.level.map.role(pos) {
        Role::Stall => game.tell(Event::AtStall),
        Role::Landmark if super::trade::offers(game, &game.rules).is_some() => {
            game.tell(Event::AtShrine)
        }
        _ => {}
    }
    let is_in_reach =
        |&foe: &ActorId| game.body(foe).is_alive() && game.body(foe).pos.distance(pos) == 1;
    if let Some(foe) = lunged_at
        .filter(is_in_reach)
        .filter(|_| game.outcome.is_none() && !game.falling)
    {
        melee::attack(game, HERO, foe, Force::LUNGE);
    }
    abilities::trigger(game, HERO, Trigger::Step, Target::Cell(from));
    ONE_ACTION + Cost::from(ground::slows(game, HERO))
}

/// A foe in sight that stands within `range` in a clear straight line.
pub fn foe_ahead(game: &Game, dir: Dir, range: i32) -> Option<ActorId> {
    let line = std::iter::successors(Some(game.hero.body.pos.step(dir)), |pos| {
        Some(pos.step(dir))
    });
    let mut clear = line
        .take(range as usize)
        .take_while(|&pos| !game.level.map.has(pos, Flags::SOLID | Flags::STOPS_SHOTS));
    let first = clear.find_map(|pos| game.level.monsters.at(pos))?;
    (actors::are_foes(game, HERO, first) && senses::sees(game, &game.level.monsters[first]))
        .then_some(first)
}

/// Walking into what blocks the way: a lock, a cask, a lever or a wall.
fn push_against(game: &mut Game, pos: Pos, confused: bool) -> Result<Cost, Refusal> {
    let rules = game.rules();
    let obstacle = game
        .level
        .map
        .cell(pos)
        .exposed(&rules.terrain)
        .filter(|(_, kind)| kind.flags.contains(Flags::SOLID))
        .last();
    match obstacle {
        Some((terrain, kind)) if kind.flags.contains(Flags::LOCKED) && game.hero.keys > 0 => {
            game.hero.keys -= 1;
            change::convert(game, pos, terrain, kind.used_to);
            game.tell(Event::Unlocked(rules.terrain.id_of(terrain)));
        }
        Some((_, kind)) if kind.flags.contains(Flags::FRAGILE) => {
            _ = elements::bump(game, pos, game.hero.body.pos)
        }
        _ if confused => game.tell(Event::Stumbled),
        Some((terrain, kind)) if kind.flags.contains(Flags::LOCKED) => {
            return Err(Refusal::Locked(rules.terrain.id_of(terrain)));
        }
        Some((terrain, kind)) if !kind.role.is_wall() => {
            return Err(Refusal::Blocked(rules.terrain.id_of(terrain)));
        }
        _ => return Err(Refusal::Wall),
    }
    Ok(ONE_ACTION)
}

pub fn close(game: &mut Game, dir: Dir) -> Result<Cost, Refusal> {
    let rules = game.rules();
    let pos = game.hero.body.pos.step(dir);
    let door = game
        .level
        .map
        .cell(pos)
        .exposed(&rules.terrain)
        .find(|(_, kind)| kind.closes_to.is_some());
    let (terrain, kind) = door.ok_or(Refusal::NothingToClose)?;
    if game.actor_at(pos).is_some() || game.level.loot_at(pos).next().is_some() {
        return Err(Refusal::InTheWay);
    }
    change::convert(game, pos, terrain, kind.closes_to);
    game.tell(Event::Closed(rules.terrain.id_of(terrain)));
    Ok(ONE_ACTION)
}

pub fn is_held(game: &Game) -> bool {
    let hero = &game.hero.body;
    let mut gripping = game
        .level
        .monsters
        .iter()
        .filter(|monster| monster.grip > 0)
        .map(|monster| &monster.body);
    hero.is(Condition::Held)
        || hero.is(Condition::Stuck)
        || gripping.any(|body| body.is_alive() && body.pos.distance(hero.pos) == 1)
}
