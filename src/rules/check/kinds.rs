//! Monsters, packs, items and traps.

use super::references::{Owner, abilities, effects};
use super::{Fault, out_of_order, unknown, unknown_in};
use crate::rules::{Class, Delivery, Id, ItemKind, Rules};

pub fn check(rules: &Rules) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (id, kind) in rules.monsters.iter() {
        let first = ("min_depth", kind.min_depth.into());
        let last = ("max_depth", kind.max_depth.into());
        faults.extend(out_of_order(&["monsters", id.as_str()], first, last));
        faults.extend(abilities(
            ["monsters", id.as_str()],
            &kind.abilities,
            Owner::Monster,
            rules,
        ));
        for (field, rolls) in [
            ("on_hit", &kind.on_hit),
            ("gaze", &kind.gaze),
            ("breath", &kind.breath),
        ] {
            faults.extend(effects(
                &["monsters", id.as_str(), field],
                rolls,
                Owner::Monster,
                rules,
            ));
        }
        if kind.hp.max() == 0 {
            let message = format!("`monsters.{id}.hp` must be able to reach 1");
            faults.push(Fault::error(&["monsters", id.as_str(), "hp"], message));
        }
    }
    for (&id, kind) in rules.items.iter() {
        faults.extend(misplaced_fields(id, kind));
        faults.extend(effects(
            &["items", id.as_str(), "effects"],
            &kind.effects,
            Owner::Hero,
            rules,
        ));
        faults.extend(effects(
            &["items", id.as_str(), "splash"],
            &kind.splash,
            Owner::Hero,
            rules,
        ));
        faults.extend(abilities(
            ["items", id.as_str()],
            &kind.abilities,
            Owner::Hero,
            rules,
        ));
        let depths = kind
            .min_depth
            .zip(kind.max_depth)
            .map(|(first, last)| (("min_depth", first.into()), ("max_depth", last.into())));
        faults.extend(
            depths.and_then(|(first, last)| out_of_order(&["items", id.as_str()], first, last)),
        );
        let fires = ["items", id.as_str(), "fires"];
        faults.extend(
            kind.fires
                .and_then(|missile| unknown(&fires, missile, "item", &rules.items)),
        );
    }
    for (id, kind) in rules.traps.iter() {
        faults.extend(effects(
            &["traps", id.as_str(), "effects"],
            &kind.effects,
            Owner::Terrain,
            rules,
        ));
    }
    for (id, pack) in rules.packs.iter() {
        let id = id.as_str();
        faults.extend(unknown(
            &["packs", id, "leader"],
            pack.leader,
            "monster",
            &rules.monsters,
        ));
        faults.extend(unknown_in(
            &["packs", id, "followers"],
            pack.followers.iter().copied(),
            "monster",
            &rules.monsters,
        ));
        faults.extend(out_of_order(
            &["packs", id],
            ("min_depth", pack.min_depth.into()),
            ("max_depth", pack.max_depth.into()),
        ));
    }
    faults
}

/// A field that the item's class has no use for would be ignored, so it is refused.
fn misplaced_fields(id: Id, kind: &ItemKind) -> impl Iterator<Item = Fault> {
    let class = kind.class;
    let checks = [
        (
            kind.delivery.is_aimed() && class != Class::Wand,
            "delivery",
            "only a wand can be aimed",
        ),
        (
            kind.delivery == Delivery::Nearby && class.is_gear(),
            "delivery",
            "gear cannot reach those nearby",
        ),
        (
            kind.fires.is_some() && class != Class::Weapon,
            "fires",
            "only a weapon can fire",
        ),
        (
            kind.boosts.is_some() && class != Class::Ring,
            "boosts",
            "only a ring can boost",
        ),
        (
            kind.armor != 0 && class != Class::Armor,
            "armor",
            "only armor protects",
        ),
        (
            !kind.powers.is_empty() && !class.is_gear(),
            "powers",
            "only what can be equipped grants powers",
        ),
        (
            kind.stats != Default::default() && !class.is_gear(),
            "stats",
            "only what can be equipped changes stats",
        ),
        (
            !kind.abilities.is_empty() && !class.is_gear(),
            "abilities",
            "only what can be equipped has abilities",
        ),
        (
            !kind.splash.is_empty() && class != Class::Potion,
            "splash",
            "only a potion splashes",
        ),
        (
            kind.hunger != 0 && !class.is_gear(),
            "hunger",
            "only what can be equipped uses food",
        ),
        (
            kind.cursed && !class.is_gear(),
            "cursed",
            "only what can be equipped can be cursed",
        ),
    ];
    checks
        .into_iter()
        .filter(|&(is_misplaced, ..)| is_misplaced)
        .map(move |(_, field, reason)| {
            let message = format!("`items.{id}.{field}` does not suit its class: {reason}");
            Fault::error(&["items", id.as_str(), field], &message)
                .or(&["items", id.as_str(), "class"], message)
        })
}
