//! Every step of a run, a line each: `CHECKSUM NUMBER DIGEST JSON`.
//!
//! It is never shortened, so the previous snapshot loses no turn either.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::disk::is_absent;
use super::format::{self, Format};
use super::{Disk, FileError, v1};
use crate::game::Action;

const FORMAT: Format = Format {
    name: "journal",
    version: 2,
};

/// What the player did in one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    /// A line written in the log. The game knows nothing of it.
    Note(String),
    #[serde(untagged)]
    Action(Action),
}

/// One step, as journals and recordings keep it.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub deed: Deed,
    /// Of the game after it. Format 1 had none.
    pub digest: Option<u32>,
}

impl Step {
    /// `DIGEST JSON`, with a dash for no digest.
    pub fn line(deed_json: &str, digest: Option<u32>) -> String {
        digest.map_or_else(
            || format!("- {deed_json}"),
            |digest| format!("{digest:08x} {deed_json}"),
        )
    }

    pub(super) fn parse(line: &str) -> Option<Self> {
        let (digest, json) = line.split_once(' ')?;
        let digest = if digest == "-" {
            None
        } else {
            Some(u32::from_str_radix(digest, 16).ok()?)
        };
        Some(Self {
            deed: serde_json::from_str(json).ok()?,
            digest,
        })
    }
}

#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    /// Part of each checksum, so that another run's lines never pass.
    pub run_id: u64,
    file: Option<File>,
    /// The bytes of the file that are known to be good.
    length: u64,
    /// Lines that the disk has not taken yet.
    pending: Vec<u8>,
}

/// What a journal holds beyond a snapshot.
#[derive(Debug, Default)]
pub struct Tail {
    /// Where its first line begins.
    pub start: u64,
    /// Each with the end of its line.
    pub steps: Vec<(Step, u64)>,
    /// More than a torn last line had to be left out.
    pub damaged: bool,
    /// The file has an older format.
    pub is_outdated: bool,
}

impl Journal {
    /// Writes on from byte `length`.
    pub fn new(path: PathBuf, run_id: u64, length: u64) -> Self {
        let pending = if length == 0 {
            FORMAT.first_line("").into_bytes()
        } else {
            Vec::new()
        };
        Self {
            path,
            run_id,
            file: None,
            length,
            pending,
        }
    }

    /// `line` is from [`Step::line`].
    pub fn push(&mut self, number: u64, line: &str) {
        let entry = format!("{number} {line}");
        _ = writeln!(
            self.pending,
            "{:08x} {entry}",
            checksum(self.run_id, entry.as_bytes())
        );
    }

    /// Whether the file has been deleted or cut since it was last written.
    pub fn is_gone(&self) -> bool {
        self.length > 0
            && std::fs::metadata(&self.path)
                .map_or_else(|error| is_absent(&error), |file| file.len() < self.length)
    }

    /// Whether there is a file, and it is not as this process left it.
    pub fn has_been_rewritten(&self) -> bool {
        std::fs::metadata(&self.path).is_ok_and(|file| file.len() != self.length)
    }

    /// Hands the pending lines to the operating system, in one write.
    pub fn flush(&mut self, disk: &Disk) -> io::Result<()> {
        // After a failure the file is opened again, which cuts off the torn line.
        let file = self
            .file
            .take()
            .map_or_else(|| disk.open_at(&self.path, self.length), Ok)?;
        disk.write(&file, &self.pending)?;
        self.length += self.pending.len() as u64;
        self.pending.clear();
        self.file = Some(file);
        Ok(())
    }
}

fn checksum(run_id: u64, entry: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(run_id as u32);
    hasher.update(entry);
    hasher.finalize()
}

/// Reads the lines of one run's journal, in one version of the format.
#[derive(Clone, Copy)]
struct Reader {
    run_id: u64,
    version: u32,
}

