//! The many right ways to write one thing.

use super::{load, valid, valid_on_amulet};
use crate::config::ConfigSources;
use crate::mapgen;
use crate::rules::Generator;

#[test]
fn other_spellings_give_the_same_settings() {
    for (plain, others) in [
        (
            "[gold]\nmax = 2500",
            &[
                "gold.max = 2500.0",
                "gold = { max = 2_500 }",
                "gold.max = '2500'",
                "gold.max = 0x9c4",
                "gold.max = +2.5e3",
            ][..],
        ),
        ("gold.room_chance = 75", &["gold.room_chance = '75%'"]),
        (
            "monsters.bat.erratic = 5\nui.low_hp_percent = 9",
            &["monsters.bat.erratic = '5%'\nui.low_hp_percent = '9 %'"],
        ),
        (
            "hunger.enabled = true",
            &["hunger.enabled = 'on'", "hunger.enabled = 'Yes'"],
        ),
        (
            "monsters.bat = { hp = '3d6+1', damage = ['1d9'] }",
            &["monsters.bat = { hp = '3D6 + 1', damage = 'd9' }"],
        ),
        (
            "monsters.bat.hp = 7",
            &["monsters.bat.hp = '7'", "monsters.bat.hp = 7.0"],
        ),
        (
            "monsters.bat.color = '#aabbcc'",
            &["monsters.bat.color = '#ABC'"],
        ),
        (
            "monsters.bat.glyph = 'é'",
            &["monsters.bat.glyph = 'e\u{301}'"],
        ),
        (
            "monsters.bat.description = 'a b'",
            &["monsters.bat.description = '''\n  a\n  b\n'''"],
        ),
        ("dungeon.ascend = 'always'", &["dungeon.ascend = 'Always'"]),
        ("rules = 'orb'", &["rules = 'Orb'"]),
        (
            "traps.pit.effects = [{ type = 'map_floor' }]",
            &[
                "traps.pit.effects = 'Map floor'",
                "[[traps.pit.effects]]\ntype = 'map-floor'",
            ],
        ),
        (
            "keys.game.rest = ['0']",
            &["keys.game.rest = 0", "keys.game.rest = [0, '0']"],
        ),
    ] {
        let expected = load(plain).tree();
        assert_ne!(expected, load("").tree(), "{plain}");
        for other in others {
            let loaded = load(other);
            assert!(loaded.problems.is_empty(), "{other}: {:?}", loaded.problems);
            assert!(loaded.tree() == expected, "{other}: {:?}", loaded.problems);
        }
    }
}

#[test]
fn a_file_reads_the_same_however_an_editor_saved_it() {
    let text = "# Schätze\n[gold]\nmin = 31\nmax = 62";
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>()
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [
        windows.clone().into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
    ] {
        std::fs::write(&file, bytes).unwrap();
        let loaded = ConfigSources {
            file: Some(file.path().into()),
            ..ConfigSources::default()
        }
        .load();
        assert_eq!(loaded.problems, []);
        assert_eq!(loaded.config.rules.gold.min, 31);
        assert_eq!(loaded.config.rules.gold.max, 62);
    }
}

#[test]
fn changing_one_field_of_a_kind_keeps_the_others() {
    let troll = "troll".parse().unwrap();
    let mut expected = valid("").rules.monsters[&troll].clone();
    expected.hp = "11".parse().unwrap();
    assert_eq!(
        valid("monsters.troll.hp = 11").rules.monsters[&troll],
        expected
    );
}

#[test]
fn a_new_monster_needs_three_fields_and_appears_from_floor_one() {
    let rules = valid("[monsters.cave_newt]\nglyph = 'n'\nhp = 3\ndamage = '1d2'").rules;
    let mut monsters = (0..50).flat_map(|seed| {
        mapgen::generate_floor(&rules, &seed.into(), 1, 0)
            .monsters
            .to_vec()
    });
    assert!(monsters.any(|monster| rules.monsters[&monster.kind].name == "cave newt"));
}

#[test]
fn a_generator_of_weight_0_is_never_chosen_at_any_depth() {
    let text = "[generators]
        grid.weight = 0
        bsp = { weight = 1, weight_per_depth = -1 }
        cave = { weight = 0, weight_per_depth = 50 }";
    // The cave gains weight with depth and bsp loses it, but only a weight of 0 turns one off.
    let rules = valid_on_amulet(text).rules;
    for depth in 1..=9 {
        let level = mapgen::generate_floor(&rules, &1.into(), depth, 0);
        assert_eq!(level.generator, Generator::Bsp, "floor {depth}");
    }
}

#[test]
fn a_pasted_example_may_come_back_to_a_table() {
    let pasted = "[gold]\nmax = 300\n[monsters.orc]\nhp = '3d8'\n";
    for before in [
        "gold.min = 5\nmonsters.orc.xp = 9\n",
        "[gold]\nmin = 5\n[monsters.orc]\nxp = 9\n",
    ] {
        let expected =
            valid("gold = { min = 5, max = 300 }\nmonsters.orc = { xp = 9, hp = '3d8' }").rules;
        assert!(
            valid(&format!("{before}{pasted}")).rules == expected,
            "{before}"
        );
    }
    let loaded = load(&format!("gold.max = 200\n{pasted}"));
    assert_eq!(loaded.config.rules.gold.max, 300);
    assert_eq!(loaded.errors().count(), 0);
    assert_eq!(
        loaded.problems[0].brief(),
        "line 3: `gold.max` is set twice: this wins over line 1"
    );
}
