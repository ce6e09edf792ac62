//! `config set`, `unset` and `diff`.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::{folder, load};
use crate::config::edit::FileEdit;
use crate::config::{ConfigSources, RULESETS, built_in, parse_key, write};
use crate::game::tests::seeded;

/// Files in every style of TOML. None has a key of `SETTINGS`.
const FILES: [&str; 9] = [
    "",
    write::STARTER,
    "# one\n[gold] # two\n# three\nmin = 20 # four\n\n# five\n[monsters.orc]\nxp = 9\n# six",
    "gold.min = 20 # one\n# two\nmonsters.orc.xp = 9\nkeys.game.look = [\n  'x', # three\n]\n",
    "# one\n\n# two\ngold = { min = 20 } # three\nmonsters = { orc.xp = 9 }\nkeys = { game = {} }",
    "[monsters] # one\nbat.xp = 9\n[generators.cave] # two\nweight = 5\n[keys]\n# three\ngame.look = 'x'",
    "\u{feff}# one\r\n[gold]\r\nmin = 20 # two\r\n",
    "gold.min = 20 # one\n[gold] # two\nroom_chance = 9\n[gold]\n# three\n",
    "# one\n[[player.kit]] # two\nitem = 'mace'\n# three\n[[player.kit]]\nitem = 'arrow'\n",
];

const SETTINGS: [(&str, &str); 20] = [
    ("mods", "['hard']"),
    ("gold.max", "*3"),
    ("player.hp", "+10"),
    ("spawn.count", "7.5"),
    ("prize.name", "the \"Orb\" # 名"),
    ("generators.order", "cave"),
    ("generators.grid.weight", "3"),
    ("monsters.orc.damage", "+1"),
    ("monsters.troll.base", "bat"),
    (
        "monsters.\"cave newt\"",
        "{ glyph = 'n', hp = 3, damage = '1d2', on_hit = 'rust' }",
    ),
    ("monsters.goblin", "{ glyph = 'g', hp = 3, damage = 1 }"),
    ("items.short_bow.base", "mace"),
    ("traps.pit.base", "trapdoor"),
    ("theme.colors", "256"),
    ("keys.game.move_left", "z"),
    ("keys.game.rest", "Z"),
    ("keys.layout", "colemak"),
    ("keys.macros.f2", "['rest', 'explore']"),
    ("keys.game.explore", "['default', 'f9']"),
    ("keys.log.top", "[]"),
];

/// Returns the comments of a file, sorted, since an edit may move them.
fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<&str> = text
        .lines()
        .filter_map(|line| Some(line[line.find('#')?..].trim()))
        .collect();
    comments.sort_unstable();
    comments
}

fn edited(text: &str, change: impl FnOnce(&mut FileEdit)) -> String {
    let mut edit = FileEdit::open(text).unwrap();
    change(&mut edit);
    edit.text()
}

fn with_settings(text: &str, settings: &[(&str, &str)]) -> String {
    let mut text = text.to_owned();
    for (key, value) in settings {
        text = edited(&text, |edit| edit.set_text(&parse_key(key).unwrap(), value));
    }
    text
}

#[test]
fn set_then_unset_restores_the_settings_and_keeps_every_comment() {
    let files = select(&FILES[..]);
    let some_settings = subsequence(&SETTINGS[..], 1..6).prop_shuffle();
    proptest!(seeded(80), |(before in files, settings in some_settings)| {
        let changed = with_settings(before, &settings);
        assert_same_as_set_options(&changed, before, &settings);
        assert_eq!(changed.starts_with("#:schema"), before.starts_with("#:schema"));
        assert!(is_strict_toml(&changed) || !is_strict_toml(before), "{changed}");

        let after = without_settings(&changed, &settings);
        assert!(load(&after).tree() == load(before).tree(), "{after}");
        assert_eq!(comments(&after), comments(before));
    });
}

