//! A recording is a run as the hero saw it. Playing one back needs no rules.
//!
//! Its file is a first line, a header block, and a block for each chunk of steps. Every chunk begins
//! with a whole scene, so reaching any step takes the decoding of only one chunk.

mod chunk;
mod frame;
mod limits;
mod map_changes;
mod playhead;
mod recorder;
mod starting_rules;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;
use std::sync::Arc;

pub use chunk::Chunk;
pub(super) use chunk::{ChunkBuilder, STEP_LIMIT, check_steps, inflate_json, take_list};
pub use frame::{FrameDelta, RecordedScene};
use limits::{MAX_CHUNKS, MAX_HEADER_BYTES, MAX_STEPS, check_value_count};
pub(super) use limits::{MAX_PART_BYTES, WorkBudget, check_count};
pub(super) use map_changes::MapChange;
pub use playhead::Playhead;
pub use recorder::Recorder;
use serde::{Deserialize, Serialize};

pub use starting_rules::StartingRules;

use super::format::{self, Format, MAX_FILE_BYTES, MIB, deflate};
use super::{FileError, FormatAge, ReadError, RecordingExtent, RunIdentity, v1};
use crate::game::{ENGINE_REVISION, Setup, View};
use crate::text::{Log, sanitized};

const FORMAT: Format = Format {
    name: "recording",
    version: 2,
};
/// A log beyond either of these limits loses its start when it is read, so that no file can fill the memory.
const MAX_LOG_MESSAGES: usize = 2_000_000;
const MAX_LOG_BYTES: u64 = 240 * MIB;

/// What is needed to start the recorded game again.
#[derive(Debug, Serialize, Deserialize)]
pub struct RecordingHeader {
    pub identity: RunIdentity,
    pub setup: Setup,
    pub engine_revision: u32,
    pub rules: StartingRules,
}

impl RecordingHeader {
    pub fn new(identity: &RunIdentity, view: View) -> Self {
        Self {
            identity: identity.without_paths(),
            setup: view.setup().clone(),
            engine_revision: ENGINE_REVISION,
            rules: StartingRules::Live(view.shared_rules()),
        }
    }

    /// Reads the content of the header block, and makes its text safe to show.
    fn decode(block: &[u8], version: u32) -> Result<Self, ReadError> {
        let json = format::inflate(block, MAX_HEADER_BYTES)?;
        check_value_count(&json)?;
        let mut header: Self = if version == 1 {
            v1::read_recording_header(&json)?
        } else {
            serde_json::from_slice(&json).map_err(ReadError::damaged)?
        };

        // Earlier versions wrote paths, which a saved run must not pass on to its finished recording.
        header.identity = header.identity.without_paths();
        for text in [
            &mut header.setup.name,
            &mut header.identity.ruleset,
            &mut header.identity.title,
            &mut header.identity.date,
        ] {
            *text = sanitized(text);
        }
        Ok(header)
    }
}

/// A recording in memory. It is cheap to clone, and its chunks stay compressed.
#[derive(Clone, Debug)]
pub struct Recording {
    pub header: Arc<RecordingHeader>,
    chunks: Vec<Arc<Chunk>>,
}

/// The usable start of a recording's file.
pub struct RecordingPrefix {
    pub recording: Recording,
    /// How much of the file the recording was read from.
    pub extent: RecordingExtent,
    pub format_age: FormatAge,
}

impl Recording {
    pub fn new(header: RecordingHeader) -> Self {
        Self {
            header: Arc::new(header),
            chunks: Vec::new(),
        }
    }

