//! Ids that effects and abilities name, and abilities in places where they cannot work.

use super::{Fault, unknown};
use crate::rules::{Ability, Effect, EffectRoll, Rules, Service, Trigger};

/// What an ability belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Monster,
    Hero,
    Terrain,
}

/// For the list of effects at `path`.
pub fn effects(path: &[&str], rolls: &[EffectRoll], owner: Owner, rules: &Rules) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (index, roll) in rolls.iter().enumerate() {
        let index = index.to_string();
        let path = &[path, &[&index]].concat();
        let (terrains, monster) = roll.effect.references();
        faults.extend(
            terrains
                .into_iter()
                .filter_map(|id| unknown(path, id, "terrain", &rules.terrain)),
        );
        faults.extend(monster.and_then(|id| unknown(path, id, "monster", &rules.monsters)));
    }
    let is_theft = |roll: &EffectRoll| {
        matches!(
            roll.effect,
            Effect::Grab { .. } | Effect::StealGold { .. } | Effect::StealItem
        )
    };
    if owner != Owner::Monster && rolls.iter().any(is_theft) {
        faults.push(Fault::error(
            path,
            "only a monster can `grab`, `steal_gold` or `steal_item`",
        ));
    }
    faults
}

/// For the `abilities` of the kind at `kind`.
pub fn abilities(
    kind: [&str; 2],
    abilities: &[Ability],
    owner: Owner,
    rules: &Rules,
) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (index, ability) in abilities.iter().enumerate() {
        let number = index.to_string();
        let path = [kind[0], kind[1], "abilities", &number];
        faults.extend(effects(
            &[&path[..], &["effects"]].concat(),
            &ability.effects,
            owner,
            rules,
        ));
        faults.extend(effects(
            &[&path[..], &["then"]].concat(),
            &ability.then,
            owner,
            rules,
        ));
        let is_keyed = |it: &Ability| it.trigger == Trigger::Use || it.cooldown > 0 || it.once;
        let has_a_twin = is_keyed(ability)
            && abilities[..index]
                .iter()
                .any(|it| it.name == ability.name && is_keyed(it));
        let mistake = match owner {
            _ if has_a_twin => {
                "two abilities that are chosen or have a cooldown need different names"
            }
            Owner::Terrain
                if !matches!(
                    ability.trigger,
                    Trigger::Bump | Trigger::Burn | Trigger::Turn
                ) =>
            {
                "the `trigger` of terrain is \"bump\", \"burn\" or \"turn\""
            }
            Owner::Monster | Owner::Hero
                if matches!(ability.trigger, Trigger::Bump | Trigger::Burn) =>
            {
                "only terrain has the triggers \"bump\" and \"burn\""
            }
            _ if ability.windup > 0
                && (owner != Owner::Monster || ability.trigger != Trigger::Use) =>
            {
                "only an ability that a monster chooses can have a `windup`"
            }
            Owner::Monster | Owner::Hero | Owner::Terrain => continue,
        };
        faults.push(Fault::error(&path, mistake));
    }
    faults
}

pub fn services(path: &[&str], services: &[Service], rules: &Rules) -> Vec<Fault> {
    let check = |(index, service): (usize, &Service)| {
        effects(
            &[path, &[&index.to_string(), "effects"]].concat(),
            &service.effects,
            Owner::Hero,
            rules,
        )
    };
    services.iter().enumerate().flat_map(check).collect()
}
