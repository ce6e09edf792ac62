//! The text of one layer, however an editor saved it.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::ops::Range;
use std::path::Path;

use super::problem::{Place, Problem};

const MAX_FILE_BYTES: u64 = 1024 * 1024;

#[derive(Clone, Debug)]
pub struct Source {
    origin: String,
    pub text: String,
    /// Where each line begins. Empty for an option, which has no lines.
    line_starts: Vec<usize>,
}

impl Source {
    pub fn new(origin: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let line_starts = std::iter::once(0).chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { origin: origin.to_owned(), text, line_starts }
    }

    /// `None` if there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>, Problem> {
        let origin = path.display().to_string();
        let fail = |message: String| Problem::error(Place::whole(&origin), message);
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(fail(format!("cannot read this file: {error}"))),
            Ok(size) if size as u64 > MAX_FILE_BYTES => {
                return Err(fail("a config file may be at most 1 MiB".to_owned()));
            }
            Ok(_) => {}
        }
        decode(&bytes).map(|text| Some(Self::new(&origin, &text))).map_err(|readable| {
            let source = Self::new(&origin, &readable);
            Problem::error(
                source.place(source.text.len()),
                "this is not UTF-8 text; save the file with the UTF-8 encoding",
            )
        })
    }

    /// `KEY=VALUE`. A value that is not TOML is taken as text, so `hp=3d8` needs no quotes.
    pub fn setting(setting: &str) -> Result<Self, Problem> {
        let origin = format!("--set {setting}");
        let Some((key, value)) =
            setting.split_once('=').filter(|(key, _)| !key.trim().is_empty() && !key.contains(['\n', '#', '[']))
        else {
            return Err(Problem::error(Place::whole(&origin), "write KEY=VALUE, such as gold.max=300"));
        };
        let value = value.trim();
        let value = if toml::de::DeValue::parse(value).is_ok() {
            value.to_owned()
        } else {
            toml::Value::from(value).to_string()
        };
        Ok(Self { origin, text: format!("{key} = {value}"), line_starts: Vec::new() })
    }

    /// The line, counted from 1, that holds this byte.
    pub fn line_number(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset)
    }

    /// The bytes of the line that holds this one, without its end.
    pub fn line_span(&self, offset: usize) -> Range<usize> {
        let start = self.line_number(offset).checked_sub(1).map_or(0, |line| self.line_starts[line]);
        start..start + self.text[start..].lines().next().map_or(0, str::len)
    }

    pub fn place(&self, offset: usize) -> Place {
        let line = self.line_number(offset);
        let column = |start: usize| self.text[start..self.text.floor_char_boundary(offset)].chars().count() + 1;
        Place { position: (line > 0).then(|| (line, column(self.line_starts[line - 1]))), ..Place::whole(&self.origin) }
    }
}

/// UTF-8, or the UTF-16 that Windows tools write. The error is the text before the first bad byte.
fn decode(bytes: &[u8]) -> Result<String, String> {
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => {
            let readable =
                |error: std::str::Utf8Error| String::from_utf8_lossy(&bytes[..error.valid_up_to()]).into_owned();
            return std::str::from_utf8(bytes).map(str::to_owned).map_err(readable);
        }
    };
    let (pairs, odd_byte) = bytes.as_chunks::<2>();
    let units: Vec<u16> = pairs.iter().map(|&pair| unit(pair)).collect();
    String::from_utf16(&units).ok().filter(|_| odd_byte.is_empty()).ok_or_else(String::new)
}