    /// Reads a file that may come from anyone, and checks all of it.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let result = match format::read(path) {
            Ok(Some(bytes)) => Self::decode(&bytes),
            Ok(None) => Err(ReadError::NotFound),
            Err(error) => Err(error),
        };
        result.map_err(|error| FileError::new(path, error))
    }

    /// Decodes a whole file, and checks that every scene and message in it can be built.
    pub fn decode(bytes: &[u8]) -> Result<Self, ReadError> {
        let RecordingPrefix {
            recording, extent, ..
        } = Self::decode_up_to(bytes, u64::MAX)?;
        if extent.bytes != bytes.len() as u64 || recording.chunks.is_empty() {
            return Err(ReadError::BadRecordingBlock {
                good_bytes: extent.bytes,
            });
        }
        recording.check()?;
        Ok(recording)
    }

    /// Checks the limits first, so that a file that is past them is refused before the slow work begins.
    fn check(&self) -> Result<(), ReadError> {
        let steps = self.chunks().map(|chunk| u64::from(chunk.step_count)).sum();
        check_count("steps", steps, MAX_STEPS)?;
        let mut budget = WorkBudget::default();
        for chunk in self.chunks() {
            chunk.measure(&mut budget)?;
        }

        let mut budget = WorkBudget::default();
        for chunk in self.chunks() {
            chunk.check(&mut budget)?;
        }
        Ok(())
    }

    /// Decodes chunks until one is damaged, is out of order, or ends after `last_step`.
    pub fn decode_up_to(bytes: &[u8], last_step: u64) -> Result<RecordingPrefix, ReadError> {
        let file = FORMAT.split(bytes)?;
        let (header_block, mut unread) =
            split_block(file.body).ok_or(ReadError::BadRecordingHeader)?;
        let mut recording = Self::new(RecordingHeader::decode(header_block, file.version)?);

        let mut budget = WorkBudget::default();
        while let Some((block, after_block)) = split_block(unread) {
            check_count("chunks", recording.chunks.len() as u64 + 1, MAX_CHUNKS)?;
            let decoded = if file.version == 1 {
                v1::read_chunk(block, &mut budget)
            } else {
                Chunk::decode(block)
            };
            let chunk = match decoded {
                Ok(chunk) => chunk,
                Err(error @ ReadError::PastLimit { .. }) => return Err(error),
                Err(_) => break,
            };
            if chunk.first_step < recording.last_step() || chunk.last_step() > last_step {
                break;
            }
            recording.push(chunk);
            unread = after_block;
        }

        let extent = RecordingExtent {
            chunks: recording.chunks.len(),
            bytes: (bytes.len() - unread.len()) as u64,
        };
        Ok(RecordingPrefix {
            recording,
            extent,
            format_age: FORMAT.age_of(file.version),
        })
    }

    /// Returns the bytes of the whole file.
    pub fn encode(&self) -> io::Result<Vec<u8>> {
        let bytes = self.encode_beyond(RecordingExtent::default());
        format::check_size("recording", bytes.len() as u64, MAX_FILE_BYTES)?;
        Ok(bytes)
    }

    /// Returns the bytes to append to a file that holds `written` already.
    pub(super) fn encode_beyond(&self, written: RecordingExtent) -> Vec<u8> {
        let mut bytes = Vec::new();
        if written.bytes == 0 {
            let header = serde_json::to_vec(&*self.header).expect("a header has only plain data");
            bytes.extend(FORMAT.first_line("").bytes());
            push_block(&mut bytes, &deflate(&header));
        }
        for chunk in &self.chunks[written.chunks..] {
            push_block(&mut bytes, &chunk.encode());
        }
        bytes
    }

    /// Returns a recording of only those chunks that end before `step`.
    pub fn chunks_before(&self, step: u64) -> Self {
        let count = self
            .chunks
            .partition_point(|chunk| chunk.last_step() < step);
        Self {
            header: Arc::clone(&self.header),
            chunks: self.chunks[..count].to_vec(),
        }
    }

    /// Adds a chunk that begins no earlier than the last one ends.
    pub fn push(&mut self, chunk: Chunk) {
        self.chunks.push(Arc::new(chunk));
    }

    pub fn chunks(&self) -> impl Iterator<Item = &Chunk> {
        self.chunks.iter().map(Arc::as_ref)
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    pub fn last_step(&self) -> u64 {
        self.chunks.last().map_or(0, |chunk| chunk.last_step())
    }

    /// Builds the run's log from the messages of the newest chunks, up to the limits on its size.
    pub fn log(&self) -> Result<Log, ReadError> {
        let mut messages_by_chunk = Vec::new();
        let mut message_count = 0;
        let mut budget = WorkBudget::default();
        for chunk in self.chunks.iter().rev() {
            let messages = chunk.messages_within(&mut budget)?;
            message_count += messages.len();
            messages_by_chunk.push(messages);
            if message_count >= MAX_LOG_MESSAGES || budget.unpacked_bytes() >= MAX_LOG_BYTES {
                break;
            }
        }

        let mut log = Log::default();
        for message in messages_by_chunk.into_iter().rev().flatten() {
            log.push(message);
        }
        Ok(log)
    }
}

/// Appends a block: the content's length and its CRC-32, four little-endian bytes each, and then the content.
fn push_block(bytes: &mut Vec<u8>, content: &[u8]) {
    bytes.extend((content.len() as u32).to_le_bytes());
    bytes.extend(crc32fast::hash(content).to_le_bytes());
    bytes.extend(content);
}

/// Returns the content of the first block and the bytes after it, unless the block is cut off or damaged.
fn split_block(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (checksum, rest) = rest.split_first_chunk()?;
    let (content, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    if crc32fast::hash(content) != u32::from_le_bytes(*checksum) {
        return None;
    }
    Some((content, rest))
}
