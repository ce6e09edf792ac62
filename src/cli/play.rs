//! The commands that take over the terminal: playing, watching and replaying.

use std::io::{IsTerminal, stdin, stdout};

use anyhow::ensure;

use super::common::Common;
use super::games::BotName;
use super::output;
use crate::app::{self, App, Farewell, RunRequest, Surroundings};
use crate::config::Loaded;
use crate::ui::Capabilities;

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

pub fn surroundings(common: &Common) -> anyhow::Result<Surroundings> {
    ensure!(
        stdin().is_terminal() && stdout().is_terminal(),
        "this needs a terminal, but standard input or output is not one"
    );
    ensure!(
        std::env::var_os("TERM").is_none_or(|term| term != "dumb"),
        "this needs a terminal that can move its cursor, but TERM is `dumb`"
    );
    let abilities = Capabilities::detect(|name| std::env::var(name).ok());
    Ok(Surroundings {
        sources: common.sources(),
        data: common.data_dir()?,
        abilities,
    })
}

fn request(name: &str, common: &Common, loaded: &Loaded) -> RunRequest {
    RunRequest {
        seed: common.seed.clone(),
        ..RunRequest::of(name, &loaded.config)
    }
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let surroundings = surroundings(common)?;
    let sources = &surroundings.sources;
    let loaded = sources.load();
    // The game offers to play on past a mistake in a file, but not past one in the command just typed.
    let is_missing =
        sources.file_is_named && sources.file.as_ref().is_some_and(|file| !file.exists());
    let loaded = if is_missing
        || loaded
            .errors()
            .any(|error| error.place.origin.starts_with("--"))
    {
        super::common::reported(loaded)?
    } else {
        loaded
    };
    let floors = loaded.config.rules.dungeon.floors;
    ensure!(
        args.depth.is_none_or(|depth| depth <= floors),
        "--depth is too deep: `dungeon.floors` is {floors}"
    );
    let request = RunRequest {
        new: args.new,
        wizard: args.wizard,
        depth: args.depth,
        ..request(&common.hero()?, common, &loaded)
    };
    if let Farewell::Saved { hero, turn } = app::run(App::play(surroundings, loaded, request)?)? {
        output::note(format_args!(
            "Saved {hero}'s run at turn {turn}. Start undercroft again to go on."
        ));
    }
    Ok(())
}

pub fn watch(args: &WatchArgs, common: &Common) -> anyhow::Result<()> {
    let loaded = common.load()?;
    let request = request(common.name.as_deref().unwrap_or("Bot"), common, &loaded);
    app::run(App::watch(
        surroundings(common)?,
        loaded,
        &request,
        args.bot.into(),
    ))
    .map(drop)
}
