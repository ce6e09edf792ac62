//! `undercroft replay`: plays a recording back, verifies it, or writes it as an asciicast.

use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};

use super::common::{Common, report_problems};
use super::saved::RunChoice;
use super::{output, play};
use crate::app::{self, App, Environment};
use crate::cast;
use crate::config::{ConfigSources, check_untrusted_rules, is_built_in_ruleset};
use crate::game::ENGINE_REVISION;
use crate::session::{self, OpenedRecording, Verification};
use crate::store::write_new_file;
use crate::text::counted;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    run: RunChoice,
    /// Play the stored actions again, and name the first turn that differs
    #[arg(long)]
    verify: bool,
    /// Write the dashboard to a new file as an asciicast, which asciinema plays
    #[arg(long, value_name = "FILE", conflicts_with = "verify")]
    cast: Option<PathBuf>,
    /// The first turn of the cast
    #[arg(long, value_name = "TURN", requires = "cast")]
    from: Option<u64>,
    /// The last turn of the cast
    #[arg(long, value_name = "TURN", requires = "cast")]
    to: Option<u64>,
}

pub fn run(args: &Args, common: &Common) -> anyhow::Result<()> {
    let opened = args.run.open_or_latest(common)?;
    if args.verify {
        verify(&opened)
    } else if let Some(path) = &args.cast {
        write_cast(&opened, path, args, common)
    } else {
        play_back(opened, common)
    }
}

fn verify(opened: &OpenedRecording) -> anyhow::Result<()> {
    let verdict = session::verify(&opened.recording, check_untrusted_rules)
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

fn play_back(opened: OpenedRecording, common: &Common) -> anyhow::Result<()> {
    let sources = with_look_of(&opened, common.sources());
    let loaded = sources.load();
    let surroundings = Environment {
        sources,
        ..play::surroundings(common, &loaded)?
    };
    report_problems(&loaded)?;
    app::run(App::replay(surroundings, loaded, opened))?;
    Ok(())
}

fn write_cast(
    opened: &OpenedRecording,
    path: &Path,
    args: &Args,
    common: &Common,
) -> anyhow::Result<()> {
    let loaded = with_look_of(opened, common.sources()).load();
    report_problems(&loaded)?;
    let turns = args.from.unwrap_or(0)..=args.to.unwrap_or(u64::MAX);
    let steps = cast::steps_of_turns(&opened.recording, turns)?;
    let settings = &loaded.config.settings;
    write_new_file(path, |out| {
        cast::write(&opened.recording, steps, settings, out)
    })
    .with_context(|| format!("cannot write {}", path.display()))
}

/// Adds the recording's ruleset, for its look. A path from someone else's recording is never opened.
fn with_look_of(opened: &OpenedRecording, sources: ConfigSources) -> ConfigSources {
    let ruleset = &opened.recording.header.identity.ruleset;
    if is_built_in_ruleset(ruleset) {
        sources.with_ruleset(ruleset)
    } else {
        sources
    }
}
