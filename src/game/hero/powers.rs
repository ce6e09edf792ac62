//! The abilities that the hero chooses to use.

use super::throw;
use crate::game::actors::{self, HERO};
use crate::game::effects::{Target, abilities};
use crate::game::fight::flight;
use crate::game::{Cost, Game, ONE_ACTION, Refusal, senses, stats};
use crate::grid::{DistanceMap, Pos};
use crate::rules::{Ability, Effect, Id, Rules, Shape, Trigger};
use crate::world::Hero;

/// Each with the name by which it is used.
pub fn all<'a>(hero: &Hero, rules: &'a Rules) -> Vec<(Id, &'a Ability)> {
    let mut powers = Vec::new();
    stats::each_hero_boon(hero, rules, |boon| {
        powers.extend(
            boon.abilities
                .iter()
                .filter(|it| it.trigger == Trigger::Use)
                .map(|it| (it.key(boon.id), it)),
        );
    });
    powers
}

pub fn use_power(game: &mut Game, name: Id, aim: Pos) -> Result<Cost, Refusal> {
    let rules = game.rules();
    let (_, power) = all(&game.hero, &rules)
        .into_iter()
        .find(|&(key, _)| key == name)
        .ok_or(Refusal::NoSuchPower)?;
    check(game, name, power, aim)?;
    let target = match power.shape {
        Shape::User | Shape::Burst => HERO.into(),
        Shape::Target | Shape::Friend | Shape::Blast => Target::at(game, aim),
        Shape::Beam | Shape::Shot | Shape::Bolt | Shape::Line | Shape::Cone => {
            Target::Cell(throw::aim(game, aim))
        }
    };
    abilities::spend(&mut game.hero.body, name, power);
    abilities::announce(game, HERO, name, power);
    game.hero.quiet_turns = 0;
    abilities::perform(game, power, abilities::origin(game, HERO, power), target);
    abilities::trigger(game, HERO, Trigger::Power, target);
    Ok(ONE_ACTION)
}

/// It asks only what the hero can see, so a refusal gives nothing away.
pub fn check(game: &Game, name: Id, power: &Ability, aim: Pos) -> Result<(), Refusal> {
    let hero = game.hero.body.pos;
    let needed = game.hero.body.cooldown(name);
    let seen = game
        .level
        .monsters
        .at(aim)
        .filter(|&id| senses::sees(game, &game.level.monsters[id]));
    if needed > 0 {
        return Err(Refusal::NotReady {
            power: name,
            needed: (!power.once).then_some(needed),
        });
    } else if !stats::holds(game, HERO, seen, power.when) {
        return Err(Refusal::NotNow(power.when));
    } else if matches!(power.shape, Shape::User | Shape::Burst) {
        return Ok(());
    }
    throw::check_target(game, aim)?;
    if !matches!(power.shape, Shape::Target | Shape::Friend | Shape::Blast) {
        return Ok(());
    }
    let leaps = power.effects.iter().any(|roll| roll.effect == Effect::Leap);
    let needs_nobody = leaps || power.effects.iter().any(|roll| roll.effect.reaches_cells());
    let is_wanted = |id| actors::are_foes(game, HERO, id) != (power.shape == Shape::Friend);
    let is_in_line = || {
        flight::trace(&game.level.map, hero, aim, hero.distance(aim) - 1, false).len() as i32
            == hero.distance(aim) - 1
    };
    let may_be_open =
        |pos: Pos| game.level.chart.tile(pos).is_open() || !game.level.chart.tile(pos).is_known();
    if hero.distance(aim) > power.range {
        Err(Refusal::TooFar { range: power.range })
    } else if !game.level.chart.is_lit(aim) || !is_in_line() || game.level.map.role(aim).is_wall() {
        Err(Refusal::NotInLine)
    } else if leaps && (!game.level.is_open(aim) || (seen.is_some() && hero.distance(aim) == 1)) {
        Err(Refusal::NoRoom)
    } else if leaps && !DistanceMap::connects(game.level.bounds(), hero, aim, may_be_open) {
        Err(Refusal::NoWayBack)
    } else if power.shape != Shape::Blast && !needs_nobody && !seen.is_some_and(is_wanted) {
        Err(Refusal::NobodyThere)
    } else {
        Ok(())
    }
}
