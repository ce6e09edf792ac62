//! Which runs are ranked against each other.

use serde::{Deserialize, Serialize};

use crate::rng::stable_hash;
use crate::rules::Rules;

/// Fields that change how something looks or reads, and never how it plays.
const COSMETIC: [&str; 11] = [
    "name",
    "plural",
    "article",
    "title",
    "description",
    "message",
    "glyph",
    "ascii_glyph",
    "color",
    "background",
    "light",
];

/// The `play` hash of `amulet`, `orb` and `descent`, each with its `rules_id` in version 1.0.
const RELEASED: [(u64, u64); 3] = [
    (0xb6fb_f9d6_cb06_2e28, 0x1b7a_06b1_8417_0650),
    (0x8af3_95ea_2794_c9f3, 0x7a06_9fa0_7416_ac20),
    (0x25c4_1f6a_6510_dd55, 0x66d0_a9cd_02f1_7d1b),
];

/// Fixed when a run begins. Fields that are new since version 1.0 are left out of the rules' JSON
/// while they have their old value, so they change neither hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RulesId {
    /// A hash of the values that affect play.
    pub play: u64,
    /// A hash of every value, which is what version 1.0 ranked by.
    pub exact: u64,
}

impl RulesId {
    pub fn of(rules: &Rules) -> Self {
        Self::of_json(&serde_json::to_string(rules).expect("rules have only plain data"))
    }

    pub fn of_json(rules: &str) -> Self {
        Self {
            play: stable_hash(without_cosmetics(rules).as_bytes()),
            exact: stable_hash(rules.as_bytes()),
        }
    }

    /// The name of a score table that is begun for these rules.
    pub fn table(self) -> String {
        let released = RELEASED.iter().find(|(play, _)| *play == self.play);
        format!("{:016x}", released.map_or(self.play, |(_, id)| *id))
    }
}

/// It works on the text, since a tree of the rules would be a quarter of a launch. The result is only for hashing.
fn without_cosmetics(json: &str) -> String {
    // Now every quote begins or ends a string.
    let json = json.replace(r"\\", r"\u005c").replace(r#"\""#, r"\u0022");
    let mut kept = String::with_capacity(json.len());
    let mut pieces = json.split('"');
    while let Some(piece) = pieces.next() {
        // A table under such a name is a kind with that id, and a `light` that is a number is a radius.
        if COSMETIC.contains(&piece) && pieces.clone().next() == Some(":") {
            pieces.nth(1);
        } else {
            kept += piece.trim_matches(',');
        }
    }
    kept
}
