//! `status`, and the saved run, read without changing it, even while it is being played.

use std::path::Path;

use anyhow::{Context, ensure};
use serde_json::json;

use super::common::Common;
use super::output;
use crate::session::{self, Run, Tape};
use crate::store::scores::Scores;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn saved_run(common: &Common) -> anyhow::Result<Option<Run>> {
    let found = session::load(&common.data_dir()?, &common.hero()?);
    found
        .faults
        .iter()
        .for_each(|fault| output::note(format_args!("undercroft: {fault}")));
    ensure!(
        found.run.is_some() || found.faults.is_empty(),
        "the saved run cannot be opened"
    );
    Ok(found.run)
}

/// The recording in `file`, or else the hero's saved run, or else their last finished one.
pub fn tape(file: Option<&Path>, common: &Common) -> anyhow::Result<Tape> {
    if let Some(file) = file {
        return Ok(Tape::open(file)?);
    }
    if let Some(run) = saved_run(common)? {
        return Ok(Tape {
            recording: run.recording(),
            allows_practice: run.is_over(),
        });
    }
    let data = common.data_dir()?;
    let hero = common.hero()?;
    let last = Scores::read(&data)
        .runs
        .into_iter()
        .rfind(|run| run.name == hero);
    Ok(Tape::open(
        &data.recording(
            &last
                .with_context(|| format!("{hero} has no saved or finished run"))?
                .stem,
        ),
    )?)
}

pub fn status(args: &Args, common: &Common) -> anyhow::Result<()> {
    let name = common.hero()?;
    let run = saved_run(common)?
        .filter(|run| !run.is_over())
        .with_context(|| format!("{name} has no saved run"))?;
    let view = run.view();
    let hero = run.view().hero();
    let seed = &view.setup().seed;
    let turn = view.turn();
    let depth = view.depth();
    let rules = &run.identity.ruleset;
    if args.json {
        return Ok(output::json(&json!({
            "name": name, "seed": seed, "rules": rules, "turn": turn, "depth": depth, "gold": hero.gold,
            "hp": hero.hp, "max_hp": hero.max_hp, "level": hero.level, "x": hero.pos.x, "y": hero.pos.y,
            "class": view.class(), "region": view.region().map(|stretch| stretch.id),
        }))?);
    }
    output::line(format_args!(
        "{name}, playing {} with seed {seed}",
        crate::text::clean(rules)
    ))?;
    Ok(output::line(format_args!(
        "Depth {depth}  Gold {}  HP {}/{}  Lv {}  Turn {turn}",
        hero.gold, hero.hp, hero.max_hp, hero.level
    ))?)
}
