//! Adds the steps of a live run to its recording.

use super::frame::{FrameDelta, RecordedScene};
use super::{Chunk, ChunkBuilder, Recording};
use crate::game::{Event, View};
use crate::scene::{Scene, SceneDetails};
use crate::text::Message;

/// A chunk is full at either of these sizes, and each full chunk brings a snapshot.
const STEPS_PER_CHUNK: u32 = 500;
const BYTES_PER_CHUNK: usize = 1024 * 1024;
/// If no snapshot comes, a chunk is closed at this many times its full size. A much larger one could not be read back.
const OVERFULL_FACTOR: u32 = 4;

#[derive(Debug)]
pub struct Recorder {
    /// The chunks that are finished.
    closed: Recording,
    open_chunk: ChunkBuilder,
    /// What playback will show for the latest step.
    latest: RecordedScene,
}

impl Recorder {
    /// Returns a recorder that adds to `closed`, for a game that is at `step`.
    pub fn new(closed: Recording, view: View, step: u64) -> Self {
        let latest = RecordedScene {
            scene: Scene::of(view),
            details: SceneDetails::of(view),
        };
        Self {
            closed,
            open_chunk: start_chunk(&latest, step),
            latest,
        }
    }

    /// Records a step that has just been taken. `step_line` is from `RecordedStep::format_line`.
    pub fn add_step(&mut self, step_line: &str, view: View, events: &[Event]) {
        if self.has_reached_full_size_times(OVERFULL_FACTOR) {
            self.close_chunk();
        }

        let scene = Scene::without_map(view);
        let details = self.new_details(&scene, view, events);
        let delta = FrameDelta::between(&self.latest, scene, view.known_map(), details);
        self.open_chunk.add_step(step_line, &delta);

        // The screen shows the scene that playback will rebuild, so the two cannot differ.
        // Only a damaged file can give an invalid scene, so there is no error to handle.
        let _ = delta.apply(&mut self.latest);
    }

    /// Returns the details after a step, or `None` if they cannot have changed. Most steps only walk,
    /// and describing everything again would cost more than the rest of the turn.
    fn new_details(&self, scene: &Scene, view: View, events: &[Event]) -> Option<SceneDetails> {
        let old = &self.latest.scene;
        if old.depth != scene.depth || events.contains(&Event::RulesChanged) {
            return Some(SceneDetails::of(view));
        }

        let has_only_walked = events.is_empty()
            && old.monsters.is_empty()
            && scene.monsters.is_empty()
            && old.things == scene.things
            && old.gear == scene.gear;
        if has_only_walked {
            return None;
        }

        Some(SceneDetails {
            terrain: self.latest.details.terrain.clone(),
            ..SceneDetails::without_terrain(view)
        })
    }

    pub fn add_message(&mut self, message: Message) {
        self.open_chunk.add_message(message);
    }

    pub fn scene(&self) -> &Scene {
        &self.latest.scene
    }

    pub fn step(&self) -> u64 {
        self.open_chunk.last_step()
    }

    pub fn last_step_line(&self) -> &str {
        self.open_chunk.last_step_line()
    }

    pub fn open_chunk_messages(&self) -> &[Message] {
        self.open_chunk.messages()
    }

    pub fn is_chunk_full(&self) -> bool {
        self.has_reached_full_size_times(1)
    }

    fn has_reached_full_size_times(&self, factor: u32) -> bool {
        self.open_chunk.step_count() >= STEPS_PER_CHUNK * factor
            || self.open_chunk.size_in_bytes() >= BYTES_PER_CHUNK * factor as usize
    }

    /// Says whether the closed chunks end before the current step. Either steps have been taken
    /// since, or a damaged save has lost some chunks.
    fn is_ahead_of_closed_chunks(&self) -> bool {
        self.closed.last_step() < self.step()
    }

    /// Returns the recording with the open chunk as its last.
    pub fn up_to_now(&self) -> Recording {
        let mut recording = self.closed.clone();
        if self.is_ahead_of_closed_chunks() || recording.chunks.is_empty() {
            recording.push(self.open_chunk.build());
        }
        recording
    }

    /// Returns the closed chunks and a copy of the open one, unless that has no steps or is due to be closed.
    pub fn closed_and_open_chunks(&self) -> Option<(Recording, Chunk)> {
        let open_steps = u64::from(self.open_chunk.step_count());
        // A chunk that follows a gap is closed soon, so that the gap is reported only once.
        let follows_gap = self.closed.last_step() + open_steps < self.step();
        if open_steps == 0 || follows_gap || self.is_chunk_full() {
            return None;
        }
        Some((self.closed.clone(), self.open_chunk.build()))
    }

    /// Closes the open chunk, if it adds anything, and returns all the closed ones.
    pub fn close_chunk(&mut self) -> Recording {
        if self.is_ahead_of_closed_chunks() {
            self.closed = self.up_to_now();
            self.open_chunk = start_chunk(&self.latest, self.step());
        }
        self.closed.clone()
    }
}

/// Starts a chunk whose first frame holds all of `moment`.
fn start_chunk(moment: &RecordedScene, step: u64) -> ChunkBuilder {
    let RecordedScene { scene, details } = moment.clone();
    let first_frame = FrameDelta::between(
        &RecordedScene::default(),
        scene,
        &moment.scene.known_map,
        Some(details),
    );
    ChunkBuilder::new(step, moment.scene.turn, &first_frame)
}
