//! A snapshot is the whole state of a run at one step.
//!
//! Its file has a first line with a length and a checksum, a line of JSON about the run, and then the game as deflated JSON.

use std::io;

use serde::{Deserialize, Serialize};

use super::format::{self, Format, MAX_FILE_BYTES, MIB, SplitFile};
use super::{FormatAge, ReadError, RulesId, RunIdentity, state, v1};
use crate::game::{ENGINE_REVISION, Game};
use crate::text::Message;

const FORMAT: Format = Format {
    name: "save",
    version: 2,
};
const MAX_GAME_BYTES: u64 = 2047 * MIB;
/// This is the quickest level, since the first frame waits for the first snapshot.
const COMPRESSION_LEVEL: u8 = 1;

#[derive(Debug)]
pub struct Snapshot {
    pub header: SnapshotHeader,
    pub game: Game,
}

/// All of a snapshot but the game.
#[derive(Debug, Serialize, Deserialize)]
pub struct SnapshotHeader {
    /// The name that the run is saved under.
    pub hero: String,
    pub identity: RunIdentity,
    pub rules_id: RulesId,
    /// The revision of the engine that wrote the snapshot.
    pub engine_revision: u32,
    /// The number of steps taken so far.
    pub step: u64,
    /// The messages that the recording's file does not hold yet.
    pub messages: Vec<Message>,
}

impl Snapshot {
    pub fn encode(&self) -> io::Result<Vec<u8>> {
        let game_json = state::encode(&self.game);
        format::check_size("game", game_json.len() as u64, MAX_GAME_BYTES)?;

        let mut body = serde_json::to_vec(&self.header)?;
        body.push(b'\n');
        body.extend(miniz_oxide::deflate::compress_to_vec(
            &game_json,
            COMPRESSION_LEVEL,
        ));

        let length_and_checksum = format!(" {} {:08x}", body.len(), crc32fast::hash(&body));
        let mut bytes = FORMAT.first_line(&length_and_checksum).into_bytes();
        bytes.extend(body);
        format::check_size("snapshot", bytes.len() as u64, MAX_FILE_BYTES)?;
        Ok(bytes)
    }

    pub fn decode(bytes: &[u8]) -> Result<(Self, FormatAge), ReadError> {
        let file = split_and_verify(bytes)?;
        if file.version == 1 {
            return Ok((v1::read_snapshot(file.body)?, FormatAge::Outdated));
        }

        let (header, deflated_game) = split_header(file.body)?;
        if header.engine_revision > ENGINE_REVISION {
            return Err(ReadError::NewerEngine {
                revision: header.engine_revision,
            });
        }

        let game_json = format::inflate(deflated_game, MAX_GAME_BYTES)?;
        let game = state::decode(&game_json).map_err(ReadError::damaged)?;
        Ok((Self { header, game }, FormatAge::Current))
    }

    /// Reads only the hero's name from a snapshot's file, which is cheaper than decoding all of it.
    pub(super) fn decode_hero_name(bytes: &[u8]) -> Option<String> {
        let file = split_and_verify(bytes).ok()?;
        if file.version == 1 {
            return v1::read_hero_name(file.body);
        }
        let (header, _) = split_header(file.body).ok()?;
        Some(header.hero)
    }
}

/// Splits off the first line, and checks the body against the length and the checksum in it.
fn split_and_verify(bytes: &[u8]) -> Result<SplitFile<'_>, ReadError> {
    let file = FORMAT.split(bytes)?;
    let [length, checksum] = file.extra_words[..] else {
        return Err(ReadError::damaged("its first line is incomplete"));
    };

    let found = file.body.len();
    if let Ok(expected) = length.parse::<usize>()
        && found < expected
    {
        return Err(ReadError::BodyCutOff { found, expected });
    }
    if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(file.body)) {
        return Err(ReadError::damaged("its checksum does not match"));
    }
    Ok(file)
}

/// Parses the header, and returns it with the deflated game that follows it.
fn split_header(body: &[u8]) -> Result<(SnapshotHeader, &[u8]), ReadError> {
    let Some(line_end) = memchr::memchr(b'\n', body) else {
        return Err(ReadError::damaged("it holds no game"));
    };
    let header = serde_json::from_slice(&body[..line_end]).map_err(ReadError::damaged)?;
    Ok((header, &body[line_end + 1..]))
}
