//! `undercroft replay`: plays a recording back, or verifies it.

use anyhow::{anyhow, bail};

use super::common::{Common, report_problems};
use super::saved::RunChoice;
use super::{output, play};
use crate::app::{self, App, Environment};
use crate::config::{check_untrusted_rules, is_built_in_ruleset};
use crate::game::ENGINE_REVISION;
use crate::session::{self, OpenedRecording, Verification};
use crate::text::counted;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunChoice,
    /// Play the stored actions again, and name the first turn that differs
    #[arg(long)]
    verify: bool,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let tape = args.run.open_or_latest(common)?;
    if args.verify {
        verify(&tape)
    } else {
        play_back(tape, common)
    }
}

fn verify(tape: &OpenedRecording) -> anyhow::Result<()> {
    let verdict = session::verify(&tape.recording, check_untrusted_rules)
        .map_err(|cause| anyhow!("the recording {cause}"))?;
    match verdict {
        Verification::Same { turns } => {
            let turns = counted(turns, "turn");
            output::line(format_args!("Verified: all {turns} match."))?;
            Ok(())
        }
        Verification::Differs { turn } => {
            bail!("the recording differs from its actions at turn {turn}")
        }
        Verification::EngineChanged { recorded } => bail!(
            "the rules' code has changed since this was recorded \
             (revision {recorded}, now {ENGINE_REVISION}), so it can be watched but not verified"
        ),
    }
}

fn play_back(tape: OpenedRecording, common: &Common) -> anyhow::Result<()> {
    let mut sources = common.sources();
    // The ruleset is loaded for its look. A path from someone else's recording is never opened.
    let ruleset = &tape.recording.header.identity.ruleset;
    if is_built_in_ruleset(ruleset) {
        sources = sources.with_ruleset(ruleset);
    }
    let loaded = sources.load();
    let surroundings = Environment {
        sources,
        ..play::surroundings(common, &loaded)?
    };
    report_problems(&loaded)?;
    app::run(App::replay(surroundings, loaded, tape))?;
    Ok(())
}
