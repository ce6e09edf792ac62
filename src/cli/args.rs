//! The top level of the command line, and its parsing.

use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches, Parser};

use super::common::Common;
use super::{
    bestiary, config, log, map, output, play, replay, review, scores, simulate, status, tune,
};

pub const EXAMPLES: &str = "\
Examples:
  undercroft                                Play, or go on with the saved run
  undercroft --screen-reader                Play in plain lines, by ear or through pipes
  undercroft --rules orb                    A five-minute first game
  undercroft --new --seed moria             Start again, on a seed that can be shared
  undercroft config edit                    Remap keys, tune gold and monsters
  undercroft config search shop prices      Find a setting by plain words
  undercroft config set gold.max '*2'       Change one setting
  undercroft --new --mod sprint --mod hard  A short game, made harder
  undercroft bestiary --depth 9             See what lives on a floor, and how strong it is
  undercroft tune --win-rate 15             Find the monster strength for a win rate
  undercroft --set gold.max=300 simulate --compare
                                            See what a change does to the game
  undercroft log | grep gold                Search the log of the saved run";

/// A roguelike for the terminal: 26 floors, gold, monsters and the Amulet of Yendor. To play by ear, add --screen-reader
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
    /// Returns the whole command line's definition. Every subcommand gets a `--set` and a `--mod`
    /// of its own, because clap keeps a global option's values from only one level.
    pub fn definition() -> Command {
        let command = Self::command();
        let repeatable: Vec<Arg> = command
            .get_arguments()
            .filter(|argument| argument.get_id() == "mods" || argument.get_id() == "sets")
            .cloned()
            .collect();
        add_to_subcommands(command, &repeatable)
    }

    /// Parses this process's arguments, and exits on bad usage.
    pub fn parse_or_exit() -> Self {
        let matches = Self::definition()
            .try_get_matches()
            .unwrap_or_else(|error| output::exit_with_usage_error(&error));
        let mut args = Self::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        args.common.mods = values_at_every_level(&matches, "mods");
        args.common.sets = values_at_every_level(&matches, "sets");
        args
    }
}

fn add_to_subcommands(command: Command, arguments: &[Arg]) -> Command {
    command.mut_subcommands(|subcommand| add_to_subcommands(subcommand.args(arguments), arguments))
}

/// Collects the values of the option `id` from before, between and after the subcommands.
fn values_at_every_level(matches: &ArgMatches, id: &str) -> Vec<String> {
    let mut values: Vec<String> = matches.get_many(id).unwrap_or_default().cloned().collect();
    if let Some((_, inner)) = matches.subcommand() {
        values.extend(values_at_every_level(inner, id));
    }
    values
}

#[derive(Debug, clap::Subcommand)]
pub enum Subcommand {
    /// Search, change, check or print the settings
    #[command(subcommand)]
    Config(config::Command),
    /// Print your key bindings
    Keys,
    /// Print generated floors
    Map(map::Args),
    /// Print the monsters with their real strength, and the settings that change them
    Bestiary(bestiary::Args),
    /// Let a bot play many games, and report where and how they end, and where the gold goes
    Simulate(simulate::Args),
    /// Find the value of a setting at which the bot wins as often as you ask
    Tune(tune::Args),
    /// Watch a bot play
    Watch(play::WatchArgs),
    /// Print the floor, health and gold of the saved run
    Status(status::Args),
    /// Print the log of a run, or the lines that a query finds
    Log(log::Args),
    /// Print finished runs, best first
    Scores(scores::Args),
    /// Play or verify a recording, or write it as an asciicast
    Replay(replay::Args),
    /// Say where a run was lost, and what would have saved it
    Review(review::Args),
    /// Print a script of completions for a shell
    Completions {
        /// The shell: bash, zsh, fish, elvish or powershell
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    Man,
}
