use std::path::PathBuf;

use anyhow::{anyhow, bail};

use super::common::{Common, reported};
use super::{output, play, saved};
use crate::app::{self, App};
use crate::config::{is_built_in, vet};
use crate::game::ENGINE_REVISION;
use crate::session::{Verdict, verify};
use crate::text::counted;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A recording; by default that of the hero's saved run, or else of the last finished one
    file: Option<PathBuf>,
    /// Play the stored actions again, and name the first turn that differs
    #[arg(long)]
    verify: bool,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let tape = saved::tape(args.file.as_deref(), common)?;
    if args.verify {
        return match verify(&tape.recording, vet)
            .map_err(|cause| anyhow!("the recording {cause}"))?
        {
            Verdict::Same { turns } => Ok(output::line(format_args!(
                "Verified: all {} match.",
                counted(turns, "turn")
            ))?),
            Verdict::Differs { turn } => {
                bail!("the recording differs from its actions at turn {turn}")
            }
            Verdict::EngineChanged { recorded } => bail!(
                "the rules' code has changed since this was recorded (revision {recorded}, now {ENGINE_REVISION}), \
                 so it can be watched but not verified"
            ),
        };
    }
    let mut surroundings = play::surroundings(common)?;
    // For the ruleset's look. A path from someone else's recording is never opened.
    let ruleset = &tape.recording.header.identity.ruleset;
    if is_built_in(ruleset) {
        surroundings.sources = surroundings.sources.with_ruleset(ruleset);
    }
    let loaded = reported(surroundings.sources.load())?;
    app::run(App::replay(surroundings, loaded, tape)).map(drop)
}
