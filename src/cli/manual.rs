//! `undercroft completions` and `undercroft man`.

use clap::builder::StyledStr;
use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, italic, roman};

use super::args::{Args, EXAMPLES};
use super::output;

pub fn completions(shell: Shell) -> anyhow::Result<()> {
    // The script goes into memory first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Args::definition(), "undercroft", &mut script);
    Ok(output::lines(String::from_utf8(script)?.lines())?)
}

/// Prints one page for all commands, since `cargo install` can install no others.
pub fn man() -> anyhow::Result<()> {
    let command = Args::command();
    let mut roff = Vec::new();
    let out = &mut roff;

    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;

    let mut rest = Roff::new();
    // In roff, `SH` is a section's heading.
    rest.control("SH", ["COMMANDS"]);
    for subcommand in command.get_subcommands() {
        add_command(&mut rest, subcommand, subcommand.get_name());
    }
    rest.control("SH", ["EXAMPLES"]);
    add_examples(&mut rest);
    rest.to_writer(out)?;
    Ok(output::lines(String::from_utf8(roff)?.lines())?)
}

/// Describes a command and its subcommands. `name` is its full name, such as "config set".
fn add_command(page: &mut Roff, command: &Command, name: &str) {
    // `TP` begins a paragraph whose first line is its tag.
    page.control("TP", []);
    page.text([bold(name)]);
    page.text([roman(plain_text(command.get_about()))]);

    // What stands between `RS` and `RE` is indented.
    page.control("RS", []);
    for argument in command.get_arguments() {
        add_argument(page, argument);
    }
    page.control("RE", []);

    for subcommand in command.get_subcommands() {
        let full_name = format!("{name} {}", subcommand.get_name());
        add_command(page, subcommand, &full_name);
    }
}

fn add_argument(page: &mut Roff, argument: &Arg) {
    let flag = match argument.get_long() {
        Some(long) => format!("--{long} "),
        None => String::new(),
    };
    let values = if argument.get_action().takes_values() {
        argument.get_value_names().unwrap_or_default().join(" ")
    } else {
        String::new()
    };
    page.control("TP", []);
    page.text([bold(flag), italic(values)]);
    page.text([roman(plain_text(argument.get_help()))]);
}

fn add_examples(page: &mut Roff) {
    // The lines between `nf` and `fi` are not wrapped.
    page.control("nf", []);
    // The first line of the examples is their heading in `--help`.
    for line in EXAMPLES.lines().skip(1) {
        page.text([roman(line.strip_prefix("  ").unwrap_or(line))]);
    }
    page.control("fi", []);
}

fn plain_text(help: Option<&StyledStr>) -> String {
    help.map(ToString::to_string).unwrap_or_default()
}
