//! Classes, perks and runes.

use super::references::{Owner, abilities};
use super::{Fault, unknown, unknown_in};
use crate::rules::{Class, Rules};

pub fn check(rules: &Rules) -> Vec<Fault> {
    let mut faults = Vec::new();
    faults.extend(
        rules
            .growth
            .default_class
            .and_then(|id| unknown(&["growth", "default_class"], id, "class", &rules.classes)),
    );
    for (id, class) in rules.classes.iter() {
        let id = id.as_str();
        faults.extend(unknown_in(
            &["classes", id, "kit"],
            class.kit.iter().map(|entry| entry.item),
            "item",
            &rules.items,
        ));
        faults.extend(class.companion.and_then(|it| {
            unknown(
                &["classes", id, "companion"],
                it,
                "monster",
                &rules.monsters,
            )
        }));
        faults.extend(abilities(
            ["classes", id],
            &class.abilities,
            Owner::Hero,
            rules,
        ));
    }
    for (id, perk) in rules.perks.iter() {
        let id = id.as_str();
        faults.extend(unknown_in(
            &["perks", id, "classes"],
            perk.classes.iter().copied(),
            "class",
            &rules.classes,
        ));
        faults.extend(abilities(
            ["perks", id],
            &perk.abilities,
            Owner::Hero,
            rules,
        ));
    }
    for (id, rune) in rules.runes.iter() {
        let id = id.as_str();
        if !matches!(rune.class, Class::Weapon | Class::Armor) {
            faults.push(Fault::error(
                &["runes", id, "class"],
                "only a \"weapon\" or \"armor\" can bear a rune",
            ));
        }
        faults.extend(abilities(
            ["runes", id],
            &rune.abilities,
            Owner::Hero,
            rules,
        ));
    }
    faults
}
