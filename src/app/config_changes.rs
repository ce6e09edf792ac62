//! Reloads and edits the config while the game runs, and tells how it differs from the run's rules.

use std::path::Path;

use super::state::{ConfigChange, State};
use crate::config::{
    self, ConfigProblem, ConfigSources, EditError, FileEdit, LoadedConfig, RuleDifference,
    is_built_in_ruleset,
};
use crate::input::GameCommand;
use crate::text::{counted, listed};

/// A notice names at most this many of the rules that differ.
const MAX_NAMED_RULES: usize = 2;

impl State {
    /// Returns the config's sources with the run's own ruleset and mods, as far as those still exist.
    pub fn sources_for_run(&self) -> ConfigSources {
        let sources = &self.config.sources;
        let Some(run) = &self.active.run else {
            return sources.clone();
        };
        let ruleset = &run.identity.ruleset;
        if !is_built_in_ruleset(ruleset) && !Path::new(ruleset).exists() {
            return sources.clone();
        }

        // A user's mod is named by its absolute path, and a built-in one by a word.
        let mut mods = run.identity.mods.clone();
        mods.retain(|name| !Path::new(name).is_absolute() || Path::new(name).exists());
        sources.for_run(ruleset, &mods)
    }

    /// Makes a config that has just been loaded the current one.
    pub fn use_config(&mut self, loaded: LoadedConfig) {
        self.config.current = loaded.config;
        self.config.problems = loaded.problems;
        self.requests.rewatch_config = true;
    }

    /// Reads the config's files again. If they have errors, the old config stays in use.
    pub fn reload_config(&mut self) {
        let loaded = self.sources_for_run().load();
        let first_error = loaded.errors().next().map(ConfigProblem::brief);
        if let Some(error) = first_error {
            self.warn(format!("Config {error}"));
            self.config.problems = loaded.problems;
            return;
        }

        // The watcher also reports the game's own change to the file, which was announced already.
        let is_own_change = !self.config.changes.is_empty()
            && self.config.current.has_same_values_as(&loaded.config)
            && self.config.problems == loaded.problems;
        self.use_config(loaded);
        if !is_own_change {
            let notice = self.config_notice();
            self.say(notice.as_deref().unwrap_or("Config reloaded."));
        }
    }

    /// Edits the user's file, and uses the result. `summary` is announced, and names the undo.
    pub fn change_config(
        &mut self,
        summary: &str,
        change: impl FnOnce(&mut FileEdit),
    ) -> Result<(), EditError> {
        let changed = self.sources_for_run().change_file(change)?;
        if let Some(revision) = changed.revision {
            let summary = summary.to_owned();
            self.config.changes.push(ConfigChange { summary, revision });
        }
        self.use_config(changed.loaded);
        self.say(format!("{summary}."));
        Ok(())
    }

    /// Returns the summary of the change that [`Self::undo_config_change`] would undo.
    pub fn last_config_change(&self) -> Option<&str> {
        let change = self.config.changes.last()?;
        Some(&change.summary)
    }

    pub fn undo_config_change(&mut self) {
        let Some(change) = self.config.changes.pop() else {
            return;
        };
        match self.sources_for_run().undo(&change.revision) {
            Ok(loaded) => {
                self.use_config(loaded);
                self.say(format!("Undone: {}.", change.summary));
            }
            Err(reason) => self.warn(format!("Cannot undo: {reason}.")),
        }
    }

    /// Lists what would change if the config's rules were applied to the run in progress.
    pub fn rule_differences(&self) -> Vec<RuleDifference> {
        let Some(run) = &self.active.run else {
            return Vec::new();
        };
        let run_rules = run.view().rules();
        let config_rules = &*self.config.current.rules;
        if run.is_over() || run_rules == config_rules {
            return Vec::new();
        }
        let applied = config_rules.clone().keeping_kinds_of(run_rules);
        config::rule_differences(run_rules, &applied)
    }

    /// Returns the most pressing thing to know about the config, if there is one.
    pub fn config_notice(&self) -> Option<String> {
        match self.rules_notice() {
            Some(notice) => Some(format!("{notice}. See {}.", self.menu_with_key())),
            None => self.warnings_notice(),
        }
    }

    /// Sums up the config's warnings in one line, if it has any.
    pub fn warnings_notice(&self) -> Option<String> {
        let problems = self.config.problems.iter();
        let warnings: Vec<&ConfigProblem> = problems.filter(|problem| !problem.is_error).collect();
        let keyless = self.config.current.commands_without_keys.len();
        let menu = self.menu_with_key();

        let notice = match warnings[..] {
            [] => return None,
            [only] => format!("Config {}", only.brief()),
            [..] if keyless > 1 => {
                format!("{keyless} actions have no key. Mend that under Keys in {menu}.")
            }
            [..] => {
                let count = counted(warnings.len(), "warning");
                format!("The config has {count}. See {menu}.")
            }
        };
        Some(notice)
    }

    fn menu_with_key(&self) -> String {
        match self.key_name(GameCommand::Menu) {
            Some(key) => format!("the menu ({key})"),
            None => "the menu".to_owned(),
        }
    }

    /// Says how the config's rules differ from those of the player's own run, if they do.
    fn rules_notice(&self) -> Option<String> {
        // A run without a save is the bot's, or practice.
        let is_own_run = self.active.save.is_some();
        if !is_own_run {
            return None;
        }

        let differences = self.rule_differences();
        if !differences.is_empty() {
            return Some(format!("The rules differ in {}", name_a_few(&differences)));
        }
        let unused = self.rule_files_not_in_run();
        if unused.is_empty() {
            return None;
        }
        let names = listed(&unused, "and");
        Some(format!(
            "The config's rules ({names}) differ from this run's"
        ))
    }

    /// Returns the ruleset and the mods that the config file names, and that the run does not use.
    fn rule_files_not_in_run(&self) -> Vec<&String> {
        let Some(run) = &self.active.run else {
            return Vec::new();
        };
        let config = &self.config.current;
        let is_ruleset_overridden = self.config.sources.rules.is_some();

        let mut names = Vec::new();
        if let Some(ruleset) = &config.named_ruleset
            && *ruleset != run.identity.ruleset
            && !is_ruleset_overridden
        {
            names.push(ruleset);
        }
        for name in &config.named_mods {
            if !run.identity.mods.contains(name) {
                names.push(name);
            }
        }
        names
    }
}

/// Names the first differences, and counts the rest.
fn name_a_few(differences: &[RuleDifference]) -> String {
    let named = differences.iter().take(MAX_NAMED_RULES);
    let mut names: Vec<String> = named.map(|difference| difference.key.clone()).collect();
    if differences.len() > MAX_NAMED_RULES {
        names.push(format!("{} more", differences.len() - MAX_NAMED_RULES));
    }
    listed(&names, "and")
}
