//! Looks up one setting or table by its dotted name, such as `gold.max`.

use serde_json::Value;

use super::schema;
use super::tree::SettingPath;
use crate::rules::suggest;

/// A message lists at most this many names to choose from.
const MAX_CHOICES: usize = 30;

#[derive(Debug, thiserror::Error)]
pub enum LookupError {
    #[error("`{0}` is not the name of a setting, such as gold.max")]
    BadName(String),
    /// `hint` is empty, or begins with its own punctuation.
    #[error("there is no setting `{key}`{hint}")]
    NotFound { key: String, hint: String },
}

#[derive(Clone, Debug)]
pub struct Setting {
    pub path: SettingPath,
    pub schema: Value,
    /// It is null if the setting is optional and left out.
    pub value: Value,
}

impl Setting {
    /// Finds `key` in `settings`, which are all the settings in force.
    pub fn find(key: &str, settings: &Value) -> Result<Self, LookupError> {
        let path = parse_key(key)?;
        let root = schema::partial(|section| section == path[0]);

        let mut schema = &root;
        let mut value = settings;
        for (depth, name) in path.iter().enumerate() {
            // A catalog's schema takes any id, so the id must also be among those in force.
            let valid_names = schema::child_names(schema, value);
            match schema::child(schema, name) {
                Some(child) if valid_names.contains(&name.as_str()) => schema = child,
                _ => {
                    return Err(LookupError::NotFound {
                        key: dotted_key(&path[..=depth]),
                        hint: suggest::hint(name, &valid_names, MAX_CHOICES),
                    });
                }
            }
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

/// Splits a key such as `monsters."cave newt".hp` into its names. There is at least one.
pub fn parse_key(key: &str) -> Result<SettingPath, LookupError> {
    match toml_edit::Key::parse(key) {
        Ok(names) if !names.is_empty() => {
            Ok(names.iter().map(|name| name.get().to_owned()).collect())
        }
        _ => Err(LookupError::BadName(key.to_owned())),
    }
}

/// Joins the names of `path` with dots, and quotes those that TOML needs quoted.
pub fn dotted_key(path: &[String]) -> String {
    let names: Vec<String> = path
        .iter()
        .map(|name| toml_edit::Key::new(name).to_string())
        .collect();
    names.join(".")
}
