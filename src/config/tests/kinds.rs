//! Copies of kinds, and edits to kinds that have no effect.

use serde_json::json;

use super::{assert_errors, load, valid};
use crate::config::overlay::Ground;
use crate::config::schema;
use crate::rules::MonsterKind;

fn monster(text: &str, id: &str) -> MonsterKind {
    valid(text).rules.monsters[&id.parse().unwrap()].clone()
}

#[test]
fn a_kind_starts_as_a_copy_of_its_base_but_for_its_name() {
    let text = "[monsters]\nwar_chief = { base = 'chief', xp = '+1' }\nchief = { base = 'orc', xp = 50 }\norc.speed = 70";
    let expected = MonsterKind {
        name: "war chief".into(),
        xp: 51,
        speed: 70,
        ..monster("", "orc")
    };
    assert_eq!(monster(text, "war_chief"), expected);
    assert_eq!(
        monster("monsters.bat.base = 'troll'", "bat"),
        MonsterKind {
            name: "bat".into(),
            ..monster("", "troll")
        }
    );
    let rules = valid("items.club.base = 'mace'\ntraps.pit.base = 'trapdoor'").rules;
    assert_eq!(
        rules.items[&"club".parse().unwrap()].damage,
        rules.items[&"mace".parse().unwrap()].damage
    );
}

#[test]
fn a_bad_base_is_an_error_at_its_place_and_its_copies_are_left_out() {
    for (text, position, words) in [
        (
            "[monsters.a]\nbase = 'orck'\n[monsters.b]\nbase = 'a'",
            (2, 8),
            "no kind `orck` to copy; did you mean `orc`?",
        ),
        (
            "[monsters]\nc.base = 'a'\na.base = 'b'\nb.base = 'a'",
            (3, 10),
            "`a` and `b` go round in a circle",
        ),
        ("monsters.orc.base = 'orc'", (1, 21), "its own `base`"),
        ("items.a.base = 'orc'", (1, 16), "`items` has no kind `orc`"),
    ] {
        let loaded = load(text);
        assert_errors(&loaded, &[(position.0, words)]);
        assert_eq!(
            (loaded.problems[0].place.position, loaded.config.rules),
            (Some(position), valid("").rules)
        );
    }
}

#[test]
fn a_fault_in_what_a_copy_inherits_is_blamed_on_the_copy() {
    assert_errors(
        &load("\n[monsters.chief]\nbase = 'orc'\nmin_depth = 900"),
        &[(4, "above `monsters.chief.max_depth`")],
    );
}

#[test]
fn a_complete_kind_inherits_nothing_from_one_that_only_undercroft_has() {
    let schema = &schema::canonical()["properties"]["monsters"]["additionalProperties"];
    let complete = json!({ "glyph": "g", "hp": 3, "damage": ["1d2"] });
    for (ruleset, id, kind, is_replaced) in [
        ("undercroft", "goblin", &complete, true),
        ("undercroft", "orc", &complete, false),
        ("descent", "goblin", &complete, false),
        (
            "undercroft",
            "goblin",
            &json!({ "glyph": "g", "hp": 3 }),
            false,
        ),
        (
            "undercroft",
            "goblin",
            &json!({ "glyph": "g", "hp": 3, "damage": ["+1"] }),
            false,
        ),
    ] {
        assert_eq!(
            Ground::new(ruleset).is_replaced("monsters", id, kind, schema),
            is_replaced,
            "{ruleset} {id} {kind}"
        );
    }
}

#[test]
fn an_edit_without_effect_or_a_likely_typo_gets_a_warning() {
    let new = "{ glyph = 'x', hp = 1, damage = 1";
    for (text, words) in [
        (
            format!("dungeon.floors = 3\nmonsters.lord = {new}, min_depth = 4 }}"),
            "starts on floor 4",
        ),
        (
            "rules = 'descent'\nmonsters.dragon.xp = 5".to_owned(),
            "a `weight` of 0",
        ),
        (
            format!("\nmonsters.kestral = {new} }}"),
            "one letter from `kestrel`",
        ),
        (
            "\nitems.heeling.class = 'potion'".to_owned(),
            "one letter from `healing`",
        ),
    ] {
        let problems = load(&text).problems;
        let is_right = |it: &crate::config::Problem| {
            !it.is_error && it.brief().starts_with("line 2") && it.message.contains(words)
        };
        assert!(
            problems.len() == 1 && is_right(&problems[0]),
            "{problems:?}"
        );
    }
    valid("dungeon.floors = 3\nmonsters.orc.weight = 0\nmonsters.kestrel2.base = 'kestrel'");
}
