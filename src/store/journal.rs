//! The journal holds every step of a run, a line each: `CHECKSUM NUMBER DIGEST JSON`.
//!
//! It is never shortened, so falling back to the previous snapshot loses no turn either.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::disk::is_absent;
use super::format::{self, FileEnd, Format};
use super::{Disk, FormatAge, ReadError, RecordedStep, v1};

const FORMAT: Format = Format {
    name: "journal",
    version: 2,
};
/// The search for the tail first reads this many bytes from the end of the file.
const FIRST_WINDOW_BYTES: u64 = 64 * 1024;
/// Each further try reads this many times as much.
const WINDOW_GROWTH: u64 = 8;
const MAX_FIRST_LINE_BYTES: u64 = 64;

/// Appends steps to a journal's file.
#[derive(Debug)]
pub struct Journal {
    path: PathBuf,
    /// It is part of each checksum, so that another run's lines never pass.
    pub run_id: u64,
    /// This is `None` before the first write and after a failed one.
    file: Option<File>,
    /// The number of bytes in the file that are known to be good.
    length: u64,
    /// Lines that the disk has not taken yet.
    pending: Vec<u8>,
}

impl Journal {
    /// Returns a journal that keeps the first `length` bytes of the file, and writes on from there.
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

    /// Queues a step for the next flush. `step_line` is from [`RecordedStep::format_line`].
    pub fn push(&mut self, number: u64, step_line: &str) {
        let entry = format!("{number} {step_line}");
        let line = format!("{:08x} {entry}\n", checksum(self.run_id, &entry));
        self.pending.extend(line.as_bytes());
    }

    /// Says whether the file has been deleted or cut since it was last written.
    pub fn is_lost(&self) -> bool {
        if self.length == 0 {
            return false;
        }
        match fs::metadata(&self.path) {
            Ok(file) => file.len() < self.length,
            Err(error) => is_absent(&error),
        }
    }

    /// Says whether the file exists and is not as this process left it.
    pub fn has_been_rewritten(&self) -> bool {
        fs::metadata(&self.path).is_ok_and(|file| file.len() != self.length)
    }

    /// Hands the pending lines to the operating system, in one write.
    pub fn flush(&mut self, disk: &Disk) -> io::Result<()> {
        // The file is put back only on success. After a failure it is opened again, which cuts off the torn line.
        let file = match self.file.take() {
            Some(file) => file,
            None => disk.open_at(&self.path, self.length)?,
        };
        disk.write(&file, &self.pending)?;

        self.length += self.pending.len() as u64;
        self.pending.clear();
        self.file = Some(file);
        Ok(())
    }
}

fn checksum(run_id: u64, entry: &str) -> u32 {
    let mut hasher = crc32fast::Hasher::new_with_initial(run_id as u32);
    hasher.update(entry.as_bytes());
    hasher.finalize()
}

/// The steps that a journal holds beyond a snapshot.
#[derive(Debug, Default)]
pub struct JournalTail {
    /// Where in the file the first of these steps begins.
    pub start_offset: u64,
    pub steps: Vec<TailStep>,
    /// This is true if more than a torn last line had to be left out.
    pub is_damaged: bool,
    pub format_age: FormatAge,
}

#[derive(Debug, PartialEq)]
pub struct TailStep {
    pub step: RecordedStep,
    /// Where in the file the step's line ends.
    pub end_offset: u64,
}

/// Returns the steps that follow step number `after`, up to the first one that is missing or damaged.
/// It reads from the end of the file, so a long run costs no more than a short one.
pub fn read_tail(path: &Path, run_id: u64, after: u64) -> Result<JournalTail, ReadError> {
    let parser = JournalParser {
        run_id,
        version: version_of(path)?,
    };
    let mut window = FIRST_WINDOW_BYTES;
    loop {
        let end = format::read_end(path, window)?.unwrap_or_default();
        let tail = parser.find_tail(&end, after);
        // If the tail starts at the first byte read, more of it may lie before that byte.
        if tail.start_offset > end.offset || end.offset == 0 {
            return Ok(tail);
        }
        window *= WINDOW_GROWTH;
    }
}

