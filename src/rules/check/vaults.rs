//! Checks vaults and their legends. The `drawing` module checks their maps.

use super::checker::{Checker, SettingPath};
use super::drawing;
use crate::rules::{Id, LegendEntry, Vault};

pub fn check(checker: &mut Checker) {
    for (&id, vault) in checker.rules.vaults.iter() {
        check_vault(checker, id, vault);
    }
}

fn check_vault(checker: &mut Checker, id: Id, vault: &Vault) {
    let rules = checker.rules;
    let path = SettingPath::new("vaults").child(id);
    checker.require_depth_order(&path, vault.min_depth, vault.max_depth);
    checker.require_all_known(
        &path.child("regions"),
        &vault.regions,
        "region",
        &rules.regions,
    );

    let errors_before_legend = checker.errors.len();
    for (glyph, entry) in &vault.legend {
        check_legend_entry(
            checker,
            &path.child("legend").child(glyph.char()),
            entry,
            vault,
        );
    }
    for (index, entry) in vault.remedies.iter().enumerate() {
        check_legend_entry(checker, &path.child("remedies").child(index), entry, vault);
    }

    // Checking the map looks up the legend's terrain, so that must exist.
    if checker.errors.len() == errors_before_legend {
        checker
            .errors
            .extend(drawing::first_error(id, vault, rules));
    }
    if vault.floor.is_some() {
        check_uniques_come_once(checker, id, vault);
    }
}

/// Checks the ids that an entry names.
pub fn check_contents(checker: &mut Checker, path: &SettingPath, entry: &LegendEntry) {
    for &id in &entry.terrain {
        checker.require_terrain(path, id);
    }
    if let Some(id) = entry.monster {
        checker.require_monster(path, id);
    }
    if let Some(id) = entry.item {
        checker.require_item(path, id);
    }
    if let Some(id) = entry.trap {
        checker.require_known(path, id, "trap", &checker.rules.traps);
    }
}

fn check_legend_entry(
    checker: &mut Checker,
    path: &SettingPath,
    entry: &LegendEntry,
    vault: &Vault,
) {
    check_contents(checker, path, entry);
    let is_valid_choice = |glyph: char| match vault.legend_entry(glyph) {
        Some(other) => !other.has_choices(),
        None => "#.+*".contains(glyph),
    };
    if let Some(glyph) = entry.choices().find(|&glyph| !is_valid_choice(glyph)) {
        let message = format!(
            "`{glyph}` cannot stand in for another glyph: it must be one of `#.+*`, \
             or in the legend with no choice of its own"
        );
        checker.report(path, message);
    }
}

/// For a vault with a `floor`, reports the first of its uniques that something else also places.
fn check_uniques_come_once(checker: &mut Checker, id: Id, vault: &Vault) {
    let rules = checker.rules;
    for monster in vault.legend.values().filter_map(|entry| entry.monster) {
        if !rules.monsters.get(&monster).is_some_and(|kind| kind.unique) {
            continue;
        }
        // Only earlier vaults count, so that a clash is reported once.
        let earlier_vault = rules.vaults.iter().find(|&(&other_id, other)| {
            other_id < id && other.floor.is_some() && other.has_monster(monster)
        });
        let other_place = if let Some((other_id, _)) = earlier_vault {
            format!("`vaults.{other_id}` places")
        } else if rules.is_guardian(monster) {
            "a region is closed by".to_owned()
        } else {
            continue;
        };

        let path = SettingPath::new("vaults").child(id).child("floor");
        let message = format!("{other_place} `{monster}` already, and a unique comes only once");
        checker.report(&path, message);
        return;
    }
}
