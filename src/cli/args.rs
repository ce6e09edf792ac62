use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches, Parser};

use super::common::Common;
use super::{config, log, map, output, play, replay, saved, scores, simulate, tune};

pub const EXAMPLES: &str = "\
Examples:
  undercroft                                Play, or go on with the saved run
  undercroft --rules orb                    A five-minute first game
  undercroft --new --seed moria             Start again, on a seed that can be shared
  undercroft config edit                    Remap keys, tune gold and monsters
  undercroft config set gold.max '*2'       Change one setting
  undercroft --new --mod sprint --mod hard  A short game, made harder
  undercroft tune --win-rate 15             Find the monster strength for a win rate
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
    /// Every level gets its own `--set` and `--mod`, because clap keeps a global option's values from only one of them.
    pub fn definition() -> Command {
        fn spread(command: Command, repeated: &[Arg]) -> Command {
            command.mut_subcommands(|subcommand| spread(subcommand.args(repeated), repeated))
        }
        let command = Self::command();
        let is_repeated = |argument: &&Arg| ["mods", "sets"].contains(&argument.get_id().as_str());
        let repeated: Vec<Arg> = command
            .get_arguments()
            .filter(is_repeated)
            .cloned()
            .collect();
        spread(command, &repeated)
    }

    /// Exits on bad usage.
    pub fn of_process() -> Self {
        let matches = Self::definition()
            .try_get_matches()
            .unwrap_or_else(|error| output::usage_error(error));
        let mut args = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        let gathered = |id| {
            let levels = std::iter::successors(Some(&matches), |level: &&ArgMatches| {
                Some(level.subcommand()?.1)
            });
            levels
                .flat_map(|level| level.get_many(id).unwrap_or_default())
                .cloned()
                .collect()
        };
        args.common.mods = gathered("mods");
        args.common.sets = gathered("sets");
        args
    }
}

#[derive(Debug, clap::Subcommand)]
pub enum Subcommand {
    /// Change, check or print the config
    #[command(subcommand)]
    Config(config::Command),
    /// Print the key bindings in force
    Keys,
    /// Print generated floors
    Map(map::Args),
    /// Let a bot play many games, and report on the balance
    Simulate(simulate::Args),
    /// Find the value of a constant that gives the bot a win rate
    Tune(tune::Args),
    /// Watch a bot play
    Watch(play::WatchArgs),
    /// Print where the saved run stands
    Status(saved::Args),
    /// Print the log of a run, or the lines that a query finds
    Log(log::Args),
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
