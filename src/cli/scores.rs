//! `undercroft scores`: prints the finished runs.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io;

use serde_json::{Value, json};

use super::common::Common;
use super::output;
use crate::store::DataDir;
use crate::store::scores::{Score, Scores};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Also list unranked runs, such as a wizard's, or one whose rules were changed partway
    #[arg(long)]
    all: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let data = common.data_dir()?;
    let scores = Scores::read(&data);
    for error in &scores.errors {
        output::error(error);
    }
    if args.json {
        output::json(&to_json(&scores, args, &data))?;
    } else {
        print_tables(&scores, args)?;
    }
    Ok(())
}

fn print_tables(scores: &Scores, args: &Args) -> io::Result<()> {
    let mut tables = scores.tables();
    if args.all {
        tables.extend(scores.unranked());
    }
    if tables.is_empty() {
        output::note("No ranked run has ended yet.");
    }
    for (index, table) in tables.iter().enumerate() {
        if index > 0 {
            output::line("")?;
        }
        output::line(&table.title)?;
        output::line(table.lines().join("\n"))?;
    }
    Ok(())
}

/// Lists the runs of all tables together, best first.
fn to_json(scores: &Scores, args: &Args, data: &DataDir) -> Value {
    let mut ranks = BTreeMap::new();
    for table in scores.tables() {
        for (index, run) in table.runs.into_iter().enumerate() {
            ranks.insert(&run.stem, index + 1);
        }
    }

    let mut runs: Vec<&Score> = scores.runs.iter().collect();
    runs.retain(|run| run.ranked || args.all);
    runs.sort_by_key(|run| Reverse(run.score));
    runs.into_iter()
        .map(|run| run_to_json(run, ranks.get(&run.stem).copied(), data))
        .collect()
}

fn run_to_json(run: &Score, rank: Option<usize>, data: &DataDir) -> Value {
    let class = (!run.class.is_empty()).then_some(&run.class);
    json!({
        "name": run.name,
        "seed": run.seed,
        "rules": run.ruleset,
        "rules_id": run.rules_id,
        "rank": rank,
        "score": run.score,
        "depth": run.depth,
        "turns": run.turns,
        "outcome": run.outcome,
        "ending": run.ending,
        "date": run.date,
        "class": class,
        "recording": data.recording_path(&run.stem).to_string_lossy(),
    })
}
