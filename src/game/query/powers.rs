//! Whether the hero can use a power on a cell.
//!
//! These checks use only what the hero can see, so that a refusal gives nothing away.

use super::stats::{self, NamedAbility};
use super::{actors, perception, projectiles};
use crate::game::action::Refusal;
use crate::game::state::{Game, HERO};
use crate::grid::{DistanceMap, Pos};
use crate::rules::{Ability, Effect, Id, Rules, Shape, Trigger};
use crate::world::ActorId;

/// Lists the hero's powers, which are the abilities used by choice. `rules` are the game's own.
pub fn all<'a>(game: &Game, rules: &'a Rules) -> Vec<NamedAbility<'a>> {
    stats::abilities_with(game, rules, HERO, Trigger::Use)
}

/// Checks that `aim` is a cell of the floor other than the hero's own.
pub fn check_aim(game: &Game, aim: Pos) -> Result<(), Refusal> {
    if aim == game.hero.body.pos || !game.level.bounds().contains(aim) {
        return Err(Refusal::NoTarget);
    }
    Ok(())
}

/// Checks that the power is ready and can be used on `aim`.
pub fn check_use(game: &Game, name: Id, power: &Ability, aim: Pos) -> Result<(), Refusal> {
    let recharge_needed = game.hero.body.cooldown(name);
    if recharge_needed > 0 {
        // A once-only power never recharges, so there is no number to tell.
        let needed = if power.once {
            None
        } else {
            Some(recharge_needed)
        };
        return Err(Refusal::NotReady {
            power: name,
            needed,
        });
    }

    let monsters = &game.level.monsters;
    let target = monsters
        .at(aim)
        .filter(|&id| perception::sees(game, &monsters[id]));
    if !stats::circumstance_holds(game, HERO, target, power.when) {
        return Err(Refusal::NotNow(power.when));
    }

    match power.shape {
        Shape::User | Shape::Burst => Ok(()),
        // These take only a direction from the aim.
        Shape::Beam | Shape::Shot | Shape::Bolt | Shape::Line | Shape::Cone => check_aim(game, aim),
        Shape::Target | Shape::Friend | Shape::Blast => {
            check_aim(game, aim)?;
            check_in_reach(game, power, aim)?;
            check_target(game, power, aim, target)
        }
    }
}

fn check_in_reach(game: &Game, power: &Ability, aim: Pos) -> Result<(), Refusal> {
    let hero = game.hero.body.pos;
    let map = &game.level.map;
    let distance = hero.distance(aim);
    if distance > power.range {
        return Err(Refusal::TooFar { range: power.range });
    }
    // Only the cells before the aimed one must be clear, so that a door can be a target.
    let is_in_line = game.level.known_map.is_in_sight(aim)
        && !map.role(aim).is_wall()
        && projectiles::is_clear_for(map, hero, aim, distance - 1);
    if !is_in_line {
        return Err(Refusal::NotInLine);
    }
    Ok(())
}

/// Checks that the aimed cell holds what the power needs. `target` is the monster seen there.
fn check_target(
    game: &Game,
    power: &Ability,
    aim: Pos,
    target: Option<ActorId>,
) -> Result<(), Refusal> {
    if power.effects.iter().any(|roll| roll.effect == Effect::Leap) {
        return check_leap(game, aim, target);
    }
    let works_on_ground = power
        .effects
        .iter()
        .any(|roll| roll.effect.affects_empty_cells());
    if works_on_ground || power.shape == Shape::Blast {
        return Ok(());
    }
    let target = target.ok_or(Refusal::NobodyThere)?;
    let needs_enemy = power.shape != Shape::Friend;
    if actors::are_enemies(game, HERO, target) != needs_enemy {
        return Err(Refusal::NobodyThere);
    }
    Ok(())
}

fn check_leap(game: &Game, aim: Pos, target: Option<ActorId>) -> Result<(), Refusal> {
    let hero = game.hero.body.pos;
    let is_already_beside_target = target.is_some() && hero.distance(aim) == 1;
    if !game.level.is_open(aim) || is_already_beside_target {
        return Err(Refusal::NoRoom);
    }
    // A leap must not end where the hero is shut in. Unexplored cells count as open, so that the
    // refusal tells nothing about them.
    let may_be_open = |pos: Pos| {
        let tile = game.level.known_map.tile(pos);
        tile.is_open() || !tile.is_known()
    };
    if !DistanceMap::connects(game.level.bounds(), hero, aim, may_be_open) {
        return Err(Refusal::NoWayBack);
    }
    Ok(())
}
