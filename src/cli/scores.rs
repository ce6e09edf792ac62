use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::common::Common;
use super::output;
use crate::store::scores::{Score, Scores};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Also list unranked runs: a wizard's, and those whose rules were changed on the way
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let data = common.data_dir()?;
    let scores = Scores::read(&data);
    scores
        .faults
        .iter()
        .for_each(|fault| output::note(format_args!("undercroft: {fault}")));
    let mut tables = scores.tables();
    let ranks: BTreeMap<&str, usize> = tables
        .iter()
        .flat_map(|table| table.runs.iter().map(|run| run.stem.as_str()).zip(1..))
        .collect();
    let mut runs: Vec<&Score> = scores
        .runs
        .iter()
        .filter(|run| run.ranked || args.all)
        .collect();
    runs.sort_by_key(|run| Reverse(run.score));
    if args.json {
        let describe = |run: &Score| {
            json!({
                "name": run.name, "seed": run.seed, "rules": run.ruleset, "rules_id": run.rules_id,
                "rank": ranks.get(run.stem.as_str()), "score": run.score, "depth": run.depth, "turns": run.turns,
                "outcome": run.outcome, "ending": run.ending, "date": run.date,
                "class": Some(&run.class).filter(|class| !class.is_empty()),
                "recording": data.recording(&run.stem).to_string_lossy(),
            })
        };
        return Ok(output::json(
            &runs.into_iter().map(describe).collect::<Value>(),
        )?);
    }
    tables.extend(scores.unranked().filter(|_| args.all));
    if tables.is_empty() {
        output::note("No ranked run has ended yet.");
    }
    for (index, table) in tables.iter().enumerate() {
        output::line(format_args!(
            "{}{}\n{}",
            if index == 0 { "" } else { "\n" },
            table.title,
            table.lines().join("\n")
        ))?;
    }
    Ok(())
}
