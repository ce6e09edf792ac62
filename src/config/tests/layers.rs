//! Files, rulesets and `--set`.

use std::fs;

use super::{assert_errors, folder, load, load_on_amulet, valid, valid_on_amulet};
use crate::config::{ConfigSources, LoadedConfig};

/// Loads these `--set` options over the default ruleset.
fn load_with_sets(settings: &[&str]) -> LoadedConfig {
    ConfigSources {
        sets: settings.iter().map(|&set| set.to_owned()).collect(),
        ..ConfigSources::default()
    }
    .load()
}

#[test]
fn the_later_layer_wins_value_by_value() {
    let (_dir, mut sources) = folder(&[
        (
            "mine.toml",
            "rules = 'orb'\ndungeon.width = 30\ngold = { min = 1, max = 2, room_chance = 3 }",
        ),
        (
            "config.toml",
            "rules = 'mine.toml'\ngold = { max = 20, room_chance = 30 }",
        ),
    ]);
    sources.sets = vec!["gold.room_chance=40".into(), "gold.room_chance=41".into()];
    let loaded = sources.load();
    let dungeon = &loaded.config.rules.dungeon;
    let gold = &loaded.config.rules.gold;
    // The height is still that of `orb`.
    assert_eq!(dungeon.height, 20);
    assert_eq!(dungeon.width, 30);
    assert_eq!(gold.min, 1);
    assert_eq!(gold.max, 20);
    assert_eq!(gold.room_chance, 41);
    assert!(loaded.errors().count() == 0);
    assert!(loaded.config.ruleset.ends_with("mine.toml"));
}

#[test]
fn the_rules_option_wins_over_the_file() {
    let config = ConfigSources::default()
        .with_ruleset("descent")
        .load_text("rules = 'orb'")
        .config;
    // `descent` has ten floors, and `orb` one.
    assert_eq!(config.rules.dungeon.floors, 10);
    assert_eq!(config.named_ruleset.as_deref(), Some("orb"));
    assert_errors(
        &ConfigSources::default().with_ruleset("orbs").load(),
        &[(0, "did you mean `orb`?")],
    );
}

#[test]
fn a_problem_in_a_ruleset_file_names_that_file() {
    let (_dir, sources) = folder(&[
        ("a.toml", "rules = 'a.toml'\ngold.mx = 1"),
        ("config.toml", "rules = 'a.toml'"),
    ]);
    let loaded = sources.load();
    assert_errors(&loaded, &[(1, "only on a built-in ruleset"), (2, "`max`")]);
    assert!(
        loaded
            .problems
            .iter()
            .all(|problem| problem.place.origin.ends_with("a.toml"))
    );
}

#[test]
fn set_takes_toml_or_bare_text() {
    for (setting, toml) in [
        ("gold.max = 300", "gold.max = 300"),
        ("monsters.orc.hp=3d8", "monsters.orc.hp = '3d8'"),
        ("monsters.orc.hp=4..8", "monsters.orc.hp = '4..8'"),
        (
            "monsters.orc.color=#ff0000",
            "monsters.orc.color = '#ff0000'",
        ),
        (
            "prize.name=King's \"Cup\"",
            "prize.name = '''King's \"Cup\" '''",
        ),
        ("prize.name=3 Wishes", "prize.name = '3 Wishes'"),
        ("keys.game.rest==", "keys.game.rest = '='"),
        ("keys.game.rest=+", "keys.game.rest = '+'"),
        ("keys.game.rest=-", "keys.game.rest = '-'"),
        ("keys.game.rest=#", "keys.game.rest = '#'"),
        (
            "generators.order=['cave', 'bsp']",
            "generators.order = ['cave', 'bsp']",
        ),
        ("rules=orb", "rules = 'orb'"),
    ] {
        let loaded = load_with_sets(&[setting]);
        assert!(
            loaded.problems.is_empty(),
            "{setting} {:?}",
            loaded.problems
        );
        assert!(
            loaded.tree() == load(toml).tree(),
            "{setting} {:?}",
            loaded.problems
        );
    }
}

#[test]
fn several_sets_can_make_one_kind_or_move_a_range() {
    let loaded = load_with_sets(&[
        "gold.min=500",
        "gold.max=600",
        "monsters.x.glyph=x",
        "monsters.x.hp=1",
        "monsters.x.damage=1",
    ]);
    assert_eq!(loaded.problems, []);
    assert_eq!(loaded.config.rules.gold.min, 500);
}

