//! The whole state of a run at one step, as JSON behind a checksum.

use serde::{Deserialize, Serialize};

use super::format::Format;
use super::run::Identity;
use crate::game::Game;
use crate::text::Message;

const FORMAT: Format = Format { name: "save", version: 1 };

#[derive(Debug, Serialize, Deserialize)]
pub struct Snapshot {
    pub identity: Identity,
    /// The number of actions taken so far.
    pub step: u64,
    /// The messages that the recording's file does not hold yet.
    pub messages: Vec<Message>,
    pub game: Game,
}

impl Snapshot {
    pub fn encode(&self) -> Vec<u8> {
        let body = serde_json::to_vec(self).expect("a snapshot has only plain data");
        let mut bytes = FORMAT.first_line(&format!(" {} {:08x}", body.len(), crc32fast::hash(&body))).into_bytes();
        bytes.extend(body);
        bytes
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let (words, body) = FORMAT.split(bytes)?;
        let [length, checksum] = words[..] else { return Err("is damaged: its first line is incomplete".to_owned()) };
        if length.parse().is_ok_and(|length: usize| body.len() < length) {
            return Err(format!("is cut off: it has {} of {length} bytes", body.len()));
        }
        if u32::from_str_radix(checksum, 16) != Ok(crc32fast::hash(body)) {
            return Err("is damaged: its checksum does not match".to_owned());
        }
        serde_json::from_slice(body).map_err(|error| format!("is damaged: {error}"))
    }
}
