//! Adds steps to a recording.

use std::sync::Arc;

use super::chunk::{Chunk, to_bytes};
use super::{Recording, change};
use crate::game::View;
use crate::text::{Message, Scene};

/// A chunk is full at either of these, and each full chunk brings a snapshot.
const STEPS_PER_CHUNK: u32 = 500;
const BYTES_PER_CHUNK: usize = 512 * 1024;
/// Where no snapshot comes, a chunk is closed at this many times its size, or no reader would take it.
const OVERFULL: u32 = 4;

#[derive(Debug)]
pub struct Recorder {
    sealed: Recording,
    scene: Scene,
    /// The open chunk, not packed yet.
    first_step: u64,
    first_turn: u64,
    steps: u32,
    messages: Vec<Message>,
    frames: Vec<u8>,
    actions: String,
}

impl Recorder {
    pub fn new(sealed: Recording, view: View, step: u64) -> Self {
        Self::open(sealed, Scene::of(view), step)
    }

    fn open(sealed: Recording, scene: Scene, first_step: u64) -> Self {
        let frames = to_bytes(&change::between(&Scene::default(), scene.clone(), &scene.chart));
        Self {
            sealed,
            first_step,
            first_turn: scene.turn,
            scene,
            steps: 0,
            messages: Vec::new(),
            frames,
            actions: String::new(),
        }
    }

    pub fn add_step(&mut self, action_json: &str, view: View) {
        if self.is_filled(OVERFULL) {
            self.seal();
        }
        let changes = change::between(&self.scene, Scene::without_chart(view), view.chart());
        self.frames.extend(to_bytes(&changes));
        // The screen shows the scene that playback will rebuild, so the two cannot differ.
        change::apply(changes, &mut self.scene);
        self.actions.push_str(action_json);
        self.actions.push('\n');
        self.steps += 1;
    }

    pub fn add_message(&mut self, message: Message) {
        self.messages.push(message);
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn step(&self) -> u64 {
        self.first_step + u64::from(self.steps)
    }

    /// As JSON.
    pub fn last_action(&self) -> &str {
        self.actions.lines().next_back().unwrap_or_default()
    }

    pub fn open_messages(&self) -> &[Message] {
        &self.messages
    }

    pub fn is_full(&self) -> bool {
        self.is_filled(1)
    }

    fn is_filled(&self, times: u32) -> bool {
        self.steps >= STEPS_PER_CHUNK * times
            || self.frames.len() + self.actions.len() >= BYTES_PER_CHUNK * times as usize
    }

    /// The closed chunks end before the present: there are steps since, or a gap left by damage.
    fn is_ahead(&self) -> bool {
        self.sealed.last_step() < self.step()
    }

    pub fn up_to_now(&self) -> Recording {
        let mut recording = self.sealed.clone();
        if self.is_ahead() || recording.chunks.is_empty() {
            let first = (self.first_step, self.first_turn);
            recording.chunks.push(Arc::new(Chunk::pack(
                first,
                self.steps,
                &self.messages,
                &self.frames,
                &self.actions,
            )));
        }
        recording
    }

    /// Closes the open chunk, if it adds anything, and returns all the closed ones.
    pub fn seal(&mut self) -> Recording {
        if self.is_ahead() {
            *self = Self::open(self.up_to_now(), std::mem::take(&mut self.scene), self.step());
        }
        self.sealed.clone()
    }
}
