//! Monsters, items and traps.

use super::{Fault, out_of_order, unknown};
use crate::rules::{Class, Delivery, Effect, Id, ItemKind, Magic, Rules};

pub fn check(rules: &Rules) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (id, kind) in &rules.monsters {
        let (first, last) = (("min_depth", kind.min_depth.into()), ("max_depth", kind.max_depth.into()));
        faults.extend(out_of_order(&["monsters", id.as_str()], first, last));
        if kind.hp.max() == 0 {
            let message = format!("`monsters.{id}.hp` must be able to reach 1");
            faults.push(Fault::error(&["monsters", id.as_str(), "hp"], message));
        }
    }
    for (&id, kind) in &rules.items {
        faults.extend(misplaced_fields(id, kind));
        faults.extend(needs_a_monster(&["items", id.as_str(), "effects"], &kind.effects));
        let fires = ["items", id.as_str(), "fires"];
        faults.extend(kind.fires.and_then(|missile| unknown(&fires, missile, "item", &rules.items)));
    }
    for (id, kind) in &rules.traps {
        faults.extend(needs_a_monster(&["traps", id.as_str(), "effects"], &kind.effects));
    }
    faults
}

/// A field that the item's class has no use for would be ignored, so it is refused.
fn misplaced_fields(id: Id, kind: &ItemKind) -> impl Iterator<Item = Fault> {
    let class = kind.class;
    let checks = [
        (kind.delivery.is_aimed() && class != Class::Wand, "delivery", "only a wand can be aimed"),
        (kind.delivery == Delivery::Nearby && class.is_gear(), "delivery", "gear cannot reach those nearby"),
        (kind.fires.is_some() && class != Class::Weapon, "fires", "only a weapon can fire"),
        (kind.boosts.is_some() && class != Class::Ring, "boosts", "only a ring can boost"),
        (kind.armor != 0 && class != Class::Armor, "armor", "only armor protects"),
        (!kind.powers.is_empty() && !class.is_gear(), "powers", "only what can be equipped grants powers"),
        (kind.hunger != 0 && !class.is_gear(), "hunger", "only what can be equipped uses food"),
        (kind.cursed && !class.is_gear(), "cursed", "only what can be equipped can be cursed"),
    ];
    checks.into_iter().filter(|&(is_misplaced, ..)| is_misplaced).map(move |(_, field, reason)| {
        let message = format!("`items.{id}.{field}` does not suit its class: {reason}");
        Fault::error(&["items", id.as_str(), field], &message).or(&["items", id.as_str(), "class"], message)
    })
}

fn needs_a_monster(list: &[&str], effects: &[Magic]) -> Option<Fault> {
    let misplaced = effects
        .iter()
        .any(|it| matches!(it.effect, Effect::Grab { .. } | Effect::StealGold { .. } | Effect::StealItem));
    misplaced.then(|| Fault::error(list, "only a monster can `grab`, `steal_gold` or `steal_item`"))
}
