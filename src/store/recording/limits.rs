//! The limits on the work that reading a recording may take. A small file can unpack to a great deal.

use crate::store::ReadError;
use crate::store::format::{self, MIB};

/// The header holds the rules, which can be larger than any stretch of play.
pub const MAX_HEADER_BYTES: u64 = 64 * MIB;
/// A chunk is closed at a quarter of this size, so a part has room for the busiest step.
pub const MAX_PART_BYTES: u64 = 16 * MIB;
/// A value takes much more memory than its JSON does, so their number is limited too.
const MAX_VALUES_IN_PART: u64 = 2_000_000;
pub const MAX_STEPS_IN_CHUNK: u32 = 100_000;
/// The game itself makes at most two changes to the map in a step.
pub const MAX_MAP_CHANGES_IN_STEP: usize = 4;
pub const MAX_CHUNKS: u64 = 100_000;
pub const MAX_STEPS: u64 = 2_000_000;
const MAX_UNPACKED_BYTES: u64 = 256 * MIB;
const MAX_CELLS: u64 = 100_000_000;

/// Fails if `count` of `what` are more than `limit`.
pub fn check_count(what: &'static str, count: u64, limit: u64) -> Result<(), ReadError> {
    if count > limit {
        return Err(ReadError::PastLimit { what, limit });
    }
    Ok(())
}

/// Fails if `json` may hold too many values. Each but the first follows a comma or an opening bracket.
pub fn check_value_count(json: &[u8]) -> Result<(), ReadError> {
    let values = json
        .iter()
        .filter(|byte| matches!(byte, b',' | b'[' | b'{'));
    check_count(
        "values in one part",
        values.count() as u64,
        MAX_VALUES_IN_PART,
    )
}

/// Counts the work that a recording has taken so far, and fails once that is too much.
#[derive(Debug, Default)]
pub struct WorkBudget {
    unpacked_bytes: u64,
    cells: u64,
}

impl WorkBudget {
    /// Unpacks a part of a chunk, and counts its bytes.
    pub fn inflate(&mut self, part: &[u8]) -> Result<Vec<u8>, ReadError> {
        let bytes = format::inflate(part, MAX_PART_BYTES)?;
        self.spend_bytes(bytes.len())?;
        Ok(bytes)
    }

    pub fn spend_bytes(&mut self, count: usize) -> Result<(), ReadError> {
        self.unpacked_bytes += count as u64;
        check_count(
            "MiB when unpacked",
            self.unpacked_bytes.div_ceil(MIB),
            MAX_UNPACKED_BYTES / MIB,
        )
    }

    /// Counts cells of the map that are set or looked at.
    pub fn spend_cells(&mut self, count: u64) -> Result<(), ReadError> {
        self.cells = self.cells.saturating_add(count);
        check_count("changes to cells of the map", self.cells, MAX_CELLS)
    }

    pub fn unpacked_bytes(&self) -> u64 {
        self.unpacked_bytes
    }
}
