//! The tables of constants.

use super::{Fault, out_of_order, references, unknown, unknown_in};
use crate::rules::{Ascend, MAX_MONSTERS, Rules, Win};

pub fn check(rules: &Rules) -> Vec<Fault> {
    let mut faults = Vec::new();
    let player = &rules.player;
    let hunger = &rules.hunger;
    for (table, low, high) in [
        ("gold", ("min", rules.gold.min), ("max", rules.gold.max)),
        (
            "player",
            ("strength_min", player.strength_min),
            ("strength", player.strength),
        ),
        (
            "player",
            ("strength", player.strength),
            ("strength_max", player.strength_max),
        ),
        ("hunger", ("start", hunger.start), ("max", hunger.max)),
        ("hunger", ("weak", hunger.weak), ("hungry", hunger.hungry)),
    ] {
        faults.extend(out_of_order(
            &[table],
            (low.0, low.1.into()),
            (high.0, high.1.into()),
        ));
    }
    faults.extend(in_dungeon(rules));
    faults.extend(unknown_in(
        &["player", "kit"],
        player.kit.iter().map(|entry| entry.item),
        "item",
        &rules.items,
    ));
    faults.extend(unknown_in(
        &["merchant", "staples"],
        rules.merchant.staples.iter().copied(),
        "item",
        &rules.items,
    ));
    faults.extend(references::services(
        &["merchant", "services"],
        &rules.merchant.services,
        rules,
    ));
    faults.extend(unknown_in(
        &["spawn", "only"],
        rules.spawn.only.iter().copied(),
        "monster",
        &rules.monsters,
    ));
    faults.extend(
        rules
            .climb
            .pursuer
            .and_then(|id| unknown(&["climb", "pursuer"], id, "monster", &rules.monsters)),
    );
    for (index, supply) in rules.loot.supplies.iter().enumerate() {
        let path = ["loot", "supplies", &index.to_string(), "items"];
        faults.extend(unknown_in(
            &path,
            supply.items.iter().copied(),
            "item",
            &rules.items,
        ));
    }
    faults
}

fn in_dungeon(rules: &Rules) -> impl Iterator<Item = Fault> {
    let floors = rules.dungeon.floors;
    let generators = &rules.generators;
    let crowd = rules.spawn.count_at(floors);
    let crowded = format!(
        "`spawn.count` and `spawn.count_per_depth` put {crowd} monsters on floor {floors}, and a floor holds at most {MAX_MONSTERS}"
    );
    let checks = [
        (
            crowd > MAX_MONSTERS,
            Fault::among(
                &["spawn.count", "spawn.count_per_depth", "dungeon.floors"],
                &crowded,
            ),
        ),
        (
            rules.prize.win == Win::CarryOut && rules.dungeon.ascend == Ascend::Never,
            Fault::among(
                &["dungeon.ascend", "prize.win"],
                "with `dungeon.ascend = \"never\"`, `prize.win` must be \"pick_up\"",
            ),
        ),
        (
            generators.order.is_empty()
                && generators.weights(1).iter().all(|&(_, weight)| weight == 0),
            Fault::among(
                &[
                    "generators.grid.weight",
                    "generators.bsp.weight",
                    "generators.cave.weight",
                ],
                "every generator has weight 0; give one a weight, or name one in `generators.order`",
            ),
        ),
        (
            !rules.player.xp_levels.is_sorted_by(|a, b| a < b),
            Fault::among(
                &["player.xp_levels"],
                "each entry of `player.xp_levels` must be above the one before",
            ),
        ),
        (
            !rules.prize.ascii_glyph.char().is_ascii(),
            Fault::among(&["prize.ascii_glyph"], "`prize.ascii_glyph` must be ASCII"),
        ),
    ];
    checks
        .into_iter()
        .filter_map(|(is_wrong, fault)| is_wrong.then_some(fault))
}
