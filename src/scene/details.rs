//! What the hero could have called up at one moment: the pack, and what look mode would say.
//!
//! Recordings store these as they do scenes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Scene, Symbol};
use crate::game::{LootView, View};
use crate::grid::Pos;
use crate::rules::{Id, TerrainKind, Terrains};
use crate::text::{capitalized, describe, listed, names};

/// Sentences about things, by what they are called.
pub type Lore = BTreeMap<String, Vec<String>>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Details {
    /// `None` in a recording of format 1, which also has no lore.
    pub pack: Option<Vec<Carried>>,
    /// By name and state, since the odds depend on both.
    pub monsters: Lore,
    pub things: Lore,
    /// In the order of the scene's palette.
    pub terrain: Vec<Ground>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    pub name: String,
    pub about: String,
}

impl Ground {
    /// Each kind of terrain, by its name alone.
    pub fn named(terrain: &Terrains) -> Vec<Self> {
        terrain
            .values()
            .map(|kind| Self {
                name: kind.name.clone(),
                about: String::new(),
            })
            .collect()
    }

    /// Each kind of terrain, with what it does on the hero's floor.
    fn described(view: View) -> Vec<Self> {
        let rules = view.rules();
        let terrain = &view.rules().terrain;
        let ground = |(&id, kind): (&Id, &TerrainKind)| Self {
            name: kind.name.clone(),
            about: describe::terrain(id, view.depth(), rules).join(" "),
        };
        terrain.iter().map(ground).collect()
    }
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
        Self {
            terrain: Ground::described(view),
            ..Self::without_terrain(view)
        }
    }

    /// The terrain is as it was until the floor or the rules change.
    pub fn without_terrain(view: View) -> Self {
        let rules = view.rules();
        let pack = view.pack().map(|(slot, item)| Carried {
            letter: slot.0,
            name: names::item(&item, rules),
            symbol: Symbol::Item(item.class),
            is_equipped: item.gear.is_some(),
            about: describe::item(view, &item).join(" "),
        });
        let mut monsters = Lore::new();
        let mut things = Lore::new();
        for monster in view.monsters() {
            let key =
                Self::monster_key(&rules.monsters[&monster.kind].name, &names::state(&monster));
            monsters
                .entry(key)
                .or_insert_with(|| describe::monster(view, &monster));
        }
        for seen in view.loot() {
            if let LootView::Item(item) = seen.loot {
                things
                    .entry(names::loot(&seen.loot, rules))
                    .or_insert_with(|| describe::item(view, &item));
            }
        }
        for (_, id) in view.traps() {
            things
                .entry(rules.traps[&id].name.clone())
                .or_insert_with(|| describe::trap(id, rules));
        }
        Self {
            pack: Some(pack.collect()),
            monsters,
            things,
            terrain: Vec::new(),
        }
    }

    /// What look mode says of a cell: a title and a text.
    pub fn place(&self, scene: &Scene, pos: Pos) -> (String, String) {
        let lore = |lore: &Lore, key: &str| match lore.get(key) {
            None if self.pack.is_none() => "Version 1.0 did not record descriptions.".to_owned(),
            lines => lines.map(|lines| lines.join(" ")).unwrap_or_default(),
        };
        let things: Vec<&str> = scene
            .things
            .iter()
            .filter(|it| it.pos == pos)
            .map(|it| it.name.as_str())
            .collect();
        let (ground, about_ground) = self.ground(scene, pos);
        let (title, text, under) =
            if let Some(monster) = scene.monsters.iter().find(|monster| monster.pos == pos) {
                let key = Self::monster_key(&monster.name, &monster.state);
                (
                    format!("{key}, {}% health", monster.health_percent),
                    lore(&self.monsters, &key),
                    &things[..],
                )
            } else if let Some((top, under)) = things.split_last() {
                ((*top).to_owned(), lore(&self.things, top), under)
            } else {
                (
                    if pos == scene.hero {
                        format!("you, {ground}")
                    } else {
                        ground
                    },
                    about_ground,
                    &[][..],
                )
            };
        let under = if under.is_empty() {
            String::new()
        } else {
            format!(" Under it: {}.", listed(under, "and"))
        };
        let warning = if scene.warnings.contains(&pos) {
            "A blow was about to fall here. "
        } else {
            ""
        };
        (
            capitalized(&title),
            format!("{warning}{text}{under}").trim_start().to_owned(),
        )
    }

    /// The names of a cell's layers from the top down, and what they do.
    fn ground(&self, scene: &Scene, pos: Pos) -> (String, String) {
        let layers = scene.chart.tile(pos).cell.layers().rev();
        let known =
            layers.filter_map(|layer| self.terrain.get(usize::from(layer.0).checked_sub(1)?));
        let (names, about): (Vec<&str>, Vec<&str>) = known
            .map(|it| (it.name.as_str(), it.about.as_str()))
            .unzip();
        let name = if names.is_empty() {
            "unexplored".to_owned()
        } else {
            names.join(" over ")
        };
        (name, about.join(" ").trim().to_owned())
    }

    fn monster_key(name: &str, state: &str) -> String {
        format!("{name}, {state}")
    }
}
