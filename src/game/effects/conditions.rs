//! Giving, ending and ageing conditions.

use super::{Origin, monsters};
use crate::game::actors::{self, HERO};
use crate::game::fight::harm;
use crate::game::{Cause, Event, Game, Who, ground, senses, stats};
use crate::rng::Dice;
use crate::rules::{Condition, Element, Flags, MonsterKind, Trait};
use crate::world::ActorId;

/// What comes `passively`, each turn, tops a condition up and does not add to it.
pub fn roll(
    game: &mut Game,
    target: ActorId,
    condition: Condition,
    turns: Dice,
    passively: bool,
) -> bool {
    let turns = turns.roll(&mut game.rng) as u32;
    // The hero has already had this turn, so it does not count.
    let grace = u32::from(target == HERO && turns > 0);
    if !game.body(target).is(condition) {
        inflict(game, target, condition, turns + grace)
    } else if passively {
        game.body_mut(target).renew_boon(condition, turns + grace);
        false
    } else {
        inflict(game, target, condition, turns)
    }
}

pub fn inflict(game: &mut Game, target: ActorId, condition: Condition, turns: u32) -> bool {
    let body = game.body(target);
    let is_new = !body.is(condition);
    // Only frost piles up on the helpless. It ends in death; anything else might never end.
    let piles_up =
        condition == Condition::Frozen && !is_new && game.rules.fairness.steady_turns == 0;
    if turns == 0
        || (condition.stops_acting() && !body.can_act() && !piles_up)
        || shrugs_off(game, target, condition)
    {
        return false;
    }
    let opposite = match condition {
        Condition::Hasted => Some(Condition::Slowed),
        Condition::Slowed => Some(Condition::Hasted),
        _ => None,
    };
    if let Some(opposite) = opposite.filter(|&opposite| body.is(opposite)) {
        return cure(game, target, opposite);
    }
    let noticed = match is_new {
        true => senses::tell_of(game, target, |who| Event::ConditionBegan(who, condition)),
        false if piles_up => senses::tell_of(game, target, Event::FrostThickened),
        false => senses::who(game, target) != Who::Unseen,
    };
    if is_new || !condition.is_topped_up() {
        game.body_mut(target).inflict(condition, turns);
    } else {
        game.body_mut(target).top_up(condition, turns);
    }
    if target != HERO
        && (condition.makes_helpless()
            || matches!(condition, Condition::Charmed | Condition::Afraid))
    {
        game.level.monsters[target].windup = None;
    }
    senses::update_sight(game);
    noticed
}

fn shrugs_off(game: &Game, target: ActorId, condition: Condition) -> bool {
    let body = game.body(target);
    let kind = actors::kind(game, target);
    let is_proof = match condition {
        Condition::Burning => {
            stats::is_immune(game, target, Element::Fire)
                || game.level.map.has(body.pos, Flags::WET)
        }
        Condition::Poisoned => stats::is_immune(game, target, Element::Poison),
        Condition::Stuck => body.is(Condition::Stuck) || body.is(Condition::Steady),
        Condition::Charmed | Condition::Afraid | Condition::Fading => target == HERO,
        Condition::Fainted => false,
        _ => condition.stops_acting() && body.is(Condition::Steady),
    };
    let is_beyond_it = |kind: &MonsterKind| {
        kind.resists.contains(&condition)
            || (kind.has(Trait::Relentless) && condition == Condition::Charmed)
    };
    is_proof || kind.is_some_and(is_beyond_it)
}

pub fn cure(game: &mut Game, target: ActorId, condition: Condition) -> bool {
    game.body_mut(target).cure(condition)
        && senses::tell_of(game, target, |who| Event::ConditionEnded(who, condition))
}

/// One turn of all that `actor` suffers or enjoys.
pub fn age(game: &mut Game, actor: ActorId) {
    if game.body(actor).is(Condition::Burning) && game.body(actor).is_alive() {
        burn(game, actor);
    }
    let steady_turns = game.rules.fairness.steady_turns;
    for condition in game.body_mut(actor).age_conditions() {
        match condition {
            Condition::Steady => {}
            Condition::Fading => _ = game.body(actor).is_alive() && monsters::expire(game, actor),
            _ => _ = senses::tell_of(game, actor, |who| Event::ConditionEnded(who, condition)),
        }
        if steady_turns > 0 && (condition.stops_acting() || condition == Condition::Stuck) {
            game.body_mut(actor).top_up(Condition::Steady, steady_turns);
        }
    }
}

fn burn(game: &mut Game, actor: ActorId) {
    let pos = game.body(actor).pos;
    // In the flames themselves, they do the harm.
    if !game.level.map.has(pos, Flags::HOT) {
        let damage = game.rules.tactics.burn_damage.roll(&mut game.rng);
        harm::hurt(
            game,
            actor,
            damage,
            Some(Element::Fire),
            Origin::ground(game, pos, Cause::Fire),
        );
        ground::elements::kindle(game, pos);
    }
}
