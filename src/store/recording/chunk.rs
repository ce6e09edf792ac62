//! A chunk is a stretch of a recording. Its four parts are compressed separately, so that the log loads without the scenes.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::frame::{FrameDelta, RecordedScene};
use crate::store::format::{self, MIB, deflate, escape_control_characters};
use crate::store::{ReadError, RecordedStep, v1};
use crate::text::Message;

/// A chunk is closed long before this size, so a part need only hold the largest rules or the busiest step.
const MAX_PART_BYTES: u64 = 128 * MIB;
const MAX_STEPS: u32 = 100_000;
/// Step numbers stay far below `u64::MAX`, so that adding to them cannot overflow.
const FIRST_STEP_LIMIT: u64 = u64::MAX / 2;
/// A longer message is cut when it is read.
const MAX_MESSAGE_BYTES: usize = 1024;
/// About how many bytes a message takes as JSON, besides its text.
const MESSAGE_OVERHEAD_BYTES: usize = 100;

/// A finished chunk. It is stored in postcard, so its fields must keep their order.
#[derive(Debug, Serialize, Deserialize)]
pub struct Chunk {
    /// The step of the whole scene that the chunk begins with. The chunk before ends on the same step.
    pub first_step: u64,
    pub first_turn: u64,
    pub step_count: u32,
    /// A line of JSON for each message.
    messages: Vec<u8>,
    /// A line for each step, as in the journal.
    steps: Vec<u8>,
    /// For the first scene and then for each step, a line of JSON with what has changed.
    frames: Vec<u8>,
    /// For each of those lines, the changes to the known map, in postcard.
    map_changes: Vec<u8>,
}

impl Chunk {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a chunk has only plain data")
    }

    /// Decodes a block of a file with the format `version`. A chunk of format 1 is converted.
    pub fn decode(block: &[u8], version: u32) -> Result<Self, ReadError> {
        let chunk: Self = if version == 1 {
            v1::read_chunk(block)?
        } else {
            postcard::from_bytes(block).map_err(|_| ReadError::InvalidChunk)?
        };
        if chunk.step_count > MAX_STEPS || chunk.first_step >= FIRST_STEP_LIMIT {
            return Err(ReadError::InvalidChunk);
        }
        Ok(chunk)
    }

    pub fn last_step(&self) -> u64 {
        self.first_step + u64::from(self.step_count)
    }

    pub fn messages(&self) -> Result<Vec<Message>, ReadError> {
        let mut messages = Vec::new();
        for line in inflate_text(&self.messages)?.lines() {
            let mut message: Message = parse_json_line(line)?;
            if message.text.len() > MAX_MESSAGE_BYTES {
                let end = message.text.floor_char_boundary(MAX_MESSAGE_BYTES);
                message.text = message.text[..end].into();
            }
            messages.push(message);
        }
        Ok(messages)
    }

    /// Returns the frame with the whole first scene, and then a frame for each step.
    pub fn frames(&self) -> Result<Vec<FrameDelta>, ReadError> {
        let frame_count = self.step_count as usize + 1;
        let map_bytes = inflate_part(&self.map_changes)?;
        let mut unread_map_bytes = map_bytes.as_slice();

        let mut frames = Vec::new();
        for line in self.frames_json()?.lines().take(frame_count) {
            let (scene, details) = parse_json_line(line)?;
            let (known_map, rest) =
                postcard::take_from_bytes(unread_map_bytes).map_err(|_| ReadError::InvalidChunk)?;
            unread_map_bytes = rest;
            frames.push(FrameDelta {
                scene,
                details,
                known_map,
            });
        }

        if frames.len() < frame_count {
            return Err(ReadError::InvalidChunk);
        }
        Ok(frames)
    }

    /// Returns the lines of JSON that the frames are read from.
    pub fn frames_json(&self) -> Result<String, ReadError> {
        inflate_text(&self.frames)
    }

    pub fn steps(&self) -> Result<Vec<RecordedStep>, ReadError> {
        let mut steps = Vec::new();
        for line in inflate_text(&self.steps)?.lines() {
            steps.push(RecordedStep::parse_line(line).ok_or(ReadError::InvalidChunk)?);
        }
        if steps.len() != self.step_count as usize {
            return Err(ReadError::InvalidChunk);
        }
        Ok(steps)
    }

    /// Checks that every message and every scene can be built.
    pub fn check(&self) -> Result<(), ReadError> {
        self.messages()?;
        let mut moment = RecordedScene::default();
        for frame in self.frames()? {
            frame.apply(&mut moment)?;
        }
        Ok(())
    }
}

