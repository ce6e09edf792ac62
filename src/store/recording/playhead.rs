//! A position in a recording, with the scene and the latest messages at that position.

use super::Recording;
use super::frame::{FrameDelta, RecordedScene};
use crate::scene::Scene;
use crate::text::{Amount, Log, Message};

/// This many messages are enough to fill the tallest log pane, and to count the repeats in it.
const RECENT_MESSAGES: usize = 200;

/// Moves through a recording, and keeps one chunk decoded at a time.
#[derive(Debug)]
pub struct Playhead {
    recording: Recording,
    /// The index of the chunk that `frames` and `messages` come from.
    decoded_chunk: Option<usize>,
    frames: Vec<FrameDelta>,
    /// The messages of the decoded chunk, after some of those before it.
    messages: Vec<Message>,
    /// How many of the frames have been applied to `moment`.
    applied_frames: usize,
    step: u64,
    moment: RecordedScene,
    recent_log: Log,
}

impl Playhead {
    pub fn new(recording: Recording, step: u64) -> Self {
        let mut playhead = Self {
            recording,
            decoded_chunk: None,
            frames: Vec::new(),
            messages: Vec::new(),
            applied_frames: 0,
            step: 0,
            moment: RecordedScene::default(),
            recent_log: Log::default(),
        };
        playhead.seek(step);
        playhead
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    pub fn step(&self) -> u64 {
        self.step
    }

    pub fn recorded_scene(&self) -> &RecordedScene {
        &self.moment
    }

    pub fn scene(&self) -> &Scene {
        &self.moment.scene
    }

    /// Returns all the damage that the hero took in this step.
    pub fn damage_taken(&self) -> u64 {
        let mut total: u64 = 0;
        for message in self
            .messages
            .iter()
            .filter(|message| message.step == self.step)
        {
            if let Some(Amount::DamageTaken(damage)) = message.facts.amount {
                total = total.saturating_add(damage);
            }
        }
        total
    }

    pub fn recent_log(&self) -> &Log {
        &self.recent_log
    }

    /// Moves to `step`, or as near to it as the recording allows.
    pub fn seek(&mut self, step: u64) {
        let Some(index) = self.chunk_index_for(step) else {
            return;
        };
        if self.decoded_chunk != Some(index) {
            self.decode_chunk(index);
        }

        let chunk = &self.recording.chunks[index];
        self.step = step.clamp(chunk.first_step, chunk.last_step());
        let steps_into_chunk = (self.step - chunk.first_step) as usize;
        // The first frame is the chunk's opening scene, and each step adds one.
        self.apply_first_frames(steps_into_chunk + 1);
        self.rebuild_recent_log();
    }

    /// Moves to the first step at or after `turn`.
    pub fn seek_turn(&mut self, turn: u64) {
        let chunks = &self.recording.chunks;
        let chunks_begun_before = chunks.partition_point(|chunk| chunk.first_turn < turn);
        let Some(chunk) = chunks.get(chunks_begun_before.saturating_sub(1)) else {
            return;
        };

        // This is a binary search over the steps of that chunk.
        let mut low = chunk.first_step;
        let mut high = chunk.last_step();
        while low < high {
            let middle = low.midpoint(high);
            self.seek(middle);
            if self.scene().turn < turn {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        self.seek(low);
    }

    /// Finds the chunk that shows `step`. If a damaged save has left a gap there, it crosses the gap in the direction of travel.
    fn chunk_index_for(&self, step: u64) -> Option<usize> {
        let chunks = &self.recording.chunks;
        let last_index = chunks.len().checked_sub(1)?;
        let index = chunks
            .partition_point(|chunk| chunk.last_step() < step)
            .min(last_index);

        let is_in_gap = step < chunks[index].first_step;
        let is_going_back = step < self.step;
        if is_in_gap && is_going_back {
            Some(index.saturating_sub(1))
        } else {
            Some(index)
        }
    }

    /// A chunk that is damaged shows blank. Only a saved run can have one, since its scenes are not checked at launch.
    fn decode_chunk(&mut self, index: usize) {
        let chunks = &self.recording.chunks;
        self.frames = chunks[index].frames().unwrap_or_default();
        self.messages = chunks[index].messages().unwrap_or_default();

        // Near the start of the chunk, the recent messages are those of earlier chunks.
        let wanted_count = self.messages.len() + RECENT_MESSAGES;
        for earlier_chunk in chunks[..index].iter().rev() {
            if self.messages.len() >= wanted_count {
                break;
            }
            self.messages
                .splice(..0, earlier_chunk.messages().unwrap_or_default());
        }

        self.decoded_chunk = Some(index);
        self.rewind_to_chunk_start();
    }

    fn rewind_to_chunk_start(&mut self) {
        self.moment = RecordedScene::default();
        self.applied_frames = 0;
    }

    /// Makes the scene the result of the chunk's first `count` frames.
    fn apply_first_frames(&mut self, count: usize) {
        // A frame cannot be undone, so going back means starting again.
        if count < self.applied_frames {
            self.rewind_to_chunk_start();
        }
        let mut frames = self.frames.iter().take(count).skip(self.applied_frames);
        let result = frames.try_for_each(|frame| frame.clone().apply(&mut self.moment));
        if result.is_err() || self.frames.is_empty() {
            self.frames.clear();
            self.moment = RecordedScene::blank();
        }
        self.applied_frames = count;
    }

    fn rebuild_recent_log(&mut self) {
        let end = self
            .messages
            .partition_point(|message| message.step <= self.step);
        let start = end.saturating_sub(RECENT_MESSAGES);
        self.recent_log = Log::default();
        for message in &self.messages[start..end] {
            self.recent_log.push(message.clone());
        }
    }
}
