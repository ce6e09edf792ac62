//! A stretch of a recording. Its parts are packed apart, so the log loads without the scenes.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::frame::{Frame, Moment};
use crate::store::Step;
use crate::store::format::{self, deflate, disarmed};
use crate::text::Message;

/// A chunk is closed long before, so this need only hold the largest rules or the busiest step.
pub const MAX_PART_BYTES: u64 = 128 * 1024 * 1024;
const MAX_STEPS: u32 = 100_000;
const MAX_TEXT_BYTES: usize = 1024;
pub const DAMAGED: &str = "is damaged: a part of it makes no sense";

#[derive(Debug, Serialize, Deserialize)]
pub struct Chunk {
    /// The step of the whole scene that it begins with. The chunk before ends on the same one.
    pub first_step: u64,
    pub first_turn: u64,
    pub step_count: u32,
    /// A line of JSON for each message.
    messages: Vec<u8>,
    /// A line for each step, as in the journal.
    steps: Vec<u8>,
    /// For the first moment and then for each step, a line of JSON with what has changed.
    frames: Vec<u8>,
    /// Likewise for the chart, in postcard.
    charts: Vec<u8>,
}

impl Chunk {
    pub fn encode(&self) -> Vec<u8> {
        postcard::to_stdvec(self).expect("a chunk has only plain data")
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok()
    }

    pub fn is_within_limits(&self) -> bool {
        self.step_count <= MAX_STEPS && self.first_step < u64::MAX / 2
    }

    pub fn last_step(&self) -> u64 {
        self.first_step + u64::from(self.step_count)
    }

    pub fn messages(&self) -> Result<Vec<Message>, String> {
        let mut messages: Vec<Message> = json_lines(&self.messages)?;
        for Message { text, .. } in messages
            .iter_mut()
            .filter(|message| message.text.len() > MAX_TEXT_BYTES)
        {
            *text = text[..text.floor_char_boundary(MAX_TEXT_BYTES)].into();
        }
        Ok(messages)
    }

    /// One more than there are steps.
    pub fn frames(&self) -> Result<Vec<Frame>, String> {
        let charts = unpack(&self.charts)?;
        let mut frames = Vec::new();
        let mut rest = charts.as_slice();
        for line in unpack_text(&self.frames)?
            .lines()
            .take(self.step_count as usize + 1)
        {
            let (scene, details) = serde_json::from_str(&disarmed(line)).map_err(|_| DAMAGED)?;
            let (chart, after) = postcard::take_from_bytes(rest).map_err(|_| DAMAGED)?;
            frames.push(Frame {
                scene,
                details,
                chart,
            });
            rest = after;
        }
        if frames.len() > self.step_count as usize {
            Ok(frames)
        } else {
            Err(DAMAGED.to_owned())
        }
    }

    pub fn steps(&self) -> Result<Vec<Step>, String> {
        let steps: Option<Vec<Step>> = unpack_text(&self.steps)?.lines().map(Step::parse).collect();
        Ok(steps
            .filter(|steps| steps.len() == self.step_count as usize)
            .ok_or(DAMAGED)?)
    }

    /// Whether every message and every scene can be built.
    pub fn check(&self) -> Result<(), String> {
        self.messages()?;
        let mut moment = Moment::default();
        Ok(self
            .frames()?
            .into_iter()
            .try_for_each(|frame| frame.apply(&mut moment))
            .ok_or(DAMAGED)?)
    }
}

pub fn unpack(part: &[u8]) -> Result<Vec<u8>, String> {
    format::inflate(part, MAX_PART_BYTES)
}

fn unpack_text(part: &[u8]) -> Result<String, String> {
    Ok(String::from_utf8(unpack(part)?).map_err(|_| DAMAGED)?)
}

fn json_lines<T: DeserializeOwned>(part: &[u8]) -> Result<Vec<T>, String> {
    let parse = |line| serde_json::from_str(&disarmed(line)).map_err(|_| DAMAGED.to_owned());
    unpack_text(part)?.lines().map(parse).collect()
}

/// A chunk that steps are still being added to.
#[derive(Debug, Default)]
pub struct Draft {
    first_step: u64,
    first_turn: u64,
    step_count: u32,
    messages: Vec<Message>,
    /// Roughly what the messages will take as JSON.
    message_bytes: usize,
    steps: String,
    pub(super) frames: Vec<u8>,
    pub(super) charts: Vec<u8>,
}

impl Draft {
    /// `first_frame` leads from an empty moment.
    pub fn new(first_step: u64, first_turn: u64, first_frame: &Frame) -> Self {
        let mut draft = Self {
            first_step,
            first_turn,
            ..Self::default()
        };
        draft.add_frame(first_frame);
        draft
    }

    /// `line` is from [`Step::line`].
    pub fn add_step(&mut self, line: &str, frame: &Frame) {
        self.steps.extend([line, "\n"]);
        self.add_frame(frame);
        self.step_count += 1;
    }

    fn add_frame(&mut self, frame: &Frame) {
        push_json_line(&mut self.frames, &(&frame.scene, &frame.details));
        postcard::to_io(&frame.chart, &mut self.charts).expect("a chart has only plain data");
    }

    pub fn add_message(&mut self, message: Message) {
        self.message_bytes += message.text.len() + 100;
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

    pub fn last_line(&self) -> &str {
        self.steps.lines().next_back().unwrap_or_default()
    }

    pub fn bytes(&self) -> usize {
        self.message_bytes + self.steps.len() + self.frames.len() + self.charts.len()
    }

    pub fn pack(&self) -> Chunk {
        let mut messages = Vec::new();
        self.messages
            .iter()
            .for_each(|message| push_json_line(&mut messages, message));
        Chunk {
            first_step: self.first_step,
            first_turn: self.first_turn,
            step_count: self.step_count,
            messages: deflate(&messages),
            steps: deflate(self.steps.as_bytes()),
            frames: deflate(&self.frames),
            charts: deflate(&self.charts),
        }
    }
}

fn push_json_line(bytes: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(&mut *bytes, value).expect("a recording has only plain data");
    bytes.push(b'\n');
}
