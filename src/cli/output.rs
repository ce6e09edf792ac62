//! Data goes to stdout and all else to stderr. Unlike `println!`, neither panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

use crate::rules::is_printable;
use crate::text::sanitized;

/// Prints a line of data.
pub fn line(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

/// Prints `value` as one line of JSON.
pub fn json(value: &impl Serialize) -> io::Result<()> {
    line(serde_json::to_string(value)?)
}

/// Prints a remark to stderr. It may quote arguments and paths, so all control codes but line
/// breaks are spelt out.
pub fn note(text: impl Display) {
    let lines: Vec<String> = text.to_string().lines().map(sanitized).collect();
    // With stderr gone there is nobody left to tell of the failure.
    let _ = writeln!(io::stderr(), "{}", lines.join("\n"));
}

/// Prints an error to stderr, after the program's name.
pub fn error(error: impl Display) {
    note(format_args!("undercroft: {error}"));
}

/// Exits as clap does, unless that would quote an argument with a control code in it.
pub fn exit_with_usage_error(error: &clap::Error) -> ! {
    let are_arguments_printable =
        std::env::args_os().all(|argument| argument.to_string_lossy().chars().all(is_printable));
    if are_arguments_printable || !error.use_stderr() {
        error.exit();
    }
    // Without its styles, the message has no escape codes left but those that it quotes.
    note(error.render());
    std::process::exit(error.exit_code())
}
