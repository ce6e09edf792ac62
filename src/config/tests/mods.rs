//! Mods: their order, their nesting, and the ones that ship.

use super::{assert_errors, folder, only_problem};
use crate::config::built_in::{self, MODS};
use crate::config::{ConfigSources, RULESETS};

#[test]
fn mods_stack_in_order_between_the_ruleset_and_the_users_file() {
    let (dir, mut sources) = folder(&[
        (
            "mods/a.toml",
            "title = 'Ay'\nmods = 'b.toml'\nplayer.hp = '*2'",
        ),
        ("mods/b.toml", "player.hp = '+1'"),
        ("c.toml", "player.hp = '+100'"),
        (
            "config.toml",
            "rules = 'orb'\nmods = ['mods/a.toml', 'mods/../mods/b.toml']\ngold.max = 300",
        ),
    ]);
    sources.mods = vec![dir.path().join("c.toml").display().to_string()];
    let loaded = sources.load();
    assert_eq!(loaded.problems, []);
    // The order is b (which a includes), a, c. b is named twice, but counts once.
    let orb_hp = 20;
    assert_eq!(loaded.config.rules.player.hp, (orb_hp + 1) * 2 + 100);
    assert_eq!(loaded.config.title().as_str(), "Orb + b + Ay + c");
    assert_eq!(loaded.config.files.len(), 3);

    sources.only_these_mods = true;
    assert_eq!(sources.load().config.rules.player.hp, orb_hp + 100);
}

#[test]
fn mods_that_include_each_other_or_do_not_exist_are_errors() {
    let (_dir, sources) = folder(&[
        ("a.toml", "mods = ['b.toml']"),
        ("b.toml", "\nmods = ['./a.toml']"),
        ("config.toml", "mods = ['a.toml', 'herd']"),
    ]);
    assert_errors(
        &sources.load(),
        &[
            (2, "include each other: a.toml > b.toml > a.toml"),
            (1, "did you mean `hard`?"),
        ],
    );
}

#[test]
fn a_file_that_overrides_a_mod_is_told_so_and_no_tuning_keeps_only_its_keys_and_look() {
    let (_dir, sources) = folder(&[
        ("theirs.toml", "gold = { min = 1, max = 50 }"),
        (
            "config.toml",
            "rules = 'theirs.toml'\nmods = 'easy'\ngold = { min = 1, max = 300 }\nplayer.hp = 5\nui.mouse = false",
        ),
    ]);
    let loaded = sources.load();
    let warning = only_problem(&loaded);
    let expected =
        "line 3: your file changes `gold.max` and `player.hp`, as set by mod easy and theirs.toml";
    assert!(!warning.is_error, "{warning}");
    assert!(warning.brief().starts_with(expected), "{warning}");
    let loaded = ConfigSources {
        no_tuning: true,
        ..sources
    }
    .load();
    let rules = &loaded.config.rules;
    let settings = &loaded.config.settings;
    assert_eq!(loaded.problems, []);
    assert_eq!(rules.gold.max, 50);
    // This is the default: neither the file's 5 nor its mod `easy` counts.
    assert_eq!(rules.player.hp, 20);
    assert!(!settings.ui.mouse);
}

#[test]
fn each_shipped_mod_changes_each_ruleset_and_all_of_them_stack() {
    let all_mods: Vec<String> = built_in::names(MODS)
        .into_iter()
        .map(str::to_owned)
        .collect();
    let mut choices: Vec<&[String]> = all_mods.chunks(1).collect();
    choices.push(&all_mods);

    for ruleset in RULESETS {
        let load_with = |mods| ConfigSources::default().for_run(ruleset.name, mods).load();
        let plain = load_with(&[]).config.rules;
        for &mods in &choices {
            let loaded = load_with(mods);
            assert_eq!(loaded.problems, [], "{} {mods:?}", ruleset.name);
            assert!(loaded.config.rules != plain, "{} {mods:?}", ruleset.name);
        }
    }
}
