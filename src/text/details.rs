//! What the hero could have called up at one moment: the pack, and what look mode would say.
//!
//! Recordings store these as they do scenes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Symbol, describe, names};
use crate::game::{LootView, View};

/// Sentences about things, by what they are called.
pub type Lore = BTreeMap<String, Vec<String>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    /// `None` in a recording of format 1, which also has no lore.
    pub pack: Option<Vec<Carried>>,
    /// By name and state, since the odds depend on both.
    pub monsters: Lore,
    pub things: Lore,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    pub letter: char,
    pub name: String,
    pub symbol: Symbol,
    pub is_equipped: bool,
    pub about: String,
}

impl Details {
    pub fn of(view: View) -> Self {
        let rules = view.rules();
        let pack = view.pack().map(|(slot, item)| Carried {
            letter: slot.0,
            name: names::item(&item, rules),
            symbol: Symbol::Item(item.class),
            is_equipped: item.gear.is_some(),
            about: describe::item(view, &item).join(" "),
        });
        let (mut monsters, mut things) = (Lore::new(), Lore::new());
        for monster in view.monsters() {
            let key = Self::monster_key(&rules.monsters[&monster.kind].name, &names::state(&monster));
            monsters.entry(key).or_insert_with(|| describe::monster(view, &monster));
        }
        for seen in view.loot() {
            if let LootView::Item(item) = seen.loot {
                things.entry(names::loot(&seen.loot, rules)).or_insert_with(|| describe::item(view, &item));
            }
        }
        for (_, id) in view.traps() {
            things.entry(rules.traps[&id].name.clone()).or_insert_with(|| describe::trap(id, rules));
        }
        Self { pack: Some(pack.collect()), monsters, things }
    }

    fn monster_key(name: &str, state: &str) -> String {
        format!("{name}, {state}")
    }
}
