//! Gives and ends conditions.

use super::report::{self, Noticed};
use super::sight;
use super::source::EffectSource;
use crate::game::query::{perception, stats};
use crate::game::state::HERO;
use crate::game::{Cause, Event, Game, Who};
use crate::rng::Dice;
use crate::rules::Condition;
use crate::world::ActorId;

/// The `inflict` effect. A passive source only renews a helpful condition, and never adds to one.
pub fn roll_and_inflict(
    game: &mut Game,
    target: ActorId,
    condition: Condition,
    duration: Dice,
    source: EffectSource,
) -> Noticed {
    let turns = duration.roll(&mut game.rng) as u32;
    let resists = game
        .monster_kind(target)
        .is_some_and(|kind| kind.resists.contains(&condition));
    // This is only the message. `inflict` enforces the resistance.
    if resists && source.cause == Cause::Hero {
        report::if_seen(game, target, Event::Resisted);
    }
    // The hero's conditions lose a turn at the end of this very turn, before the hero has acted
    // under them. A turn is added, so that the condition lasts as long as was rolled.
    let turns_from_now = if target == HERO && turns > 0 {
        turns + 1
    } else {
        turns
    };
    if !game.body(target).is(condition) {
        inflict(game, target, condition, turns_from_now)
    } else if source.is_passive {
        game.body_mut(target)
            .renew_if_helpful(condition, turns_from_now);
        Noticed::No
    } else {
        // A condition that is running has had its added turn already.
        inflict(game, target, condition, turns)
    }
}

pub fn inflict(game: &mut Game, target: ActorId, condition: Condition, turns: u32) -> Noticed {
    let body = game.body(target);
    let is_new = !body.is(condition);
    // Somebody who cannot act is not disabled for longer, since that might never end. Frost may
    // pile up, because `combat.freeze_limit` ends it by killing the hero. Rules that protect
    // against repeated helplessness, with `fairness.steady_turns`, make no such exception.
    let can_frost_pile_up = game.rules.fairness.steady_turns == 0;
    let is_more_frost = condition == Condition::Frozen && !is_new && can_frost_pile_up;
    let is_disabled_already = condition.stops_acting() && !body.can_act() && !is_more_frost;
    if turns == 0 || is_disabled_already || stats::resists_condition(game, target, condition) {
        return Noticed::No;
    }
    if let Some(opposite) = opposite_of(condition)
        && body.is(opposite)
    {
        return cure(game, target, opposite);
    }

    let noticed = if is_new {
        report::if_seen(game, target, |who| Event::ConditionBegan(who, condition))
    } else if is_more_frost {
        report::if_seen(game, target, Event::FrostThickened)
    } else {
        Noticed::when(perception::who(game, target) != Who::Unseen)
    };
    if !is_new && condition.is_renewed_not_stacked() {
        game.body_mut(target).inflict_at_least(condition, turns);
    } else {
        game.body_mut(target).inflict(condition, turns);
    }

    if condition == Condition::Burning {
        game.blame.burning.set(target, game.chain.culprit);
    }
    let breaks_windup =
        condition.makes_helpless() || matches!(condition, Condition::Charmed | Condition::Afraid);
    if breaks_windup && target != HERO {
        game.level.monsters[target].windup = None;
    }
    // Blindness must hide the rest of this action. After a cure, sight can wait for the next update.
    sight::update(game);
    noticed
}

/// Returns the condition that this one cancels out.
fn opposite_of(condition: Condition) -> Option<Condition> {
    match condition {
        Condition::Hasted => Some(Condition::Slowed),
        Condition::Slowed => Some(Condition::Hasted),
        _ => None,
    }
}

pub fn cure(game: &mut Game, target: ActorId, condition: Condition) -> Noticed {
    if !game.body(target).is(condition) {
        return Noticed::No;
    }
    game.body_mut(target).cure(condition);
    report::if_seen(game, target, |who| Event::ConditionEnded(who, condition))
}
