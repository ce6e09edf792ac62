use super::args::Common;

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _common: &Common) -> anyhow::Result<()> {
    anyhow::bail!("simulating is not built yet")
}
