//! Settings from layers of TOML: the built-in defaults, a ruleset, mods, the user's file, then `--set`.

mod bindings;
mod built_in;
mod checker;
mod diff;
mod edit;
pub mod editor_schema;
mod hints;
mod layer;
mod layouts;
mod load;
mod overlay;
mod problem;
mod relative;
mod scalar;
pub mod schema;
mod setting;
pub mod settings;
mod source;
mod stack;
mod survey;
#[cfg(test)]
mod tests;
mod tree;
mod user_file;
pub mod write;

use std::path::PathBuf;
use std::sync::Arc;

use built_in::BASE_RULESET;
pub use built_in::{BuiltIn, DEFAULT_RULESET, LAYOUTS, MODS, RULESETS, is_built_in};
pub use diff::{Difference, differences};
pub use edit::Edit;
use layer::{Layer, Role};
use problem::Place;
pub use problem::Problem;
use serde_json::{Value, json};
pub use setting::{Setting, dotted_key, parse_key};
pub use settings::Settings;
use source::Source;
pub use source::typed_value;
pub use stack::Label;
use stack::Stack;
pub use survey::{Field, Listing, Survey};
pub use user_file::{Revision, Unchanged};

use crate::input::Keymap;
use crate::input::commands::Entry;
use crate::rules::{Id, Rules, check};

/// Where the layers above the defaults come from.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub file: Option<PathBuf>,
    /// The user named the file, so it is an error if it is missing.
    pub file_is_named: bool,
    /// Leaves out the rules and mods of that file.
    pub no_tuning: bool,
    /// Wins over a ruleset that the layers name.
    pub rules: Option<String>,
    /// These go over the mods that the layers name.
    pub mods: Vec<String>,
    /// Leaves out the mods that the user's file names.
    pub only_these_mods: bool,
    /// Wins over a class that the layers name.
    pub class: Option<String>,
    /// `KEY=VALUE` each.
    pub sets: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Config {
    /// A built-in ruleset's name, or a file's full path.
    pub ruleset: String,
    pub label: Label,
    /// The ruleset itself, or the one that its file builds on.
    pub built_in: &'static str,
    /// The ruleset that the user's layers ask for, if they do.
    pub named_ruleset: Option<String>,
    /// The mods that they ask for.
    pub named_mods: Vec<String>,
    /// In the order in which they are laid.
    pub mods: Vec<Label>,
    /// The class that was asked for, which the rules have.
    pub class: Option<Id>,
    /// The files of the ruleset and the mods.
    pub files: Vec<PathBuf>,
    pub rules: Arc<Rules>,
    pub settings: Settings,
    pub keymap: Keymap,
    /// The actions whose last key the user has given to another.
    pub keyless: Vec<&'static Entry>,
}

impl Config {
    pub fn mod_names(&self) -> Vec<String> {
        self.mods.iter().map(|label| label.name.clone()).collect()
    }

    /// Whether it plays and looks the same.
    pub fn is_like(&self, other: &Self) -> bool {
        (&self.rules, &self.settings, &self.keymap)
            == (&other.rules, &other.settings, &other.keymap)
    }

    /// Such as "Descent + Hard".
    pub fn title(&self) -> String {
        let titles: Vec<&str> = [&self.label]
            .into_iter()
            .chain(&self.mods)
            .map(|label| label.title.as_str())
            .collect();
        titles.join(" + ")
    }
}

/// A config that can always be played: what `problems` reports as an error has been left out of it.
#[derive(Debug)]
pub struct Loaded {
    pub config: Config,
    pub problems: Vec<Problem>,
    /// Without the rules, unless a layer changes them.
    tree: Value,
    /// The `keys` of the layers alone.
    own_keys: Value,
    /// The user's file alone.
    own: Value,
}

impl Sources {
    pub fn load(&self) -> Loaded {
        let read = |file: &PathBuf| match Source::read(file) {
            Ok(None) if self.file_is_named => Err(Problem::error(
                Place::whole(&file.display().to_string()),
                "there is no such file",
            )),
            result => result,
        };
        self.load_with(self.file.as_ref().and_then(|file| read(file).transpose()))
    }

    /// As if the user's file held `text`.
    pub fn load_text(&self, text: &str) -> Loaded {
        let origin = self
            .file
            .as_ref()
            .map_or("config.toml".to_owned(), |file| file.display().to_string());
        self.load_with(Some(Ok(Source::new(&origin, text))))
    }

