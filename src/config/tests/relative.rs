//! Values such as `"+10"` and `"*2"`.

use super::{assert_errors, folder, load, valid_on_amulet};

#[test]
fn a_relative_value_changes_the_one_beneath() {
    // Beneath these are the values of `amulet`: player.hp 20, gold.max 125, gold.room_chance
    // 50, spawn.count_per_depth 0.2, a bat's hp 1d8, and a troll's damage 1d8, 1d8 and 2d6.
    for (setting, relative, absolute) in [
        ("player.hp", "'+10'", "30"),
        // Without quotes, TOML reads this as the plain number 10.
        ("player.hp", "+10", "10"),
        ("player.hp", "' + -5 '", "15"),
        ("gold.max", "'*2'", "250"),
        ("gold.max", "'*0.5'", "63"),
        ("gold.max", "'+20%'", "150"),
        ("gold.max", "'*200%'", "250"),
        ("gold.room_chance", "'+20%'", "70"),
        ("spawn.count_per_depth", "'+0.1'", "0.3"),
        ("monsters.bat.hp", "'+2'", "'1d8+2'"),
        ("monsters.bat.hp", "'*3'", "'3d8'"),
        ("monsters.bat.hp", "'*1.5'", "'1d12'"),
        ("spawn.wanderer_turns", "'*0'", "0"),
        (
            "monsters.troll.damage",
            "'+1'",
            "['1d8+1', '1d8+1', '2d6+1']",
        ),
        ("monsters.troll.damage", "['*2', 5]", "['2d8', 5]"),
        (
            "player.kit",
            "[{ item = 'mace', bonus = '+2' }]",
            "[{ item = 'mace', bonus = 2 }]",
        ),
    ] {
        let relative = format!("{setting} = {relative}");
        let absolute = format!("{setting} = {absolute}");
        assert!(
            valid_on_amulet(&relative).rules == valid_on_amulet(&absolute).rules,
            "{relative}"
        );
    }
}

#[test]
fn each_layer_is_relative_to_all_beneath_it() {
    let (_dir, mut sources) = folder(&[
        ("mine.toml", "player.hp = '*2'"),
        ("config.toml", "rules = 'mine.toml'\nplayer.hp = '+1'"),
    ]);
    sources.sets = vec!["player.hp=*10".into(), "player.hp=+3".into()];
    let default_hp = 20;
    assert_eq!(
        sources.load().config.rules.player.hp,
        (default_hp * 2 + 1) * 10 + 3
    );
}

#[test]
fn a_result_out_of_range_stops_at_its_end_with_a_warning() {
    // The default is 50, so this would be 110.
    let loaded = load("gold.room_chance = '+60'");
    assert_eq!(loaded.config.rules.gold.room_chance, 100);
    assert_eq!(loaded.errors().count(), 0);
    assert!(loaded.problems[0].message.ends_with("stops at 100"));
}

#[test]
fn a_bad_relative_value_says_why() {
    for (text, words) in [
        ("player.hp = '+ten'", "such as \"+10\""),
        ("player.hp = '*nan'", "such as \"+10\""),
        ("player.hp = '*-1'", "below 0"),
        ("player.hp = '+0.5'", "whole number"),
        ("monsters.bat.hp = '*5000'", "largest dice"),
        // By default `gold.min` is 10, and `gold.max` 125.
        ("gold.min = '*20'", "200 is above `gold.max`"),
        (
            "monsters.x = { glyph = 'x', hp = '*2', damage = 1 }",
            "no layer beneath",
        ),
    ] {
        assert_errors(&load(text), &[(1, words)]);
    }
}
