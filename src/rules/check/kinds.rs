//! Checks monsters, items, traps and packs.

use super::checker::{Checker, SettingPath};
use super::references::{Owner, check_abilities, check_effects};
use crate::rules::{
    FeatureForm, Id, ItemClass, ItemKind, Modifiers, MonsterKind, PackKind, Phase, Shape, Stat,
};

pub fn check(checker: &mut Checker) {
    let rules = checker.rules;
    for (&id, kind) in rules.monsters.iter() {
        check_monster(checker, id, kind);
    }
    for (&id, kind) in rules.items.iter() {
        check_item(checker, id, kind);
    }
    for (id, kind) in rules.traps.iter() {
        let path = SettingPath::new("traps").child(id).child("effects");
        check_effects(checker, &path, &kind.effects, Owner::Terrain);
    }
    for (&id, pack) in rules.packs.iter() {
        check_pack(checker, id, pack);
    }
}

fn check_monster(checker: &mut Checker, id: Id, kind: &MonsterKind) {
    let path = SettingPath::new("monsters").child(id);
    checker.require_depth_order(&path, kind.min_depth, kind.max_depth);
    check_abilities(checker, &path, &kind.abilities, Owner::Monster);
    check_effects(checker, &path.child("on_hit"), &kind.on_hit, Owner::Monster);
    check_effects(checker, &path.child("gaze"), &kind.gaze, Owner::Monster);
    check_effects(checker, &path.child("breath"), &kind.breath, Owner::Monster);
    check_phases(checker, &path, kind);
    if kind.hp.max() == 0 {
        let message = format!("`monsters.{id}.hp` must be able to reach 1");
        checker.report(&path.child("hp"), message);
    }
}

fn check_phases(checker: &mut Checker, monster: &SettingPath, kind: &MonsterKind) {
    for (index, phase) in kind.phases.iter().enumerate() {
        let path = monster.child("phases").child(index);
        check_effects(
            checker,
            &path.child("effects"),
            &phase.effects,
            Owner::Monster,
        );
        check_abilities(checker, &path, &phase.abilities, Owner::Monster);

        if let Some(message) = mistake_in_order(&kind.phases[..index], phase) {
            checker.report(&path, message);
        }
    }
}

/// Returns why `phase` cannot come after the `earlier` ones.
fn mistake_in_order(earlier: &[Phase], phase: &Phase) -> Option<&'static str> {
    let Some(previous) = earlier.last() else {
        let message = "the first phase is for every floor, and cannot have a `max_depth`";
        return phase.max_depth.map(|_| message);
    };
    let goes_by_depth = phase.max_depth.is_some() || previous.max_depth.is_some();
    if !goes_by_depth {
        let message = "each phase needs a lower `hp_percent` than the one before it";
        return (phase.hp_percent >= previous.hp_percent).then_some(message);
    }
    if !phase.is_opening() || !previous.is_opening() {
        return Some("a monster's phases go by `hp_percent` or by `max_depth`, not by both");
    }
    let is_higher_up = phase.max_depth.unwrap_or(u32::MAX) < previous.max_depth.unwrap_or(u32::MAX);
    (!is_higher_up).then_some("each phase needs a lower `max_depth` than the one before it")
}

fn check_item(checker: &mut Checker, id: Id, kind: &ItemKind) {
    let path = SettingPath::new("items").child(id);
    check_fields_suit_class(checker, &path, id, kind);
    check_effects(checker, &path.child("effects"), &kind.effects, Owner::Hero);
    check_effects(checker, &path.child("splash"), &kind.splash, Owner::Hero);
    check_abilities(checker, &path, &kind.abilities, Owner::Hero);
    if let (Some(min_depth), Some(max_depth)) = (kind.min_depth, kind.max_depth) {
        checker.require_depth_order(&path, min_depth, max_depth);
    }
    if let Some(missile) = kind.fires {
        checker.require_item(&path.child("fires"), missile);
    }
}

/// Refuses each field that the item's class has no use for, since it would be silently ignored.
fn check_fields_suit_class(checker: &mut Checker, path: &SettingPath, id: Id, kind: &ItemKind) {
    let mut refuse = |field: &str, reason: &str| {
        let message = format!("`items.{id}.{field}` does not suit its class: {reason}");
        checker.report_among(&[path.child(field), path.child("class")], &message);
    };

    let class = kind.class;
    if kind.delivery.is_aimed() && class != ItemClass::Wand {
        refuse("delivery", "only a wand can be aimed");
    }
    if kind.delivery == Shape::Burst && class.is_gear() {
        refuse("delivery", "gear cannot reach those nearby");
    }
    if kind.fires.is_some() && class != ItemClass::Weapon {
        refuse("fires", "only a weapon can fire");
    }
    if kind.boosts.is_some() && class != ItemClass::Ring {
        refuse("boosts", "only a ring can boost");
    }
    if kind
        .boosts
        .is_some_and(|stat| !Stat::BOOSTED_BY_RINGS.contains(&stat))
    {
        refuse("boosts", "a ring boosts armor, strength, hit or damage");
    }
    if kind.armor != 0 && class != ItemClass::Armor {
        refuse("armor", "only armor protects");
    }
    if !kind.powers.is_empty() && !class.is_gear() {
        refuse("powers", "only what can be equipped grants powers");
    }
    if kind.stats != Modifiers::default() && !class.is_gear() {
        refuse("stats", "only what can be equipped changes stats");
    }
    if !kind.abilities.is_empty() && !class.is_gear() {
        refuse("abilities", "only what can be equipped has abilities");
    }
    if !kind.splash.is_empty() && class != ItemClass::Potion {
        refuse("splash", "only a potion splashes");
    }
    if kind.hunger != 0 && !class.is_gear() {
        refuse("hunger", "only what can be equipped uses food");
    }
    if kind.cursed && !class.is_gear() {
        refuse("cursed", "only what can be equipped can be cursed");
    }
}

fn check_pack(checker: &mut Checker, id: Id, pack: &PackKind) {
    let path = SettingPath::new("packs").child(id);
    let monsters = &checker.rules.monsters;
    checker.require_monster(&path.child("leader"), pack.leader);
    checker.require_all_known(
        &path.child("followers"),
        &pack.followers,
        "monster",
        monsters,
    );
    checker.require_depth_order(&path, pack.min_depth, pack.max_depth);
    for (index, feature) in pack.ground.iter().enumerate() {
        let path = path.child("ground").child(index);
        super::regions::check_feature(checker, &path, feature);
        if feature.form == FeatureForm::Lake {
            checker.report(
                &path,
                "a lake does not fit in a room: use a patch or a prop",
            );
        }
    }
}
