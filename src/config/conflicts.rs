//! Values that are each valid alone, but cannot stand together.

use super::layer::{Path, path};
use crate::rules::{Ascend, Class, Delivery, Effect, Id, ItemKind, MAX_MONSTERS, Magic, Rules, Win};
use crate::text::suggest;

/// The settings that could be at fault, each with what to say if it is the one that the user wrote.
pub struct Conflict(pub Vec<(Path, String)>);

impl Conflict {
    fn among(names: &[&str], message: &str) -> Self {
        Self(names.iter().map(|name| (name.split('.').map(str::to_owned).collect(), message.to_owned())).collect())
    }
}

pub fn in_rules(rules: &Rules) -> Vec<Conflict> {
    let mut found = Vec::new();
    let (player, hunger) = (&rules.player, &rules.hunger);
    for (table, low, high) in [
        ("gold", ("min", rules.gold.min), ("max", rules.gold.max)),
        ("player", ("strength_min", player.strength_min), ("strength", player.strength)),
        ("player", ("strength", player.strength), ("strength_max", player.strength_max)),
        ("hunger", ("start", hunger.start), ("max", hunger.max)),
        ("hunger", ("weak", hunger.weak), ("hungry", hunger.hungry)),
    ] {
        found.extend(out_of_order(&[table], low, high));
    }
    found.extend(in_dungeon(rules));
    found.extend(unknown_items(rules));
    for (id, kind) in &rules.monsters {
        let table = ["monsters", id.as_str()];
        found.extend(out_of_order(&table, ("min_depth", kind.min_depth as i32), ("max_depth", kind.max_depth as i32)));
        if kind.hp.max() == 0 {
            found.push(Conflict(vec![(
                path(&["monsters", id.as_str(), "hp"]),
                format!("`monsters.{id}.hp` must be able to reach 1"),
            )]));
        }
    }
    for (&id, kind) in &rules.items {
        found.extend(in_item(id, kind));
    }
    for (id, kind) in &rules.traps {
        found.extend(needs_a_monster(&["traps", id.as_str(), "effects"], &kind.effects));
    }
    found
}

fn out_of_order(table: &[&str], low: (&str, i32), high: (&str, i32)) -> Option<Conflict> {
    let blame = |(name, value): (&str, i32), relation: &str, (other, limit): (&str, i32)| {
        let prefix = table.join(".");
        (
            path(&[table, &[name]].concat()),
            format!("`{prefix}.{name}` of {value} is {relation} `{prefix}.{other}`, which is {limit}"),
        )
    };
    (low.1 > high.1).then(|| Conflict(vec![blame(low, "above", high), blame(high, "below", low)]))
}

fn in_dungeon(rules: &Rules) -> impl Iterator<Item = Conflict> {
    let (floors, generators) = (rules.dungeon.floors, &rules.generators);
    let crowd = rules.spawn.count_at(floors);
    let crowded = format!(
        "`spawn.count` and `spawn.count_per_depth` put {crowd} monsters on floor {floors}, and a floor holds at most {MAX_MONSTERS}"
    );
    let checks = [
        (crowd > MAX_MONSTERS, Conflict::among(&["spawn.count", "spawn.count_per_depth", "dungeon.floors"], &crowded)),
        (
            rules.prize.win == Win::CarryOut && rules.dungeon.ascend == Ascend::Never,
            Conflict::among(
                &["dungeon.ascend", "prize.win"],
                "with `dungeon.ascend = \"never\"`, `prize.win` must be \"pick_up\"",
            ),
        ),
        (
            generators.order.is_empty() && generators.weights(1).iter().all(|&(_, weight)| weight == 0),
            Conflict::among(
                &["generators.grid.weight", "generators.bsp.weight", "generators.cave.weight"],
                "every generator has weight 0; give one a weight, or name one in `generators.order`",
            ),
        ),
        (
            !rules.player.xp_levels.is_sorted_by(|a, b| a < b),
            Conflict::among(&["player.xp_levels"], "each entry of `player.xp_levels` must be above the one before"),
        ),
        (
            !rules.prize.ascii_glyph.char().is_ascii(),
            Conflict::among(&["prize.ascii_glyph"], "`prize.ascii_glyph` must be ASCII"),
        ),
    ];
    checks.into_iter().filter_map(|(is_wrong, conflict)| is_wrong.then_some(conflict))
}

fn unknown_items(rules: &Rules) -> impl Iterator<Item = Conflict> {
    let entry = |table: &str, list: &str, index: usize| path(&[table, list, &index.to_string()]);
    let kit = rules.player.kit.iter().enumerate().map(move |(index, it)| (entry("player", "kit", index), it.item));
    let staples =
        rules.merchant.staples.iter().enumerate().map(move |(index, &id)| (entry("merchant", "staples", index), id));
    let missiles =
        rules.items.iter().filter_map(|(bow, kind)| Some((path(&["items", bow.as_str(), "fires"]), kind.fires?)));
    let unknown = kit.chain(staples).chain(missiles).filter(|(_, id)| !rules.items.contains_key(id));
    unknown.map(|(path, id)| {
        let valid: Vec<&str> = rules.items.keys().map(Id::as_str).take(200).collect();
        Conflict(vec![(path, format!("there is no item `{id}`; {}", suggest::choices(id.as_str(), &valid)))])
    })
}

/// A field that the item's class has no use for would be ignored, so it is refused.
fn in_item(id: Id, kind: &ItemKind) -> Vec<Conflict> {
    let class = kind.class;
    let misplaced = [
        (kind.delivery.is_aimed() && class != Class::Wand, "delivery", "only a wand can be aimed"),
        (kind.delivery == Delivery::Nearby && class.is_gear(), "delivery", "gear cannot reach those nearby"),
        (kind.fires.is_some() && class != Class::Weapon, "fires", "only a weapon can fire"),
        (kind.boosts.is_some() && class != Class::Ring, "boosts", "only a ring can boost"),
        (kind.armor != 0 && class != Class::Armor, "armor", "only armor protects"),
        (!kind.powers.is_empty() && !class.is_gear(), "powers", "only what can be equipped grants powers"),
        (kind.hunger != 0 && !class.is_gear(), "hunger", "only what can be equipped uses food"),
        (kind.cursed && !class.is_gear(), "cursed", "only what can be equipped can be cursed"),
    ];
    let conflict = |field: &str, reason: &str| {
        let message = format!("`items.{id}.{field}` does not suit its class: {reason}");
        Conflict([field, "class"].map(|field| (path(&["items", id.as_str(), field]), message.clone())).to_vec())
    };
    let misplaced = misplaced.into_iter().filter(|entry| entry.0).map(|(_, field, reason)| conflict(field, reason));
    misplaced.chain(needs_a_monster(&["items", id.as_str(), "effects"], &kind.effects)).collect()
}

fn needs_a_monster(list: &[&str], effects: &[Magic]) -> Option<Conflict> {
    let misplaced = effects
        .iter()
        .any(|it| matches!(it.effect, Effect::Grab { .. } | Effect::StealGold { .. } | Effect::StealItem));
    misplaced
        .then(|| Conflict(vec![(path(list), "only a monster can `grab`, `steal_gold` or `steal_item`".to_owned())]))
}
