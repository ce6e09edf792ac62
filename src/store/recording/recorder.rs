//! Adds steps to a recording.

use std::sync::Arc;

use super::frame::{Frame, Moment};
use super::{Draft, Recording};
use crate::game::{Event, View};
use crate::scene::{Details, Scene};
use crate::text::Message;

/// A chunk is full at either of these, and each full chunk brings a snapshot.
const STEPS_PER_CHUNK: u32 = 500;
const BYTES_PER_CHUNK: usize = 1024 * 1024;
/// Where no snapshot comes, a chunk is closed at this many times its size, or no reader would take it.
const OVERFULL: u32 = 4;

#[derive(Debug)]
pub struct Recorder {
    sealed: Recording,
    open: Draft,
    moment: Moment,
}

impl Recorder {
    pub fn new(sealed: Recording, view: View, step: u64) -> Self {
        let moment = Moment {
            scene: Scene::of(view),
            details: Details::of(view),
        };
        Self {
            sealed,
            open: draft_from(&moment, step),
            moment,
        }
    }

    /// `line` is from `Step::line`.
    pub fn add_step(&mut self, line: &str, view: View, events: &[Event]) {
        if self.is_filled(OVERFULL) {
            self.seal();
        }
        let old = &self.moment.scene;
        let scene = Scene::without_chart(view);
        // Most steps only walk, and describing everything again would cost more than the rest of the turn.
        let is_quiet = events.is_empty()
            && (old.monsters.is_empty() && scene.monsters.is_empty())
            && (&old.things, &old.gear) == (&scene.things, &scene.gear);
        let details = if old.depth != scene.depth || events.contains(&Event::RulesChanged) {
            Some(Details::of(view))
        } else {
            (!is_quiet).then(|| Details {
                terrain: self.moment.details.terrain.clone(),
                ..Details::without_terrain(view)
            })
        };
        let frame = Frame::between(&self.moment, scene, view.chart(), details);
        self.open.add_step(line, &frame);
        // The screen shows the scene that playback will rebuild, so the two cannot differ.
        frame.apply(&mut self.moment);
    }

    pub fn add_message(&mut self, message: Message) {
        self.open.add_message(message);
    }

    pub fn scene(&self) -> &Scene {
        &self.moment.scene
    }

    pub fn step(&self) -> u64 {
        self.open.last_step()
    }

    pub fn last_line(&self) -> &str {
        self.open.last_line()
    }

    pub fn open_messages(&self) -> &[Message] {
        self.open.messages()
    }

    pub fn is_full(&self) -> bool {
        self.is_filled(1)
    }

    fn is_filled(&self, times: u32) -> bool {
        self.open.step_count() >= STEPS_PER_CHUNK * times
            || self.open.bytes() >= BYTES_PER_CHUNK * times as usize
    }

    /// The closed chunks end before the present: there are steps since, or a gap left by damage.
    fn is_ahead(&self) -> bool {
        self.sealed.last_step() < self.step()
    }

    pub fn up_to_now(&self) -> Recording {
        let mut recording = self.sealed.clone();
        if self.is_ahead() || recording.chunks.is_empty() {
            recording.chunks.push(Arc::new(self.open.pack()));
        }
        recording
    }

    /// Closes the open chunk, if it adds anything, and returns all the closed ones.
    pub fn seal(&mut self) -> Recording {
        if self.is_ahead() {
            self.sealed = self.up_to_now();
            self.open = draft_from(&self.moment, self.step());
        }
        self.sealed.clone()
    }
}

fn draft_from(moment: &Moment, step: u64) -> Draft {
    let Moment { scene, details } = moment.clone();
    Draft::new(
        step,
        scene.turn,
        &Frame::between(
            &Moment::default(),
            scene,
            &moment.scene.chart,
            Some(details),
        ),
    )
}
