//! The phases of a fight with a guardian, or with any other monster that changes as it is wounded.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::defaults::{self, is_default};
use super::{Ability, Bonuses, EffectRoll, Id, Modifiers, MonsterKind, Talent};

/// One stage of a fight. It lasts until the next one begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Phase {
    /// The guardian's bar shows this name.
    #[serde(default)]
    #[schemars(length(max = 30))]
    pub name: String,
    /// It begins when the monster is down to this percent of its HP, and no blow takes more than
    /// that. With 100, it begins when the fight does.
    #[serde(default = "defaults::hundred")]
    #[schemars(range(min = 1, max = 100), extend("unit" = "percent"))]
    pub hp_percent: u32,
    /// On floors down to this one it takes the place of the phases before it, so that a pursuer can
    /// change on the way up. Floors are counted as for a region's `max_depth`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "u32", range(min = 1, max = 1000))]
    pub max_depth: Option<u32>,
    /// The log shows this text, in whole sentences, when it begins.
    #[serde(default, skip_serializing_if = "is_default")]
    #[schemars(length(max = 300))]
    pub message: String,
    /// These effects happen to the monster and its cell when it begins. `lay`, `transform` and
    /// `summon` change the hall.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<EffectRoll>,
    /// These amounts are added to the monster's numbers while it lasts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stats: Modifiers,
    /// The monster has these special talents while it lasts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub powers: Vec<Talent>,
    /// The monster has these abilities while it lasts, and tries them before its others. Each
    /// replaces any other that has the same `name`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
}

impl Phase {
    /// Returns what it gives a monster of the kind `id`.
    pub fn bonuses(&self, id: Id) -> Bonuses<'_> {
        Bonuses::new(id, &self.stats, &self.powers, &self.abilities)
    }

    /// Returns whether it is in force from the start, before the monster is wounded.
    pub fn is_opening(&self) -> bool {
        self.hp_percent == 100
    }

    /// Returns whether it can begin on a floor of this nominal depth.
    pub fn suits_depth(&self, depth: u32) -> bool {
        self.max_depth.is_none_or(|max_depth| depth <= max_depth)
    }

    /// Returns the HP at which it begins, for a monster with this maximum.
    pub fn starting_hp(&self, max_hp: i32) -> i32 {
        let hp = i64::from(max_hp) * i64::from(self.hp_percent) / 100;
        hp.max(1) as i32
    }
}

impl MonsterKind {
    /// Returns the phase that is in force once this many have begun.
    pub fn phase(&self, phases_begun: u32) -> Option<&Phase> {
        match phases_begun {
            0 => self.phases.first().filter(|phase| phase.is_opening()),
            begun => self.phases.get(begun as usize - 1),
        }
    }

    /// Lists the abilities that a monster has once this many phases have begun, in the order in
    /// which it tries them.
    pub fn abilities_in_phase(&self, phases_begun: u32) -> impl Iterator<Item = &Ability> {
        let of_phase: &[Ability] = match self.phase(phases_begun) {
            Some(phase) => &phase.abilities,
            None => &[],
        };
        let is_replaced = move |own: &Ability| {
            own.name.is_some() && of_phase.iter().any(|ability| ability.name == own.name)
        };
        let others = self.all_abilities.iter();
        of_phase
            .iter()
            .chain(others.filter(move |own| !is_replaced(own)))
    }
}