/// Asserts that the file `changed` loads like the file `before` with `settings` given by `--set`.
fn assert_same_as_set_options(changed: &str, before: &str, settings: &[(&str, &str)]) {
    let mut sources = ConfigSources::default().with_ruleset("amulet");
    let from_file = sources.load_text(changed);
    for (key, value) in settings {
        sources.sets.push(format!("{key}={value}"));
    }
    let from_options = sources.load_text(before);

    assert!(!from_file.has_errors(), "{changed}");
    assert!(
        from_file.config.keymap == from_options.config.keymap,
        "{changed}"
    );
    // A `base` in a later layer discards what the file says of that kind.
    if !settings.iter().any(|(key, _)| key.ends_with("base")) {
        assert!(from_file.tree() == from_options.tree(), "{changed}");
    }
}

fn without_settings(text: &str, settings: &[(&str, &str)]) -> String {
    let mut text = text.to_owned();
    for (key, _) in settings {
        let path = parse_key(key).unwrap();
        text = edited(&text, |edit| {
            assert!(edit.has(&path), "{key}");
            edit.unset(&path);
        });
    }
    text
}

fn is_strict_toml(text: &str) -> bool {
    text.parse::<toml::Table>().is_ok()
}

#[test]
fn replacing_or_removing_what_the_file_has_keeps_every_comment() {
    for before in FILES {
        for (key, value) in [
            ("gold", "{ max = 99 }"),
            ("gold.min", "1"),
            ("keys.game.look", "v"),
            ("player.kit", "mace"),
        ] {
            let set = with_settings(before, &[(key, value)]);
            let unset = edited(before, |edit| edit.unset(&parse_key(key).unwrap()));
            for after in [set, unset] {
                assert_eq!(comments(&after), comments(before), "{key}\n{after}");
                assert_eq!(load(&after).problems, [], "{key}\n{after}");
            }
        }
    }
    assert_eq!(
        // This file has `min = 20`, and nothing else in it may move.
        with_settings(FILES[2], &[("gold.min", "5")]),
        FILES[2].replace("20", "5")
    );
}

#[test]
fn the_diff_loaded_alone_gives_the_same_settings() {
    let rulesets = select(built_in::names(RULESETS));
    let files = select(&FILES[..]);
    let some_settings = subsequence(&SETTINGS[..], 0..12);
    proptest!(seeded(40), |(ruleset in rulesets, file in files, settings in some_settings)| {
        let sources = ConfigSources::default().with_ruleset(ruleset);
        let loaded = sources.load_text(&with_settings(file, &settings));
        let diff = write::to_toml(&loaded.diff());

        let alone = load(&diff);
        assert!(!alone.has_errors(), "{diff}");
        assert!(alone.tree() == loaded.tree(), "{diff}");
        // Only the changes are written, and not the whole ruleset.
        assert!(diff.lines().count() < 100, "{diff}");
    });
}

#[test]
fn errors_that_the_file_has_can_be_mended_one_by_one_but_broken_toml_is_left_alone() {
    let set_max = |edit: &mut FileEdit| edit.set_text(&parse_key("gold.max").unwrap(), "300");
    let (_dir, sources) = folder(&[("config.toml", "gold = { min = 'few', max = 'lots' }")]);
    assert_eq!(
        // `max` is mended, and the error in `min` is left.
        sources
            .change_file(set_max)
            .unwrap()
            .loaded
            .errors()
            .count(),
        1
    );
    let (_dir, sources) = folder(&[("config.toml", "\n[gold")]);
    let error = sources.change_file(set_max).unwrap_err().to_string();
    assert!(error.contains("line 2"), "{error}");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_a_read_only_file_is_left_alone() {
    use std::fs;

    let set_max =
        |value| move |edit: &mut FileEdit| edit.set_text(&parse_key("gold.max").unwrap(), value);
    let (dir, sources) = folder(&[]);
    let link = sources.file.clone().unwrap();
    let target = dir.path().join("dotfiles/mine.toml");
    std::os::unix::fs::symlink("dotfiles/mine.toml", &link).unwrap();
    sources.change_file(set_max("300")).unwrap();
    assert!(link.is_symlink());

    fs::set_permissions(&target, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    let error = sources.change_file(set_max("400")).unwrap_err().to_string();
    assert!(error.contains("add `gold.max = 400` yourself"), "{error}");
    assert_eq!(fs::read_to_string(target).unwrap(), "[gold]\nmax = 300\n");
}
