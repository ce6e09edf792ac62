//! What ships with the game is loaded unchecked, so it is checked here.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{load, valid};
use crate::config::layer::{leaves, value_at};
use crate::config::{RULESETS, Sources, schema, tree, vet, write};

fn in_config(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("config")
        .join(path)
}

#[track_caller]
fn assert_same(checked: &Value, unchecked: &Value) {
    for (path, _) in leaves(checked)
        .into_iter()
        .chain(leaves(unchecked))
        .filter(|(path, _)| path != &["rules"])
    {
        assert_eq!(
            value_at(checked, &path),
            value_at(unchecked, &path),
            "{}",
            path.join(".")
        );
    }
}

#[test]
fn the_defaults_pass_the_check_unchanged() {
    let files = in_config("")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.is_file() && !file.ends_with("templates.toml")) {
        let loaded = Sources {
            file: Some(file),
            ..Sources::default()
        }
        .with_ruleset("amulet")
        .load();
        assert_eq!(loaded.problems, []);
        assert_same(&loaded.tree(), &load("").tree());
    }
}

#[test]
fn each_ruleset_passes_the_check_unchanged() {
    for ruleset in RULESETS {
        let folder = in_config("rulesets").join(ruleset.name);
        let path = if folder.is_dir() {
            folder
        } else {
            folder.with_extension("toml")
        };
        let checked = Sources::default()
            .with_ruleset(path.to_str().unwrap())
            .load();
        assert!(
            checked.problems.is_empty(),
            "{}",
            String::from_iter(checked.problems.iter().map(|it| format!("\n{it}")))
        );
        let built_in = Sources::default().with_ruleset(ruleset.name).load();
        assert_same(&checked.tree(), &built_in.tree());
        assert!(
            checked.config.rules == built_in.config.rules,
            "{}",
            ruleset.name
        );
        assert_eq!(
            vet(&json!(built_in.config.rules)).err(),
            None,
            "{}",
            ruleset.name
        );
    }
}

#[test]
fn every_number_outside_the_catalogs_has_a_default_to_show() {
    fn check(schema: &Value, default: &Value, path: &str) {
        assert!(
            schema.get("maximum").is_none() || default.is_number(),
            "give `{path}` a value in config/"
        );
        for (name, field) in schema::fields(schema)
            .filter(|(name, it)| it["type"] != "object" || default.get(name).is_some())
        {
            check(field, &default[name], &format!("{path}.{name}"));
        }
    }
    check(&schema::canonical(), &load("").tree(), "");
}

#[test]
fn the_settings_shown_load_again_to_the_same() {
    let odd = r#"
        keys.game = { move_left = ["a", "alt-ж"], explore = [], wait = ["'", '"', '\', " "] }
        theme.colors = 256
        prize.name = 'the "Orb" \ 名'
        monsters."a.b c" = { glyph = '"', hp = "4..8", damage = 1, on_hit = "rust" }
        traps = { _ = { effects = [] }, _x_ = { effects = [] } }"#;
    for text in [
        "",
        "rules = 'orb'",
        "rules = 'descent'",
        "keys = { layout = 'dvorak', macros.F2 = 'rest' }",
        odd,
    ] {
        let first = load(text);
        let second = load(&write::to_toml(&first.tree()));
        assert_eq!((&first.problems, &second.problems), (&vec![], &vec![]));
        assert!(
            first.tree() == second.tree() && first.config.keymap == second.config.keymap,
            "{text}"
        );
    }
}

#[test]
fn the_starter_file_changes_nothing_and_takes_a_table_at_its_end() {
    assert_eq!(load(write::STARTER).tree(), load("").tree());
    assert_eq!(
        valid(&format!("{}[gold]\nmax = 300\n", write::STARTER))
            .rules
            .gold
            .max,
        300
    );
}

#[test]
fn each_setting_of_the_starter_file_can_be_uncommented() {
    let settings = write::STARTER
        .lines()
        .filter_map(|line| line.strip_prefix("# "))
        .filter(|line| line.contains(" = "));
    assert!(settings.map(valid).count() > 10);
}

#[test]
fn the_checker_understands_the_whole_schema_and_every_number_has_a_limit() {
    fn check(schema: &Value, path: &str) {
        if schema["type"] == "integer" || schema["type"] == "number" {
            assert!(schema["maximum"].is_number(), "{path} needs a range");
        }
        let is_tagged = |variant: &Value| {
            schema::fields(variant)
                .next()
                .is_some_and(|(_, tag)| tag["const"].is_string())
        };
        assert!(
            !schema::is_table(schema) || schema::variants(schema).iter().all(is_tagged),
            "{path} needs a `tag`"
        );
        let is_odd = ["$ref", "anyOf", "allOf", "patternProperties"]
            .iter()
            .any(|keyword| schema.get(keyword).is_some());
        assert!(
            !is_odd && !schema["items"].is_array(),
            "{path} is recursive, untagged, a tuple or keyed by numbers"
        );
        tree::entries(schema).for_each(|(name, child)| check(child, &format!("{path}.{name}")));
        schema
            .as_array()
            .into_iter()
            .flatten()
            .for_each(|child| check(child, path));
    }
    check(&schema::canonical(), "");
}

#[test]
fn vetting_passes_sound_rules_as_they_are() {
    let mut rules = (*valid("rules = 'descent'").rules).clone();
    rules.monsters = rules
        .monsters
        .iter()
        .filter(|(id, _)| id.as_str() != "bat")
        .map(|(&id, kind)| (id, kind.clone()))
        .collect();
    assert_eq!(vet(&json!(rules)), Ok(rules));
}

#[test]
fn vetting_refuses_what_a_config_could_not_hold() {
    let rules = json!(valid("").rules);
    for (pointer, value, reason) in [
        ("/dungeon/width", json!(100_000), "24 to 250"),
        ("/gold/min", json!(999_999), "`gold.max`"),
        ("/prize/name", json!("\u{1b}[2J"), "control characters"),
        ("/prize/name", json!("two\nlines"), "line breaks"),
        ("/items", json!({}), "there is no item"),
        ("/monsters/orc/hp", json!("9999d9"), "100d1000"),
        ("/sight", json!(null), "invalid type"),
    ] {
        let mut rules = rules.clone();
        *rules.pointer_mut(pointer).unwrap() = value;
        let error = vet(&rules).unwrap_err();
        assert!(error.contains(reason), "{pointer}: {error}");
    }
}

#[test]
fn vetting_opens_no_file_that_the_rules_name() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "not TOML").unwrap();
    let mut rules = json!(valid("").rules);
    rules["rules"] = json!(file.path());
    assert!(vet(&rules).is_ok());
}
