//! `completions` and `man`.

use std::io::{self, Write};

use clap::builder::StyledStr;
use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, italic, roman};

use super::args::{Args, EXAMPLES};

pub fn completions(shell: Shell) -> anyhow::Result<()> {
    // Into memory first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::definition(), "undercroft", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// One page for all commands, since `cargo install` can install no others.
pub fn man() -> anyhow::Result<()> {
    let command = Args::command();
    let out = &mut io::stdout();
    let page = Man::new(command.clone());
    for section in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_options_section,
    ] {
        section(&page, out)?;
    }
    let mut rest = Roff::new();
    rest.control("SH", ["COMMANDS"]);
    command
        .get_subcommands()
        .for_each(|subcommand| describe(subcommand, "", &mut rest));
    rest.control("SH", ["EXAMPLES"]).control("nf", []);
    EXAMPLES
        .lines()
        .skip(1)
        .for_each(|line| _ = rest.text([roman(line.strip_prefix("  ").unwrap_or(line))]));
    Ok(rest.control("fi", []).to_writer(out)?)
}

fn describe(command: &Command, parent: &str, page: &mut Roff) {
    let name = format!("{parent}{} ", command.get_name());
    let text =
        |help: Option<&StyledStr>| [roman(help.map(ToString::to_string).unwrap_or_default())];
    page.control("TP", [])
        .text([bold(name.trim_end())])
        .text(text(command.get_about()))
        .control("RS", []);
    for argument in command.get_arguments() {
        let flag = argument
            .get_long()
            .map(|long| format!("--{long} "))
            .unwrap_or_default();
        let value = argument
            .get_value_names()
            .filter(|_| argument.get_action().takes_values())
            .unwrap_or_default();
        page.control("TP", [])
            .text([bold(flag), italic(value.join(" "))])
            .text(text(argument.get_help()));
    }
    page.control("RE", []);
    command
        .get_subcommands()
        .for_each(|subcommand| describe(subcommand, &name, page));
}
