//! `completions` and `man`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;

use super::args::Args;

pub fn completions(shell: Shell) -> anyhow::Result<()> {
    // Into memory first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::command(), "undercroft", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

pub fn man() -> anyhow::Result<()> {
    Ok(Man::new(Args::command()).render(&mut io::stdout())?)
}
