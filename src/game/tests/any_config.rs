//! Whatever passes the config check can be played. The configs are made from the schema.

use proptest::prelude::*;
use serde_json::{Map, Value, json};

use super::random_play::{play, seeded};
use super::{Stage, rules};
use crate::config::{Sources, schema, vet, write};
use crate::game::Action;
use crate::grid::Dir;
use crate::rng::Rng;

const DICE: [&str; 7] = ["0", "1", "1d2-1000000", "2d6", "100d1000", "1000000", "100d1000+1000000"];
const IDS: [&str; 8] = ["arrow", "healing", "orc", "gas_trap", "floor", "wall", "new", "_"];
const MAPS: [&str; 4] = ["x", "###\n#x#\n#+#", "#####\n+x.>#\n#####", "#####\n#<x.#\n#..>#\n#####"];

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
            let (min, max) = (bound("minimum", 0.0) as i32, bound("maximum", f64::from(i32::MAX)) as i32);
            [min, max, (min + 1).min(max), min + rng.below(max.abs_diff(min) as usize) as i32][rng.below(4)].into()
        }
        (Some("array"), _) => {
            let length = rng.between(bound("minItems", 0.0) as i32, 4);
            (0..length).map(|_| any_value(&schema["items"], share, rng)).collect()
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
        return IDS.map(|id| (id, any_table(kind, share.max(50), rng))).into_iter().collect();
    }
    let variants = schema::variants(schema);
    let variant = variants.get(rng.below(variants.len()));
    for (name, field) in schema::fields(schema).filter(|&(name, _)| name != "base") {
        let needed = ["glyph", "hp", "damage", "class", "effects", "item", "map"].contains(&name) && share >= 50;
        if needed || field["type"] == "object" || rng.percent(share) {
            table.insert(name.to_owned(), any_value(field, share, rng));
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
    proptest!(seeded(50), |(seed: u64, share in prop::sample::select(&[10, 30, 90][..]))| {
        let text = write::to_toml(&any_table(&schema, share, &mut Rng::new(seed)));
        // The loader leaves out what conflicts, and the rest must pass the check.
        let rules = Sources::default().load_text(&text).config.rules;
        prop_assert_eq!(vet(&json!(rules)), Ok((*rules).clone()));
        play(&rules, seed, 80);
    });
}

#[test]
fn totals_saturate() {
    let toml = "prize = { win = 'pick_up', worth = 1000000 }
        gold = { min = 1000000, max = 1000000, bonus_per_depth = 1000 }
        player.fists = 1000000
        items.feast = { class = 'potion', effects = [{ type = 'heal', amount = 1, overflow = 1000000 }] }";
    let mut stage = Stage::with_rules("@m*$", rules(toml), 1);
    let hero = stage.hero();
    (hero.gold, hero.xp, hero.body.hp, hero.body.max_hp) = (u64::MAX - 1, u32::MAX - 1, i32::MAX - 1, i32::MAX - 1);
    stage.step(Dir::Right);
    stage.consume("feast");
    let arrows = stage.give("arrow");
    stage.item(arrows).count = u32::MAX;
    stage.give("arrow");
    (0..3).for_each(|_| stage.act(Action::Move(Dir::Right)));
    let hero = stage.view().hero();
    assert_eq!((hero.gold, hero.xp, hero.max_hp, stage.view().score()), (u64::MAX, u32::MAX, i32::MAX, u64::MAX));
}
