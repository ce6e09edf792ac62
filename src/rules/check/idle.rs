//! Edits that have no effect, or not the one that was meant.

use super::Fault;
use crate::rules::{Catalog, Id, MonsterKind, Rules, Vault};

/// Many real words are one letter from a shorter id.
const SHORTEST_TYPO: usize = 6;

pub fn check(rules: &Rules, built_in: &Rules) -> Vec<Fault> {
    let changed = rules
        .monsters
        .iter()
        .filter(|&(id, kind)| built_in.monsters.get(id) != Some(kind));
    changed
        .filter_map(|(&id, kind)| never_met(id, kind, rules, built_in))
        .chain(typos("monsters", &rules.monsters, &built_in.monsters))
        .chain(typos("items", &rules.items, &built_in.items))
        .chain(typos("traps", &rules.traps, &built_in.traps))
        .chain(typos("terrain", &rules.terrain, &built_in.terrain))
        .chain(
            rules
                .vaults
                .iter()
                .filter(|&(id, it)| built_in.vaults.get(id) != Some(it))
                .filter_map(|(&id, it)| never_built(id, it, rules)),
        )
        .collect()
}

fn never_met(id: Id, kind: &MonsterKind, rules: &Rules, built_in: &Rules) -> Option<Fault> {
    let first = kind.min_depth;
    let floors = rules.dungeon.floors;
    let was_left_out = built_in
        .monsters
        .get(&id)
        .is_some_and(|kind| kind.weight == 0);
    let is_posted = rules
        .vaults
        .values()
        .any(|vault| vault.legend.values().any(|stamp| stamp.monster == Some(id)));
    let is_called = rules
        .monsters
        .values()
        .flat_map(|it| &it.abilities)
        .chain(rules.perks.values().flat_map(|it| &it.abilities));
    let is_called = is_called
        .flat_map(|it| &it.effects)
        .any(|roll| roll.effect.references().1 == Some(id));
    let has_a_part = rules.is_guardian(id)
        || rules.climb.pursuer == Some(id)
        || rules.classes.values().any(|it| it.companion == Some(id));
    let reason = match kind.weight {
        _ if is_posted || is_called || has_a_part => return None,
        1.. if !rules.admits(id) => "it is not in `spawn.only`".to_owned(),
        0 if was_left_out => "this ruleset gives it a `weight` of 0".to_owned(),
        1.. if first > floors => {
            format!("it starts on floor {first}, and `dungeon.floors` is {floors}")
        }
        _ => return None,
    };
    Some(Fault::warning(
        &["monsters", id.as_str()],
        format!("`monsters.{id}` never appears: {reason}"),
    ))
}

fn never_built(id: Id, vault: &Vault, rules: &Rules) -> Option<Fault> {
    let drawing = vault.drawing();
    let dungeon = &rules.dungeon;
    let first = vault.floor.unwrap_or(vault.min_depth);
    let reason = if first > dungeon.floors {
        format!(
            "it needs floor {first}, and `dungeon.floors` is {}",
            dungeon.floors
        )
    } else if !vault.fits(drawing.width(), drawing.height(), dungeon) {
        format!(
            "it is too large for a floor of {} by {}",
            dungeon.width, dungeon.height
        )
    } else {
        return None;
    };
    Some(Fault::warning(
        &["vaults", id.as_str()],
        format!("`vaults.{id}` never appears: {reason}"),
    ))
}

/// New kinds whose ids are one letter from a built-in one. A number at the end is meant.
fn typos<Kind>(catalog: &str, kinds: &Catalog<Kind>, built_in: &Catalog<Kind>) -> Vec<Fault> {
    let could_be_typo = |id: &&Id| {
        let text = id.as_str();
        !built_in.contains_key(id)
            && text.len() >= SHORTEST_TYPO
            && !text.ends_with(|c: char| c.is_ascii_digit())
    };
    let warn = |id: &Id| {
        let meant = built_in
            .keys()
            .find(|known| strsim::osa_distance(id.as_str(), known.as_str()) == 1)?;
        let message = format!(
            "`{catalog}.{id}` is a new kind, one letter from `{meant}`; did you mean that?"
        );
        Some(Fault::warning(&[catalog, id.as_str()], message))
    };
    kinds
        .keys()
        .filter(could_be_typo)
        .filter_map(warn)
        .collect()
}
