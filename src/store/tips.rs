//! Remembers how often the player has followed each tip, over all heroes and runs.

use std::collections::BTreeMap;
use std::{fs, io};

use super::{DataDir, Disk};

const TIPS_FILE: &str = "tips.json";

/// How often each tip has been followed, by the tip's name.
pub type TipCounts = BTreeMap<String, u32>;

impl DataDir {
    /// Returns the counts. Without a file that can be read there are none, and the tips show again.
    pub fn followed_tips(&self) -> TipCounts {
        let bytes = fs::read(self.path().join(TIPS_FILE)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub fn remember_followed_tips(&self, counts: &TipCounts) -> io::Result<()> {
        let json = serde_json::to_vec(counts)?;
        Disk::default().replace_unsynced(&self.path().join(TIPS_FILE), &json)
    }
}
