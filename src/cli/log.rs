//! `undercroft log`: prints a run's messages, or those that a query finds.

use std::collections::BTreeSet;
use std::io::{IsTerminal, stderr};

use anyhow::anyhow;
use serde_json::{Value, json};

use super::common::Common;
use super::output;
use super::saved::RunChoice;
use crate::text::{LogEntry, LogQuery, LogTotals, MessageKind};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunChoice,
    /// Only the lines that match, such as 'gold|ring -miss floor:3..5'
    #[arg(long, value_name = "QUERY", allow_hyphen_values = true)]
    find: Option<LogQuery>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let opened = args.run.open_or_latest(common)?;
    let log = opened
        .recording
        .log()
        .map_err(|cause| anyhow!("the recording {cause}"))?;

    // The default query finds every line.
    let query = args.find.clone().unwrap_or_default();
    let indices = query.matching_indices(&log);
    let found: Vec<&LogEntry> = indices.iter().map(|&index| &log.entries()[index]).collect();

    if args.json {
        output::lines(found.iter().map(|entry| to_json(entry)))?;
    } else {
        output::lines(&found)?;
    }

    if args.find.is_some() && !args.json && stderr().is_terminal() {
        output::note(LogTotals::of(found));
    }
    Ok(())
}

fn to_json(entry: &LogEntry) -> Value {
    let message = &entry.message;
    let mut line = json!({
        "turn": message.turn,
        "depth": message.depth,
        "kind": message.kind.name(),
        "text": message.text,
        "count": entry.count,
    });
    if !message.facts.other_kinds.is_empty() {
        let kinds: BTreeSet<&str> = message.kinds().map(MessageKind::name).collect();
        line["kinds"] = json!(kinds);
    }
    if let Some(amount) = message.facts.amount {
        line["amount"] = amount.number().into();
    }
    if let Some(source) = &message.facts.source {
        line["source"] = json!(source);
    }
    if let Some(culprit) = &message.facts.caused_by {
        line["caused_by"] = json!(culprit);
    }
    if let Some(hp) = message.facts.hp_left {
        line["hp_left"] = hp.into();
    }
    line
}
