//! The command line. Each subcommand has a file.
//!
//! The doc comments on the arguments are the text of `--help` and of the manual page.

mod args;
mod bestiary;
mod bot_games;
mod charts;
mod common;
mod completions;
mod config;
mod config_search;
mod editor;
mod keys;
mod log;
mod manual;
mod map;
mod numbers;
mod output;
mod play;
mod replay;
mod review;
mod saved;
mod scores;
mod simulate;
mod status;
mod tune;

use std::io;
use std::process::ExitCode;

use clap::CommandFactory;
use clap::error::ErrorKind;

use args::{Args, Subcommand};
use common::AlreadyReported;

use crate::text::sanitized;

/// Runs Undercroft with this process's arguments. The exit code is 0 when done, 1 on failure and
/// 2 for bad usage.
pub fn run() -> ExitCode {
    match dispatch(Args::parse_or_exit()) {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has had all that it wants.
        Err(error) if is_broken_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<AlreadyReported>() => ExitCode::FAILURE,
        Err(error) => {
            output::error(sanitized(&format!("{error:#}")));
            ExitCode::FAILURE
        }
    }
}

fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let io_error = error.downcast_ref::<io::Error>();
    io_error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn dispatch(args: Args) -> anyhow::Result<()> {
    let common = &args.common;
    let Some(subcommand) = args.subcommand else {
        return play::run(&args.play, common);
    };
    if args.play != play::Args::default() {
        let message = "--new, --wizard and --depth are for playing, and take no command";
        let error = Args::command().error(ErrorKind::ArgumentConflict, message);
        error.exit();
    }

    match subcommand {
        Subcommand::Config(command) => config::run(command, common),
        Subcommand::Keys => keys::run(common),
        Subcommand::Map(args) => map::run(&args, common),
        Subcommand::Bestiary(args) => bestiary::run(&args, common),
        Subcommand::Simulate(args) => simulate::run(&args, common),
        Subcommand::Tune(args) => tune::run(&args, common),
        Subcommand::Watch(args) => play::watch(&args, common),
        Subcommand::Status(args) => status::run(&args, common),
        Subcommand::Log(args) => log::run(&args, common),
        Subcommand::Scores(args) => scores::run(&args, common),
        Subcommand::Replay(args) => replay::run(&args, common),
        Subcommand::Review(args) => review::run(&args, common),
        Subcommand::Completions { shell } => completions::run(shell),
        Subcommand::Man => manual::run(),
    }
}
