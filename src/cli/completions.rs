//! `undercroft completions`: prints a script of completions for a shell.

use clap_complete::Shell;

use super::args::Args;
use super::output;

/// In the script for zsh, this opens the list of names that `--rules` or `--mod` takes.
const ZSH_NAME_OR_FILE: &str = ":NAME|FILE:(";

pub fn run(shell: Shell) -> anyhow::Result<()> {
    // The script goes into memory first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::definition(), "undercroft", &mut script);
    let script = String::from_utf8(script)?;

    if shell == Shell::Zsh {
        output::lines(script.lines().map(with_file_names))?;
    } else {
        output::lines(script.lines())?;
    }
    Ok(())
}

/// Makes a line of the script for zsh offer files beside the built-in names. The generator can
/// offer only one or the other.
fn with_file_names(line: &str) -> String {
    if let Some((option, action)) = line.split_once(ZSH_NAME_OR_FILE)
        && let Some((names, end)) = action.split_once(')')
    {
        format!("{option}:NAME|FILE:{{compadd {names}; _files}}{end}")
    } else {
        line.to_owned()
    }
}
