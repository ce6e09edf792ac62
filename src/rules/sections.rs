//! The tables of the config that hold rules. The loader, the schema and the reference all read this list.

use std::collections::BTreeMap;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

use super::*;

pub const SECTIONS: &[ConfigSection] = &[
    ConfigSection::table::<Dungeon>("dungeon", "The number, size and features of floors."),
    ConfigSection::table::<Generators>("generators", "How floors are laid out."),
    ConfigSection::table::<Prize>("prize", "What the hero has come for."),
    ConfigSection::table::<Sight>("sight", "How far the hero sees."),
    ConfigSection::table::<Player>("player", "The hero at the start, and growth by experience."),
    ConfigSection::table::<Healing>("healing", "Healing over time."),
    ConfigSection::table::<Hunger>("hunger", "The need to eat."),
    ConfigSection::table::<Combat>("combat", "Attacks and saving throws."),
    ConfigSection::table::<Gold>("gold", "Stashes of gold."),
    ConfigSection::table::<Spawn>("spawn", "The number and strength of monsters."),
    ConfigSection::table::<Ai>("ai", "How monsters notice, hunt and flee."),
    ConfigSection::table::<LootRules>("loot", "The number and quality of items."),
    ConfigSection::table::<Appearances>("appearances", "How unknown items look."),
    ConfigSection::table::<Hazards>("hazards", "The number of traps, and searching."),
    ConfigSection::table::<Merchant>("merchant", "The merchant's stall."),
    ConfigSection::table::<Stealth>("stealth", "Going unnoticed, and sneak attacks."),
    ConfigSection::table::<Tactics>(
        "tactics",
        "What monsters may do, and how much fire, collisions and conditions matter.",
    ),
    ConfigSection::table::<Fairness>("fairness", "Limits on bad luck."),
    ConfigSection::table::<Growth>("growth", "Classes, perks, and the recharging of powers."),
    ConfigSection::table::<Enchanting>(
        "enchanting",
        "What the `enchant` effect gives to gear and powers.",
    ),
    ConfigSection::table::<Climb>("climb", "The way up with the prize."),
    ConfigSection::table::<Scoring>("score", "What the score counts."),
    ConfigSection::catalog::<MonsterKind>(
        "monsters",
        "Kinds of monster, by id. A new kind needs `glyph`, `hp` and `damage`.",
    ),
    ConfigSection::catalog::<ItemKind>("items", "Kinds of item, by id. A new kind needs `class`."),
    ConfigSection::catalog::<TrapKind>(
        "traps",
        "Kinds of trap, by id. A new kind needs `effects`.",
    ),
    ConfigSection::catalog::<PackKind>(
        "packs",
        "Monsters that come together, by id. A new pack needs `leader`, `followers` and `count`.",
    ),
    ConfigSection::catalog::<TerrainKind>("terrain", "Kinds of ground, surface and gas, by id."),
    ConfigSection::catalog::<Region>(
        "regions",
        "Runs of floors with their own look, by id. A new region needs `max_depth`, `wall`, `floor`, `corridor` and `rooms`.",
    ),
    ConfigSection::catalog::<FloorType>(
        "floor_types",
        "What the two stairs down of a floor can lead to, by id.",
    ),
    ConfigSection::catalog::<Vault>("vaults", "Drawn rooms, by id. A new vault needs `map`."),
    ConfigSection::catalog::<HeroClass>("classes", "Classes of hero, by id."),
    ConfigSection::catalog::<PerkKind>("perks", "Perks, by id."),
    ConfigSection::catalog::<RuneKind>(
        "runes",
        "Runes for weapons and armour, by id. A new rune needs `class`.",
    ),
];

/// One top-level table of the config.
pub struct ConfigSection {
    pub name: &'static str,
    pub description: &'static str,
    /// Builds the table's JSON Schema. It is a function so that a launch pays only for the sections
    /// that a file uses.
    pub schema: fn() -> Value,
    /// Whether the table holds kinds by id, to which a user can add.
    pub is_catalog: bool,
}

impl ConfigSection {
    /// Describes a table whose settings are the fields of `T`.
    pub const fn table<T: JsonSchema>(name: &'static str, description: &'static str) -> Self {
        Self {
            name,
            description,
            schema: schema_of::<T>,
            is_catalog: false,
        }
    }

    /// Describes a table that maps ids to kinds of type `T`.
    const fn catalog<T: JsonSchema>(name: &'static str, description: &'static str) -> Self {
        Self {
            name,
            description,
            schema: schema_of::<BTreeMap<Id, T>>,
            is_catalog: true,
        }
    }
}

/// Returns the names of the sections that hold kinds.
pub fn catalogs() -> impl Iterator<Item = &'static str> {
    SECTIONS
        .iter()
        .filter(|section| section.is_catalog)
        .map(|section| section.name)
}

/// Builds a self-contained schema for `T`, with no references to other schemas.
fn schema_of<T: JsonSchema>() -> Value {
    let settings = SchemaSettings::draft07()
        .with_transform(RecursiveTransform(forbid_null))
        .with_transform(RecursiveTransform(join_description_lines))
        .with(|settings| {
            settings.inline_subschemas = true;
            settings.meta_schema = None;
        });
    let mut schema = SchemaGenerator::new(settings).into_root_schema_for::<T>();
    schema.remove("title");
    schema.to_value()
}

/// Puts a description on one line, however its doc comment is wrapped.
fn join_description_lines(schema: &mut Schema) {
    if let Some(Value::String(description)) = schema.get_mut("description") {
        *description = description.replace('\n', " ");
    }
}

/// Removes null from the schema of an `Option`. TOML has no null, so such a field can only be left out.
fn forbid_null(schema: &mut Schema) {
    let Some(node) = schema.as_object_mut() else {
        return;
    };

    // `"anyOf": [X, { "type": "null" }]` becomes the keywords of X.
    if let Some(Value::Array(choices)) = node.get("anyOf").cloned()
        && let [Value::Object(inner), null] = choices.as_slice()
        && null["type"] == "null"
    {
        node.shift_remove("anyOf");
        for (keyword, value) in inner {
            node.entry(keyword).or_insert_with(|| value.clone());
        }
    }

    // `"type": [X, "null"]` becomes `"type": X`.
    if let Some(Value::Array(types)) = node.get("type").cloned()
        && let [inner, null] = types.as_slice()
        && null == "null"
    {
        node["type"] = inner.clone();
    }

    if let Some(Value::Array(words)) = node.get_mut("enum") {
        words.retain(|word| !word.is_null());
    }
    // This drops `"default": null`.
    node.retain(|_, value| !value.is_null());
}