    fn load_with(&self, file: Option<Result<Source, Problem>>) -> Loaded {
        let load = |sources: &Self| load::load(sources, Stack::read(sources, file.clone()));
        let mut loaded = load(self);
        let Some(Ok(source)) = &file else {
            return loaded;
        };
        let origin = Place::whole(&source.origin).origin;
        let is_in_file = |problem: &Problem| problem.is_error && problem.place.origin == origin;
        // A file that is right for the ruleset it was written for must not bar the way to another.
        let homes = loaded
            .config
            .named_ruleset
            .as_deref()
            .map_or(vec![DEFAULT_RULESET, BASE_RULESET], |it| vec![it]);
        let is_right_for = |home: &str| {
            !load(&self.with_ruleset(home))
                .problems
                .iter()
                .any(is_in_file)
        };
        if loaded.problems.iter().any(is_in_file)
            && homes
                .into_iter()
                .any(|home| home != loaded.config.ruleset && is_right_for(home))
        {
            for problem in loaded
                .problems
                .iter_mut()
                .filter(|problem| is_in_file(problem))
            {
                let message = format!(
                    "this is left out under {}: {}",
                    loaded.config.label.title, problem.message
                );
                *problem = Problem::warning(problem.place.clone(), message);
            }
        }
        loaded
    }

    /// The names that lead to each value that `--set` gives.
    pub fn set_paths(&self) -> Vec<Vec<String>> {
        let trees = self
            .sets
            .iter()
            .filter_map(|set| toml::from_str::<Value>(&Source::setting(set).ok()?.text).ok());
        trees
            .flat_map(|tree| {
                layer::leaves(&tree)
                    .into_iter()
                    .map(|(path, _)| path)
                    .collect::<Vec<_>>()
            })
            .collect()
    }

    /// With one more `KEY=VALUE` on top.
    pub fn with_setting(&self, setting: &str) -> Self {
        Self {
            sets: [&self.sets[..], &[setting.to_owned()]].concat(),
            ..self.clone()
        }
    }

    /// For a run whose ruleset, mods and class have been chosen already.
    pub fn with_rules(&self, ruleset: &str, mods: &[String]) -> Self {
        Self {
            mods: mods.to_vec(),
            only_these_mods: true,
            class: None,
            ..self.with_ruleset(ruleset)
        }
    }

    pub fn with_ruleset(&self, ruleset: &str) -> Self {
        Self {
            rules: Some(ruleset.to_owned()),
            ..self.clone()
        }
    }
}

impl Loaded {
    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error)
    }

    /// Every setting in force, as a config file that needs no other.
    pub fn tree(&self) -> Value {
        let mut tree = built_in::tree(self.config.built_in);
        if let Some(top) = tree.as_object_mut() {
            top.extend(
                tree::entries(&self.tree).map(|(name, section)| (name.to_owned(), section.clone())),
            );
            top.retain(|name, _| !schema::is_choice(name));
        }
        // Dice have many spellings, and the typed rules know the one to show.
        tree::merge(&mut tree, json!(self.config.rules));
        tree["rules"] = self.config.built_in.into();
        tree["class"] = json!(self.config.class);
        tree["keys"] = self.config.keymap.tree();
        in_order(&tree, &schema::canonical())
    }
}

/// What the schema knows of `value`, in the schema's order.
fn in_order(value: &Value, schema: &Value) -> Value {
    if !value.is_object() || !schema::variants(schema).is_empty() {
        return value.clone();
    }
    let names: Vec<&str> = match schema.get("properties") {
        Some(_) => schema::fields(schema).map(|(name, _)| name).collect(),
        None => tree::entries(value).map(|(name, _)| name).collect(),
    };
    let entry = |name| {
        Some((
            name,
            in_order(
                value.get(name).filter(|it| !it.is_null())?,
                schema::child(schema, name)?,
            ),
        ))
    };
    names.into_iter().filter_map(entry).collect()
}

/// Puts rules from an untrusted file through the checks that a config gets.
pub fn vet(rules: &Value) -> Result<Rules, String> {
    let rules = Rules::from_tree(rules).map_err(|error| error.to_string())?;
    let mut problems = Vec::new();
    let layer = Layer::parse(
        Source::new("rules", &write::to_toml(&json!(rules))),
        Role::Ruleset,
        &mut problems,
    );
    if let Some(problem) = problems.into_iter().next() {
        return Err(problem.message);
    } else if Rules::from_tree(&layer.tree).ok().as_ref() != Some(&rules) {
        return Err("a name or message has line breaks or padding".to_owned());
    }
    let first = check::errors(&rules)
        .into_iter()
        .find_map(|fault| fault.suspects.into_iter().next());
    first.map_or(Ok(rules), |suspect| Err(suspect.message))
}

/// What a config file with this text gives. It builds on `amulet` unless it names another ruleset.
#[cfg(any(test, feature = "internals"))]
pub fn test_load(text: &str) -> Loaded {
    let names_ruleset = text
        .lines()
        .any(|line| line.trim_start().starts_with("rules ="));
    let sets = if names_ruleset {
        Vec::new()
    } else {
        vec![format!("rules={BASE_RULESET}")]
    };
    Sources {
        sets,
        ..Sources::default()
    }
    .load_text(text)
}

/// The rules of such a file, which has no error.
#[cfg(any(test, feature = "internals"))]
pub fn test_rules(text: &str) -> Arc<Rules> {
    let loaded = test_load(text);
    assert_eq!(loaded.errors().next(), None);
    loaded.config.rules
}
