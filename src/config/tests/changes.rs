//! `config set`, `unset` and `diff`.

use std::fs;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::{folder, load};
use crate::config::edit::Edit;
use crate::config::{RULESETS, Sources, parse_key, write};
use crate::game::tests::seeded;

/// Files in every style. None has a key of `SETTINGS`.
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

fn comments(text: &str) -> Vec<&str> {
    let mut comments: Vec<&str> = text
        .lines()
        .filter_map(|line| Some(line[line.find('#')?..].trim()))
        .collect();
    comments.sort_unstable();
    comments
}

fn edited(text: &str, change: impl FnOnce(&mut Edit)) -> String {
    let mut edit = Edit::open(text).unwrap();
    change(&mut edit);
    edit.text()
}

fn with(text: &str, settings: &[(&str, &str)]) -> String {
    let set = |text: String, (key, value): &(&str, &str)| {
        edited(&text, |edit| edit.set_text(&parse_key(key).unwrap(), value))
    };
    settings.iter().fold(text.to_owned(), set)
}

#[test]
fn set_then_unset_restores_the_settings_and_keeps_every_comment() {
    proptest!(seeded(80), |(before in select(&FILES[..]), settings in subsequence(&SETTINGS[..], 1..6).prop_shuffle())| {
        let during = with(before, &settings);
        let mut sources = Sources::default().with_ruleset("amulet");
        let written = sources.load_text(&during);
        // Mods lie beneath the file, however they are named.
        sources.sets = settings.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let expected = sources.load_text(before);
        prop_assert!(written.errors().count() == 0 && written.config.keymap == expected.config.keymap, "{}", during);
        let copies = settings.iter().any(|(key, _)| key.ends_with("base"));
        prop_assert!(copies || written.tree() == expected.tree(), "{}", during);
        prop_assert!(before.starts_with("#:schema") == during.starts_with("#:schema"));
        prop_assert!(before.parse::<toml::Table>().is_err() || during.parse::<toml::Table>().is_ok(), "{}", during);

        let unset = |text: String, (key, _): &(&str, &str)| edited(&text, |edit| assert!(edit.unset(&parse_key(key).unwrap())));
        let after = settings.iter().fold(during, unset);
        prop_assert!(load(&after).tree() == load(before).tree(), "{}", after);
        prop_assert_eq!(comments(&after), comments(before));
    });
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
            let set = with(before, &[(key, value)]);
            let unset = edited(before, |edit| _ = edit.unset(&parse_key(key).unwrap()));
            for after in [set, unset] {
                assert_eq!(
                    (comments(&after), load(&after).problems),
                    (comments(before), vec![]),
                    "{key}\n{after}"
                );
            }
        }
    }
    assert_eq!(
        with(FILES[2], &[("gold.min", "5")]),
        FILES[2].replace("20", "5")
    );
}

#[test]
fn the_diff_loaded_alone_gives_the_same_settings() {
    let rulesets = Vec::from_iter(RULESETS.iter().map(|it| it.name));
    proptest!(seeded(40), |(ruleset in select(rulesets), file in select(&FILES[..]), settings in subsequence(&SETTINGS[..], 0..12))| {
        let loaded = Sources::default().with_ruleset(ruleset).load_text(&with(file, &settings));
        let diff = write::to_toml(&loaded.diff());
        let alone = Sources::default().load_text(&diff);
        prop_assert!(alone.errors().count() == 0 && alone.tree() == loaded.tree(), "{}", diff);
        prop_assert!(diff.lines().count() < 100, "{}", diff);
    });
}

#[test]
fn errors_that_the_file_has_can_be_mended_one_by_one_but_broken_toml_is_left_alone() {
    let set_max = |edit: &mut Edit| edit.set_text(&parse_key("gold.max").unwrap(), "300");
    let (_dir, sources) = folder(&[("config.toml", "gold = { min = 'few', max = 'lots' }")]);
    assert_eq!(sources.change(set_max).unwrap().loaded.errors().count(), 1);
    let (_dir, sources) = folder(&[("config.toml", "\n[gold")]);
    assert!(
        sources
            .change(set_max)
            .unwrap_err()
            .to_string()
            .contains("line 2")
    );
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_and_a_read_only_file_is_left_alone() {
    let set_max =
        |value| move |edit: &mut Edit| edit.set_text(&parse_key("gold.max").unwrap(), value);
    let (dir, sources) = folder(&[]);
    let link = sources.file.clone().unwrap();
    let target = dir.path().join("dotfiles/mine.toml");
    std::os::unix::fs::symlink("dotfiles/mine.toml", &link).unwrap();
    sources.change(set_max("300")).unwrap();
    assert!(link.is_symlink());

    fs::set_permissions(&target, std::os::unix::fs::PermissionsExt::from_mode(0o444)).unwrap();
    assert!(
        sources
            .change(set_max("400"))
            .unwrap_err()
            .to_string()
            .contains("add `gold.max = 400` yourself")
    );
    assert_eq!(fs::read_to_string(target).unwrap(), "[gold]\nmax = 300\n");
}
