//! What ships with the game is loaded unchecked, so it is checked here.

use serde_json::{Value, json};

use super::{load, valid};
use crate::config::{KEY_LAYOUTS, RULESETS, defaults, schema, vet, write};

#[test]
fn the_defaults_pass_the_check_unchanged() {
    for file in defaults::FILES {
        assert_eq!((load(file).problems, load(file).tree()), (vec![], load("").tree()));
    }
    assert_eq!(crate::config::Sources::default().load().tree(), load("").tree());
}

#[test]
fn each_ruleset_passes_the_check_unchanged() {
    for (name, text) in RULESETS {
        let (checked, built_in) = (valid(text), valid(&format!("rules = '{name}'")));
        assert_eq!((checked.rules, checked.settings), (built_in.rules, built_in.settings), "{name}");
    }
}

#[test]
fn no_layout_leaves_an_action_without_a_key() {
    for (name, layout) in KEY_LAYOUTS {
        assert!(valid(layout).keymap.bindings().all(|(_, keys)| !keys.is_empty()), "{name}");
    }
}

#[test]
fn the_settings_shown_load_again_to_the_same() {
    let odd = r#"
        keys.game = { move_left = ["a", "alt-ж"], explore = [], wait = ["'", '"', '\', " "] }
        theme.colors = 256
        prize.name = 'the "Orb" \ 名'
        monsters."a.b c" = { glyph = '"', hp = "4..8", damage = 1, on_hit = "rust" }
        traps = { _ = { effects = [] }, _x_ = { effects = [] } }"#;
    for text in ["", "rules = 'orb'", "rules = 'descent'", KEY_LAYOUTS[1].1, odd] {
        let first = load(text);
        let second = load(&write::to_toml(&first.tree()));
        assert_eq!((&first.problems, &second.problems), (&vec![], &vec![]));
        assert!(first.tree() == second.tree() && first.config.keymap == second.config.keymap, "{text}");
    }
}

#[test]
fn the_starter_file_changes_nothing_and_takes_a_table_at_its_end() {
    assert_eq!(load(&write::starter()).tree(), load("").tree());
    assert_eq!(valid(&(write::starter() + "[gold]\nmax = 300\n")).rules.gold.max, 300);
}

#[test]
fn the_starter_file_with_every_setting_uncommented_gives_the_defaults() {
    let is_setting = |line: &&str| {
        let name = line.split_once(" = ").map(|(name, _)| name);
        line.starts_with([' ', ']']) || name.is_some_and(|name| !name.contains([' ', '<']))
    };
    let starter = write::starter();
    let settings: Vec<&str> = starter.lines().filter_map(|line| line.strip_prefix("# ")).filter(is_setting).collect();
    let mut tree = Value::Null;
    defaults::FILES.into_iter().for_each(|file| defaults::merge(&mut tree, defaults::parse(file)));
    assert_eq!(defaults::parse(&settings.join("\n")), tree);
    valid(&settings.join("\n"));
}

#[test]
fn every_number_in_the_schema_has_a_limit() {
    fn check(schema: &Value, path: &str) {
        if schema["type"] == "integer" || schema["type"] == "number" {
            assert!(schema["maximum"].is_number(), "{path}");
        }
        schema.as_object().into_iter().flatten().for_each(|(name, child)| check(child, &format!("{path}.{name}")));
        schema.as_array().into_iter().flatten().for_each(|child| check(child, path));
    }
    check(&schema::canonical(), "");
}

#[test]
fn vetting_passes_sound_rules_as_they_are() {
    let mut rules = (*valid("rules = 'descent'").rules).clone();
    rules.monsters.retain(|id, _| id.as_str() != "bat");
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
