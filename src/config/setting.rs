//! One setting or table, looked up by its dotted name.

use serde_json::Value;

use super::layer::Path;
use super::{schema, tree};
use crate::rules::suggest;

/// A message lists at most this many names to choose from.
const MAX_CHOICES: usize = 30;

#[derive(Clone, Debug)]
pub struct Setting {
    pub path: Path,
    pub schema: Value,
    /// Null if it is left out.
    pub value: Value,
}

impl Setting {
    /// Among all the settings in force.
    pub fn find(key: &str, settings: &Value) -> Result<Self, String> {
        let path = parse_key(key)?;
        let root = schema::partial(|section| section == path[0]);
        let mut schema = &root;
        let mut value = settings;
        for (depth, name) in path.iter().enumerate() {
            let known = schema["properties"]
                .get(name)
                .or_else(|| value.get(name).and(schema::child(schema, name)));
            let Some(child) = known else {
                let names = if schema.get("properties").is_some() {
                    &schema["properties"]
                } else {
                    value
                };
                let names: Vec<&str> = tree::entries(names).map(|(name, _)| name).collect();
                let key = dotted_key(&path[..=depth]);
                return Err(format!(
                    "there is no setting `{key}`{}",
                    suggest::hint(name, &names, MAX_CHOICES)
                ));
            };
            schema = child;
            value = &value[name];
        }
        Ok(Self {
            schema: schema.clone(),
            value: value.clone(),
            path,
        })
    }

    pub fn key(&self) -> String {
        dotted_key(&self.path)
    }
}

/// The names in a key such as `monsters."cave newt".hp`. There is at least one.
pub fn parse_key(key: &str) -> Result<Path, String> {
    let names = toml_edit::Key::parse(key)
        .ok()
        .filter(|names| !names.is_empty());
    let names =
        names.ok_or_else(|| format!("`{key}` is not the name of a setting, such as gold.max"))?;
    Ok(names.iter().map(|name| name.get().to_owned()).collect())
}

/// As TOML writes it.
pub fn dotted_key(path: &[String]) -> String {
    path.iter()
        .map(|name| toml_edit::Key::new(name).to_string())
        .collect::<Vec<_>>()
        .join(".")
}
