//! The one way out for the text of commands. Data goes to stdout and all else to stderr.
//!
//! Text can come from arguments, paths and files, so no control code in it reaches the terminal.
//! Unlike `println!`, nothing here panics on a closed pipe.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use serde::Serialize;

use crate::rules::is_printable;
use crate::text::sanitized;

/// Prints a line of data, or several with line breaks between them.
pub fn line(text: impl Display) -> io::Result<()> {
    lines([text])
}

/// Prints many lines of data in few writes.
pub fn lines(lines: impl IntoIterator<Item = impl Display>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    for line in lines {
        writeln!(out, "{}", escaped(&line.to_string()))?;
    }
    out.flush()
}

/// Prints the rows of a picture with their colour codes. They are made of glyphs, which are
/// checked to be printable when the rules are read.
pub fn picture(rows: &[String]) -> io::Result<()> {
    writeln!(io::stdout(), "{}", rows.join("\n"))
}

/// Spells out control codes in the form that JSON and TOML read back as the same character.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_printable(character) || matches!(character, '\n' | '\t') {
            escaped.push(character);
        } else {
            escaped += &format!("\\u{:04x}", u32::from(character));
        }
    }
    escaped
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escaped_json_is_printable_and_reads_back_the_same() {
        let name = "ж\x1b\x7f\u{9b}\u{202e}\\";
        let json = escaped(&serde_json::to_string(name).unwrap());
        assert!(json.chars().all(is_printable), "{json:?}");
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), name);
    }
}
