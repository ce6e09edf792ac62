//! Searching the settings, and the advice that common mistakes get.

use super::{assert_errors, folder, load, only_problem};
use crate::config::{ConfigSources, SettingsIndex, SettingsSearch, dotted_key};

#[test]
fn plain_words_find_their_setting_among_the_first() {
    let entries = SettingsIndex::new(&ConfigSources::default()).searchable(&[]);
    let search = SettingsSearch::new(&entries);
    for (query, key, among_first) in [
        ("gold.max", "gold.max", 1),
        ("money", "gold.percent", 6),
        ("monster health", "spawn.hp_percent", 1),
        ("Enemies' helth", "spawn.hp_percent", 1),
        ("shop prices", "merchant.price_percent", 1),
        (
            "make only the Ossuary easier",
            "regions.ossuary.hp_percent",
            1,
        ),
        ("rat health", "monsters.rat.hp", 1),
        ("number of monsters", "spawn.count", 1),
        ("hero health", "player.hp", 1),
        ("number of floors", "dungeon.floors", 1),
        ("turn off hunger", "hunger.enabled", 1),
        ("inventory", "player.pack_slots", 1),
        ("wasd", "keys.layout", 2),
    ] {
        let found = search.find(query).into_iter().take(among_first);
        let keys: Vec<String> = found.map(|at| dotted_key(&entries[at].path)).collect();
        assert!(keys.contains(&key.to_owned()), "{query}: {keys:?}");
    }
    assert!(search.find("xylophone").is_empty());
}

#[test]
fn a_ruleset_or_mod_changes_glyphs_but_never_the_keys_theme_or_screen() {
    let theirs = "gold.max = 777\nglyphs.ascii.gold = '$'\nkeys.layout = 'wasd'\n\
        keys.game.rest = 'f9'\ntheme.name = 'light'\nthemes.dark.text = '#123456'\n\
        ui.mouse = false\nlayout.log_lines = 9\nlog.rules = { match = 'gold', hide = true }";
    let mine = load("glyphs.ascii.gold = '$'\nkeys.game.look = 'f8'").config;
    for header in ["rules", "mods"] {
        let file = format!("{header} = 'theirs.toml'\nkeys.game.look = 'f8'");
        let (_dir, sources) = folder(&[("theirs.toml", theirs), ("config.toml", &file)]);
        let loaded = sources.load();
        assert_eq!(loaded.config.rules.gold.max, 777);
        assert!(loaded.config.keymap == mine.keymap, "{header}");
        assert_eq!(loaded.config.settings, mine.settings);
        let warning = only_problem(&loaded);
        assert!(
            !warning.is_error && warning.message.contains("`[keys]`"),
            "{warning}"
        );
    }
}

#[test]
fn a_mod_that_replaces_another_mods_value_is_told_so_but_relative_values_stack() {
    let (_dir, sources) = folder(&[
        ("a.toml", "gold = { min = 1, max = 500 }\nplayer.hp = 30"),
        ("b.toml", "gold.min = 1\ngold.max = 900\nplayer.hp = '*2'"),
        ("config.toml", "mods = ['a.toml', 'b.toml']"),
    ]);
    let loaded = sources.load();
    let warning = only_problem(&loaded);
    assert!(!warning.is_error);
    assert_eq!(
        warning.brief(),
        "line 2: b.toml changes `gold.max`, as set by a.toml; the later mod wins"
    );
    // The 30 of a.toml, doubled by b.toml.
    assert_eq!(loaded.config.rules.player.hp, 60);
}

#[test]
fn a_misnamed_action_gets_the_nearest_few_and_their_table() {
    for (text, words) in [
        ("keys.up = 'i'", "write `move_up` under `[keys.game]`"),
        ("keys.up = 'w'", "; `keys.layout = \"wasd\"` binds all"),
        ("keys.game.left = 'f9'", "did you mean `move_left`?"),
        ("keys.explore = 'f9'", "belongs under `[keys.game]`"),
        (
            "keys.drink = 'f9'",
            "`[keys.game]`, and the nearest is `quaff`",
        ),
        ("keys.game.drink = 'f9'", "the nearest is `quaff`"),
        ("keys.game.teleport = 'f9'", "the nearest is `"),
        ("keys.log.teleport = 'f9'", "the nearest is `"),
        ("keys.macros.f9 = 'teleport'", "the nearest is `"),
    ] {
        let loaded = load(text);
        assert_errors(&loaded, &[(1, words)]);
        let message = &loaded.problems[0].message;
        // It fits on two lines of 80 columns.
        assert!(message.len() < 160, "{message}");
    }
}

#[test]
fn a_layout_that_is_bound_by_hand_is_offered_before_the_warnings() {
    let wasd = "[keys.game]\nmove_down = 's'\nmove_up = 'w'\nmove_left = 'a'\nmove_right = 'd'";
    let problems = load(wasd).problems;
    assert!(problems.len() > 1);
    assert!(
        problems[0].message.starts_with("`keys.layout = \"wasd\"`"),
        "{problems:#?}"
    );
    assert_eq!(load(&format!("keys.layout = 'wasd'\n{wasd}")).problems, []);
}

#[test]
fn a_region_with_wrong_terrain_is_told_what_it_takes_with_an_example() {
    let region = |wall: &str| {
        load(&format!(
            "[regions.mine]\nmax_depth = 99\nfloor = 'floor'\ncorridor = 'corridor'\n\
             rooms = 'plain'\nwall = '{wall}'"
        ))
    };
    for (wall, ending) in [
        ("#", "there is no terrain `#`"),
        ("celars_wall", "did you mean `cellars_wall`?"),
        ("lava", "`lava` is not that"),
    ] {
        let loaded = region(wall);
        assert_errors(&loaded, &[(6, ending)]);
        let message = &loaded.problems[0].message;
        assert!(
            message.starts_with("`regions.mine.wall` takes the id of"),
            "{message}"
        );
        // The example is the first text in quotes. It must itself be valid.
        let example = message.split('"').nth(1).unwrap();
        assert_eq!(region(example).problems, [], "{message}");
    }
}

#[test]
fn a_regions_multiplier_is_suggested_for_its_first_word() {
    assert_errors(
        &load("regions.ossuary.hp = 80"),
        &[(1, "did you mean `hp_percent`?")],
    );
}

#[test]
fn every_unknown_key_is_reported_up_to_a_limit_that_is_stated() {
    let unknown_keys = |count: usize| {
        let lines: Vec<String> = (0..count).map(|n| format!("gold.typo_{n} = 1")).collect();
        load(&lines.join("\n")).problems
    };
    assert_eq!(unknown_keys(190).len(), 190);
    let problems = unknown_keys(500);
    // The 200 that are kept, and the notice.
    assert_eq!(problems.len(), 201);
    assert_eq!(problems[200].message, "checking stopped after 200 problems");
}
