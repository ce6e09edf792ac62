//! What the player asks for when starting a run.

use std::sync::Arc;

use crate::config::{Config, ConfigSources, LoadedConfig};
use crate::game::Setup;
use crate::rng::Seed;
use crate::rules::Id;
use crate::session::Run;
use crate::store::{self, RunIdentity};

/// Random seeds stay below this, so that they are short enough to read out to a friend.
const RANDOM_SEED_LIMIT: u64 = 1_000_000_000;

/// The run that the player asked for, on the command line or in the menu.
#[derive(Clone, Debug)]
pub struct RunRequest {
    /// The hero's name. Each name has its own saved run.
    pub name: String,
    pub ruleset: String,
    pub mods: Vec<String>,
    /// Without a class, the config's is used, or else the one chosen last.
    pub class: Option<Id>,
    /// Without a seed, a random one is used.
    pub seed: Option<Seed>,
    /// Whether to start a new run even if there is a saved one.
    pub wants_new_run: bool,
    /// Whether to replace a run in which nothing has been done, with no question and no score.
    pub replaces_unplayed_run: bool,
    pub wizard: bool,
    /// The floor to start on, if not the first.
    pub depth: Option<u32>,
}

impl RunRequest {
    /// Asks for a hero and a ruleset, and for nothing else.
    pub fn with_ruleset(name: &str, ruleset: &str) -> Self {
        Self {
            name: name.to_owned(),
            ruleset: ruleset.to_owned(),
            mods: Vec::new(),
            class: None,
            seed: None,
            wants_new_run: false,
            replaces_unplayed_run: false,
            wizard: false,
            depth: None,
        }
    }

    /// Asks for the ruleset, mods and class of a config.
    pub fn from_config(name: &str, config: &Config) -> Self {
        Self {
            mods: config.mod_names(),
            class: config.class,
            ..Self::with_ruleset(name, &config.ruleset)
        }
    }

    /// Loads the config with the ruleset and mods that are asked for.
    pub(super) fn load_config(&self, sources: &ConfigSources) -> LoadedConfig {
        sources.for_run(&self.ruleset, &self.mods).load()
    }

    /// Starts the run, under the rules of `config`.
    pub fn start(&self, config: &Config) -> Run {
        let seed = match &self.seed {
            Some(seed) => seed.clone(),
            None => (store::random_u64() % RANDOM_SEED_LIMIT).into(),
        };
        let setup = Setup {
            wizard: self.wizard,
            depth: self.depth.unwrap_or(1),
            class: self.class.or(config.class),
            ..Setup::new(&self.name, seed)
        };
        let identity = RunIdentity {
            mods: config.mod_names(),
            title: config.title(),
            ..RunIdentity::new(&config.ruleset)
        };
        Run::start(Arc::clone(&config.rules), setup, identity)
    }
}
