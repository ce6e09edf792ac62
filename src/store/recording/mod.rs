//! A run as the hero saw it. Playing one back needs no rules.
//!
//! The file is a first line, a header block, and a block for each chunk of steps. A chunk begins
//! with a whole scene, so any moment is one chunk's work away.

mod chart;
mod chunk;
mod frame;
mod playhead;
mod recorder;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;
use std::sync::Arc;

pub(super) use chart::ChartChange;
pub use chunk::Chunk;
pub(super) use chunk::{DAMAGED, Draft, unpack};
pub use frame::{Frame, Moment};
pub use playhead::Playhead;
use rayon::prelude::*;
pub use recorder::Recorder;
use serde::{Deserialize, Serialize};

use super::format::{self, Format, MAX_FILE_BYTES, deflate};
use super::snapshot::damaged;
use super::{FileError, Identity, Recorded, v1};
use crate::game::{ENGINE_REVISION, Setup, View};
use crate::text::{Log, clean};

const FORMAT: Format = Format {
    name: "recording",
    version: 2,
};
/// A longer log loses its start when it is read, so that no file can fill the memory.
const MAX_MESSAGES: usize = 5_000_000;
const MAX_LOG_BYTES: usize = 256 * 1024 * 1024;

#[derive(Debug, Serialize, Deserialize)]
pub struct Header {
    pub identity: Identity,
    pub setup: Setup,
    pub engine_revision: u32,
    /// The rules at the start, as JSON. Only playing it again reads them.
    pub rules: String,
}

impl Header {
    pub fn of(identity: &Identity, view: View) -> Self {
        let rules = serde_json::to_string(view.rules()).expect("rules have only plain data");
        Self {
            identity: identity.clone(),
            setup: view.setup().clone(),
            engine_revision: ENGINE_REVISION,
            rules,
        }
    }
}

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Recording {
    pub header: Arc<Header>,
    chunks: Vec<Arc<Chunk>>,
}

/// A recording as it was found in a file.
pub struct Stored {
    pub recording: Recording,
    pub extent: Recorded,
    /// The file has an older format, so nothing may be added to it.
    pub is_outdated: bool,
}

impl Recording {
    pub fn new(header: Header) -> Self {
        Self {
            header: Arc::new(header),
            chunks: Vec::new(),
        }
    }

    /// Reads a file that may come from anyone, and checks all of it.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let bytes = format::read(path)?.ok_or_else(|| FileError::new(path, "does not exist"))?;
        Self::decode(&bytes).map_err(|cause| FileError::new(path, cause))
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let Stored {
            recording, extent, ..
        } = Self::decode_up_to(bytes, u64::MAX)?;
        if extent.bytes != bytes.len() as u64 || recording.chunks.is_empty() {
            return Err(format!("is damaged or cut off after byte {}", extent.bytes));
        }
        recording
            .chunks
            .par_iter()
            .try_for_each(|chunk| chunk.check())?;
        Ok(recording)
    }

    /// The good chunks that end by `step`. Those of format 1 are converted.
    pub fn decode_up_to(bytes: &[u8], step: u64) -> Result<Stored, String> {
        let (version, _, body) = FORMAT.split(bytes)?;
        let (header, mut rest) = split_block(body).ok_or("is damaged or cut off in its header")?;
        let header = unpack(header)?;
        let mut header = if version == 1 {
            v1::header(&header)?
        } else {
            serde_json::from_slice(&header).map_err(damaged)?
        };
        let Header {
            identity:
                Identity {
                    ruleset,
                    title,
                    date,
                    ..
                },
            setup,
            ..
        } = &mut header;
        for text in [&mut setup.name, ruleset, title, date] {
            *text = clean(text);
        }
        let mut recording = Self::new(header);
        while let Some((block, after)) = split_block(rest)
            && let Some(chunk) = if version == 1 {
                v1::chunk(block).ok()
            } else {
                Chunk::decode(block)
            }
            && chunk.is_within_limits()
            && (recording.last_step()..=step).contains(&chunk.first_step)
            && chunk.last_step() <= step
        {
            recording.chunks.push(Arc::new(chunk));
            rest = after;
        }
        let extent = Recorded {
            chunks: recording.chunks.len(),
            bytes: (bytes.len() - rest.len()) as u64,
        };
        Ok(Stored {
            recording,
            extent,
            is_outdated: version < FORMAT.version,
        })
    }

    /// All of the file.
    pub fn encode(&self) -> io::Result<Vec<u8>> {
        let bytes = self.encode_from(0);
        format::check_size("recording", bytes.len() as u64, MAX_FILE_BYTES)?;
        Ok(bytes)
    }

    /// The bytes that follow the first `chunks` chunks in the file. From 0, all of the file.
    pub(super) fn encode_from(&self, chunks: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        if chunks == 0 {
            bytes.extend(FORMAT.first_line("").bytes());
            push_block(
                &mut bytes,
                &deflate(&serde_json::to_vec(&*self.header).expect("a header has only plain data")),
            );
        }
        self.chunks[chunks..]
            .iter()
            .for_each(|chunk| push_block(&mut bytes, &chunk.encode()));
        bytes
    }

    /// Without the chunk that holds `step`, and those after it.
    pub fn before(&self, step: u64) -> Self {
        let count = self
            .chunks
            .partition_point(|chunk| chunk.last_step() < step);
        Self {
            header: Arc::clone(&self.header),
            chunks: self.chunks[..count].to_vec(),
        }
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

    pub fn log(&self) -> Result<Log, String> {
        let mut newest_first = Vec::new();
        let mut count = 0;
        let mut bytes = 0;
        for chunk in self.chunks.iter().rev() {
            let messages = chunk.messages()?;
            count += messages.len();
            bytes += messages
                .iter()
                .map(|message| message.text.len())
                .sum::<usize>();
            newest_first.push(messages);
            if count >= MAX_MESSAGES || bytes >= MAX_LOG_BYTES {
                break;
            }
        }
        let mut log = Log::default();
        newest_first
            .into_iter()
            .rev()
            .flatten()
            .for_each(|message| log.push(message));
        Ok(log)
    }
}

/// A block is its length and its CRC-32, four little-endian bytes each, and then its content.
fn push_block(bytes: &mut Vec<u8>, content: &[u8]) {
    bytes.extend((content.len() as u32).to_le_bytes());
    bytes.extend(crc32fast::hash(content).to_le_bytes());
    bytes.extend(content);
}

fn split_block(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (checksum, rest) = rest.split_first_chunk()?;
    let (content, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    (crc32fast::hash(content) == u32::from_le_bytes(*checksum)).then_some((content, rest))
}
