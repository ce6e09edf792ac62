//! The tables of the config that hold rules. The loader, the schema and the reference all read this list.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

use super::*;

pub const SECTIONS: &[Section] = &[
    Section::table::<Dungeon>("dungeon", "The number, size and features of floors."),
    Section::table::<Generators>("generators", "How floors are laid out."),
    Section::table::<Prize>("prize", "What the hero has come for."),
    Section::table::<Sight>("sight", "How far the hero sees."),
    Section::table::<Player>("player", "The hero at the start, and growth by experience."),
    Section::table::<Healing>("healing", "Healing over time."),
    Section::table::<Hunger>("hunger", "The need to eat."),
    Section::table::<Combat>("combat", "Attacks and saving throws."),
    Section::table::<Gold>("gold", "Stashes of gold."),
    Section::table::<Spawn>("spawn", "The number and strength of monsters."),
    Section::table::<Ai>("ai", "How monsters notice, hunt and flee."),
    Section::table::<LootRules>("loot", "The number and quality of items."),
    Section::table::<Appearances>("appearances", "How unknown items look."),
    Section::table::<Hazards>("hazards", "The number of traps, and searching."),
    Section::table::<Merchant>("merchant", "The merchant's stall."),
    Section::table::<Stealth>("stealth", "Going unnoticed, and blows on the unaware."),
    Section::table::<Tactics>(
        "tactics",
        "What monsters may do, and what fire, collisions and conditions come to.",
    ),
    Section::table::<Fairness>("fairness", "Limits on bad luck."),
    Section::table::<Growth>("growth", "Classes, perks, and the recharging of powers."),
    Section::table::<Climb>("climb", "The way up with the prize."),
    Section::table::<Scoring>("score", "What the score counts."),
    Section::catalog::<MonsterKind>(
        "monsters",
        "Kinds of monster, by id. A new kind needs `glyph`, `hp` and `damage`.",
    ),
    Section::catalog::<ItemKind>("items", "Kinds of item, by id. A new kind needs `class`."),
    Section::catalog::<TrapKind>("traps", "Kinds of trap, by id. A new kind needs `effects`."),
    Section::catalog::<PackKind>(
        "packs",
        "Monsters that come together, by id. A new pack needs `leader`, `followers` and `count`.",
    ),
    Section::catalog::<TerrainKind>("terrain", "Kinds of ground, surface and gas, by id."),
    Section::catalog::<Region>(
        "regions",
        "Stretches of floors, by id. A new region needs `max_depth`, `wall`, `floor`, `corridor` and `rooms`.",
    ),
    Section::catalog::<Vault>("vaults", "Drawn rooms, by id. A new vault needs `map`."),
    Section::catalog::<HeroClass>("classes", "Classes of hero, by id."),
    Section::catalog::<PerkKind>("perks", "Perks, by id."),
    Section::catalog::<RuneKind>(
        "runes",
        "Runes for weapons and armour, by id. A new rune needs `class`.",
    ),
];

pub struct Section {
    pub name: &'static str,
    pub description: &'static str,
    /// Made on demand, so that a launch pays only for the sections that a file uses.
    pub schema: fn() -> Value,
    /// It holds kinds by id, and a user can add to them.
    pub is_catalog: bool,
}

impl Section {
    pub const fn table<T: JsonSchema>(name: &'static str, description: &'static str) -> Self {
        Self {
            name,
            description,
            schema: schema_of::<T>,
            is_catalog: false,
        }
    }

    const fn catalog<T: JsonSchema>(name: &'static str, description: &'static str) -> Self {
        Self {
            name,
            description,
            schema: schema_of::<BTreeMap<Id, T>>,
            is_catalog: true,
        }
    }
}

pub fn catalogs() -> impl Iterator<Item = &'static str> {
    SECTIONS
        .iter()
        .filter(|section| section.is_catalog)
        .map(|section| section.name)
}

fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07()
        .with_transform(RecursiveTransform(forbid_null))
        .with(|settings| {
            settings.inline_subschemas = true;
            settings.meta_schema = None;
        });
    let mut schema = SchemaGenerator::new(settings).into_root_schema_for::<T>();
    schema.remove("title");
    schema.to_value()
}

/// TOML has no null, so an `Option` is only a field that may be left out.
fn forbid_null(schema: &mut Schema) {
    let Some(node) = schema.as_object_mut() else {
        return;
    };
    if let Some([Value::Object(some), none]) = node
        .get("anyOf")
        .and_then(Value::as_array)
        .cloned()
        .as_deref()
        && none["type"] == "null"
    {
        node.shift_remove("anyOf");
        for (keyword, value) in some {
            node.entry(keyword).or_insert_with(|| value.clone());
        }
    }
    if let Some([some, none]) = node
        .get("type")
        .and_then(Value::as_array)
        .cloned()
        .as_deref()
        && none == "null"
    {
        node["type"] = some.clone();
    }
    if let Some(Value::Array(words)) = node.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    node.retain(|_, value| !value.is_null());
}
