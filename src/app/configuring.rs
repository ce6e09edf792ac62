//! The config while the game runs: reloading it, changing it, and telling how it stands to the run.

use std::path::Path;

use super::state::State;
use crate::config::{self, Difference, Edit, Problem, Sources, Unchanged, is_built_in};
use crate::input::GameCommand;
use crate::text::{counted, listed};

/// A notice names at most this many rules.
const MAX_NAMED: usize = 2;

impl State {
    /// The layers for the run's own ruleset and mods, as far as those still exist.
    pub fn sources_for_run(&self) -> Sources {
        let exists = |name: &str| !Path::new(name).is_absolute() || Path::new(name).exists();
        match self.run.as_ref().map(|run| &run.identity) {
            Some(run) if is_built_in(&run.ruleset) || Path::new(&run.ruleset).exists() => {
                self.sources.with_rules(
                    &run.ruleset,
                    &Vec::from_iter(run.mods.iter().filter(|it| exists(it)).cloned()),
                )
            }
            _ => self.sources.clone(),
        }
    }

    /// Takes up a changed config, unless it is broken.
    pub fn reload(&mut self) {
        let loaded = self.sources_for_run().load();
        let first_error = loaded.errors().next().map(Problem::brief);
        if let Some(error) = first_error {
            self.warn(format!("Config {error}"));
            self.problems = loaded.problems;
            return;
        }
        let old = &self.config;
        let new = &loaded.config;
        // The game's own change to the file comes back here, and has been announced.
        let is_own =
            !self.revisions.is_empty() && old.is_like(new) && self.problems == loaded.problems;
        self.adopt(loaded);
        if !is_own {
            self.say(
                self.config_notice()
                    .unwrap_or_else(|| "Config reloaded.".to_owned()),
            );
        }
    }

    /// Writes the user's file, and takes it up. `what` says what is done, for the offer to undo it.
    pub fn change_config(
        &mut self,
        what: &str,
        change: impl FnOnce(&mut Edit),
    ) -> Result<(), Unchanged> {
        let changed = self.sources_for_run().change(change)?;
        self.revisions
            .extend(changed.revision.map(|revision| (what.to_owned(), revision)));
        self.adopt(changed.loaded);
        self.say(format!("{what}."));
        Ok(())
    }

    pub fn last_change(&self) -> Option<&str> {
        self.revisions.last().map(|(what, _)| what.as_str())
    }

    pub fn undo_change(&mut self) {
        let Some((what, revision)) = self.revisions.pop() else {
            return;
        };
        match self.sources_for_run().undo(&revision) {
            Ok(loaded) => {
                self.adopt(loaded);
                self.say(format!("Undone: {what}."));
            }
            Err(reason) => self.warn(format!("Cannot undo: {reason}.")),
        }
    }

    /// From the run's rules to the config's.
    pub fn rule_differences(&self) -> Vec<Difference> {
        let Some(run) = self.run.as_ref().filter(|run| !run.is_over()) else {
            return Vec::new();
        };
        let ours = run.view().rules();
        let theirs = &*self.config.rules;
        if ours == theirs {
            Vec::new()
        } else {
            config::differences(ours, &theirs.clone().keeping_kinds_of(ours))
        }
    }

    /// The most pressing thing to know about the config, if there is one.
    pub fn config_notice(&self) -> Option<String> {
        self.rules_notice()
            .map(|notice| format!("{notice}. See {}.", self.menu_name()))
            .or_else(|| self.warnings_notice())
    }

    pub fn warnings_notice(&self) -> Option<String> {
        let warnings: Vec<&Problem> = self
            .problems
            .iter()
            .filter(|problem| !problem.is_error)
            .collect();
        let menu = self.menu_name();
        match (self.config.keyless.len(), &warnings[..]) {
            (_, []) => None,
            (_, [only]) => Some(format!("Config {}", only.brief())),
            (keyless @ 2.., _) => Some(format!(
                "{keyless} actions have no key. Mend that under Keys in {menu}."
            )),
            (_, all) => Some(format!(
                "The config has {}. See {menu}.",
                counted(all.len(), "warning")
            )),
        }
    }

    fn menu_name(&self) -> String {
        self.key_name(GameCommand::Menu)
            .map_or("the menu".to_owned(), |key| format!("the menu ({key})"))
    }

    fn rules_notice(&self) -> Option<String> {
        let run = &self.run.as_ref().filter(|_| self.save.is_some())?.identity;
        let config = &self.config;
        let differences = self.rule_differences();
        let mut names: Vec<String> = differences
            .iter()
            .take(MAX_NAMED)
            .map(|it| it.key.clone())
            .collect();
        names.extend(
            (differences.len() > MAX_NAMED)
                .then(|| format!("{} more", differences.len() - MAX_NAMED)),
        );
        let ruleset = config
            .named_ruleset
            .iter()
            .filter(|named| **named != run.ruleset && self.sources.rules.is_none());
        let others: Vec<&String> = ruleset
            .chain(config.named_mods.iter().filter(|it| !run.mods.contains(it)))
            .collect();
        if !names.is_empty() {
            Some(format!("The rules differ in {}", listed(&names, "and")))
        } else {
            (!others.is_empty()).then(|| {
                format!(
                    "The config's rules ({}) differ from this run's",
                    listed(&others, "and")
                )
            })
        }
    }
}
