//! Which runs are ranked against each other.

use serde::{Deserialize, Serialize};
use serde_json::Value;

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
    (0x9777_78ec_b4b4_25a2, 0x1b7a_06b1_8417_0650),
    (0x5225_360d_1bae_c6fb, 0x7a06_9fa0_7416_ac20),
    (0x8d05_fa9f_0217_811b, 0x66d0_a9cd_02f1_7d1b),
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
        let mut tree = serde_json::json!(rules);
        let exact = stable_hash(tree.to_string().as_bytes());
        drop_cosmetics(&mut tree);
        Self { play: stable_hash(tree.to_string().as_bytes()), exact }
    }

    /// The name of a score table that is begun for these rules.
    pub fn table(self) -> String {
        let released = RELEASED.iter().find(|(play, _)| *play == self.play);
        format!("{:016x}", released.map_or(self.play, |(_, id)| *id))
    }
}

fn drop_cosmetics(tree: &mut Value) {
    if let Some(list) = tree.as_array_mut() {
        list.iter_mut().for_each(drop_cosmetics);
    } else if let Some(table) = tree.as_object_mut() {
        // A table under such a name is a kind with that id, and a `light` that is a number is a radius.
        table.retain(|name, value| !(value.is_string() && COSMETIC.contains(&name.as_str())));
        table.values_mut().for_each(drop_cosmetics);
    }
}
