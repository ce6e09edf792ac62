use std::path::PathBuf;

use anyhow::Context as _;
use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches, Parser};
use directories::ProjectDirs;

use super::{Reported, config, map, output, play, replay, saved, scores, simulate};
use crate::config::{Loaded, Sources};
use crate::rng::Seed;
use crate::store::{DataDir, hero_name};

pub const EXAMPLES: &str = "\
Examples:
  undercroft                                Play, or go on with the saved run
  undercroft --rules orb                    A five-minute first game
  undercroft --new --seed moria             Start again, on a seed that can be shared
  undercroft config edit                    Remap keys, tune gold and monsters
  undercroft --set gold.max=300 simulate --compare
                                            See what a change does to the game
  undercroft log | grep gold                Search the log of the saved run";

/// A roguelike for the terminal: 26 floors, gold, monsters and the Amulet of Yendor
#[derive(Debug, Parser)]
#[command(name = "undercroft", version, after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
    #[command(flatten)]
    pub play: play::Args,
    #[command(flatten)]
    pub common: Common,
}

impl Args {
    /// Every level gets its own `--set`, because clap keeps a global option's values from only one of them.
    pub fn definition() -> Command {
        fn spread(command: Command, set: &Arg) -> Command {
            command.mut_subcommands(|subcommand| spread(subcommand.arg(set), set))
        }
        let command = Self::command();
        let set =
            command.get_arguments().find(|argument| argument.get_id() == "sets").expect("`Common` has it").clone();
        spread(command, &set)
    }

    /// Exits on bad usage.
    pub fn of_process() -> Self {
        let matches = Self::definition().get_matches();
        let mut args = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let levels = std::iter::successors(Some(&matches), |level: &&ArgMatches| Some(level.subcommand()?.1));
        args.common.sets = levels.flat_map(|level| level.get_many("sets").unwrap_or_default()).cloned().collect();
        args
    }
}

#[derive(Debug, clap::Subcommand)]
pub enum Subcommand {
    /// Find, create, edit, check or print the config
    #[command(subcommand)]
    Config(config::Command),
    /// Print the key bindings in force
    Keys,
    /// Print generated floors
    Map(map::Args),
    /// Let a bot play many games, and report on the balance
    Simulate(simulate::Args),
    /// Watch a bot play
    Watch(play::WatchArgs),
    /// Print where the saved run stands
    Status(saved::Args),
    /// Print the whole log of the saved run, or else of the last one
    Log(saved::Args),
    /// Print finished runs, best first
    Scores(scores::Args),
    /// Play or verify a recording
    Replay(replay::Args),
    /// Print a script of completions for a shell
    Completions {
        /// The shell: bash, zsh, fish, elvish or powershell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Options for every command")]
pub struct Common {
    /// Use this config file [env: UNDERCROFT_CONFIG]
    #[arg(long, global = true, value_name = "FILE")]
    config: Option<PathBuf>,
    /// The ruleset: amulet, orb, descent, or a file
    #[arg(long, global = true, value_name = "NAME|FILE")]
    rules: Option<String>,
    /// Change one setting, such as gold.max=300; may be repeated
    #[arg(long = "set", value_name = "KEY=VALUE")]
    sets: Vec<String>,
    /// The hero's name; each name has its own saved run
    #[arg(long, global = true, value_parser = hero_name)]
    pub name: Option<String>,
    /// A number or any word; the same seed gives the same dungeon
    #[arg(long, global = true, allow_negative_numbers = true)]
    pub seed: Option<Seed>,
    /// Keep saves, recordings and scores in this folder [env: UNDERCROFT_DATA_DIR]
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl Common {
    pub fn sources(&self) -> Sources {
        let named = self.config.clone().or_else(|| path_in("UNDERCROFT_CONFIG"));
        Sources {
            file_is_named: named.is_some(),
            file: named.or_else(|| Some(project_dirs()?.config_dir().join("config.toml"))),
            rules: self.rules.clone(),
            sets: self.sets.clone(),
        }
    }

    /// Prints every problem, and fails if one is an error.
    pub fn load(&self) -> anyhow::Result<Loaded> {
        reported(self.sources().load())
    }

    pub fn data_dir(&self) -> anyhow::Result<DataDir> {
        let named = self.data_dir.clone().or_else(|| path_in("UNDERCROFT_DATA_DIR"));
        let path = named.or_else(|| Some(project_dirs()?.data_dir().to_owned()));
        Ok(DataDir::new(&path.context("there is no home folder; name one with --data-dir")?))
    }

    /// The one named, or else the one played last, or else the login name.
    pub fn hero(&self) -> anyhow::Result<String> {
        let data = self.data_dir()?;
        let login =
            || ["USER", "LOGNAME", "USERNAME"].into_iter().find_map(|name| hero_name(&std::env::var(name).ok()?).ok());
        Ok(self.name.clone().or_else(|| data.last_hero()).or_else(login).unwrap_or_else(|| "Rogue".to_owned()))
    }
}

pub fn reported(loaded: Loaded) -> anyhow::Result<Loaded> {
    loaded.problems.iter().for_each(output::note);
    if loaded.errors().next().is_some() { Err(Reported.into()) } else { Ok(loaded) }
}

/// An empty variable counts as unset.
fn path_in(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

fn project_dirs() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "undercroft")
}
