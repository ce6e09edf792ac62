//! Data goes to stdout and all else to stderr. Unlike `println!`, neither panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use clap::error::{ContextKind, ContextValue};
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

/// Exits as clap does, which would quote a bad argument as it is.
pub fn usage_error(mut error: clap::Error) -> ! {
    let cleaned = |(kind, value): (ContextKind, &ContextValue)| match value {
        ContextValue::String(text) => Some((kind, ContextValue::String(clean(text)))),
        _ => None,
    };
    let is_hostile = std::env::args_os().any(|argument| !argument.to_string_lossy().chars().all(is_printable));
    if !is_hostile || !error.use_stderr() {
        error.exit();
    }
    for (kind, value) in error.context().filter_map(cleaned).collect::<Vec<_>>() {
        error.insert(kind, value);
    }
    // Without its styles, the message has no escape codes left but those that it quotes.
    note(error.render());
    std::process::exit(error.exit_code())
}
