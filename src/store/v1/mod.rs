//! Format 1, as version 1.0 wrote it, and its conversion to today's types.
//!
//! The wire types here are frozen: postcard stores a field or a variant by its position.

mod game;
mod message;
mod recording;
mod tiles;

use serde::Deserialize;

pub use recording::chunk;

use super::recording::Header;
use super::snapshot::damaged;
use super::{Deed, RulesId, Step};

#[derive(Deserialize)]
struct Identity {
    id: u64,
    ruleset: String,
    date: String,
}

impl From<Identity> for super::Identity {
    fn from(Identity { id, ruleset, date }: Identity) -> Self {
        Self {
            id,
            ruleset,
            date,
            ..Self::default()
        }
    }
}

#[derive(Deserialize)]
struct Setup {
    name: String,
    seed: String,
    wizard: bool,
    depth: u32,
}

impl Setup {
    fn live(self) -> Result<crate::game::Setup, String> {
        let Self {
            name,
            seed,
            wizard,
            depth,
        } = self;
        Ok(crate::game::Setup {
            wizard,
            depth,
            ..crate::game::Setup::new(&name, seed.parse()?)
        })
    }
}

#[derive(Deserialize)]
struct Snapshot<Game> {
    identity: Identity,
    step: u64,
    messages: Vec<message::Message>,
    game: Game,
}

#[derive(Deserialize)]
struct RecordingHeader {
    identity: Identity,
    setup: Setup,
    engine_revision: u32,
    rules: String,
}

pub fn snapshot(body: &[u8]) -> Result<super::Snapshot, String> {
    let Snapshot::<game::Game> {
        identity,
        step,
        messages,
        game,
    } = serde_json::from_slice(body).map_err(damaged)?;
    let game = game.live().map_err(damaged)?;
    Ok(super::Snapshot {
        hero: game.view().setup().name.clone(),
        identity: identity.into(),
        rules_id: RulesId::of(game.view().rules()),
        engine_revision: 1,
        step,
        messages: messages.into_iter().map(Into::into).collect(),
        game,
    })
}

pub fn hero(snapshot_body: &[u8]) -> Option<String> {
    #[derive(Deserialize)]
    struct Game {
        setup: Setup,
    }
    Some(
        serde_json::from_slice::<Snapshot<Game>>(snapshot_body)
            .ok()?
            .game
            .setup
            .name,
    )
}

/// A journal's line held only the action.
pub fn step(json: &str) -> Option<Step> {
    Some(Step {
        deed: Deed::Action(serde_json::from_str(json).ok()?),
        digest: None,
    })
}

pub fn header(json: &[u8]) -> Result<Header, String> {
    let RecordingHeader {
        identity,
        setup,
        engine_revision,
        rules,
    } = serde_json::from_slice(json).map_err(damaged)?;
    let setup = setup.live().map_err(damaged)?;
    Ok(Header {
        identity: identity.into(),
        setup,
        engine_revision,
        rules,
    })
}
