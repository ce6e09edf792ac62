//! A run as the hero saw it. Playing one back needs no rules.
//!
//! The file is a first line, a header block, and a block for each chunk of steps. A chunk begins
//! with a whole scene, so any moment is one chunk's work away.

mod change;
mod chunk;
mod playhead;
mod recorder;
#[cfg(test)]
mod tests;
mod verify;

use std::path::Path;
use std::sync::Arc;

use chunk::{Chunk, deflate, inflate};
pub use playhead::Playhead;
pub(super) use recorder::Recorder;
use serde::{Deserialize, Serialize};
pub use verify::{Verdict, verify};

use super::format::{self, Format};
use super::{FileError, Identity};
use crate::game::{ENGINE_REVISION, Setup, View};
use crate::text::{Log, clean};

const FORMAT: Format = Format { name: "recording", version: 1 };
/// What a whole recording may unpack to, against files made to fill the memory or take for ever.
const MAX_UNPACKED_TOTAL: usize = 512 * 1024 * 1024;
const MAX_MESSAGES: usize = 5_000_000;
const MAX_LOG_BYTES: usize = 256 * 1024 * 1024;

#[derive(Debug, Serialize, Deserialize)]
pub struct Header {
    pub identity: Identity,
    pub setup: Setup,
    pub engine_revision: u32,
    /// The rules at the start, as JSON. Only verifying reads them.
    pub rules: String,
}

impl Header {
    pub(super) fn of(identity: &Identity, view: View) -> Self {
        let rules = serde_json::to_string(view.rules()).expect("rules have only plain data");
        Self { identity: identity.clone(), setup: view.setup().clone(), engine_revision: ENGINE_REVISION, rules }
    }
}

/// Cheap to clone.
#[derive(Clone, Debug)]
pub struct Recording {
    pub header: Arc<Header>,
    chunks: Vec<Arc<Chunk>>,
}

impl Recording {
    pub(super) fn new(header: Header) -> Self {
        Self { header: Arc::new(header), chunks: Vec::new() }
    }

    /// Reads a file that may come from anyone, and checks all of it.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let bytes = format::read(path)?.ok_or_else(|| FileError::new(path, "does not exist"))?;
        Self::decode(&bytes).map_err(|cause| FileError::new(path, cause))
    }

    pub(super) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let (recording, length) = Self::decode_up_to(bytes, u64::MAX)?;
        if length != bytes.len() as u64 || recording.chunks.is_empty() {
            return Err(format!("is damaged or cut off after byte {length}"));
        }
        let mut allowance = MAX_UNPACKED_TOTAL;
        recording.chunks.iter().try_for_each(|chunk| chunk.check(&mut allowance))?;
        recording.log()?;
        Ok(recording)
    }

    /// The good chunks that end by `step`, and the byte at which they end.
    pub(super) fn decode_up_to(bytes: &[u8], step: u64) -> Result<(Self, u64), String> {
        let (_, body) = FORMAT.split(bytes)?;
        let (header, mut rest) = split_block(body).ok_or("is damaged or cut off in its header")?;
        let mut header: Header =
            serde_json::from_slice(&inflate(header)?).map_err(|error| format!("is damaged: {error}"))?;
        for text in [&mut header.setup.name, &mut header.identity.ruleset, &mut header.identity.date] {
            *text = clean(text);
        }
        let mut recording = Self::new(header);
        while let Some((block, after)) = split_block(rest)
            && let Some(chunk) = Chunk::decode(block)
            && (recording.last_step()..=step).contains(&chunk.first_step)
            && chunk.last_step() <= step
        {
            recording.chunks.push(Arc::new(chunk));
            rest = after;
        }
        Ok((recording, (bytes.len() - rest.len()) as u64))
    }

    /// The bytes that follow the first `chunks` chunks in the file. From 0, all of the file.
    pub fn encode_from(&self, chunks: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        if chunks == 0 {
            bytes.extend(FORMAT.first_line("").bytes());
            push_block(&mut bytes, &deflate(&serde_json::to_vec(&*self.header).expect("a header has only plain data")));
        }
        self.chunks[chunks..].iter().for_each(|chunk| push_block(&mut bytes, &chunk.encode()));
        bytes
    }

    pub(super) fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    pub fn last_step(&self) -> u64 {
        self.chunks.last().map_or(0, |chunk| chunk.last_step())
    }

    pub fn log(&self) -> Result<Log, String> {
        let (mut log, mut messages, mut bytes) = (Log::default(), 0, 0);
        for chunk in &self.chunks {
            for message in chunk.messages()? {
                (messages, bytes) = (messages + 1, bytes + message.text.len());
                if messages > MAX_MESSAGES || bytes > MAX_LOG_BYTES {
                    return Err("has a log beyond the limit of 5,000,000 messages or 256 MiB".to_owned());
                }
                log.push(message);
            }
        }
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
