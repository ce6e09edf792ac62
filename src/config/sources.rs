//! What the command line says about where the settings come from, and loading them from there.

use std::path::PathBuf;

use serde_json::Value;

use super::built_in::{BASE_RULESET, DEFAULT_RULESET};
use super::load::load;
use super::loaded::LoadedConfig;
use super::problem::{ConfigProblem, Place};
use super::source_text::SourceText;
use super::tree::{SettingPath, leaves};

/// Where the layers above the defaults come from.
#[derive(Clone, Debug, Default)]
pub struct ConfigSources {
    /// The user's config file.
    pub file: Option<PathBuf>,
    /// Whether the user named the file, which makes it an error if it is missing.
    pub file_is_named: bool,
    /// Whether to leave out the rules and mods of the user's file.
    pub no_tuning: bool,
    /// The ruleset of `--rules`. It wins over one that the layers name.
    pub rules: Option<String>,
    /// The mods of `--mod`. They go over the mods that the layers name.
    pub mods: Vec<String>,
    /// Whether to leave out the mods that the user's file or a `--set` names.
    pub only_these_mods: bool,
    /// The class of `--class`. It wins over one that the layers name.
    pub class: Option<String>,
    /// The `KEY=VALUE` of each `--set`.
    pub sets: Vec<String>,
}

impl ConfigSources {
    pub fn load(&self) -> LoadedConfig {
        match self.read_user_file() {
            Ok(Some(file)) => self.load_with_file(&file),
            Ok(None) => load(self, None, Vec::new()),
            Err(problem) => load(self, None, vec![problem]),
        }
    }

    /// Loads as if the user's file held `text`.
    pub fn load_text(&self, text: &str) -> LoadedConfig {
        let origin = match &self.file {
            Some(file) => file.display().to_string(),
            None => "config.toml".to_owned(),
        };
        self.load_with_file(&SourceText::new(&origin, text))
    }

    fn read_user_file(&self) -> Result<Option<SourceText>, ConfigProblem> {
        let Some(file) = &self.file else {
            return Ok(None);
        };
        let source = SourceText::read(file)?;
        if source.is_none() && self.file_is_named {
            let place = Place::whole(&file.display().to_string());
            return Err(ConfigProblem::error(place, "there is no such file"));
        }
        Ok(source)
    }

    /// Loads with `file` as the user's file. If it has errors here but none under the ruleset
    /// that it was written for, they become warnings. Otherwise a tweak for one ruleset would
    /// stop the user from playing any other.
    fn load_with_file(&self, file: &SourceText) -> LoadedConfig {
        let mut loaded = load(self, Some(file), Vec::new());
        if !has_error_in(&loaded, file) || !self.suits_its_own_ruleset(file, &loaded) {
            return loaded;
        }

        let title = &loaded.config.ruleset_label.title;
        for problem in &mut loaded.problems {
            if is_error_in(problem, file) {
                let message = format!("this is left out under {title}: {}", problem.message);
                *problem = ConfigProblem::warning(problem.place.clone(), message);
            }
        }
        loaded
    }

    /// Whether `file` has no error under a ruleset that it may have been written for, other than
    /// the one that it has been `loaded` with.
    fn suits_its_own_ruleset(&self, file: &SourceText, loaded: &LoadedConfig) -> bool {
        let mut candidates = match &loaded.config.named_ruleset {
            Some(named) => vec![named.as_str()],
            None => vec![DEFAULT_RULESET, BASE_RULESET],
        };
        candidates.retain(|&ruleset| ruleset != loaded.config.ruleset);
        candidates.into_iter().any(|ruleset| {
            let under_ruleset = load(&self.with_ruleset(ruleset), Some(file), Vec::new());
            !has_error_in(&under_ruleset, file)
        })
    }

    /// Returns the path of each value that a `--set` gives.
    pub fn paths_of_set_options(&self) -> Vec<SettingPath> {
        let mut paths = Vec::new();
        for set in &self.sets {
            // Loading reports an option that cannot be parsed.
            if let Ok(source) = SourceText::of_set_option(set)
                && let Ok(tree) = toml::from_str::<Value>(&source.text)
            {
                paths.extend(leaves(&tree).into_iter().map(|(path, _)| path));
            }
        }
        paths
    }

    /// Returns these sources with one more `KEY=VALUE` on top.
    pub fn with_setting(&self, setting: &str) -> Self {
        let mut sources = self.clone();
        sources.sets.push(setting.to_owned());
        sources
    }

    /// Returns the sources for a run whose ruleset, mods and class have been chosen already.
    pub fn for_run(&self, ruleset: &str, mods: &[String]) -> Self {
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

fn has_error_in(loaded: &LoadedConfig, file: &SourceText) -> bool {
    loaded.errors().any(|problem| is_error_in(problem, file))
}

fn is_error_in(problem: &ConfigProblem, file: &SourceText) -> bool {
    problem.is_error && problem.place.origin == Place::whole(&file.origin).origin
}
