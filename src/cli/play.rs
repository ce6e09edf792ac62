//! The commands that take over the terminal: playing, and watching a bot.

use std::io::{IsTerminal, stdin, stdout};

use anyhow::ensure;

use super::bot_games::BotName;
use super::common::{Common, report_problems, terminal_capabilities};
use super::output;
use crate::app::{self, App, Environment, RunAtExit, RunRequest};
use crate::config::{ConfigSources, LoadedConfig};
use crate::screen::FrontEnd;

#[derive(Debug, Default, PartialEq, clap::Args)]
#[group(skip)]
pub struct Args {
    /// Start a new run; asks before it replaces a saved one
    #[arg(long)]
    new: bool,
    /// Allow cheats: reveal the map, heal, jump floors. Such a run is never ranked
    #[arg(long)]
    wizard: bool,
    /// Start a wizard's run on this floor
    #[arg(long, value_name = "N", requires = "wizard", value_parser = clap::value_parser!(u32).range(1..))]
    depth: Option<u32>,
}

#[derive(Debug, clap::Args)]
pub struct WatchArgs {
    /// Which bot plays
    #[arg(long, value_enum, default_value = "skilled")]
    bot: BotName,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let loaded = common.sources().load();
    let surroundings = surroundings(common, &loaded)?;
    // The game offers to play on past a mistake in a file, but not past one that was just typed.
    if has_mistake_in_options(&surroundings.sources, &loaded) {
        report_problems(&loaded)?;
    }

    let floors = loaded.config.rules.dungeon.floors;
    ensure!(
        args.depth.is_none_or(|depth| depth <= floors),
        "--depth is too deep: `dungeon.floors` is {floors}"
    );
    let request = RunRequest {
        wants_new_run: args.new,
        wizard: args.wizard,
        depth: args.depth,
        ..run_request(&common.hero()?, common, &loaded)
    };

    let app = App::play(surroundings, loaded, request)?;
    if let RunAtExit::Saved { hero, turn } = app::run(app)? {
        output::note(format_args!(
            "Saved {hero}'s run at turn {turn}. Start undercroft again to go on."
        ));
    }
    Ok(())
}

pub fn watch(args: &WatchArgs, common: &Common) -> anyhow::Result<()> {
    let loaded = common.load_config()?;
    let name = common.name.as_deref().unwrap_or("Bot");
    let request = run_request(name, common, &loaded);
    let app = App::watch(
        surroundings(common, &loaded)?,
        loaded,
        &request,
        args.bot.into(),
    );
    app::run(app)?;
    Ok(())
}

/// Collects what the app needs from outside, and fails if the dashboard has no terminal.
pub fn surroundings(common: &Common, loaded: &LoadedConfig) -> anyhow::Result<Environment> {
    let is_dumb_terminal = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    let wants_lines = common.screen_reader || loaded.config.settings.ui.screen_reader;
    let front_end = if wants_lines || is_dumb_terminal {
        FrontEnd::Spoken
    } else {
        FrontEnd::Drawn
    };
    ensure!(
        front_end == FrontEnd::Spoken || (stdin().is_terminal() && stdout().is_terminal()),
        "this needs a terminal, but standard input or output is not one; \
         --screen-reader plays through pipes"
    );
    Ok(Environment {
        front_end,
        sources: common.sources(),
        data: common.data_dir()?,
        capabilities: terminal_capabilities(),
    })
}

fn has_mistake_in_options(sources: &ConfigSources, loaded: &LoadedConfig) -> bool {
    let is_file_missing = sources.file.as_ref().is_some_and(|file| !file.exists());
    let mut errors = loaded.errors();
    let has_bad_option = errors.any(|error| error.place.origin.starts_with("--"));
    has_bad_option || (sources.file_is_named && is_file_missing)
}

fn run_request(name: &str, common: &Common, loaded: &LoadedConfig) -> RunRequest {
    RunRequest {
        seed: common.seed.clone(),
        ..RunRequest::from_config(name, &loaded.config)
    }
}