fn version_of(path: &Path) -> Result<u32, ReadError> {
    let mut start = Vec::new();
    // Errors are ignored here, because reading the steps meets and reports the same ones.
    if let Ok(file) = File::open(path) {
        let _ = file.take(MAX_FIRST_LINE_BYTES).read_to_end(&mut start);
    }

    let has_no_steps = FORMAT.first_line("").as_bytes().starts_with(&start);
    if has_no_steps {
        Ok(FORMAT.version)
    } else if start.starts_with(b"undercroft-") {
        Ok(FORMAT.split(&start)?.version)
    } else {
        // Format 1 had no first line of its own.
        Ok(1)
    }
}

/// Parses the lines of one run's journal, in one version of the format.
struct JournalParser {
    run_id: u64,
    version: u32,
}

impl JournalParser {
    fn find_tail(&self, end: &FileEnd, after: u64) -> JournalTail {
        // A last line without its newline is a write that a crash cut short, and is dropped in
        // silence. A whole line with a wrong checksum is a lost turn, and counts as damage.
        let whole_length = memchr::memrchr(b'\n', &end.bytes).map_or(0, |newline| newline + 1);
        let whole_lines = &end.bytes[..whole_length];
        let start = self.start_of_tail(whole_lines, after);

        let mut tail = JournalTail {
            start_offset: end.offset + start as u64,
            steps: Vec::new(),
            is_damaged: false,
            format_age: FORMAT.age_of(self.version),
        };
        let mut end_offset = tail.start_offset;
        for line in whole_lines[start..].split_inclusive(|&byte| byte == b'\n') {
            end_offset += line.len() as u64;
            let expected_number = after + 1 + tail.steps.len() as u64;
            if let Some((number, step_line)) = self.verify_line(line)
                && number == expected_number
                && let Some(step) = self.parse_step(step_line)
            {
                tail.steps.push(TailStep { step, end_offset });
            } else {
                tail.is_damaged = true;
                break;
            }
        }
        tail
    }

    /// Returns the index in `bytes` after the last good line whose number is at most `after`.
    fn start_of_tail(&self, bytes: &[u8], after: u64) -> usize {
        let first_line = FORMAT.first_line("");
        let mut start = bytes.len();
        for line in bytes.split_inclusive(|&byte| byte == b'\n').rev() {
            let is_in_snapshot = self
                .verify_line(line)
                .is_some_and(|(number, _)| number <= after);
            if is_in_snapshot || line == first_line.as_bytes() {
                break;
            }
            start -= line.len();
        }
        start
    }

    /// Returns a line's number and its step as text, if its checksum is right.
    fn verify_line<'a>(&self, line: &'a [u8]) -> Option<(u64, &'a str)> {
        let line = std::str::from_utf8(line).ok()?.strip_suffix('\n')?;
        let (stored_checksum, entry) = line.split_once(' ')?;
        if u32::from_str_radix(stored_checksum, 16) != Ok(checksum(self.run_id, entry)) {
            return None;
        }
        let (number, step_line) = entry.split_once(' ')?;
        Some((number.parse().ok()?, step_line))
    }

    fn parse_step(&self, step_line: &str) -> Option<RecordedStep> {
        if self.version == 1 {
            v1::read_step(step_line)
        } else {
            RecordedStep::parse_line(step_line)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tail_of_a_long_journal_is_found_however_far_back_it_begins() {
        const RUN_ID: u64 = 7;
        const STEPS: u64 = 40_000;
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut journal = Journal::new(file.path().to_owned(), RUN_ID, 0);
        for number in 1..=STEPS {
            journal.push(
                number,
                &RecordedStep::format_line("\"wait\"", Some(number as u32)),
            );
        }
        journal.flush(&Disk::default()).unwrap();

        let whole_file = FileEnd {
            offset: 0,
            bytes: fs::read(&file).unwrap(),
        };
        let parser = JournalParser {
            run_id: RUN_ID,
            version: FORMAT.version,
        };
        // A line has about 30 bytes, so the longer tails need a second and a third window.
        for after in [0, 1, 20_000, 37_021, STEPS - 1, STEPS] {
            let tail = read_tail(file.path(), RUN_ID, after).unwrap();
            assert_eq!(tail.steps.len() as u64, STEPS - after);
            assert!(!tail.is_damaged);

            let expected = parser.find_tail(&whole_file, after);
            assert_eq!(tail.start_offset, expected.start_offset);
            assert_eq!(tail.steps, expected.steps);
        }
    }
}
