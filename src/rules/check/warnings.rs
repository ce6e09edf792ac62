//! Warns of edits that have no effect, or not the one that was meant.

use std::collections::BTreeSet;

use super::RuleError;
use crate::rules::{Catalog, Id, MonsterKind, Rules, Vault};

/// A shorter id is never taken for a typo, since many short words are one letter apart.
const MIN_TYPO_LENGTH: usize = 6;

/// Returns what is probably not meant in `rules`, which a user has made from the `built_in` ones.
pub fn warnings(rules: &Rules, built_in: &Rules) -> Vec<RuleError> {
    let mut warnings = Vec::new();
    let named = named_monsters(rules);
    for (&id, kind) in rules.monsters.iter() {
        let is_edited = built_in.monsters.get(&id) != Some(kind);
        if is_edited
            && !named.contains(&id)
            && let Some(reason) = why_monster_never_appears(id, kind, rules, built_in)
        {
            warnings.push(never_appears("monsters", id, &reason));
        }
    }

    warnings.extend(typos("monsters", &rules.monsters, &built_in.monsters));
    warnings.extend(typos("items", &rules.items, &built_in.items));
    warnings.extend(typos("traps", &rules.traps, &built_in.traps));
    warnings.extend(typos("terrain", &rules.terrain, &built_in.terrain));

    for (&id, vault) in rules.vaults.iter() {
        let is_edited = built_in.vaults.get(&id) != Some(vault);
        if is_edited && let Some(reason) = why_vault_never_appears(vault, rules) {
            warnings.push(never_appears("vaults", id, &reason));
        }
    }
    warnings
}

fn never_appears(section: &str, id: Id, reason: &str) -> RuleError {
    let message = format!("`{section}.{id}` never appears: {reason}");
    RuleError::warning(&[section, id.as_str()], message)
}

fn why_monster_never_appears(
    id: Id,
    kind: &MonsterKind,
    rules: &Rules,
    built_in: &Rules,
) -> Option<String> {
    if kind.weight == 0 {
        // A user who sets the weight to 0 means it, but may not know that the ruleset does.
        let original = built_in.monsters.get(&id)?;
        if original.weight > 0 {
            return None;
        }
        return Some("this ruleset gives it a `weight` of 0".to_owned());
    }

    let first = kind.min_depth;
    let floors = rules.dungeon.floors;
    if !rules.allows_monster(id) {
        Some("it is not in `spawn.only`".to_owned())
    } else if first > floors {
        Some(format!(
            "it starts on floor {first}, and `dungeon.floors` is {floors}"
        ))
    } else {
        None
    }
}

/// Returns the monsters that appear without being rolled, because a vault, a summons, a region, a
/// class or the climb names them.
fn named_monsters(rules: &Rules) -> BTreeSet<Id> {
    let perk_abilities = rules.perks.values().flat_map(|perk| &perk.abilities);
    let mut named: BTreeSet<Id> = perk_abilities
        .flat_map(|ability| &ability.effects)
        .filter_map(|roll| roll.effect.summoned_monster())
        .collect();

    named.extend(
        rules
            .monsters
            .values()
            .flat_map(MonsterKind::summoned_monsters),
    );
    let legends = rules
        .vaults
        .values()
        .flat_map(|vault| vault.legend.values());
    named.extend(legends.filter_map(|entry| entry.monster));
    named.extend(rules.regions.values().filter_map(|region| region.guardian));
    named.extend(rules.classes.values().filter_map(|class| class.companion));
    named.extend(rules.climb.pursuer);
    let stages = rules.regions.values().flat_map(|region| &region.climb);
    let posts = stages.flat_map(|stage| &stage.posts);
    named.extend(posts.flat_map(|post| &post.monsters));
    named
}

fn why_vault_never_appears(vault: &Vault, rules: &Rules) -> Option<String> {
    let drawing = vault.drawing();
    let dungeon = &rules.dungeon;
    let first = vault.floor.unwrap_or(vault.min_depth);
    if first > dungeon.floors {
        Some(format!(
            "it needs floor {first}, and `dungeon.floors` is {}",
            dungeon.floors
        ))
    } else if !vault.fits(drawing.width(), drawing.height(), dungeon) {
        Some(format!(
            "it is too large for a floor of {} by {}",
            dungeon.width, dungeon.height
        ))
    } else {
        None
    }
}

/// Warns of new kinds whose ids are one letter from a built-in one. An id that ends in a digit,
/// such as `goblin2`, is taken to be deliberate.
fn typos<T>(section: &str, kinds: &Catalog<T>, built_in: &Catalog<T>) -> Vec<RuleError> {
    let mut warnings = Vec::new();
    for id in kinds.keys() {
        let text = id.as_str();
        let is_numbered = text.ends_with(|last: char| last.is_ascii_digit());
        if built_in.contains_key(id) || text.len() < MIN_TYPO_LENGTH || is_numbered {
            continue;
        }
        let is_one_letter_away = |known: &&Id| strsim::osa_distance(text, known.as_str()) == 1;
        if let Some(meant) = built_in.keys().find(is_one_letter_away) {
            let message = format!(
                "`{section}.{id}` is a new kind, one letter from `{meant}`; did you mean that?"
            );
            warnings.push(RuleError::warning(&[section, text], message));
        }
    }
    warnings
}
