//! Every action of a run, a line each: `CHECKSUM STEP JSON`.
//!
//! It is never shortened, so the previous snapshot loses no turn either.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::disk::is_absent;
use super::{Disk, FileError, format};
use crate::game::Action;

#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    /// Part of each checksum, so that another run's lines never pass.
    run_id: u64,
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
    pub actions: Vec<(Action, u64)>,
    /// More than a torn last line had to be left out.
    pub damaged: bool,
}

impl Journal {
    pub fn new(path: PathBuf, run_id: u64, length: u64) -> Self {
        Self { path, run_id, file: None, length, pending: Vec::new() }
    }

    pub fn push(&mut self, step: u64, action_json: &str) {
        let entry = format!("{step} {action_json}");
        _ = writeln!(self.pending, "{:08x} {entry}", checksum(self.run_id, entry.as_bytes()));
    }

    /// Whether the file has been deleted or cut since it was last written.
    pub fn is_gone(&self) -> bool {
        self.length > 0
            && std::fs::metadata(&self.path).map_or_else(|error| is_absent(&error), |file| file.len() < self.length)
    }

    /// Hands the pending lines to the operating system, in one write.
    pub fn flush(&mut self, disk: &Disk) -> io::Result<()> {
        // After a failure the file is opened again, which cuts off the torn line.
        let file = self.file.take().map_or_else(|| disk.open_at(&self.path, self.length), Ok)?;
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

fn parse(line: &[u8], run_id: u64) -> Option<(u64, Action)> {
    let (sum, entry) = std::str::from_utf8(line).ok()?.strip_suffix('\n')?.split_once(' ')?;
    let (step, json) = entry.split_once(' ')?;
    (u32::from_str_radix(sum, 16) == Ok(checksum(run_id, entry.as_bytes()))).then_some(())?;
    Some((step.parse().ok()?, serde_json::from_str(json).ok()?))
}

/// The unbroken actions after `step`. It reads from the end, so a long run costs no more.
pub fn read_tail(path: &Path, run_id: u64, step: u64) -> Result<Tail, FileError> {
    let mut window = 64 * 1024;
    loop {
        let (skipped, bytes) = format::read_end(path, window)?.unwrap_or_default();
        let mut tail = tail(&bytes, run_id, step);
        if tail.start > 0 || skipped == 0 {
            tail.start += skipped;
            tail.actions.iter_mut().for_each(|(_, end)| *end += skipped);
            return Ok(tail);
        }
        window *= 8;
    }
}

fn tail(bytes: &[u8], run_id: u64, step: u64) -> Tail {
    // Only a line without its end is torn. A whole one that fails its checksum was a turn once.
    let bytes = &bytes[..memchr::memrchr(b'\n', bytes).map_or(0, |end| end + 1)];
    let lines = bytes.split_inclusive(|&byte| byte == b'\n').rev().map(|line| (line.len() as u64, parse(line, run_id)));
    let later: Vec<_> = lines.take_while(|(_, entry)| entry.as_ref().is_none_or(|(at, _)| *at > step)).collect();
    let start = bytes.len() as u64 - later.iter().map(|(length, _)| length).sum::<u64>();
    let (mut tail, mut end) = (Tail { start, ..Tail::default() }, start);
    for (length, entry) in later.into_iter().rev() {
        end += length;
        let next = entry.filter(|(at, _)| *at == step + 1 + tail.actions.len() as u64);
        tail.damaged = next.is_none();
        tail.actions.extend(next.map(|(_, action)| (action, end)));
    }
    tail
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tail_of_a_long_journal_is_found_however_far_back_it_begins() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut journal = Journal::new(file.path().to_owned(), 7, 0);
        (1..=40_000).for_each(|step| journal.push(step, "\"wait\""));
        journal.flush(&Disk::default()).unwrap();
        let bytes = std::fs::read(&file).unwrap();
        for step in [0, 1, 20_000, 37_021, 39_999, 40_000] {
            let (read, whole) = (read_tail(file.path(), 7, step).unwrap(), tail(&bytes, 7, step));
            assert_eq!((read.actions.len() as u64, read.damaged), (40_000 - step, false));
            assert_eq!((read.start, read.actions), (whole.start, whole.actions));
        }
    }
}
