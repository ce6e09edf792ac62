use std::sync::Arc;

use crate::config::Config;
use crate::game::Setup;
use crate::rng::Seed;
use crate::rules::Id;
use crate::session::Run;
use crate::store::{self, Identity};

/// Random seeds stay short enough to read out to a friend.
const RANDOM_SEEDS: u64 = 1_000_000_000;

/// The run that the player asked for, on the command line or in the menu.
#[derive(Clone, Debug)]
pub struct RunRequest {
    pub name: String,
    pub ruleset: String,
    pub mods: Vec<String>,
    /// Without one, it is the config's, or else the one chosen last.
    pub class: Option<Id>,
    pub seed: Option<Seed>,
    /// A new run even if there is a saved one.
    pub new: bool,
    /// It takes the place of a run in which nothing has been done, with no question and no score.
    pub is_second_thought: bool,
    pub wizard: bool,
    pub depth: Option<u32>,
}

impl RunRequest {
    pub fn plain(name: &str, ruleset: &str) -> Self {
        Self {
            name: name.to_owned(),
            ruleset: ruleset.to_owned(),
            mods: Vec::new(),
            class: None,
            seed: None,
            new: false,
            is_second_thought: false,
            wizard: false,
            depth: None,
        }
    }

    /// With the ruleset, mods and class of a config.
    pub fn of(name: &str, config: &Config) -> Self {
        Self {
            mods: config.mod_names(),
            class: config.class,
            ..Self::plain(name, &config.ruleset)
        }
    }

    pub fn start(&self, config: &Config) -> Run {
        let seed = self
            .seed
            .clone()
            .unwrap_or_else(|| (store::entropy() % RANDOM_SEEDS).into());
        let depth = self.depth.unwrap_or(1);
        let class = self.class.or(config.class);
        let setup = Setup {
            wizard: self.wizard,
            depth,
            class,
            ..Setup::new(&self.name, seed)
        };
        let identity = Identity {
            mods: config.mod_names(),
            title: config.title(),
            ..Identity::fresh(&config.ruleset)
        };
        Run::start(Arc::clone(&config.rules), setup, identity)
    }
}
