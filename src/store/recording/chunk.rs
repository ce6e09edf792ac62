//! A stretch of a recording. Its three parts are packed apart, so the log loads without the scenes.

use serde::{Deserialize, Serialize};

use super::change::{self, Change};
use crate::game::Action;
use crate::rules::is_printable;
use crate::text::{Message, Scene, clean};

const MAX_UNPACKED_BYTES: usize = 8 * 1024 * 1024;
const MAX_STEPS: u32 = 100_000;
/// Monsters, things, gear and conditions in one scene.
const MAX_LISTED: usize = 65_000;
pub const MAX_TEXT_BYTES: usize = 1024;
const DAMAGED: &str = "is damaged: a part of it makes no sense";

#[derive(Debug, Serialize, Deserialize)]
pub struct Chunk {
    /// The step of the whole scene that it begins with. The chunk before ends on the same one.
    pub first_step: u64,
    pub first_turn: u64,
    pub steps: u32,
    /// A list of messages.
    messages: Vec<u8>,
    /// Lists of changes: one from an empty scene, then one for each step.
    frames: Vec<u8>,
    /// A line of JSON for each step.
    actions: Vec<u8>,
}

impl Chunk {
    pub fn pack(first: (u64, u64), steps: u32, messages: &[Message], frames: &[u8], actions: &str) -> Self {
        Self {
            first_step: first.0,
            first_turn: first.1,
            steps,
            messages: deflate(&to_bytes(messages)),
            frames: deflate(frames),
            actions: deflate(actions.as_bytes()),
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        to_bytes(self)
    }

    pub fn decode(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes)
            .ok()
            .filter(|chunk: &Self| chunk.steps <= MAX_STEPS && chunk.first_step < u64::MAX / 2)
    }

    pub fn last_step(&self) -> u64 {
        self.first_step + u64::from(self.steps)
    }

    pub fn messages(&self) -> Result<Vec<Message>, String> {
        let mut messages: Vec<Message> = postcard::from_bytes(&inflate(&self.messages)?).map_err(|_| DAMAGED)?;
        for Message { text, .. } in &mut messages {
            if text.len() > MAX_TEXT_BYTES || !text.chars().all(is_printable) {
                *text = clean(&text[..text.floor_char_boundary(MAX_TEXT_BYTES)]).into();
            }
        }
        Ok(messages)
    }

    /// One more than `steps`.
    pub fn frames(&self) -> Result<Vec<Vec<Change>>, String> {
        let bytes = inflate(&self.frames)?;
        let mut rest = bytes.as_slice();
        let next = |_| {
            let (mut frame, after): (Vec<Change>, _) = postcard::take_from_bytes(rest).map_err(|_| DAMAGED)?;
            frame.iter_mut().for_each(change::disarm);
            rest = after;
            Ok(frame)
        };
        (0..=self.steps).map(next).collect()
    }

    pub fn actions(&self) -> Result<Vec<Action>, String> {
        let bytes = inflate(&self.actions)?;
        serde_json::Deserializer::from_slice(&bytes)
            .into_iter()
            .collect::<Result<_, _>>()
            .map_err(|_| DAMAGED.to_owned())
    }

    /// Whether every scene can be built, within what is left of the whole file's `allowance`.
    pub fn check(&self, allowance: &mut usize) -> Result<(), String> {
        let mut spend = |cost: usize| {
            *allowance = allowance.checked_sub(cost).ok_or("unpacks to more than the limit of 512 MiB")?;
            Ok::<_, String>(())
        };
        [&self.messages, &self.frames, &self.actions].into_iter().try_for_each(|part| spend(inflate(part)?.len()))?;
        let mut scene = Scene::default();
        for frame in self.frames()? {
            change::apply(frame, &mut scene).ok_or(DAMAGED)?;
            // A list is stored once, but costs time in every scene that keeps it.
            let listed = scene.monsters.len() + scene.things.len() + scene.gear.len() + scene.badges.len();
            spend(if listed <= MAX_LISTED { listed } else { return Err(DAMAGED.to_owned()) })?;
        }
        Ok(())
    }
}

pub fn to_bytes(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    postcard::to_stdvec(value).expect("a recording has only plain data")
}

pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec(bytes, 6)
}

pub fn inflate(bytes: &[u8]) -> Result<Vec<u8>, String> {
    miniz_oxide::inflate::decompress_to_vec_with_limit(bytes, MAX_UNPACKED_BYTES)
        .map_err(|_| "is damaged, or has a part that unpacks to more than the limit of 8 MiB".to_owned())
}
