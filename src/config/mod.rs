//! Settings from layers of TOML: the built-in defaults, a ruleset, the user's file, then `--set`.

mod bindings;
mod conflicts;
mod defaults;
mod hints;
mod layer;
mod load;
mod problem;
mod scalar;
pub mod schema;
pub mod settings;
mod source;
#[cfg(test)]
mod tests;
pub mod write;

use std::path::PathBuf;
use std::sync::Arc;

pub use defaults::{KEY_LAYOUTS, RULESETS, purpose};
use load::Loader;
pub use load::is_built_in;
use problem::Place;
pub use problem::Problem;
use serde::Deserialize;
use serde_json::Value;
pub use settings::Settings;
use source::Source;

use crate::input::Keymap;
use crate::rules::Rules;

/// Where the layers above the defaults come from.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub file: Option<PathBuf>,
    /// The user named the file, so it is an error if it is missing.
    pub file_is_named: bool,
    /// Wins over a ruleset that the layers name.
    pub rules: Option<String>,
    /// `KEY=VALUE` each.
    pub sets: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Config {
    /// A built-in ruleset's name, or a file's full path.
    pub ruleset: String,
    /// The ruleset that the user's layers ask for, if they do.
    pub named_ruleset: Option<String>,
    pub rules: Arc<Rules>,
    pub settings: Settings,
    pub keymap: Keymap,
}

/// A config that can always be played: what `problems` reports as an error has been left out of it.
#[derive(Debug)]
pub struct Loaded {
    pub config: Config,
    pub problems: Vec<Problem>,
    tree: Value,
}

impl Sources {
    pub fn load(&self) -> Loaded {
        let read = |file: &PathBuf| match Source::read(file) {
            Ok(None) if self.file_is_named => {
                Err(Problem::error(Place::whole(&file.display().to_string()), "there is no such file"))
            }
            result => result,
        };
        self.load_with(self.file.as_ref().and_then(|file| read(file).transpose()))
    }

    /// As if the user's file held `text`.
    pub fn load_text(&self, text: &str) -> Loaded {
        self.load_with(Some(Ok(Source::new("config.toml", text))))
    }

    fn load_with(&self, file: Option<Result<Source, Problem>>) -> Loaded {
        let mut loader = Loader::new();
        file.into_iter().chain(self.sets.iter().map(|set| Source::setting(set))).for_each(|source| loader.add(source));
        loader.finish(self)
    }

    /// The names that lead to each value that `--set` gives.
    pub fn set_paths(&self) -> Vec<Vec<String>> {
        fn collect(value: &Value, path: Vec<String>, paths: &mut Vec<Vec<String>>) {
            match value.as_object() {
                Some(table) => table
                    .iter()
                    .for_each(|(name, value)| collect(value, [&path[..], std::slice::from_ref(name)].concat(), paths)),
                None => paths.push(path),
            }
        }
        let mut paths = Vec::new();
        for tree in self.sets.iter().filter_map(|set| toml::from_str(&Source::setting(set).ok()?.text).ok()) {
            collect(&tree, Vec::new(), &mut paths);
        }
        paths
    }

    pub fn with_ruleset(&self, ruleset: &str) -> Self {
        Self { rules: Some(ruleset.to_owned()), ..self.clone() }
    }
}

impl Loaded {
    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error)
    }

    /// Every setting in force, in the form of a config file.
    pub fn tree(&self) -> Value {
        let mut tree = self.tree.clone();
        // Dice have many spellings, and the typed rules know the one to show.
        defaults::merge(&mut tree, serde_json::json!(self.config.rules));
        tree["keys"] = self.config.keymap.tree();
        tree
    }
}

/// Puts rules from an untrusted file through the checks that a config gets.
pub fn vet(rules: &Value) -> Result<Rules, String> {
    // Typed first, so that nothing but rules reaches the loader: `rules = ` there would open a file.
    let rules = Rules::deserialize(rules).map_err(|error| error.to_string())?;
    let text = toml::to_string(&rules).map_err(|error| error.to_string())?;
    let loaded = Sources::default().load_text(&text);
    if let Some(problem) = loaded.errors().next() {
        return Err(problem.message.clone());
    }
    // The loaded rules have today's default kinds mixed in, so they only serve to compare with.
    let tidied = serde_json::json!(loaded.config.rules);
    let mut given = tidied.clone();
    defaults::merge(&mut given, serde_json::json!(rules));
    if given != tidied {
        return Err("a name or message has line breaks or padding".to_owned());
    }
    let first = conflicts::in_rules(&rules).into_iter().find_map(|conflict| conflict.0.into_iter().next());
    first.map_or(Ok(rules), |(_, message)| Err(message))
}

/// The rules that a config file with this text gives.
#[cfg(any(test, feature = "internals"))]
pub fn test_rules(text: &str) -> Arc<Rules> {
    let loaded = Sources::default().load_text(text);
    assert_eq!(loaded.errors().next(), None);
    loaded.config.rules
}
