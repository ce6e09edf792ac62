//! A snapshot is the whole state of a run at one step.
//!
//! Its file has a first line with a length and a checksum, a line of JSON about the run, and then the game as deflated JSON.
//! The recording's open chunk may follow.

use std::io;

use serde::{Deserialize, Serialize};

use super::format::{self, Format, MAX_FILE_BYTES, MIB, SplitFile};
use super::recording::{Chunk, STEP_LIMIT};
use super::state::StoredRulesCheck;
use super::{FormatAge, ReadError, RulesId, RunIdentity, state, v1};
use crate::game::{ENGINE_REVISION, Game};
use crate::text::{Message, sanitized};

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
    /// The steps that the recording's file does not hold yet. Keeping them here lets a snapshot be
    /// written at every pause, while the recording still grows by whole chunks.
    pub open_chunk: Option<Chunk>,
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
    /// The messages that neither the recording's file nor the open chunk holds.
    pub messages: Vec<Message>,
}

/// The line of JSON in a snapshot's file.
#[derive(Serialize, Deserialize)]
struct HeaderLine<Header> {
    #[serde(flatten)]
    header: Header,
    /// The open chunk is this many bytes at the end of the file.
    #[serde(default)]
    open_chunk_bytes: usize,
}

/// What follows the first line of a snapshot's file.
struct SnapshotBody<'a> {
    header: SnapshotHeader,
    deflated_game: &'a [u8],
    open_chunk: &'a [u8],
}

impl Snapshot {
    pub fn encode(&self) -> io::Result<Vec<u8>> {
        // If a bug has led to such a game, the last good snapshot and the journal must stay.
        state::check_game(&self.game).map_err(io::Error::other)?;
        let game_json = state::encode(&self.game);
        format::check_size("game", game_json.len() as u64, MAX_GAME_BYTES)?;

        let open_chunk = self
            .open_chunk
            .as_ref()
            .map(Chunk::encode)
            .unwrap_or_default();
        let mut body = serde_json::to_vec(&HeaderLine {
            header: &self.header,
            open_chunk_bytes: open_chunk.len(),
        })?;
        body.push(b'\n');
        body.extend(miniz_oxide::deflate::compress_to_vec(
            &game_json,
            COMPRESSION_LEVEL,
        ));
        body.extend(open_chunk);

        let length_and_checksum = format!(" {} {:08x}", body.len(), crc32fast::hash(&body));
        let mut bytes = FORMAT.first_line(&length_and_checksum).into_bytes();
        bytes.extend(body);
        format::check_size("snapshot", bytes.len() as u64, MAX_FILE_BYTES)?;
        Ok(bytes)
    }

    /// Reads a file that may hold anything, and checks the game in it.
    pub fn decode(
        bytes: &[u8],
        check_rules: StoredRulesCheck,
    ) -> Result<(Self, FormatAge), ReadError> {
        let file = split_and_verify(bytes)?;
        let mut snapshot = if file.version == 1 {
            v1::read_snapshot(file.body, check_rules)?
        } else {
            Self::decode_body(file.body, check_rules)?
        };

        let header = &mut snapshot.header;
        check_step(header)?;
        header.identity.title = sanitized(&header.identity.title);
        header.identity.date = sanitized(&header.identity.date);
        for message in &mut header.messages {
            message.text = sanitized(&message.text).into();
        }
        Ok((snapshot, FORMAT.age_of(file.version)))
    }

    fn decode_body(body: &[u8], check_rules: StoredRulesCheck) -> Result<Self, ReadError> {
        let SnapshotBody {
            header,
            deflated_game,
            open_chunk,
        } = split_body(body)?;
        if header.engine_revision > ENGINE_REVISION {
            return Err(ReadError::NewerEngine {
                revision: header.engine_revision,
            });
        }

        let game_json = format::inflate(deflated_game, MAX_GAME_BYTES)?;
        let game = state::decode_checked(&game_json, check_rules).map_err(ReadError::damaged)?;
        let open_chunk = if open_chunk.is_empty() {
            None
        } else {
            Some(decode_open_chunk(open_chunk, header.step)?)
        };
        Ok(Self {
            header,
            game,
            open_chunk,
        })
    }

    /// Returns the step that the recording's file must reach for this snapshot.
    pub fn recorded_step(&self) -> u64 {
        self.open_chunk
            .as_ref()
            .map_or(self.header.step, |chunk| chunk.first_step)
    }

    /// Reads only the header of a file in the current format.
    pub fn decode_header(bytes: &[u8]) -> Result<SnapshotHeader, ReadError> {
        let file = split_and_verify(bytes)?;
        let header = split_body(file.body)?.header;
        check_step(&header)?;
        Ok(header)
    }

    /// Reads only the hero's name from a snapshot's file, which is cheaper than decoding all of it.
    pub(super) fn decode_hero_name(bytes: &[u8]) -> Option<String> {
        let file = split_and_verify(bytes).ok()?;
        if file.version == 1 {
            return v1::read_hero_name(file.body);
        }
        Some(split_body(file.body).ok()?.header.hero)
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

fn split_body(body: &[u8]) -> Result<SnapshotBody<'_>, ReadError> {
    let no_game = || ReadError::damaged("it holds no game");
    let line_end = memchr::memchr(b'\n', body).ok_or_else(no_game)?;
    let line: HeaderLine<SnapshotHeader> =
        serde_json::from_slice(&body[..line_end]).map_err(ReadError::damaged)?;

    let rest = &body[line_end + 1..];
    let game_length = rest
        .len()
        .checked_sub(line.open_chunk_bytes)
        .ok_or_else(no_game)?;
    let (deflated_game, open_chunk) = rest.split_at(game_length);
    Ok(SnapshotBody {
        header: line.header,
        deflated_game,
        open_chunk,
    })
}

fn check_step(header: &SnapshotHeader) -> Result<(), ReadError> {
    // This leaves room for all the steps that may follow.
    if header.step >= STEP_LIMIT / 2 {
        return Err(ReadError::damaged("it has too many steps"));
    }
    Ok(())
}

fn decode_open_chunk(bytes: &[u8], snapshot_step: u64) -> Result<Chunk, ReadError> {
    let chunk = Chunk::decode(bytes)?;
    if chunk.last_step() != snapshot_step {
        return Err(ReadError::InvalidChunk);
    }
    // The scenes are not checked, since a run must not be lost for the sake of its recording.
    chunk.messages()?;
    Ok(chunk)
}
