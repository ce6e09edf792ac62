//! Collects errors, and holds the checks that many parts of the rules share.

use std::fmt::Display;
use std::ops::Deref;

use super::RuleError;
use crate::rules::{Catalog, Id, Rules, suggest};

/// A message lists at most this many ids to choose from.
const MAX_CHOICES: usize = 40;

/// The names that lead to a setting, such as `monsters`, `rat` and `hp`.
#[derive(Clone)]
pub struct SettingPath(Vec<String>);

impl SettingPath {
    /// Splits a fixed name such as `"dungeon.width"` at its dots. An id may contain dots, so it
    /// must be added with [`SettingPath::child`].
    pub fn new(dotted: &str) -> Self {
        Self(dotted.split('.').map(str::to_owned).collect())
    }

    /// Returns the path to a field, an id or a list position inside this setting.
    pub fn child(&self, name: impl Display) -> Self {
        let mut path = self.clone();
        path.0.push(name.to_string());
        path
    }
}

impl Deref for SettingPath {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.0
    }
}

/// The rules that are being checked, and the errors found so far.
pub struct Checker<'a> {
    pub rules: &'a Rules,
    pub errors: Vec<RuleError>,
}

impl<'a> Checker<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            errors: Vec::new(),
        }
    }

    pub fn report(&mut self, path: &SettingPath, message: impl Into<String>) {
        self.errors.push(RuleError::error(path, message));
    }

    /// Reports an error that has the same message whichever of the `suspects` is to blame.
    pub fn report_among(&mut self, suspects: &[SettingPath], message: &str) {
        let mut error = RuleError::error(&suspects[0], message);
        for path in &suspects[1..] {
            error = error.or_blame(path, message);
        }
        self.errors.push(error);
    }

    /// Requires that one field of `table` does not exceed another. Each is given as (name, value).
    pub fn require_order<T: Ord + Display>(
        &mut self,
        table: &SettingPath,
        low: (&str, T),
        high: (&str, T),
    ) {
        let (low_name, low) = low;
        let (high_name, high) = high;
        if low <= high {
            return;
        }
        let name = table.join(".");
        let too_high =
            format!("`{name}.{low_name}` of {low} is above `{name}.{high_name}`, which is {high}");
        let too_low =
            format!("`{name}.{high_name}` of {high} is below `{name}.{low_name}`, which is {low}");
        let error = RuleError::error(&table.child(low_name), too_high)
            .or_blame(&table.child(high_name), too_low);
        self.errors.push(error);
    }

    pub fn require_depth_order(&mut self, kind: &SettingPath, min_depth: u32, max_depth: u32) {
        self.require_order(kind, ("min_depth", min_depth), ("max_depth", max_depth));
    }

    /// Requires that the `id` named at `path` is in `catalog`. The message calls it a `noun`.
    pub fn require_known<T>(
        &mut self,
        path: &SettingPath,
        id: Id,
        noun: &str,
        catalog: &Catalog<T>,
    ) {
        if catalog.contains_key(&id) {
            return;
        }
        let known: Vec<&str> = catalog.keys().map(Id::as_str).collect();
        let hint = suggest::hint(id.as_str(), &known, MAX_CHOICES);
        self.report_missing(path, id, format!("there is no {noun} `{id}`{hint}"));
    }

    /// Reports that the `id` named at `path` does not exist.
    pub fn report_missing(&mut self, path: &SettingPath, id: Id, message: String) {
        let mut error = RuleError::error(path, message);
        error.missing_id = Some(id);
        self.errors.push(error);
    }

    /// Requires that each of the `ids` in the list at `path` is in `catalog`.
    pub fn require_all_known<'i, T>(
        &mut self,
        path: &SettingPath,
        ids: impl IntoIterator<Item = &'i Id>,
        noun: &str,
        catalog: &Catalog<T>,
    ) {
        for (index, &id) in ids.into_iter().enumerate() {
            self.require_known(&path.child(index), id, noun, catalog);
        }
    }

    pub fn require_monster(&mut self, path: &SettingPath, id: Id) {
        self.require_known(path, id, "monster", &self.rules.monsters);
    }

    pub fn require_item(&mut self, path: &SettingPath, id: Id) {
        self.require_known(path, id, "item", &self.rules.items);
    }

    pub fn require_terrain(&mut self, path: &SettingPath, id: Id) {
        self.require_known(path, id, "terrain", &self.rules.terrain);
    }
}
