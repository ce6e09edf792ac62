//! Copies of kinds, and edits to kinds that have no effect.

use super::{assert_errors, line_of, load, only_problem, position, valid, valid_on_amulet};
use crate::rules::MonsterKind;

fn monster(text: &str, id: &str) -> MonsterKind {
    valid(text).rules.monsters[&id.parse().unwrap()].clone()
}

#[test]
fn a_kind_starts_as_a_copy_of_its_base_but_for_its_name() {
    let text = "[monsters]\nwar_chief = { base = 'chief', xp = '+1' }\nchief = { base = 'orc', xp = 50 }\norc.speed = 70";
    let expected = MonsterKind {
        name: "war chief".into(),
        // The chief's 50, plus 1.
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
    for (text, (line, column), words) in [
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
        assert_errors(&loaded, &[(line, words)]);
        assert_eq!(loaded.problems[0].place.position, position((line, column)));
        assert_eq!(loaded.config.rules, valid("").rules);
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
fn a_table_with_a_known_id_changes_that_kind_even_if_it_could_be_a_new_one() {
    let text = "monsters.rat = { glyph = 'x', hp = 3, damage = '1d2' }";
    let before = monster("", "rat");
    let after = monster(text, "rat");
    assert_eq!(after.hp.max(), 3);
    assert_eq!(after.description, before.description);
    assert_eq!(after.max_depth, before.max_depth);
}

#[test]
fn an_edit_without_effect_or_a_likely_typo_gets_a_warning() {
    let new = "{ glyph = 'x', hp = 1, damage = 1";
    for (text, words) in [
        (
            format!("rules = 'orb'\nmonsters.lord = {new}, min_depth = 4 }}"),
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
        let loaded = load(&text);
        let warning = only_problem(&loaded);
        assert!(!warning.is_error, "{warning}");
        assert_eq!(line_of(warning), 2, "{warning}");
        assert!(warning.message.contains(words), "{warning}");
    }
    valid_on_amulet(
        "dungeon.floors = 3\nmonsters.orc.weight = 0\nmonsters.kestrel2.base = 'kestrel'",
    );
}
