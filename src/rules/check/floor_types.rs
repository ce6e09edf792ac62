//! Checks floor types.

use super::checker::{Checker, SettingPath};
use super::{regions, vaults};

pub fn check(checker: &mut Checker) {
    let rules = checker.rules;
    for (&id, floor_type) in rules.floor_types.iter() {
        let path = SettingPath::new("floor_types").child(id);
        checker.require_depth_order(&path, floor_type.min_depth, floor_type.max_depth);
        let regions = &floor_type.regions;
        checker.require_all_known(&path.child("regions"), regions, "region", &rules.regions);
        let vaults = &floor_type.vaults;
        checker.require_all_known(&path.child("vaults"), vaults, "vault", &rules.vaults);

        for (index, feature) in floor_type.features.iter().enumerate() {
            regions::check_feature(checker, &path.child("features").child(index), feature);
        }
        for (index, entry) in floor_type.contents.iter().enumerate() {
            let path = path.child("contents").child(index);
            vaults::check_contents(checker, &path, entry);
            if entry.has_choices() {
                checker.report(&path, "only a vault's legend can have `any_of` or `one_of`");
            }
        }
    }
}
