//! The text of one config file or `--set` option, and the lines and columns in it.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::ops::Range;
use std::path::Path;

use toml::de::DeTable;

use super::problem::{ConfigProblem, Place, TextPosition};

/// A file that comes back to a table is cut into at most this many parts.
const MAX_PARTS: usize = 20;
const MAX_FILE_BYTES: usize = 1024 * 1024;

#[derive(Clone, Debug)]
pub struct SourceText {
    /// The file's path, or the option.
    pub origin: String,
    /// The text without a byte-order mark, and with `\n` for every line ending.
    pub text: String,
    /// The byte at which each line begins. It is empty for an option, which has no lines.
    line_starts: Vec<usize>,
}

impl SourceText {
    pub fn new(origin: &str, text: &str) -> Self {
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let mut line_starts = vec![0];
        line_starts.extend(text.match_indices('\n').map(|(offset, _)| offset + 1));
        Self {
            origin: origin.to_owned(),
            text,
            line_starts,
        }
    }

    /// Returns `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>, ConfigProblem> {
        let origin = path.display().to_string();
        let file_error = |message: &str| ConfigProblem::error(Place::whole(&origin), message);
        let bytes = match read_at_most(path, MAX_FILE_BYTES + 1) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(file_error(&format!("cannot read this file: {error}"))),
        };
        if bytes.len() > MAX_FILE_BYTES {
            return Err(file_error("a config file may be at most 1 MiB"));
        }

        // `decode` follows a byte-order mark, so it also reads the UTF-16 that Windows tools write.
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self::new(&origin, &text);
        // UTF-16 without a mark passes for UTF-8 that is full of NULs.
        let bad_character = if is_malformed {
            char::REPLACEMENT_CHARACTER
        } else {
            '\0'
        };
        if let Some(offset) = source.text.find(bad_character) {
            let message = "this is not UTF-8 text; save the file with the UTF-8 encoding";
            return Err(ConfigProblem::error(source.place(offset), message));
        }
        Ok(Some(source))
    }

    /// Turns the `KEY=VALUE` of a `--set` into a line of TOML.
    pub fn of_set_option(setting: &str) -> Result<Self, ConfigProblem> {
        let origin = format!("--set {setting}");
        // These characters would make the key into a second line, a comment or a heading.
        let is_key = |key: &str| !key.trim().is_empty() && !key.contains(['\n', '#', '[']);
        match setting.split_once('=') {
            Some((key, value)) if is_key(key) => Ok(Self {
                origin,
                text: format!("{key} = {}", parse_typed_value(value)),
                line_starts: Vec::new(),
            }),
            _ => {
                let message = "write KEY=VALUE, such as gold.max=300";
                Err(ConfigProblem::error(Place::whole(&origin), message))
            }
        }
    }

    /// Returns the line, counted from 1, that holds this byte. For an option it is 0.
    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// Returns the bytes of the line that holds this one, without the line's ending.
    pub fn line_span(&self, offset: usize) -> Range<usize> {
        let start = match self.line_number(offset) {
            0 => 0,
            line => self.line_starts[line - 1],
        };
        let line = self.text[start..].lines().next().unwrap_or_default();
        start..start + line.len()
    }

    pub fn place(&self, offset: usize) -> Place {
        let mut place = Place::whole(&self.origin);
        let line = self.line_number(offset);
        if line > 0 {
            let line_start = self.line_starts[line - 1];
            let before = &self.text[line_start..self.text.floor_char_boundary(offset)];
            let column = before.chars().count() + 1;
            place.position = Some(TextPosition { line, column });
        }
        place
    }

    /// Finds the byte of a row and column, both from 0, inside the TOML string whose opening quote
    /// is at `start`. A column past the end of its row gives the end of that row.
    pub fn offset_in_string(&self, start: usize, wanted_row: usize, wanted_column: usize) -> usize {
        let written = &self.text[start..];
        let has_escapes = written.starts_with('"');
        let mut chars = written.char_indices().skip(opening_length(written));
        let mut row = 0;
        let mut column = 0;
        while let Some((offset, character)) = chars.next() {
            let is_found = row == wanted_row && (column >= wanted_column || character == '\n');
            if is_found || row > wanted_row {
                return start + offset;
            }

            // An escape takes several characters of the file, and is one character of the string.
            let mut ends_row = character == '\n';
            if has_escapes && character == '\\' {
                match chars.next() {
                    Some((_, 'n')) => ends_row = true,
                    Some((_, 'u')) => {
                        // Skip its four hexadecimal digits.
                        chars.nth(3);
                    }
                    _ => {}
                }
            }
            if ends_row {
                row += 1;
                column = 0;
            } else {
                column += 1;
            }
        }
        start
    }
}

fn read_at_most(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let file = File::open(path)?;
    file.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Counts the characters that open a TOML string. A line break after three quotes is one of them.
fn opening_length(string: &str) -> usize {
    ["'''\n", "\"\"\"\n", "'''", "\"\"\""]
        .into_iter()
        .find(|opening| string.starts_with(opening))
        .map_or(1, str::len)
}

/// Reads a value from a command line or a prompt. What is not TOML is taken as text, so `3d8`
/// needs no quotes.
pub fn parse_typed_value(typed: &str) -> toml_edit::Value {
    let typed = typed.trim();
    // TOML reads +10 as 10, but here it is meant to be relative.
    if typed.starts_with('+') {
        return typed.into();
    }
    typed.parse().unwrap_or_else(|_| typed.into())
}

/// TOML forbids coming back to a table, but a pasted example often does. This cuts `text` before
/// each such heading, so that the parts can be read one over the other.
pub fn split_at_repeated_tables(text: &str) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    while parts.len() + 1 < MAX_PARTS
        && let Some(length) = first_repeated_heading(&text[start..])
    {
        parts.push(start..start + length);
        start += length;
    }
    parts.push(start..text.len());
    parts
}

/// Finds the start of the first line that is a valid heading on its own, but an error in `text`.
fn first_repeated_heading(text: &str) -> Option<usize> {
    let line_start = |offset: usize| {
        let before = &text[..text.floor_char_boundary(offset)];
        before.rfind('\n').map_or(0, |line_end| line_end + 1)
    };
    let is_heading = |start: usize| {
        let line = text[start..].lines().next().unwrap_or_default();
        line.trim_start().starts_with('[') && DeTable::parse(line).is_ok()
    };

    let (_, errors) = DeTable::parse_recoverable(text);
    errors
        .iter()
        .filter_map(toml::de::Error::span)
        .map(|span| line_start(span.start))
        .filter(|&start| start > 0 && is_heading(start))
        .min()
}
