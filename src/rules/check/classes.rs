//! Checks classes, perks and runes.

use super::checker::{Checker, SettingPath};
use super::references::{Owner, check_abilities};
use crate::rules::ItemClass;

pub fn check(checker: &mut Checker) {
    let rules = checker.rules;
    if let Some(id) = rules.growth.default_class {
        let path = SettingPath::new("growth.default_class");
        checker.require_known(&path, id, "class", &rules.classes);
    }

    for (id, class) in rules.classes.iter() {
        let path = SettingPath::new("classes").child(id);
        let kit = class.kit.iter().map(|entry| &entry.item);
        checker.require_all_known(&path.child("kit"), kit, "item", &rules.items);
        if let Some(companion) = class.companion {
            checker.require_monster(&path.child("companion"), companion);
        }
        check_abilities(checker, &path, &class.abilities, Owner::Hero);
    }

    for (id, perk) in rules.perks.iter() {
        let path = SettingPath::new("perks").child(id);
        checker.require_all_known(
            &path.child("classes"),
            &perk.classes,
            "class",
            &rules.classes,
        );
        check_abilities(checker, &path, &perk.abilities, Owner::Hero);
    }

    for (id, rune) in rules.runes.iter() {
        let path = SettingPath::new("runes").child(id);
        if !matches!(rune.class, ItemClass::Weapon | ItemClass::Armor) {
            checker.report(
                &path.child("class"),
                "only a \"weapon\" or \"armor\" can bear a rune",
            );
        }
        check_abilities(checker, &path, &rune.abilities, Owner::Hero);
    }
}
