//! Reads format 1, as version 1.0 wrote it, and converts it to the current types.
//!
//! The types in this module are frozen. JSON stores their fields by name, and postcard by position.

mod chunk;
mod game;
mod message;
mod tiles;

use serde::Deserialize;

pub use chunk::read_chunk;
use game::V1Game;
use message::V1Message;

use super::recording::RecordingHeader;
use super::state::StoredRulesCheck;
use super::{ReadError, RecordedStep, RulesId, RunIdentity, Snapshot, SnapshotHeader, StepInput};
use crate::game::Setup;

/// Snapshots of format 1 do not name the engine's revision, since there was only this one.
const ENGINE_REVISION: u32 = 1;

#[derive(Deserialize)]
struct V1Identity {
    id: u64,
    ruleset: String,
    date: String,
}

impl From<V1Identity> for RunIdentity {
    fn from(old: V1Identity) -> Self {
        Self {
            id: old.id,
            ruleset: old.ruleset,
            date: old.date,
            ..Self::default()
        }
    }
}

#[derive(Deserialize)]
struct V1Setup {
    name: String,
    seed: String,
    wizard: bool,
    depth: u32,
}

impl V1Setup {
    fn convert(self) -> Result<Setup, ReadError> {
        let seed = self.seed.parse().map_err(ReadError::damaged)?;
        Ok(Setup {
            wizard: self.wizard,
            depth: self.depth,
            ..Setup::new(&self.name, seed)
        })
    }
}

/// A snapshot. The type `Game` says how much of the game is parsed.
#[derive(Deserialize)]
struct V1Snapshot<Game> {
    identity: V1Identity,
    step: u64,
    messages: Vec<V1Message>,
    game: Game,
}

#[derive(Deserialize)]
struct V1RecordingHeader {
    identity: V1Identity,
    setup: V1Setup,
    engine_revision: u32,
    rules: String,
}

/// Reads what follows the first line of a snapshot's file.
pub fn read_snapshot(body: &[u8], check_rules: StoredRulesCheck) -> Result<Snapshot, ReadError> {
    let old: V1Snapshot<V1Game> = serde_json::from_slice(body).map_err(ReadError::damaged)?;
    let game = old.game.convert(check_rules)?;
    let header = SnapshotHeader {
        hero: game.view().setup().name.clone(),
        identity: old.identity.into(),
        rules_id: RulesId::of(game.view().rules()),
        engine_revision: ENGINE_REVISION,
        step: old.step,
        messages: convert_all(old.messages),
    };
    Ok(Snapshot {
        header,
        game,
        open_chunk: None,
    })
}

/// Reads only the hero's name from what follows the first line of a snapshot's file.
pub fn read_hero_name(body: &[u8]) -> Option<String> {
    #[derive(Deserialize)]
    struct SetupOnly {
        setup: V1Setup,
    }

    let snapshot: V1Snapshot<SetupOnly> = serde_json::from_slice(body).ok()?;
    Some(snapshot.game.setup.name)
}

/// Reads a step of a journal, which held only the action.
pub fn read_step(json: &str) -> Option<RecordedStep> {
    let action = serde_json::from_str(json).ok()?;
    RecordedStep::checked(StepInput::Action(action), None)
}

pub fn read_recording_header(json: &[u8]) -> Result<RecordingHeader, ReadError> {
    let old: V1RecordingHeader = serde_json::from_slice(json).map_err(ReadError::damaged)?;
    Ok(RecordingHeader {
        identity: old.identity.into(),
        setup: old.setup.convert()?,
        engine_revision: old.engine_revision,
        rules: old.rules.into(),
    })
}

fn convert_all<Old: Into<New>, New>(list: Vec<Old>) -> Vec<New> {
    list.into_iter().map(Into::into).collect()
}
