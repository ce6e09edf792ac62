//! Checks the tables of plain settings, such as `[dungeon]` and `[player]`.

use super::checker::{Checker, SettingPath};
use super::references::check_services;
use crate::rules::{Ascend, MAX_MONSTERS, WinCondition};

pub fn check(checker: &mut Checker) {
    check_ranges(checker);
    check_playable(checker);
    check_ids(checker);
}

/// Checks the pairs of settings of which one must not exceed the other.
fn check_ranges(checker: &mut Checker) {
    let gold = &checker.rules.gold;
    let path = SettingPath::new("gold");
    checker.require_order(&path, ("min", gold.min), ("max", gold.max));

    let player = &checker.rules.player;
    let path = SettingPath::new("player");
    let strength = ("strength", player.strength);
    checker.require_order(&path, ("strength_min", player.strength_min), strength);
    checker.require_order(&path, strength, ("strength_max", player.strength_max));

    let hunger = &checker.rules.hunger;
    let path = SettingPath::new("hunger");
    checker.require_order(&path, ("start", hunger.start), ("max", hunger.max));
    checker.require_order(&path, ("weak", hunger.weak), ("hungry", hunger.hungry));
}

fn check_monster_count(checker: &mut Checker) {
    let rules = checker.rules;
    let depths = 1..=rules.dungeon.floors;
    let Some(depth) = depths.max_by_key(|&depth| rules.monster_count(depth)) else {
        return;
    };
    let monsters = rules.monster_count(depth);
    if monsters <= MAX_MONSTERS {
        return;
    }

    let mut suspects = Vec::new();
    let mut causes = "`spawn.count` and `spawn.count_per_depth`".to_owned();
    if let Some(floor_region) = rules.region_at(depth)
        && floor_region.region.count_percent > 100
    {
        let id = floor_region.id;
        suspects.push(SettingPath::new("regions").child(id).child("count_percent"));
        causes = format!("`regions.{id}.count_percent`, {causes}");
    }
    suspects
        .extend(["spawn.count", "spawn.count_per_depth", "dungeon.floors"].map(SettingPath::new));
    let message = format!(
        "{causes} put {monsters} monsters on floor {depth}, and a floor holds at most {MAX_MONSTERS}"
    );
    checker.report_among(&suspects, &message);
}

/// Checks that floors can be generated and drawn, and that the game can be won.
fn check_playable(checker: &mut Checker) {
    let rules = checker.rules;
    check_monster_count(checker);

    if rules.prize.win == WinCondition::CarryOut && rules.dungeon.ascend == Ascend::Never {
        checker.report_among(
            &["dungeon.ascend", "prize.win"].map(SettingPath::new),
            "with `dungeon.ascend = \"never\"`, `prize.win` must be \"pick_up\"",
        );
    }

    let has_no_weights = rules
        .generators
        .weights(1)
        .iter()
        .all(|&(_, weight)| weight == 0);
    if rules.generators.order.is_empty() && has_no_weights {
        let suspects = [
            "generators.grid.weight",
            "generators.bsp.weight",
            "generators.cave.weight",
        ];
        checker.report_among(
            &suspects.map(SettingPath::new),
            "every generator has weight 0; give one a weight, or name one in `generators.order`",
        );
    }

    if !rules
        .player
        .xp_levels
        .is_sorted_by(|lower, higher| lower < higher)
    {
        checker.report(
            &SettingPath::new("player.xp_levels"),
            "each entry of `player.xp_levels` must be above the one before",
        );
    }

    if !rules.prize.ascii_glyph.char().is_ascii() {
        checker.report(
            &SettingPath::new("prize.ascii_glyph"),
            "`prize.ascii_glyph` must be ASCII",
        );
    }
}

/// Checks that the items and monsters that settings name exist.
fn check_ids(checker: &mut Checker) {
    let rules = checker.rules;
    let kit = rules.player.kit.iter().map(|entry| &entry.item);
    checker.require_all_known(&SettingPath::new("player.kit"), kit, "item", &rules.items);

    let staples = SettingPath::new("merchant.staples");
    checker.require_all_known(&staples, &rules.merchant.staples, "item", &rules.items);
    let services = SettingPath::new("merchant.services");
    check_services(checker, &services, &rules.merchant.services);

    let only = SettingPath::new("spawn.only");
    checker.require_all_known(&only, &rules.spawn.only, "monster", &rules.monsters);
    if let Some(pursuer) = rules.climb.pursuer {
        checker.require_monster(&SettingPath::new("climb.pursuer"), pursuer);
    }

    for (index, supply) in rules.loot.supplies.iter().enumerate() {
        let path = SettingPath::new("loot.supplies")
            .child(index)
            .child("items");
        checker.require_all_known(&path, &supply.items, "item", &rules.items);
    }
}
