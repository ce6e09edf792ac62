//! Whom a monster would use an ability on.

use super::{actors, perception, projectiles, shapes, stats};
use crate::game::state::{Game, HERO};
use crate::rules::{Ability, Circumstance, Condition, Effect, Shape, Trigger};
use crate::world::ActorId;

/// A monster heals only those who are below this percent of their HP.
const WORTH_HEALING_PERCENT: u32 = 70;
/// A monster that only supports its friends is content this near to the enemy.
const SUPPORT_RANGE: i32 = 4;

/// Returns whom `user` would aim the ability at in its fight with `enemy`, or `None` if the ability
/// is out of reach or pointless now.
pub fn target_for(
    game: &Game,
    user: ActorId,
    ability: &Ability,
    enemy: ActorId,
) -> Option<ActorId> {
    let is_gaze = ability.trigger == Trigger::Gaze;
    if !is_gaze && ability.shape == Shape::User {
        return is_useful_on(game, ability, user, user).then_some(user);
    }
    if !is_gaze && ability.shape == Shape::Friend {
        return neediest_friend(game, user, ability, enemy);
    }

    let is_in_reach = if is_gaze {
        meets_heros_eyes(game, user, ability, enemy)
    } else {
        reaches(game, user, ability, enemy)
    };
    // The enemy's state is not checked for a burst, which may catch others too, nor for a `gaze`
    // or a `breath`, which are the abilities that ignore damage scaling.
    let is_always_useful = ability.shape == Shape::Burst || ability.ignores_damage_scaling;
    if is_in_reach && (is_always_useful || is_useful_on(game, ability, user, enemy)) {
        Some(enemy)
    } else {
        None
    }
}

/// Whether the monster can take part in the fight from where it stands, once an ability is ready.
pub fn has_ability_in_reach(game: &Game, user: ActorId, enemy: ActorId) -> bool {
    let distance = game.pos_of(user).distance(game.pos_of(enemy));
    let is_in_reach = |ability: &Ability| match ability.shape {
        // A healer or summoner takes part by staying near the fight, with a friend at hand.
        Shape::Friend | Shape::User => {
            distance <= ability.range.max(SUPPORT_RANGE)
                && stats::circumstance_holds(game, user, None, Circumstance::Escorted)
        }
        _ => target_for(game, user, ability, enemy).is_some(),
    };
    stats::abilities_with(game, &game.rules, user, Trigger::Use)
        .iter()
        .any(|named| !named.ability.once && is_in_reach(named.ability))
}

fn meets_heros_eyes(game: &Game, user: ActorId, gaze: &Ability, enemy: ActorId) -> bool {
    enemy == HERO
        && game.pos_of(user).distance(game.hero.body.pos) <= gaze.range
        && perception::sees(game, &game.level.monsters[user])
        && !game.hero.body.is(Condition::Hallucinating)
}

fn reaches(game: &Game, user: ActorId, ability: &Ability, enemy: ActorId) -> bool {
    let from = game.pos_of(user);
    let aim = game.pos_of(enemy);
    let distance = from.distance(aim);
    let is_in_range = distance <= ability.range;
    match ability.shape {
        Shape::Beam | Shape::Shot => {
            is_in_range
                && projectiles::flight(game, Some(user), from, aim, distance).victim == Some(enemy)
        }
        Shape::Line | Shape::Cone => {
            is_in_range && shapes::cells_on_map(&game.level.map, ability, from, aim).contains(&aim)
        }
        Shape::Burst => aim.is_within(ability.radius, from),
        Shape::Target | Shape::Bolt | Shape::Blast => is_in_range,
        Shape::User | Shape::Friend => false,
    }
}

/// Picks the most wounded friend in range that the ability would help. Of equals, it picks the one
/// nearest to the enemy.
fn neediest_friend(
    game: &Game,
    user: ActorId,
    ability: &Ability,
    enemy: ActorId,
) -> Option<ActorId> {
    let everybody = game
        .living_monsters()
        .map(|monster| monster.id)
        .chain([HERO]);
    everybody
        .filter(|&other| game.pos_of(other).distance(game.pos_of(user)) <= ability.range)
        .filter(|&other| other != user && actors::side(game, other) == actors::side(game, user))
        .filter(|&friend| is_useful_on(game, ability, user, friend))
        .min_by_key(|&friend| {
            let body = game.body(friend);
            (body.health_percent(), body.pos.distance(game.pos_of(enemy)))
        })
}

/// Judges an ability by its first effect, so that a monster does not heal the healthy or confuse
/// the confused.
fn is_useful_on(game: &Game, ability: &Ability, user: ActorId, target: ActorId) -> bool {
    let Some(first) = ability.effects.first() else {
        return true;
    };
    let body = game.body(target);
    match first.effect {
        Effect::Heal { .. } => body.health_percent() < WORTH_HEALING_PERCENT,
        Effect::Inflict { condition, .. } => !body.is(condition) && !body.is(Condition::Steady),
        Effect::Summon { .. } => actors::can_summon_more(game, Some(user)),
        Effect::Pull | Effect::Leap => body.pos.distance(game.pos_of(user)) > 1,
        _ => true,
    }
}
