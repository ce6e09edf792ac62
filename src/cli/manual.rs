//! `undercroft man`: prints the manual page.

use clap::builder::StyledStr;
use clap::{Arg, Command, CommandFactory};

use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, italic, roman};

use super::args::{Args, EXAMPLES};
use super::output;

/// The paragraphs of the description.
const DESCRIPTION: [&str; 3] = [
    "Undercroft is a turn-based dungeon game in the line of Rogue. You go down through a dungeon \
     that is new in every run, take the Amulet of Yendor from its last floor, and climb out again.",
    "With no command, undercroft goes on with your saved run, or starts a new one. Move with the \
     arrow keys, press ? to see all keys, and press Ctrl-C to exit. The run is saved on every turn.",
    "You can remap every key and change every number of the rules in one config file. The commands \
     below edit that file, let a bot try your changes, and print logs and scores.",
];

/// Each file's path, and what it holds.
const FILES: [(&str, &str); 3] = [
    (
        "~/.config/undercroft/config.toml",
        "Your keys, theme and rules. The game runs without this file.",
    ),
    (
        "~/.local/share/undercroft/",
        "The data folder. It holds saved runs in saves/, finished runs in recordings/ and \
         summaries/, the scores in scores.jsonl, and the report of a crash in crash.txt.",
    ),
    (
        "~/Library/Application Support/undercroft/",
        "On macOS, this is the data folder, and config.toml is looked for here first.",
    ),
];

/// The environment variables, and what each does.
const ENVIRONMENT: [(&str, &str); 10] = [
    (
        "UNDERCROFT_CONFIG",
        "The config file, unless --config names one.",
    ),
    (
        "UNDERCROFT_DATA_DIR",
        "The data folder, unless --data-dir names one.",
    ),
    (
        "XDG_CONFIG_HOME, XDG_DATA_HOME",
        "The folders that are used in place of ~/.config and ~/.local/share.",
    ),
    (
        "VISUAL, EDITOR",
        "The editor that config edit starts. VISUAL comes first.",
    ),
    (
        "USER, LOGNAME, USERNAME",
        "The name of your first hero, unless --name gives one.",
    ),
    (
        "TERM, COLORTERM",
        "They tell the game how many colours the terminal has.",
    ),
    (
        "NO_COLOR",
        "If it is set and not empty, the game uses no colours.",
    ),
    (
        "COLORFGBG",
        "If it names a light background, the game uses its light theme.",
    ),
    (
        "LC_ALL, LC_CTYPE, LANG",
        "Unless the first of these that is set names UTF-8, the game is drawn in ASCII.",
    ),
    (
        "STY, TMUX",
        "They tell the game whether it runs under GNU screen.",
    ),
];

/// Each exit status, and what it means.
const EXIT_STATUS: [(&str, &str); 3] = [
    (
        "0",
        "The command succeeded, or you left the game, alive or dead.",
    ),
    (
        "1",
        "The command failed, for example on a mistake in the config, or because the hero is being \
         played in another window. The reason is on standard error.",
    ),
    ("2", "The command line was wrong."),
];

/// Prints one page for all commands, since `cargo install` can install no others.
pub fn run() -> anyhow::Result<()> {
    let command = Args::command();
    let mut roff = Vec::new();
    let out = &mut roff;

    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    description().to_writer(out)?;
    page.render_options_section(out)?;

    let mut rest = Roff::new();

    rest.control("SH", ["COMMANDS"]);
    for subcommand in command.get_subcommands() {
        add_command(&mut rest, subcommand, subcommand.get_name());
    }
    add_list_section(&mut rest, "EXIT STATUS", &EXIT_STATUS);
    add_list_section(&mut rest, "ENVIRONMENT", &ENVIRONMENT);
    add_list_section(&mut rest, "FILES", &FILES);
    rest.control("SH", ["EXAMPLES"]);
    add_examples(&mut rest);
    rest.to_writer(out)?;
    Ok(output::lines(String::from_utf8(roff)?.lines())?)
}

fn description() -> Roff {
    let mut page = Roff::new();
    // In roff, `SH` is a section's heading, and `PP` begins a paragraph.
    page.control("SH", ["DESCRIPTION"]);
    for paragraph in DESCRIPTION {
        page.control("PP", []);
        page.text([roman(paragraph)]);
    }
    page
}

/// Adds a section that is a list of terms, each with its meaning.
fn add_list_section(page: &mut Roff, heading: &str, entries: &[(&str, &str)]) {
    page.control("SH", [heading]);
    for &(term, meaning) in entries {
        add_term(page, term, meaning);
    }
}

fn add_term(page: &mut Roff, term: &str, meaning: &str) {
    // `TP` begins a paragraph whose first line is its tag.
    page.control("TP", []);
    page.text([bold(term)]);
    page.text([roman(meaning)]);
}

/// Describes a command and its subcommands. `name` is its full name, such as "config set".
fn add_command(page: &mut Roff, command: &Command, name: &str) {
    add_term(page, name, &plain_text(command.get_about()));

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
