//! `log`: any run's messages, or those that a query finds.

use std::io::{BufWriter, IsTerminal, Write, stderr, stdout};
use std::path::PathBuf;

use anyhow::anyhow;
use serde_json::{Value, json};

use super::common::Common;
use super::{output, saved};
use crate::text::{Entry, Query, Totals};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A recording; by default that of the hero's saved run, or else of the last finished one
    recording: Option<PathBuf>,
    /// Only the lines that match, such as 'gold|ring -miss floor:3..5'
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    find: Option<Query>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let tape = saved::tape(args.recording.as_deref(), common)?;
    let log = tape
        .recording
        .log()
        .map_err(|cause| anyhow!("the recording {cause}"))?;
    let found = args.find.clone().unwrap_or_default().select(&log);
    let entries = || found.iter().map(|&index| &log.entries()[index]);
    let mut out = BufWriter::new(stdout().lock());
    for entry in entries() {
        if args.json {
            writeln!(out, "{}", as_json(entry))
        } else {
            writeln!(out, "{entry}")
        }?;
    }
    out.flush()?;
    if args.find.is_some() && !args.json && stderr().is_terminal() {
        output::note(Totals::of(entries()));
    }
    Ok(())
}

fn as_json(Entry { message, count }: &Entry) -> Value {
    let mut line = json!({
        "turn": message.turn, "depth": message.depth, "kind": message.kind.name(), "text": message.text, "count": count,
    });
    if let Some(amount) = message.gist.amount {
        line["amount"] = amount.number().into();
    }
    if let Some(hp) = message.gist.hp_left {
        line["hp_left"] = hp.into();
    }
    line
}
