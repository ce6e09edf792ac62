//! The command line. Each subcommand has a file.

mod args;
mod common;
mod config;
mod editor;
mod games;
mod keys;
mod log;
mod manual;
mod map;
mod output;
mod pen;
mod play;
mod replay;
mod saved;
mod scores;
mod simulate;
mod tune;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::CommandFactory;

use args::{Args, Subcommand};
use common::Reported;

use crate::text::clean;

/// Runs Undercroft with this process's arguments. The exit code is 0 when done, 1 on failure and
/// 2 for bad usage.
pub fn run() -> ExitCode {
    let Err(error) = dispatch(Args::of_process()) else {
        return ExitCode::SUCCESS;
    };
    if error
        .downcast_ref::<std::io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    if !error.is::<Reported>() {
        output::note(format_args!("undercroft: {}", clean(&format!("{error:#}"))));
    }
    ExitCode::FAILURE
}

fn dispatch(args: Args) -> anyhow::Result<()> {
    let common = &args.common;
    match args.subcommand {
        None => play::run(&args.play, common),
        Some(_) if args.play != play::Args::default() => Args::command()
            .error(
                clap::error::ErrorKind::ArgumentConflict,
                "--new, --wizard and --depth are for playing, and take no command",
            )
            .exit(),
        Some(Subcommand::Status(args)) => saved::status(&args, common),
        Some(Subcommand::Log(args)) => log::run(&args, common),
        Some(Subcommand::Scores(args)) => scores::run(&args, common),
        Some(Subcommand::Replay(args)) => replay::run(&args, common),
        Some(Subcommand::Watch(args)) => play::watch(&args, common),
        Some(Subcommand::Completions { shell }) => manual::completions(shell),
        Some(Subcommand::Man) => manual::man(),
        Some(Subcommand::Config(command)) => config::run(command, common),
        Some(Subcommand::Simulate(args)) => simulate::run(&args, common),
        Some(Subcommand::Tune(args)) => tune::run(&args, common),
        Some(Subcommand::Keys) => keys::run(common),
        Some(Subcommand::Map(args)) => map::run(&args, common),
    }
}
