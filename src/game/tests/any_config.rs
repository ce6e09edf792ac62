//! Shows that any config which passes the check can be played, however extreme it is.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::{Map, Value, json};

use super::random_play::{play, seeded};
use super::{Stage, id};
use crate::config::{check_untrusted_rules, schema, test_load, write};
use crate::game::Action;
use crate::grid::Dir;
use crate::rng::Rng;
use crate::rules::sections::catalogs;

/// Dice from the smallest to the largest that the config allows.
const DICE: [&str; 7] = [
    "0",
    "1",
    "1d2-1000000",
    "2d6",
    "100d1000",
    "1000000",
    "100d1000+1000000",
];
/// Ids of several catalogs, and two that no catalog has.
const IDS: [&str; 8] = [
    "arrow", "healing", "orc", "gas_trap", "floor", "wall", "new", "_",
];
/// The fields without which a new kind would be rejected.
const REQUIRED_FIELDS: [&str; 17] = [
    "glyph",
    "hp",
    "damage",
    "class",
    "effects",
    "item",
    "map",
    "legend",
    "max_depth",
    "wall",
    "floor",
    "corridor",
    "rooms",
    "terrain",
    "count",
    "leader",
    "followers",
];
/// Maps for vaults.
const MAPS: [&str; 4] = [
    "x",
    "###\n#x#\n#+#",
    "#####\n+x.>#\n#####",
    "#####\n#<x.#\n#..>#\n#####",
];

/// A table that sets at least this percentage of its fields also sets all the required ones.
const COMPLETE_PERCENT: u32 = 50;
/// The percentage of fields that the configs with the fewest changes set.
const SPARSE_PERCENT: u32 = 10;
const CONFIGS: u32 = 50;
const ACTIONS_PER_GAME: usize = 80;

/// Makes a random value that `schema` allows. A table gets about `percent_set` of its fields.
fn any_value(schema: &Value, percent_set: u32, rng: &mut Rng) -> Value {
    if schema["type"] == "object" {
        return any_table(schema, percent_set, rng);
    }
    if let Some(word) = rng.pick(&schema::choices(schema)) {
        return word.into();
    }
    match (schema["type"].as_str(), schema["format"].as_str()) {
        (_, Some("dice")) => json!(rng.pick(&DICE)),
        (_, Some("id")) => json!(rng.pick(&IDS)),
        (_, Some("glyph")) => "x".into(),
        (_, Some("map")) => json!(rng.pick(&MAPS)),
        (_, Some("color")) => "red".into(),
        (Some("boolean"), _) => rng.percent(50).into(),
        (Some("integer" | "number"), _) => any_number(schema, rng).into(),
        (Some("array"), _) => {
            let min_length = schema["minItems"].as_i64().unwrap_or(0);
            let length = rng.between(min_length as i32, 4);
            (0..length)
                .map(|_| any_value(&schema["items"], percent_set, rng))
                .collect()
        }
        _ => "Ünïcode 名".into(),
    }
}

/// Picks the minimum, the minimum plus 1, the maximum or any number in range, equally often.
fn any_number(schema: &Value, rng: &mut Rng) -> i32 {
    let min = schema["minimum"].as_f64().map_or(0, |min| min as i32);
    let max = schema["maximum"]
        .as_f64()
        .map_or(i32::MAX, |max| max as i32);
    let anywhere = min + rng.below(max.abs_diff(min) as usize) as i32;
    let choices = [min, max, (min + 1).min(max), anywhere];
    choices[rng.below(choices.len())]
}

fn any_table(schema: &Value, percent_set: u32, rng: &mut Rng) -> Value {
    let entry_schema = &schema["additionalProperties"];
    let is_legend = schema["propertyNames"]["format"] == "glyph";
    if is_legend {
        return json!({ "x": any_table(entry_schema, percent_set, rng) });
    }

    let mut table = Map::new();
    let is_catalog = entry_schema.is_object();
    if is_catalog {
        for id in IDS {
            let entry = any_table(entry_schema, percent_set.max(COMPLETE_PERCENT), rng);
            table.insert(id.to_owned(), entry);
        }
        return table.into();
    }

    let variants = schema::variants(schema);
    // Only some tables have variants, as an effect has types. For the others this gives `None`.
    let variant = variants.get(rng.below(variants.len()));
    // `base` names a kind to copy. A random one would mostly be unknown, or lead in a circle.
    for (name, field) in schema::fields(schema).filter(|&(name, _)| name != "base") {
        let is_required = REQUIRED_FIELDS.contains(&name) && percent_set >= COMPLETE_PERCENT;
        // A nested table is always entered, since `percent_set` is applied to its own fields.
        let is_table = field["type"] == "object";
        if is_required || is_table || rng.percent(percent_set) {
            table.insert(name.to_owned(), any_field(name, field, percent_set, rng));
        }
    }
    if let Some(variant) = variant {
        for (name, field) in schema::fields(variant) {
            table.insert(name.to_owned(), any_value(field, percent_set, rng));
        }
    }
    table.into()
}