pub fn inflate_part(part: &[u8]) -> Result<Vec<u8>, ReadError> {
    format::inflate(part, MAX_PART_BYTES)
}

fn inflate_text(part: &[u8]) -> Result<String, ReadError> {
    String::from_utf8(inflate_part(part)?).map_err(|_| ReadError::InvalidChunk)
}

fn parse_json_line<T: DeserializeOwned>(line: &str) -> Result<T, ReadError> {
    serde_json::from_str(&escape_control_characters(line)).map_err(|_| ReadError::InvalidChunk)
}

/// A chunk that steps are still being added to. Its parts are not compressed yet.
#[derive(Debug, Default)]
pub struct ChunkBuilder {
    first_step: u64,
    first_turn: u64,
    step_count: u32,
    messages: Vec<Message>,
    /// About how many bytes the messages will take as JSON.
    message_bytes: usize,
    steps: String,
    pub(super) frames: Vec<u8>,
    pub(super) map_changes: Vec<u8>,
}

impl ChunkBuilder {
    /// Starts a chunk. `first_frame` must build the whole scene from an empty one.
    pub fn new(first_step: u64, first_turn: u64, first_frame: &FrameDelta) -> Self {
        let mut builder = Self {
            first_step,
            first_turn,
            ..Self::default()
        };
        builder.add_frame(first_frame);
        builder
    }

    /// Adds a step and what it changed. `step_line` is from [`RecordedStep::format_line`].
    pub fn add_step(&mut self, step_line: &str, frame: &FrameDelta) {
        self.steps.push_str(step_line);
        self.steps.push('\n');
        self.add_frame(frame);
        self.step_count += 1;
    }

    fn add_frame(&mut self, frame: &FrameDelta) {
        push_json_line(&mut self.frames, &(&frame.scene, &frame.details));
        postcard::to_io(&frame.known_map, &mut self.map_changes)
            .expect("a map has only plain data");
    }

    pub fn add_message(&mut self, message: Message) {
        self.message_bytes += message.text.len() + MESSAGE_OVERHEAD_BYTES;
        self.messages.push(message);
    }

    pub fn messages(&self) -> &[Message] {
        &self.messages
    }

    pub fn step_count(&self) -> u32 {
        self.step_count
    }

    pub fn last_step(&self) -> u64 {
        self.first_step + u64::from(self.step_count)
    }

    pub fn last_step_line(&self) -> &str {
        self.steps.lines().next_back().unwrap_or_default()
    }

    /// Estimates the size of the chunk before compression.
    pub fn size_in_bytes(&self) -> usize {
        self.message_bytes + self.steps.len() + self.frames.len() + self.map_changes.len()
    }

    pub fn build(&self) -> Chunk {
        let mut messages = Vec::new();
        for message in &self.messages {
            push_json_line(&mut messages, message);
        }
        Chunk {
            first_step: self.first_step,
            first_turn: self.first_turn,
            step_count: self.step_count,
            messages: deflate(&messages),
            steps: deflate(self.steps.as_bytes()),
            frames: deflate(&self.frames),
            map_changes: deflate(&self.map_changes),
        }
    }
}

fn push_json_line(bytes: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(&mut *bytes, value).expect("a recording has only plain data");
    bytes.push(b'\n');
}
