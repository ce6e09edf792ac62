//! Data goes to stdout and all else to stderr. Unlike `println!`, neither panics on a closed pipe.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use crate::rules::is_printable;
use crate::text::clean;

pub fn line(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

/// On one line.
pub fn json(value: &impl Serialize) -> io::Result<()> {
    line(serde_json::to_string(value)?)
}

/// It may quote arguments and paths, so all control codes but line breaks are spelt out.
pub fn note(text: impl Display) {
    // With stderr gone there is nobody left to tell.
    _ = writeln!(io::stderr(), "{}", by_lines(&text.to_string()));
}

fn by_lines(text: &str) -> String {
    text.lines().map(clean).collect::<Vec<_>>().join("\n")
}

/// Exits as clap does, unless that would quote an argument with a control code in it.
pub fn usage_error(error: clap::Error) -> ! {
    let is_plain = |argument: OsString| argument.to_string_lossy().chars().all(is_printable);
    if std::env::args_os().all(is_plain) || !error.use_stderr() {
        error.exit();
    }
    // Without its styles, the message has no escape codes left but those that it quotes.
    note(error.render());
    std::process::exit(error.exit_code())
}
