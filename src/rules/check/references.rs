//! Checks effects and abilities: the ids that they name, and whether their owner can have them.

use super::checker::{Checker, SettingPath};
use crate::rules::{Ability, Effect, EffectRoll, Service, Trigger};

/// What an effect or an ability belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Monster,
    Hero,
    Terrain,
}

/// Checks the list of effects at `path`.
pub fn check_effects(
    checker: &mut Checker,
    path: &SettingPath,
    rolls: &[EffectRoll],
    owner: Owner,
) {
    for (index, roll) in rolls.iter().enumerate() {
        for id in roll.effect.named_terrain() {
            checker.require_terrain(&path.child(index), id);
        }
        if let Some(id) = roll.effect.summoned_monster() {
            checker.require_monster(&path.child(index), id);
        }
    }

    let needs_a_monster = |roll: &EffectRoll| {
        matches!(
            roll.effect,
            Effect::Grab { .. } | Effect::StealGold { .. } | Effect::StealItem
        )
    };
    if owner != Owner::Monster && rolls.iter().any(needs_a_monster) {
        checker.report(
            path,
            "only a monster can `grab`, `steal_gold` or `steal_item`",
        );
    }
}

/// Checks the `abilities` of the kind at `kind`.
pub fn check_abilities(
    checker: &mut Checker,
    kind: &SettingPath,
    abilities: &[Ability],
    owner: Owner,
) {
    for (index, ability) in abilities.iter().enumerate() {
        let path = kind.child("abilities").child(index);
        check_effects(checker, &path.child("effects"), &ability.effects, owner);
        check_effects(checker, &path.child("then"), &ability.then, owner);
        if let Some(message) = mistake_in(ability, &abilities[..index], owner) {
            checker.report(&path, message);
        }
    }
}

/// Returns the first reason why `owner` cannot have `ability` after its `earlier` ones.
fn mistake_in(ability: &Ability, earlier: &[Ability], owner: Owner) -> Option<&'static str> {
    let clashes = |other: &Ability| other.name == ability.name && is_looked_up_by_name(other);
    let has_terrain_trigger = matches!(ability.trigger, Trigger::Bump | Trigger::Burn);
    let is_chosen_by_monster = owner == Owner::Monster && ability.trigger == Trigger::Use;

    if is_looked_up_by_name(ability) && earlier.iter().any(clashes) {
        Some("two abilities that are chosen or have a cooldown need different names")
    } else if owner == Owner::Terrain && !has_terrain_trigger && ability.trigger != Trigger::Turn {
        Some("the `trigger` of terrain is \"bump\", \"burn\" or \"turn\"")
    } else if owner != Owner::Terrain && has_terrain_trigger {
        Some("only terrain has the triggers \"bump\" and \"burn\"")
    } else if ability.windup > 0 && !is_chosen_by_monster {
        Some("only an ability that a monster chooses can have a `windup`")
    } else {
        None
    }
}

/// Actions and cooldowns refer to an ability by its name.
fn is_looked_up_by_name(ability: &Ability) -> bool {
    ability.trigger == Trigger::Use || ability.cooldown > 0 || ability.once
}

/// Checks the list of services at `path`.
pub fn check_services(checker: &mut Checker, path: &SettingPath, services: &[Service]) {
    for (index, service) in services.iter().enumerate() {
        let effects = path.child(index).child("effects");
        check_effects(checker, &effects, &service.effects, Owner::Hero);
    }
}
