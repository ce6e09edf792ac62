use super::{assert_errors, folder};
use crate::config::built_in::MODS;
use crate::config::{RULESETS, Sources};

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
    assert_eq!(
        (loaded.problems, loaded.config.rules.player.hp),
        (vec![], 142)
    );
    assert_eq!(
        (loaded.config.title().as_str(), loaded.config.files.len()),
        ("Orb + b + Ay + c", 3)
    );
    assert_eq!(
        Sources {
            only_these_mods: true,
            ..sources
        }
        .load()
        .config
        .rules
        .player
        .hp,
        120
    );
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
    let problems = sources.load().problems;
    let expected =
        "line 3: your file changes `gold.max` and `player.hp`, as set by mod easy and theirs.toml";
    assert!(
        problems.len() == 1 && !problems[0].is_error && problems[0].brief().starts_with(expected),
        "{problems:?}"
    );
    let loaded = Sources {
        no_tuning: true,
        ..sources
    }
    .load();
    let rules = &loaded.config.rules;
    let settings = &loaded.config.settings;
    assert_eq!(
        (
            loaded.problems,
            rules.gold.max,
            rules.player.hp,
            settings.ui.mouse
        ),
        (vec![], 50, 20, false)
    );
}

#[test]
fn each_shipped_mod_changes_each_ruleset_and_all_of_them_stack() {
    for ruleset in RULESETS {
        let load = |mods: Vec<String>| {
            Sources {
                mods,
                ..Sources::default()
            }
            .with_ruleset(ruleset.name)
            .load()
        };
        let plain = load(Vec::new()).config.rules;
        let all = Vec::from_iter(MODS.iter().map(|it| it.name.to_owned()));
        for mods in all
            .iter()
            .map(|name| vec![name.clone()])
            .chain([all.clone()])
        {
            let loaded = load(mods.clone());
            assert!(
                loaded.problems.is_empty() && loaded.config.rules != plain,
                "{mods:?} {:?}",
                loaded.problems
            );
        }
    }
}
