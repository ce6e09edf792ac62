use std::sync::Arc;

use crate::config::Config;
use crate::game::Setup;
use crate::rng::Seed;
use crate::session::Run;
use crate::store::{self, Identity};

/// Random seeds stay short enough to read out to a friend.
const RANDOM_SEEDS: u64 = 1_000_000_000;

/// The run that the player asked for, on the command line or in the menu.
#[derive(Clone, Debug)]
pub struct RunRequest {
    pub name: String,
    pub ruleset: String,
    pub seed: Option<Seed>,
    /// A new run even if there is a saved one.
    pub new: bool,
    pub wizard: bool,
    pub depth: Option<u32>,
}

impl RunRequest {
    pub fn plain(name: &str, ruleset: &str) -> Self {
        Self { name: name.to_owned(), ruleset: ruleset.to_owned(), seed: None, new: false, wizard: false, depth: None }
    }

    pub fn start(&self, config: &Config) -> Run {
        let seed = self.seed.clone().unwrap_or_else(|| (store::entropy() % RANDOM_SEEDS).into());
        let setup = Setup { wizard: self.wizard, depth: self.depth.unwrap_or(1), ..Setup::new(&self.name, seed) };
        Run::start(Arc::clone(&config.rules), setup, Identity::fresh(&config.ruleset))
    }
}
