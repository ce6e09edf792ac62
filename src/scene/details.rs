//! What the player could have looked up at one moment: the pack, and the texts of look mode.
//!
//! Recordings store these beside the scenes, so that a replay can be inspected without any rules.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{ObjectSymbol, Scene};
use crate::game::{LootView, View};
use crate::grid::Pos;
use crate::rules::TerrainCatalog;
use crate::text::{capitalized, describe, listed, names};

/// The sentences that describe things, by the names of the things.
pub type Descriptions = BTreeMap<String, Vec<String>>;

/// The pack and the descriptions that belong to one scene.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SceneDetails {
    /// This is `None` in a recording of format 1, which has no descriptions either.
    pub pack: Option<Vec<PackItem>>,
    /// The monsters in the scene, by name and state, because the odds depend on both.
    pub monsters: Descriptions,
    /// The items and traps in the scene.
    pub things: Descriptions,
    /// Every kind of terrain, in the order of the scene's palette.
    pub terrain: Vec<TerrainDescription>,
}

/// The name and description of a kind of terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TerrainDescription {
    pub name: String,
    #[serde(rename = "about")]
    pub description: String,
}

impl TerrainDescription {
    /// Lists every kind of terrain with its name, but with no description.
    pub fn names_only(terrain: &TerrainCatalog) -> Vec<Self> {
        terrain
            .values()
            .map(|kind| Self {
                name: kind.name.clone(),
                description: String::new(),
            })
            .collect()
    }

    /// Lists every kind of terrain, with what it does on the hero's floor.
    fn all_described(view: View) -> Vec<Self> {
        let rules = view.rules();
        rules
            .terrain
            .iter()
            .map(|(&id, kind)| Self {
                name: kind.name.clone(),
                description: describe::terrain(id, view.depth(), rules).join(" "),
            })
            .collect()
    }
}

/// An item in the hero's pack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackItem {
    pub letter: char,
    pub name: String,
    pub symbol: ObjectSymbol,
    pub is_equipped: bool,
    #[serde(rename = "about")]
    pub description: String,
}

/// What look mode says about a cell.
struct Caption {
    title: String,
    text: String,
}

impl SceneDetails {
    pub fn of(view: View) -> Self {
        Self {
            terrain: TerrainDescription::all_described(view),
            ..Self::without_terrain(view)
        }
    }

    /// Leaves out the terrain, whose descriptions change only with the floor or the rules.
    pub fn without_terrain(view: View) -> Self {
        Self {
            pack: Some(pack(view)),
            monsters: describe_monsters(view),
            things: describe_items_and_traps(view),
            terrain: Vec::new(),
        }
    }

    /// Returns the title and the text that look mode would have shown for a cell of `scene`.
    pub fn describe_cell(&self, scene: &Scene, pos: Pos) -> (String, String) {
        // The names of the things on the cell, from the bottom up.
        let mut pile: Vec<&str> = scene
            .things
            .iter()
            .filter(|thing| thing.pos == pos)
            .map(|thing| thing.name.as_str())
            .collect();

        let monster = scene.monsters.iter().find(|monster| monster.pos == pos);
        let mut caption = if let Some(monster) = monster {
            let key = monster_key(&monster.name, &monster.state);
            Caption {
                title: format!("{key}, {}% health", monster.health_percent),
                text: self.look_up(&self.monsters, &key),
            }
        } else if let Some(top) = pile.pop() {
            Caption {
                title: top.to_owned(),
                text: self.look_up(&self.things, top),
            }
        } else {
            self.terrain_caption(scene, pos)
        };

        if !pile.is_empty() {
            caption.text += &format!(" Under it: {}.", listed(&pile, "and"));
        }
        if scene.marked_cells.contains(&pos) {
            caption
                .text
                .insert_str(0, "A blow was about to fall here. ");
        }
        (
            capitalized(&caption.title),
            caption.text.trim_start().to_owned(),
        )
    }

    fn look_up(&self, descriptions: &Descriptions, name: &str) -> String {
        match descriptions.get(name) {
            Some(lines) => lines.join(" "),
            None if self.pack.is_none() => "Version 1.0 did not record descriptions.".to_owned(),
            None => String::new(),
        }
    }

    /// Names the cell's layers of terrain from the top down, and says what they do.
    fn terrain_caption(&self, scene: &Scene, pos: Pos) -> Caption {
        let mut names = Vec::new();
        let mut descriptions = Vec::new();
        for layer in scene.known_map.tile(pos).cell.layers().rev() {
            // A layer counts the kinds of terrain from 1, because 0 stands for none.
            if let Some(index) = usize::from(layer.0).checked_sub(1)
                && let Some(terrain) = self.terrain.get(index)
            {
                names.push(terrain.name.as_str());
                descriptions.push(terrain.description.as_str());
            }
        }

        let mut title = if names.is_empty() {
            "unexplored".to_owned()
        } else {
            names.join(" over ")
        };
        if pos == scene.hero_pos {
            title.insert_str(0, "you, ");
        }
        let text = descriptions.join(" ").trim().to_owned();
        Caption { title, text }
    }
}

fn pack(view: View) -> Vec<PackItem> {
    view.pack()
        .map(|(slot, item)| PackItem {
            letter: slot.0,
            name: names::item(&item, view.rules()),
            symbol: ObjectSymbol::Item(item.class),
            is_equipped: item.gear.is_some(),
            description: describe::item(view, &item).join(" "),
        })
        .collect()
}

fn describe_monsters(view: View) -> Descriptions {
    let mut descriptions = Descriptions::new();
    for monster in view.monsters() {
        let name = &view.rules().monsters[&monster.kind].name;
        descriptions
            .entry(monster_key(name, &names::monster_state(&monster)))
            .or_insert_with(|| describe::monster(view, &monster));
    }
    descriptions
}

fn describe_items_and_traps(view: View) -> Descriptions {
    let rules = view.rules();
    let mut descriptions = Descriptions::new();
    for seen in view.loot() {
        if let LootView::Item(item) = seen.loot {
            descriptions
                .entry(names::item(&item, rules))
                .or_insert_with(|| describe::item(view, &item));
        }
    }
    for (_, id) in view.traps() {
        descriptions
            .entry(rules.traps[&id].name.clone())
            .or_insert_with(|| describe::trap(id, rules));
    }
    descriptions
}

/// Makes the key under which a monster's description is stored: "orc, asleep".
fn monster_key(name: &str, state: &str) -> String {
    format!("{name}, {state}")
}
