//! Looks into settings while they are a tree of JSON values.

use serde_json::Value;

pub use super::merge::entries;

/// The names that lead to a setting. An entry of a list has its position as a name.
pub type SettingPath = Vec<String>;

pub fn path_of(names: &[&str]) -> SettingPath {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// Returns the path of the entry `name` in the table at `parent`.
pub fn child_path(parent: &[String], name: &str) -> SettingPath {
    let mut path = parent.to_vec();
    path.push(name.to_owned());
    path
}

/// Returns the names in `table`, or nothing if it is not a table.
pub fn names(table: &Value) -> impl Iterator<Item = &str> {
    entries(table).map(|(name, _)| name)
}

/// Returns the entries of `list`, or nothing if it is not a list.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn value_at<'a>(tree: &'a Value, path: &[String]) -> Option<&'a Value> {
    let mut node = tree;
    for name in path {
        node = match node {
            Value::Array(list) => list.get(name.parse::<usize>().ok()?)?,
            _ => node.get(name)?,
        };
    }
    Some(node)
}

/// Returns every value in `tree` that is not a table, with its path.
pub fn leaves(tree: &Value) -> Vec<(SettingPath, &Value)> {
    if !tree.is_object() {
        return vec![(SettingPath::new(), tree)];
    }
    let mut found = Vec::new();
    for (name, child) in entries(tree) {
        for (mut path, leaf) in leaves(child) {
            path.insert(0, name.to_owned());
            found.push((path, leaf));
        }
    }
    found
}
