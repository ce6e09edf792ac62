//! A position in a recording, with the scene and the last messages there.

use super::Recording;
use super::frame::{Frame, Moment};
use crate::scene::Scene;
use crate::text::{Log, Message};

/// Enough to fill the tallest log pane, and to count the repeats in it.
const RECENT_MESSAGES: usize = 200;

#[derive(Debug)]
pub struct Playhead {
    recording: Recording,
    /// The unpacked chunk, its frames, and the messages up to its end.
    chunk: Option<usize>,
    frames: Vec<Frame>,
    messages: Vec<Message>,
    /// How many of the frames are in the scene.
    applied: usize,
    step: u64,
    moment: Moment,
    log: Log,
}

impl Playhead {
    pub fn new(recording: Recording, step: u64) -> Self {
        let (frames, messages, moment, log) = Default::default();
        let mut playhead = Self {
            recording,
            chunk: None,
            frames,
            messages,
            applied: 0,
            step: 0,
            moment,
            log,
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

    pub fn moment(&self) -> &Moment {
        &self.moment
    }

    pub fn scene(&self) -> &Scene {
        &self.moment().scene
    }

    pub fn recent_log(&self) -> &Log {
        &self.log
    }

    /// Where a damaged save has left a gap, it crosses the gap in the direction of travel.
    pub fn seek(&mut self, step: u64) {
        let chunks = &self.recording.chunks;
        let index = chunks
            .partition_point(|chunk| chunk.last_step() < step)
            .min(chunks.len().saturating_sub(1));
        let back_over_gap = step < self.step
            && chunks
                .get(index)
                .is_some_and(|chunk| step < chunk.first_step);
        let index = index.saturating_sub(back_over_gap.into());
        let Some(chunk) = chunks.get(index) else {
            return;
        };
        self.step = step.clamp(chunk.first_step, chunk.last_step());
        let wanted = (self.step - chunk.first_step) as usize + 1;
        if self.chunk != Some(index) {
            self.unpack(index);
        }
        if wanted < self.applied || self.applied == 0 {
            self.moment = Moment::default();
            self.applied = 0;
        }
        for frame in self.frames.iter().take(wanted).skip(self.applied) {
            frame.clone().apply(&mut self.moment);
        }
        self.applied = wanted;
        let told = &self.messages[..self
            .messages
            .partition_point(|message| message.step <= self.step)];
        self.log = Log::default();
        told[told.len().saturating_sub(RECENT_MESSAGES)..]
            .iter()
            .for_each(|message| self.log.push(message.clone()));
    }

    /// To the first step at or after `turn`.
    pub fn seek_turn(&mut self, turn: u64) {
        let chunks = &self.recording.chunks;
        let Some(chunk) = chunks.get(
            chunks
                .partition_point(|chunk| chunk.first_turn < turn)
                .saturating_sub(1),
        ) else {
            return;
        };
        let mut low = chunk.first_step;
        let mut high = chunk.last_step();
        while low < high {
            let middle = low.midpoint(high);
            self.seek(middle);
            if self.scene().turn < turn {
                low = middle + 1
            } else {
                high = middle
            }
        }
        self.seek(low);
    }

    /// Files are checked when they are opened, so unpacking does not fail here.
    fn unpack(&mut self, index: usize) {
        let chunks = &self.recording.chunks;
        self.frames = chunks[index].frames().unwrap_or_default();
        self.messages = chunks[index].messages().unwrap_or_default();
        let wanted = self.messages.len() + RECENT_MESSAGES;
        for earlier in chunks[..index].iter().rev() {
            if self.messages.len() >= wanted {
                break;
            }
            self.messages
                .splice(..0, earlier.messages().unwrap_or_default());
        }
        self.chunk = Some(index);
        self.applied = 0;
    }
}
