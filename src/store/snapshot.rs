//! The whole state of a run at one step: a line of JSON about the run, then the game, deflated.

use std::io;

use serde::{Deserialize, Serialize};

use super::format::{self, Format, MAX_FILE_BYTES};
use super::{Identity, RulesId, state, v1};
use crate::game::{ENGINE_REVISION, Game};
use crate::text::Message;

const FORMAT: Format = Format {
    name: "save",
    version: 2,
};
const MAX_GAME_BYTES: u64 = 2047 * 1024 * 1024;

#[derive(Debug)]
pub struct Snapshot {
    /// The name that it is saved under.
    pub hero: String,
    pub identity: Identity,
    pub rules_id: RulesId,
    /// The revision of the engine that wrote it.
    pub engine_revision: u32,
    /// The number of steps taken so far.
    pub step: u64,
    /// The messages that the recording's file does not hold yet.
    pub messages: Vec<Message>,
    pub game: Game,
}

/// All of a snapshot but the game.
#[derive(Serialize, Deserialize)]
struct Label {
    hero: String,
    identity: Identity,
    rules_id: RulesId,
    engine_revision: u32,
    step: u64,
    messages: Vec<Message>,
}

impl Snapshot {
    pub fn encode(&self) -> io::Result<Vec<u8>> {
        let game = state::encode(&self.game);
        format::check_size("game", game.len() as u64, MAX_GAME_BYTES)?;
        let mut body = serde_json::to_vec(&Label {
            hero: self.hero.clone(),
            identity: self.identity.clone(),
            rules_id: self.rules_id,
            engine_revision: self.engine_revision,
            step: self.step,
            messages: self.messages.clone(),
        })?;
        body.push(b'\n');
        // The quickest level, since the first frame waits for the first snapshot.
        body.extend(miniz_oxide::deflate::compress_to_vec(&game, 1));
        let mut bytes = FORMAT
            .first_line(&format!(" {} {:08x}", body.len(), crc32fast::hash(&body)))
            .into_bytes();
        bytes.extend(body);
        format::check_size("snapshot", bytes.len() as u64, MAX_FILE_BYTES)?;
        Ok(bytes)
    }

    /// Also says whether the file has an older format.
    pub fn decode(bytes: &[u8]) -> Result<(Self, bool), String> {
        let (version, body) = checked(bytes)?;
        if version == 1 {
            return Ok((v1::snapshot(body)?, true));
        }
        let (
            Label {
                hero,
                identity,
                rules_id,
                engine_revision,
                step,
                messages,
            },
            game,
        ) = labelled(body)?;
        if engine_revision > ENGINE_REVISION {
            return Err(format!(
                "is from a newer Undercroft: its engine has revision {engine_revision}, and this one {ENGINE_REVISION}"
            ));
        }
        let game = state::decode(&format::inflate(game, MAX_GAME_BYTES)?).map_err(damaged)?;
        Ok((
            Self {
                hero,
                identity,
                rules_id,
                engine_revision,
                step,
                messages,
                game,
            },
            false,
        ))
    }

    /// Cheaper than decoding all of it.
    pub(super) fn hero_in(bytes: &[u8]) -> Option<String> {
        match checked(bytes).ok()? {
            (1, body) => v1::hero(body),
            (_, body) => Some(labelled(body).ok()?.0.hero),
        }
    }
}

/// The version and the body of a file that is whole.
fn checked(bytes: &[u8]) -> Result<(u32, &[u8]), String> {
    let (version, words, body) = FORMAT.split(bytes)?;
    let [length, checksum] = words[..] else {
        return Err(damaged("its first line is incomplete"));
    };
    if length
        .parse()
        .is_ok_and(|length: usize| body.len() < length)
    {
        return Err(format!(
            "is cut off: it has {} of {length} bytes",
            body.len()
        ));
    }
    if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(body)) {
        return Err(damaged("its checksum does not match"));
    }
    Ok((version, body))
}

fn labelled(body: &[u8]) -> Result<(Label, &[u8]), String> {
    let end = memchr::memchr(b'\n', body).ok_or_else(|| damaged("it holds no game"))?;
    Ok((
        serde_json::from_slice(&body[..end]).map_err(damaged)?,
        &body[end + 1..],
    ))
}

pub(super) fn damaged(cause: impl std::fmt::Display) -> String {
    format!("is damaged: {cause}")
}