fn any_field(name: &str, schema: &Value, percent_set: u32, rng: &mut Rng) -> Value {
    // A region is rejected unless its wall, floor and corridor are terrain of those roles.
    let is_region_material =
        ["wall", "floor", "corridor"].contains(&name) && schema["format"] == "id";
    if is_region_material {
        name.into()
    } else {
        any_value(schema, percent_set, rng)
    }
}

/// Makes the TOML of random rules.
fn any_config(schema: &Value, percent_set: u32, seed: u64) -> String {
    let mut config = any_table(schema, percent_set, &mut Rng::new(seed));
    // Random floor and wall terrain makes the loader reject every region. The sparse configs keep
    // the built-in floor and wall, so that regions get played too.
    if percent_set == SPARSE_PERCENT
        && let Some(terrain) = config["terrain"].as_object_mut()
    {
        terrain.retain(|id, _| id != "floor" && id != "wall");
    }
    write::to_toml(&config)
}

#[test]
fn any_config_that_passes_the_check_can_be_played() {
    let mut schema = schema::canonical().clone();
    let sections = schema["properties"].as_object_mut().unwrap();
    sections.retain(|name, _| schema::is_rules_section(name));
    let base_rules = json!(test_load("").config.rules);
    let size = |catalog: &Value| catalog.as_object().map_or(0, Map::len);
    let extended_catalogs = RefCell::new(BTreeSet::new());

    let percents_set = prop::sample::select(&[SPARSE_PERCENT, 30, 90][..]);
    proptest!(seeded(CONFIGS), |(seed: u64, percent_set in percents_set)| {
        // The loader leaves out what conflicts, and the rest must pass the check.
        let rules = test_load(&any_config(&schema, percent_set, seed)).config.rules;
        let tree = json!(rules);
        prop_assert_eq!(check_untrusted_rules(&tree), Ok((*rules).clone()));

        for catalog in catalogs() {
            if size(&tree[catalog]) > size(&base_rules[catalog]) {
                extended_catalogs.borrow_mut().insert(catalog);
            }
        }
        play(&rules, seed, ACTIONS_PER_GAME);
    });

    // If the loader had rejected all new kinds of some catalog, the test would say little about it.
    assert_eq!(extended_catalogs.into_inner(), catalogs().collect());
}

