//! What ships with the game is loaded unchecked, so it is checked here.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{load, load_on_amulet, valid};
use crate::config::tree::{self, leaves, value_at};
use crate::config::{ConfigSources, RULESETS, built_in, check_untrusted_rules, schema, write};
use crate::rules::sections::catalogs;

fn in_config(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("config")
        .join(path)
}

/// Asserts that both trees have the same settings, in any order, but for the name of the ruleset.
#[track_caller]
fn assert_same(checked: &Value, unchecked: &Value) {
    for (path, _) in leaves(checked).into_iter().chain(leaves(unchecked)) {
        if path != ["rules"] {
            let key = path.join(".");
            assert_eq!(
                value_at(checked, &path),
                value_at(unchecked, &path),
                "{key}"
            );
        }
    }
}

#[test]
fn every_catalog_has_a_template_and_no_other_section_has() {
    let templates = built_in::templates();
    assert_eq!(
        BTreeSet::from_iter(tree::names(&templates)),
        BTreeSet::from_iter(catalogs()),
        "mend config/templates.toml"
    );
}

/// Tables outside lists are merged field by field, which would mix the fields of two variants.
#[test]
fn tables_with_variants_stand_only_in_lists() {
    fn check(schema: &Value, path: &str) {
        assert!(
            !(schema::is_table(schema) && schema::has_variants(schema)),
            "{path}"
        );
        let any_entry = schema::map_entry(schema).map(|entry| ("<id>", entry));
        for (name, child) in schema::fields(schema).chain(any_entry) {
            check(child, &format!("{path}.{name}"));
        }
    }
    check(schema::canonical(), "");
}

#[test]
fn the_rules_become_a_tree_only_if_a_layer_changes_them() {
    let has_rules = |text| tree::names(&load(text).merged).any(schema::is_rules_section);
    assert!(!has_rules(""));
    assert!(!has_rules(
        "rules = 'orb'\nkeys.layout = 'wasd'\nui.mouse = false"
    ));
    assert!(has_rules("gold.max = 300"));
}

#[test]
fn the_defaults_pass_the_check_unchanged() {
    let files = in_config("")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for file in files.filter(|file| file.is_file() && !file.ends_with("templates.toml")) {
        let loaded = ConfigSources {
            file: Some(file),
            ..ConfigSources::default()
        }
        .with_ruleset("amulet")
        .load();
        assert_eq!(loaded.problems, []);
        assert_same(&loaded.tree(), &load_on_amulet("").tree());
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
        let checked = ConfigSources::default()
            .with_ruleset(path.to_str().unwrap())
            .load();
        let problems: Vec<String> = checked.problems.iter().map(ToString::to_string).collect();
        assert!(problems.is_empty(), "{}", problems.join("\n"));

        let built_in = ConfigSources::default().with_ruleset(ruleset.name).load();
        assert_same(&checked.tree(), &built_in.tree());
        assert!(
            checked.config.rules == built_in.config.rules,
            "{}",
            ruleset.name
        );
        assert_eq!(
            check_untrusted_rules(&json!(built_in.config.rules)).err(),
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
        for (name, field) in schema::fields(schema) {
            let is_absent_table = field["type"] == "object" && default.get(name).is_none();
            if !is_absent_table {
                check(field, &default[name], &format!("{path}.{name}"));
            }
        }
    }
    // The reference shows the defaults of `amulet`.
    check(schema::canonical(), &load_on_amulet("").tree(), "");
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
        "rules = 'amulet'",
        "rules = 'orb'",
        "rules = 'descent'",
        "keys = { layout = 'dvorak', macros.F2 = 'rest' }",
        odd,
    ] {
        let first = load(text);
        let second = load(&write::to_toml(&first.tree()));
        assert_eq!(first.problems, []);
        assert_eq!(second.problems, []);
        assert!(first.tree() == second.tree(), "{text}");
        assert!(first.config.keymap == second.config.keymap, "{text}");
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
    let settings: Vec<&str> = settings.collect();
    assert!(settings.len() > 10);
    for setting in settings {
        valid(setting);
    }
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
        let is_unsupported = ["$ref", "anyOf", "allOf", "patternProperties"]
            .iter()
            .any(|keyword| schema.get(keyword).is_some());
        assert!(
            !is_unsupported,
            "{path} is recursive, untagged, a tuple or keyed by numbers"
        );
        assert!(
            !schema["items"].is_array(),
            "{path} is recursive, untagged, a tuple or keyed by numbers"
        );
        for (name, child) in tree::entries(schema) {
            check(child, &format!("{path}.{name}"));
        }
        for child in tree::items(schema) {
            check(child, path);
        }
    }
    check(schema::canonical(), "");
}

#[test]
fn valid_rules_from_an_untrusted_file_pass_unchanged() {
    let mut rules = (*valid("rules = 'descent'").rules).clone();
    rules.monsters = rules
        .monsters
        .iter()
        .filter(|(id, _)| id.as_str() != "bat")
        .map(|(&id, kind)| (id, kind.clone()))
        .collect();
    assert_eq!(check_untrusted_rules(&json!(rules)), Ok(rules));
}

#[test]
fn untrusted_rules_that_no_config_could_hold_are_refused() {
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
        let error = check_untrusted_rules(&rules).unwrap_err();
        assert!(error.contains(reason), "{pointer}: {error}");
    }
}

#[test]
fn no_file_that_untrusted_rules_name_is_opened() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "not TOML").unwrap();
    let mut rules = json!(valid("").rules);
    rules["rules"] = json!(file.path());
    assert!(check_untrusted_rules(&rules).is_ok());
}

#[test]
fn the_tree_without_rules_has_every_other_setting() {
    for ruleset in RULESETS {
        let mut expected = built_in::tree(ruleset.name);
        let sections = expected.as_object_mut().unwrap();
        sections.retain(|name, _| !schema::is_rules_section(name));
        assert_eq!(built_in::tree_without_rules(ruleset.name), expected);
    }
}
