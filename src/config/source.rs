//! The text of one layer, however an editor saved it.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::ops::Range;
use std::path::Path;

use toml::de::DeTable;

use super::problem::{Place, Problem};

const MAX_PARTS: usize = 20;
const MAX_FILE_BYTES: u64 = 1024 * 1024;

#[derive(Clone, Debug)]
pub struct Source {
    pub origin: String,
    pub text: String,
    /// Where each line begins. Empty for an option, which has no lines.
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(origin: &str, text: &str) -> Self {
        let text = text
            .trim_start_matches('\u{feff}')
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        let line_starts = std::iter::once(0)
            .chain(text.match_indices('\n').map(|(at, _)| at + 1))
            .collect();
        Self {
            origin: origin.to_owned(),
            text,
            line_starts,
        }
    }

    /// `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>, Problem> {
        let origin = path.display().to_string();
        let fail = |message: String| Problem::error(Place::whole(&origin), message);
        let mut bytes = Vec::new();
        match File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(fail(format!("cannot read this file: {error}"))),
            Ok(size) if size as u64 > MAX_FILE_BYTES => {
                return Err(fail("a config file may be at most 1 MiB".to_owned()));
            }
            Ok(_) => {}
        }
        // Windows tools write UTF-16, with a byte-order mark.
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
        let source = Self::new(&origin, &text);
        match source
            .text
            .find(char::REPLACEMENT_CHARACTER)
            .filter(|_| is_malformed)
            .or(source.text.find('\0'))
        {
            Some(at) => Err(Problem::error(
                source.place(at),
                "this is not UTF-8 text; save the file with the UTF-8 encoding",
            )),
            None => Ok(Some(source)),
        }
    }

    /// From `KEY=VALUE`.
    pub fn setting(setting: &str) -> Result<Self, Problem> {
        let origin = format!("--set {setting}");
        let Some((key, value)) = setting
            .split_once('=')
            .filter(|(key, _)| !key.trim().is_empty() && !key.contains(['\n', '#', '[']))
        else {
            return Err(Problem::error(
                Place::whole(&origin),
                "write KEY=VALUE, such as gold.max=300",
            ));
        };
        let value = typed_value(value);
        Ok(Self {
            origin,
            text: format!("{key} = {value}"),
            line_starts: Vec::new(),
        })
    }

    /// The line, counted from 1, that holds this byte.
    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The bytes of the line that holds this one, without its end.
    pub fn line_span(&self, offset: usize) -> Range<usize> {
        let start = self
            .line_number(offset)
            .checked_sub(1)
            .map_or(0, |line| self.line_starts[line]);
        start..start + self.text[start..].lines().next().map_or(0, str::len)
    }

    pub fn place(&self, offset: usize) -> Place {
        let line = self.line_number(offset);
        let column = |start: usize| {
            self.text[start..self.text.floor_char_boundary(offset)]
                .chars()
                .count()
                + 1
        };
        Place {
            position: (line > 0).then(|| (line, column(self.line_starts[line - 1]))),
            ..Place::whole(&self.origin)
        }
    }

    /// The byte of a row and column inside the TOML string that begins at `start`.
    pub fn offset_in_string(&self, start: usize, cell: (usize, usize)) -> usize {
        let written = &self.text[start..];
        let opening = ["'''\n", "\"\"\"\n", "'''", "\"\"\""]
            .into_iter()
            .find(|it| written.starts_with(it))
            .map_or(1, str::len);
        let mut chars = written.char_indices().skip(opening);
        let mut at = (0, 0);
        while let Some((offset, c)) = chars.next() {
            if at >= cell || (at.0 == cell.0 && c == '\n') {
                return start + offset;
            }
            let escaped = if c == '\\' && written.starts_with('"') {
                chars.next().map(|(_, c)| c)
            } else {
                None
            };
            if escaped == Some('u') {
                chars.nth(3);
            }
            at = if c == '\n' || escaped == Some('n') {
                (at.0 + 1, 0)
            } else {
                (at.0, at.1 + 1)
            };
        }
        start
    }
}

/// A value that is not TOML is taken as text, so `3d8` needs no quotes.
pub fn typed_value(typed: &str) -> toml_edit::Value {
    // TOML reads +10 as 10, but here it is meant to be relative.
    let typed = typed.trim();
    typed
        .parse()
        .ok()
        .filter(|_| !typed.starts_with('+'))
        .unwrap_or_else(|| typed.into())
}

/// TOML forbids coming back to a table, but a pasted example often does. So the text is cut before
/// each such heading, and its parts are read one over the other.
pub fn parts(text: &str) -> Vec<Range<usize>> {
    let mut starts = vec![0];
    while let Some(&start) = starts.last().filter(|_| starts.len() < MAX_PARTS) {
        let rest = &text[start..];
        let errors = DeTable::parse_recoverable(rest).1;
        let line_start = |at: usize| {
            rest[..rest.floor_char_boundary(at)]
                .rfind('\n')
                .map_or(0, |end| end + 1)
        };
        let is_heading =
            |line: &str| line.trim_start().starts_with('[') && DeTable::parse(line).is_ok();
        let lines = errors
            .iter()
            .filter_map(|error| Some(line_start(error.span()?.start)));
        match lines
            .filter(|&at| at > 0 && rest[at..].lines().next().is_some_and(is_heading))
            .min()
        {
            Some(at) => starts.push(start + at),
            None => break,
        }
    }
    starts
        .iter()
        .zip(starts[1..].iter().chain([&text.len()]))
        .map(|(&start, &end)| start..end)
        .collect()
}
