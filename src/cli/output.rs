//! Data goes to stdout and all else to stderr. Unlike `println!`, neither panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

pub fn line(text: impl Display) -> io::Result<()> {
    writeln!(io::stdout(), "{text}")
}

/// On one line.
pub fn json(value: &impl Serialize) -> io::Result<()> {
    line(serde_json::to_string(value)?)
}

pub fn note(text: impl Display) {
    // With stderr gone there is nobody left to tell.
    _ = writeln!(io::stderr(), "{text}");
}
