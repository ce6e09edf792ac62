//! Whatever passes the config check can be played. The configs are made from the schema.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::{Map, Value, json};

use super::random_play::{play, seeded};
use super::{Stage, id, rules};
use crate::config::{schema, test_load, vet, write};
use crate::game::Action;
use crate::grid::Dir;
use crate::rng::Rng;
use crate::rules::sections::catalogs;

const DICE: [&str; 7] = [
    "0",
    "1",
    "1d2-1000000",
    "2d6",
    "100d1000",
    "1000000",
    "100d1000+1000000",
];
const IDS: [&str; 8] = [
    "arrow", "healing", "orc", "gas_trap", "floor", "wall", "new", "_",
];
const NEEDED: [&str; 17] = [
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
const MAPS: [&str; 4] = [
    "x",
    "###\n#x#\n#+#",
    "#####\n+x.>#\n#####",
    "#####\n#<x.#\n#..>#\n#####",
];

/// A value that `schema` allows, often at an end of its range. `share` is the percent of fields set.
fn any_value(schema: &Value, share: u32, rng: &mut Rng) -> Value {
    if schema["type"] == "object" {
        return any_table(schema, share, rng);
    } else if let Some(word) = rng.pick(&schema::choices(schema)) {
        return word.into();
    }
    let bound = |name: &str, default: f64| schema[name].as_f64().unwrap_or(default);
    match (schema["type"].as_str(), schema["format"].as_str()) {
        (_, Some("dice")) => json!(rng.pick(&DICE)),
        (_, Some("id")) => json!(rng.pick(&IDS)),
        (_, Some("glyph")) => "x".into(),
        (_, Some("map")) => json!(rng.pick(&MAPS)),
        (_, Some("color")) => "red".into(),
        (Some("boolean"), _) => rng.percent(50).into(),
        (Some("integer" | "number"), _) => {
            let min = bound("minimum", 0.0) as i32;
            let max = bound("maximum", f64::from(i32::MAX)) as i32;
            [
                min,
                max,
                (min + 1).min(max),
                min + rng.below(max.abs_diff(min) as usize) as i32,
            ][rng.below(4)]
            .into()
        }
        (Some("array"), _) => {
            let length = rng.between(bound("minItems", 0.0) as i32, 4);
            (0..length)
                .map(|_| any_value(&schema["items"], share, rng))
                .collect()
        }
        _ => "Ünïcode 名".into(),
    }
}

fn any_table(schema: &Value, share: u32, rng: &mut Rng) -> Value {
    let mut table = Map::new();
    let kind = &schema["additionalProperties"];
    if schema["propertyNames"]["format"] == "glyph" {
        return json!({ "x": any_table(kind, share, rng) });
    } else if kind.is_object() {
        return IDS
            .map(|id| (id, any_table(kind, share.max(50), rng)))
            .into_iter()
            .collect();
    }
    let variants = schema::variants(schema);
    let variant = variants.get(rng.below(variants.len()));
    for (name, field) in schema::fields(schema).filter(|&(name, _)| name != "base") {
        let is_needed = NEEDED.contains(&name) && share >= 50;
        if is_needed || field["type"] == "object" || rng.percent(share) {
            // A region stands only if it is built of what can be built with.
            let is_material =
                ["wall", "floor", "corridor"].contains(&name) && field["format"] == "id";
            table.insert(
                name.to_owned(),
                if is_material {
                    name.into()
                } else {
                    any_value(field, share, rng)
                },
            );
        }
    }
    let of_variant = variant.into_iter().flat_map(schema::fields);
    table.extend(of_variant.map(|(name, field)| (name.to_owned(), any_value(field, share, rng))));
    table.into()
}

#[test]
fn any_config_that_passes_the_check_can_be_played() {
    let mut schema = schema::canonical();
    let tables = schema["properties"].as_object_mut().unwrap();
    tables.retain(|name, _| schema::is_rules(name));
    let plain = json!(test_load("").config.rules);
    let size = |kinds: &Value| kinds.as_object().map_or(0, Map::len);
    let played = RefCell::new(BTreeSet::new());
    proptest!(seeded(50), |(seed: u64, share in prop::sample::select(&[10, 30, 90][..]))| {
        let mut config = any_table(&schema, share, &mut Rng::new(seed));
        // Random changes to these leave regions nothing to be built of.
        if let Some(terrain) = config["terrain"].as_object_mut().filter(|_| share == 10) {
            terrain.retain(|id, _| id != "floor" && id != "wall");
        }
        let text = write::to_toml(&config);
        // The loader leaves out what conflicts, and the rest must pass the check.
        let rules = test_load(&text).config.rules;
        let tree = json!(rules);
        prop_assert_eq!(vet(&tree), Ok((*rules).clone()));
        played.borrow_mut().extend(catalogs().filter(|&catalog| size(&tree[catalog]) > size(&plain[catalog])));
        play(&rules, seed, 80);
    });
    assert_eq!(played.into_inner(), catalogs().collect());
}

#[test]
fn rules_that_feed_on_themselves_still_let_each_turn_end() {
    let of_dummy = |abilities: &str| {
        format!("monsters.dummy = {{ hp = 20, traits = [], abilities = [{abilities}] }}")
    };
    let of_hero = |abilities: &str| {
        format!("growth.default_class = 'odd'\nclasses.odd.abilities = [{abilities}]")
    };
    let of_ground = |fields: &str| format!("terrain.odd = {{ layer = 'surface', {fields} }}");
    let summon = "{ type = 'summon', monster = 'dummy', count = 100 }";
    let lay = "{ type = 'lay', terrain = 'odd', radius = 3 }";
    let blast = "shape = 'burst', radius = 12";
    let fire = "{ type = 'damage', amount = 9, element = 'fire' }";
    let strike = "{ type = 'strike' }";
    let blink = "{ type = 'blink', range = 2 }";
    for toml in [
        of_dummy(&format!(
            "{{ trigger = 'turn', shape = 'user', effects = [{summon}] }}"
        )),
        of_dummy(&format!(
            "{{ trigger = 'death', {blast}, effects = [{fire}], then = [{summon}] }}"
        )),
        of_dummy(
            "{ trigger = 'struck', shape = 'user', effects = ['split', 'split', { type = 'heal', amount = 99 }] }",
        ),
        of_dummy("{ shape = 'user', effects = ['quicken', { type = 'recharge', amount = 9 }] }"),
        of_dummy(
            "{ trigger = 'turn', shape = 'user', effects = ['quicken'] }, { trigger = 'step', shape = 'user', effects = ['quicken'] }",
        ),
        of_hero(&format!(
            "{{ trigger = 'hit', effects = [{strike}, {strike}, {strike}] }}, {{ trigger = 'struck', effects = [{strike}] }}"
        )),
        of_hero(&format!(
            "{{ trigger = 'kill', {blast}, effects = [{summon}, {fire}] }}, {{ trigger = 'turn', {blast}, effects = [{fire}] }}"
        )),
        of_hero(&format!(
            "{{ trigger = 'step', shape = 'user', effects = [{blink}, 'gain_perk', 'gain_level'] }}"
        )),
        of_ground(&format!(
            "each_turn = [{lay}], on_enter = [{lay}, {blink}, 'teleport']"
        )),
        of_ground(&format!(
            "traits = ['hot', 'flares'], burn_chance = 100, burns_to = 'odd', abilities = [{{ trigger = 'burn', {blast}, effects = [{fire}, {lay}] }}]"
        )),
        of_ground(&format!(
            "fade_chance = 100, fades_to = 'odd', abilities = [{{ trigger = 'turn', {blast}, effects = [{lay}, {summon}] }}]"
        )),
    ] {
        let map = "......... ..@d..... ......... .......d. .........";
        let mut stage = Stage::new(map, &format!("player.hp = 1000000\n{toml}"));
        if stage.view().rules().terrain.contains_key(&id("odd")) {
            (1..=5).for_each(|x| stage.cover("odd", x, 2));
        }
        for dir in [Dir::Right, Dir::Right, Dir::Down, Dir::Left].repeat(5) {
            _ = stage
                .game
                .act(Action::Move(dir))
                .or_else(|_| stage.game.act(Action::Wait));
        }
        assert!(
            stage.view().turn() >= 10 || stage.view().outcome().is_some(),
            "{toml}"
        );
        assert!(stage.level().monsters.iter().count() < 45, "{toml}");
    }
}

#[test]
fn totals_saturate() {
    let toml = "prize = { win = 'pick_up', worth = 1000000 }
        gold = { min = 1000000, max = 1000000, bonus_per_depth = 1000 }
        player.fists = 1000000
        items.feast = { class = 'potion', effects = [{ type = 'heal', amount = 1, overflow = 1000000 }] }";
    let mut stage = Stage::with_rules("@m*$", rules(toml), 1);
    let hero = stage.hero();
    hero.gold = u64::MAX - 1;
    hero.xp = u32::MAX - 1;
    hero.body.hp = i32::MAX - 1;
    hero.body.max_hp = i32::MAX - 1;
    stage.step(Dir::Right);
    stage.consume("feast");
    let arrows = stage.give("arrow");
    stage.item(arrows).count = u32::MAX;
    stage.give("arrow");
    (0..3).for_each(|_| stage.act(Action::Move(Dir::Right)));
    let hero = stage.view().hero();
    assert_eq!(
        (hero.gold, hero.xp, hero.max_hp, stage.view().score()),
        (u64::MAX, u32::MAX, i32::MAX, u64::MAX)
    );
}