impl Reader {
    fn parse(self, line: &[u8]) -> Option<(u64, Step)> {
        let (sum, entry) = std::str::from_utf8(line)
            .ok()?
            .strip_suffix('\n')?
            .split_once(' ')?;
        if u32::from_str_radix(sum, 16) != Ok(checksum(self.run_id, entry.as_bytes())) {
            return None;
        }
        let (number, step) = entry.split_once(' ')?;
        Some((
            number.parse().ok()?,
            if self.version == 1 {
                v1::step(step)?
            } else {
                Step::parse(step)?
            },
        ))
    }

    /// The unbroken steps after number `after`, in `bytes` that begin at `offset` in the file.
    fn tail(self, bytes: &[u8], offset: u64, after: u64) -> Tail {
        // Only a line without its end is torn. A whole one that fails its checksum was a turn once.
        let bytes = &bytes[..memchr::memrchr(b'\n', bytes).map_or(0, |end| end + 1)];
        let first_line = FORMAT.first_line("");
        let lines = bytes
            .split_inclusive(|&byte| byte == b'\n')
            .rev()
            .take_while(|line| *line != first_line.as_bytes());
        let entries = lines.map(|line| (line.len() as u64, self.parse(line)));
        let later: Vec<_> = entries
            .take_while(|(_, entry)| entry.as_ref().is_none_or(|(at, _)| *at > after))
            .collect();
        let start =
            offset + bytes.len() as u64 - later.iter().map(|(length, _)| length).sum::<u64>();
        let mut tail = Tail {
            start,
            is_outdated: self.version < FORMAT.version,
            ..Tail::default()
        };
        let mut end = start;
        for (length, entry) in later.into_iter().rev() {
            end += length;
            match entry {
                Some((number, step)) if number == after + 1 + tail.steps.len() as u64 => {
                    tail.steps.push((step, end))
                }
                _ => {
                    return Tail {
                        damaged: true,
                        ..tail
                    };
                }
            }
        }
        tail
    }
}

/// Format 1 had no first line of its own.
fn version_of(path: &Path) -> Result<u32, FileError> {
    let mut start = Vec::new();
    // Reading the rest reports what goes wrong here.
    _ = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start));
    if FORMAT.first_line("").as_bytes().starts_with(&start) {
        Ok(FORMAT.version)
    } else if start.starts_with(b"undercroft-") {
        FORMAT
            .split(&start)
            .map(|(version, ..)| version)
            .map_err(|cause| FileError::new(path, cause))
    } else {
        Ok(1)
    }
}

/// The unbroken steps after number `after`. It reads from the end, so a long run costs no more.
pub fn read_tail(path: &Path, run_id: u64, after: u64) -> Result<Tail, FileError> {
    let reader = Reader {
        run_id,
        version: version_of(path)?,
    };
    let mut window = 64 * 1024;
    loop {
        let (skipped, bytes) = format::read_end(path, window)?.unwrap_or_default();
        let tail = reader.tail(&bytes, skipped, after);
        if tail.start > skipped || skipped == 0 {
            return Ok(tail);
        }
        window *= 8;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tail_of_a_long_journal_is_found_however_far_back_it_begins() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut journal = Journal::new(file.path().to_owned(), 7, 0);
        (1..=40_000)
            .for_each(|number| journal.push(number, &Step::line("\"wait\"", Some(number as u32))));
        journal.flush(&Disk::default()).unwrap();
        let bytes = std::fs::read(&file).unwrap();
        for after in [0, 1, 20_000, 37_021, 39_999, 40_000] {
            let read = read_tail(file.path(), 7, after).unwrap();
            let whole = Reader {
                run_id: 7,
                version: 2,
            }
            .tail(&bytes, 0, after);
            assert_eq!(
                (read.steps.len() as u64, read.damaged),
                (40_000 - after, false)
            );
            assert_eq!((read.start, read.steps), (whole.start, whole.steps));
        }
    }
}
