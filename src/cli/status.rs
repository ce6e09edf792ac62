//! `undercroft status`: prints where the saved run stands.

use anyhow::bail;
use serde_json::json;

use super::common::Common;
use super::{output, saved};
use crate::text::sanitized;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let name = common.hero()?;
    let run = match saved::load_run(common)? {
        Some(run) if !run.is_over() => run,
        _ => bail!("{name} has no saved run"),
    };
    let view = run.view();
    let hero = view.hero();
    let seed = &view.setup().seed;
    let turn = view.turn();
    let depth = view.depth();
    let ruleset = &run.identity.ruleset;

    if args.json {
        output::json(&json!({
            "name": name,
            "seed": seed,
            "rules": ruleset,
            "turn": turn,
            "depth": depth,
            "gold": hero.gold,
            "hp": hero.hp,
            "max_hp": hero.max_hp,
            "level": hero.level,
            "x": hero.pos.x,
            "y": hero.pos.y,
            "class": view.class(),
            "region": view.region().map(|region| region.id),
        }))?;
    } else {
        let ruleset = sanitized(ruleset);
        output::line(format_args!("{name}, playing {ruleset} with seed {seed}"))?;
        output::line(format_args!(
            "Depth {depth}  Gold {}  HP {}/{}  Lv {}  Turn {turn}",
            hero.gold, hero.hp, hero.max_hp, hero.level
        ))?;
    }
    Ok(())
}
