//! A chunk is a stretch of a recording. Its four parts are compressed separately, so that the log loads without the scenes.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::frame::{FrameDelta, RecordedScene};
use super::limits::{
    MAX_MAP_CHANGES_IN_STEP, MAX_STEPS_IN_CHUNK, WorkBudget, check_count, check_value_count,
};
use super::map_changes::MapChange;
use crate::store::format::{deflate, escape_control_characters};
use crate::store::{ReadError, RecordedStep};
use crate::text::Message;

/// Step numbers stay far below `u64::MAX`, so that adding to them cannot overflow.
pub const STEP_LIMIT: u64 = u64::MAX / 2;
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

    pub fn decode(block: &[u8]) -> Result<Self, ReadError> {
        let chunk: Self = postcard::from_bytes(block).map_err(|_| ReadError::InvalidChunk)?;
        check_steps(chunk.first_step, chunk.step_count)?;
        Ok(chunk)
    }

    pub fn last_step(&self) -> u64 {
        self.first_step + u64::from(self.step_count)
    }

    pub fn messages(&self) -> Result<Vec<Message>, ReadError> {
        self.messages_within(&mut WorkBudget::default())
    }

    pub(super) fn messages_within(
        &self,
        budget: &mut WorkBudget,
    ) -> Result<Vec<Message>, ReadError> {
        let mut messages = Vec::new();
        for line in inflate_json(&self.messages, budget)?.lines() {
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
        self.frames_within(&mut WorkBudget::default())
    }

    fn frames_within(&self, budget: &mut WorkBudget) -> Result<Vec<FrameDelta>, ReadError> {
        let map_changes = self.map_changes(budget)?;
        let json = inflate_json(&self.frames, budget)?;
        let mut lines = json.lines();

        let mut frames = Vec::new();
        for known_map in map_changes {
            let line = lines.next().ok_or(ReadError::InvalidChunk)?;
            let (scene, details) = parse_json_line(line)?;
            frames.push(FrameDelta {
                scene,
                details,
                known_map,
            });
        }
        Ok(frames)
    }

    /// Returns the changes to the map in each frame.
    fn map_changes(&self, budget: &mut WorkBudget) -> Result<Vec<Vec<MapChange>>, ReadError> {
        let bytes = budget.inflate(&self.map_changes)?;
        let mut unread = bytes.as_slice();
        let mut changes_by_frame = Vec::new();
        for _ in 0..=self.step_count {
            let changes: Vec<MapChange> = take_list(
                &mut unread,
                "changes to the map in one step",
                MAX_MAP_CHANGES_IN_STEP,
            )?;
            for change in &changes {
                budget.spend_cells(change.cell_count())?;
            }
            changes_by_frame.push(changes);
        }
        Ok(changes_by_frame)
    }

    /// Returns the lines of JSON that the frames are read from.
    #[cfg(test)]
    pub fn frames_json(&self) -> Result<String, ReadError> {
        inflate_json(&self.frames, &mut WorkBudget::default())
    }

    pub fn steps(&self) -> Result<Vec<RecordedStep>, ReadError> {
        let mut steps = Vec::new();
        for line in inflate_json(&self.steps, &mut WorkBudget::default())?
            .lines()
            // One line too many is enough to fail the count below.
            .take(self.step_count as usize + 1)
        {
            steps.push(RecordedStep::parse_line(line).ok_or(ReadError::InvalidChunk)?);
        }
        if steps.len() != self.step_count as usize {
            return Err(ReadError::InvalidChunk);
        }
        Ok(steps)
    }

    /// Counts the chunk's bytes and changes to the map, which is much quicker than building its scenes.
    pub(super) fn measure(&self, budget: &mut WorkBudget) -> Result<(), ReadError> {
        for part in [&self.messages, &self.steps, &self.frames] {
            budget.inflate(part)?;
        }
        self.map_changes(budget)?;
        Ok(())
    }

    /// Checks that every message and every scene can be built.
    pub fn check(&self, budget: &mut WorkBudget) -> Result<(), ReadError> {
        self.messages_within(budget)?;
        let mut moment = RecordedScene::default();
        for frame in self.frames_within(budget)? {
            let old_bounds = moment.scene.known_map.bounds();
            frame.apply(&mut moment)?;

            // When the map changes size, `apply` checks the position of everything on it again, so
            // that work counts too.
            let scene = &moment.scene;
            if scene.known_map.bounds() != old_bounds {
                let count = scene.monsters.len() + scene.things.len() + scene.marked_cells.len();
                budget.spend_cells(count as u64)?;
            }
        }
        Ok(())
    }
}

/// Checks the numbers of a chunk's steps.
pub fn check_steps(first_step: u64, step_count: u32) -> Result<(), ReadError> {
    if first_step >= STEP_LIMIT {
        return Err(ReadError::InvalidChunk);
    }
    check_count(
        "steps in one chunk",
        step_count.into(),
        MAX_STEPS_IN_CHUNK.into(),
    )
}

/// Takes a list in postcard from the start of `unread`. One of more than `limit` entries is refused unread.
pub fn take_list<T: DeserializeOwned>(
    unread: &mut &[u8],
    what: &'static str,
    limit: usize,
) -> Result<Vec<T>, ReadError> {
    let length: u64 = postcard::from_bytes(unread).map_err(|_| ReadError::InvalidChunk)?;
    check_count(what, length, limit as u64)?;
    let (list, rest) = postcard::take_from_bytes(unread).map_err(|_| ReadError::InvalidChunk)?;
    *unread = rest;
    Ok(list)
}

/// Unpacks a part that holds lines of JSON.
pub fn inflate_json(part: &[u8], budget: &mut WorkBudget) -> Result<String, ReadError> {
    let bytes = budget.inflate(part)?;
    check_value_count(&bytes)?;
    String::from_utf8(bytes).map_err(|_| ReadError::InvalidChunk)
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
