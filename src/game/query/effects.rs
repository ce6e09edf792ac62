//! Which effects are sure to do nothing to a creature.

use super::{actors, movement, stats};
use crate::game::state::Game;
use crate::rules::{Effect, MonsterTrait};
use crate::world::ActorId;

/// Whether this monster's nature keeps the effect from doing anything to it.
pub fn is_immune(game: &Game, monster: ActorId, effect: Effect) -> bool {
    let is_relentless = actors::has_trait(game, monster, MonsterTrait::Relentless);
    let is_unique = game.monster_kind(monster).is_some_and(|kind| kind.unique);
    match effect {
        Effect::Damage { element, .. } => {
            is_relentless || element.is_some_and(|element| stats::is_immune(game, monster, element))
        }
        Effect::Inflict { condition, .. } => stats::resists_condition(game, monster, condition),
        Effect::Push { .. } | Effect::Pull | Effect::Swap => movement::resists_force(game, monster),
        Effect::Polymorph | Effect::Split => is_unique,
        Effect::Cancel => is_unique || is_relentless,
        Effect::Distract => is_relentless,
        _ => false,
    }
}

/// Whether this is a pull or a swap that has nowhere to put its target, such as an eel that would
/// end on dry land.
pub fn has_no_landing(game: &Game, user: ActorId, target: ActorId, effect: Effect) -> bool {
    match effect {
        Effect::Pull => movement::pull_landing(game, user, target).is_none(),
        Effect::Swap => !movement::can_exchange(game, user, target),
        _ => false,
    }
}