#[test]
fn a_bad_set_names_itself() {
    for (setting, words) in [
        ("gold.max", "KEY=VALUE"),
        ("=3", "KEY=VALUE"),
        ("gold.max=", "whole number"),
        ("gold.mxa=1", "`max`"),
        ("a b=1", "TOML"),
    ] {
        let loaded = load_with_sets(&[setting]);
        assert_errors(&loaded, &[(0, words)]);
        assert_eq!(loaded.problems[0].place.origin, format!("--set {setting}"));
    }
}

#[test]
fn a_missing_file_is_an_error_only_if_it_was_named() {
    let (_dir, sources) = folder(&[]);
    assert_errors(&sources.load(), &[]);
    let named = ConfigSources {
        file_is_named: true,
        ..sources
    };
    assert_errors(&named.load(), &[(0, "no such file")]);
}

#[test]
fn a_file_that_cannot_be_read_says_why() {
    let (dir, sources) = folder(&[]);
    let file = sources.file.clone().unwrap();
    for (bytes, expected) in [
        (vec![b'#'; 1 << 20], &[][..]),
        (vec![b'#'; (1 << 20) + 1], &[(0, "at most 1 MiB")]),
        (b"# ok\nprize.name = 'caf\xe9'".to_vec(), &[(2, "UTF-8")]),
        // This is UTF-16 without a byte-order mark.
        (b"#\0 \0".to_vec(), &[(1, "UTF-8")]),
    ] {
        fs::write(&file, bytes).unwrap();
        assert_errors(&sources.load(), expected);
    }
    let a_folder = ConfigSources {
        file: Some(dir.path().into()),
        ..sources
    };
    assert_errors(&a_folder.load(), &[(0, "cannot read")]);
}

#[test]
fn a_ruleset_may_be_a_folder_and_builds_on_amulet() {
    let (_dir, sources) = folder(&[
        (
            "mine/a.toml",
            "title = 'Mine'\nmonsters.chief = { base = 'grunt', xp = 7 }\ngold.max = 200",
        ),
        (
            "mine/deep/b.toml",
            "monsters.grunt = { base = 'orc', hp = 9 }\ngold.max = 300\ngold.mn = 1",
        ),
        ("config.toml", "rules = 'mine'"),
    ]);
    let LoadedConfig {
        config, problems, ..
    } = sources.load();
    let chief = &config.rules.monsters[&"chief".parse().unwrap()];
    assert_eq!(chief.hp.max(), 9);
    assert_eq!(chief.xp, 7);
    assert_eq!(config.base_ruleset, "amulet");
    assert_eq!(config.title().as_str(), "Mine");
    assert!(
        problems
            .iter()
            .all(|problem| problem.place.origin.ends_with("b.toml"))
    );
    assert_eq!(
        // A warning that `gold.max` is set twice, and then the error for `gold.mn`.
        Vec::from_iter(problems.iter().map(|problem| problem.is_error)),
        [false, true]
    );
}

#[test]
fn a_file_that_suits_its_own_ruleset_is_no_error_under_another() {
    let under_amulet = |text| {
        ConfigSources::default()
            .with_ruleset("amulet")
            .load_text(text)
    };
    let loaded = under_amulet(
        "rules = 'orb'\nmonsters.marauder.hp = 5\ngold.max = 300\ndungeon.ascend = 'never'",
    );
    assert_eq!(loaded.errors().count(), 0);
    assert_eq!(loaded.config.rules.gold.max, 300);
    assert!(
        loaded.problems[0]
            .brief()
            .starts_with("line 2: `monsters.marauder` is left out: it belongs to `orb`")
    );
    assert!(
        loaded.problems[1]
            .brief()
            .starts_with("line 4: this is left out under Amulet")
    );
    assert_errors(
        &under_amulet("rules = 'orb'\nmonsters.maraudr.hp = 5"),
        &[(2, "new kind")],
    );
}

#[test]
fn a_class_needs_a_ruleset_that_has_classes() {
    assert_eq!(valid("class = 'thief'").class, "thief".parse().ok());
    assert_eq!(valid_on_amulet("class = 'thief'").class, None);
    assert_eq!(
        valid_on_amulet("class = 'Monk'\nclasses.monk = {}\ngrowth.default_class = 'monk'").class,
        "monk".parse().ok()
    );
    let text = "class = 'mnok'\nclasses.monk = {}\ngrowth.default_class = 'monk'";
    assert_errors(&load_on_amulet(text), &[(1, "did you mean `monk`?")]);
    let sources = ConfigSources {
        class: Some("thief".into()),
        ..ConfigSources::default()
    };
    assert_errors(
        &sources.with_ruleset("orb").load(),
        &[(0, "`orb` has no classes")],
    );
}