/// Lists rules whose abilities set each other off, or breed monsters or terrain without end.
fn self_feeding_rules() -> Vec<String> {
    let dummy_with = |abilities: &str| {
        format!("monsters.dummy = {{ hp = 20, traits = [], abilities = [{abilities}] }}")
    };
    let hero_with = |abilities: &str| {
        format!("growth.default_class = 'odd'\nclasses.odd.abilities = [{abilities}]")
    };
    let terrain_with = |fields: &str| format!("terrain.odd = {{ layer = 'surface', {fields} }}");
    let summon = "{ type = 'summon', monster = 'dummy', count = 100 }";
    let lay = "{ type = 'lay', terrain = 'odd', radius = 3 }";
    let blast = "shape = 'burst', radius = 12";
    let fire = "{ type = 'damage', amount = 9, element = 'fire' }";
    let strike = "{ type = 'strike' }";
    let blink = "{ type = 'blink', range = 2 }";
    vec![
        // It summons its own kind every turn.
        dummy_with(&format!(
            "{{ trigger = 'turn', shape = 'user', effects = [{summon}] }}"
        )),
        // Its death burns its neighbours, and summons more of them.
        dummy_with(&format!(
            "{{ trigger = 'death', {blast}, effects = [{fire}], then = [{summon}] }}"
        )),
        // It splits and heals whenever it is struck.
        dummy_with(
            "{ trigger = 'struck', shape = 'user', effects = ['split', 'split', { type = 'heal', amount = 99 }] }",
        ),
        // It spends each action on gaining another.
        dummy_with("{ shape = 'user', effects = ['quicken', { type = 'recharge', amount = 9 }] }"),
        // Each turn and each step give it another action.
        dummy_with(
            "{ trigger = 'turn', shape = 'user', effects = ['quicken'] }, { trigger = 'step', shape = 'user', effects = ['quicken'] }",
        ),
        // Each hit of the hero's strikes three more.
        hero_with(&format!(
            "{{ trigger = 'hit', effects = [{strike}, {strike}, {strike}] }}, {{ trigger = 'struck', effects = [{strike}] }}"
        )),
        // Each kill summons monsters and burns them.
        hero_with(&format!(
            "{{ trigger = 'kill', {blast}, effects = [{summon}, {fire}] }}, {{ trigger = 'turn', {blast}, effects = [{fire}] }}"
        )),
        // Each step moves the hero again, and gives a perk and a level.
        hero_with(&format!(
            "{{ trigger = 'step', shape = 'user', effects = [{blink}, 'gain_perk', 'gain_level'] }}"
        )),
        // Terrain that spreads itself, and throws whoever enters it onto more of itself.
        terrain_with(&format!(
            "each_turn = [{lay}], on_enter = [{lay}, {blink}, 'teleport']"
        )),
        // Terrain that burns into itself, and lights and lays more.
        terrain_with(&format!(
            "traits = ['hot', 'flares'], burn_chance = 100, burns_to = 'odd', abilities = [{{ trigger = 'burn', {blast}, effects = [{fire}, {lay}] }}]"
        )),
        // Terrain that fades into itself, spreads and summons.
        terrain_with(&format!(
            "fade_chance = 100, fades_to = 'odd', abilities = [{{ trigger = 'turn', {blast}, effects = [{lay}, {summon}] }}]"
        )),
    ]
}

#[test]
fn rules_that_feed_on_themselves_still_let_each_turn_end() {
    for toml in self_feeding_rules() {
        let map = "......... ..@d..... ......... .......d. .........";
        let mut stage = Stage::new(map, &format!("player.hp = 1000000\n{toml}"));
        if stage.view().rules().terrain.contains_key(&id("odd")) {
            for x in 1..=5 {
                stage.set_terrain("odd", x, 2);
            }
        }
        let moves = [Dir::Right, Dir::Right, Dir::Down, Dir::Left].repeat(5);
        for &dir in &moves {
            let is_refused = stage.game.act(Action::Move(dir)).is_err();
            if is_refused && stage.view().outcome().is_none() {
                stage.game.act(Action::Wait).unwrap();
            }
        }
        // Time has gone on, even if some moves were free.
        let min_turns = moves.len() as u64 / 2;
        assert!(
            stage.view().turn() >= min_turns || stage.view().outcome().is_some(),
            "{toml}"
        );
        // No two creatures share a cell, and the hero needs one.
        let cells = map.replace(' ', "").len();
        assert!(stage.level().monsters.iter().count() < cells, "{toml}");
    }
}

#[test]
fn totals_saturate() {
    let toml = "prize = { win = 'pick_up', worth = 1000000 }
        gold = { min = 1000000, max = 1000000, bonus_per_depth = 1000 }
        player.fists = 1000000
        items.feast = { class = 'potion', effects = [{ type = 'heal', amount = 1, overflow = 1000000 }] }";
    let mut stage = Stage::new("@m*$", toml);
    let hero = stage.hero();
    hero.gold = u64::MAX - 1;
    hero.xp = u32::MAX - 1;
    hero.body.hp = i32::MAX - 1;
    hero.body.max_hp = i32::MAX - 1;
    // The kill adds experience, the feast maximum HP, and the second arrow joins a full stack.
    stage.step(Dir::Right);
    stage.consume("feast");
    let arrows = stage.give("arrow");
    stage.item(arrows).count = u32::MAX;
    stage.give("arrow");
    // These steps pick up the gold, and then the prize, which adds to the score.
    for _ in 0..3 {
        stage.act(Action::Move(Dir::Right));
    }
    assert_eq!(stage.item(arrows).count, u32::MAX);
    let hero = stage.view().hero();
    assert_eq!(hero.gold, u64::MAX);
    assert_eq!(hero.xp, u32::MAX);
    assert_eq!(hero.max_hp, i32::MAX);
    assert_eq!(stage.view().score(), u64::MAX);
}
