//! Mistakes in a config, and what the user is told of each.

use proptest::prelude::*;

use super::{assert_errors, line_of, load, load_on_amulet, valid, valid_on_amulet};
use crate::config::problem::MAX_PROBLEMS;
use crate::config::{FileEdit, check_untrusted_rules};
use crate::game::tests::seeded;

#[test]
fn a_mistake_gets_its_line_and_a_way_to_mend_it() {
    for (text, line, words) in [
        (
            "[gold]\nmin = 126",
            2,
            "126 is above `gold.max`, which is 125",
        ),
        ("[gold]\n\nmax = 9", 3, "9 is below `gold.min`, which is 10"),
        (
            "[gold]\nmin = 500\nmax = 400",
            3,
            "400 is below `gold.min`, which is 500",
        ),
        (
            "[gold]\nmin = 500\nmax = 'lots'",
            3,
            "a whole number from 0 to 1000000",
        ),
        (
            "[loot]\nchance = 0.25",
            2,
            "a whole percent from 0 to 100; did you mean 25?",
        ),
        ("[Gold]\nmax = 300", 1, "did you mean `gold`?"),
        ("[keys.game]\nup = 'w'", 2, "did you mean `move_up`?"),
        (
            "[monsters.flytrap]\nhp = 3",
            1,
            "did you mean `venus_flytrap`?",
        ),
        (
            "[items.potion_of_healing]\nweight = 3",
            1,
            "did you mean `healing`?",
        ),
        ("gold.max = nan", 1, "a whole number"),
        ("spawn.count = inf", 1, "from 0 to 1000"),
        ("dungeon.width = 10", 1, "from 24 to 250"),
        ("dungeon.height = 5", 1, "from 12 to 250"),
        ("dungeon.ascend = 'alway'", 1, "did you mean `always`?"),
        (
            "[monsters.trol]\nxp = 3\nhp = 5",
            1,
            "lacks `glyph` and `damage`; did you mean `troll`?",
        ),
        (
            "[monsters.newt]\nglyph = 'n'\nhp = 0\ndamage = 1",
            3,
            "must be able to reach 1",
        ),
        ("monsters.bat.glyph = '🦇'", 1, "one cell wide"),
        ("monsters.bat.glyph = 'bb'", 1, "one cell wide"),
        (
            "monsters.bat.traits = ['flyng']",
            1,
            "did you mean `flying`?",
        ),
        (
            "monsters.bat.on_hit = [\n{ type = 'rsut' }]",
            2,
            "did you mean `rust`? The choices are: damage",
        ),
        (
            "monsters.bat.on_hit = [{ type = 'damage' }]",
            1,
            "needs `amount`",
        ),
        (
            "monsters.bat.on_hit = [{ type = 'rust', turns = 3 }]",
            1,
            "no setting `turns`",
        ),
        (
            "player.kit = [\n'mace',\n'arow']",
            3,
            "did you mean `arrow`?",
        ),
        (
            "items.healing.delivery = 'bolt'",
            1,
            "only a wand can be aimed",
        ),
        ("items.mace.delivery = 'nearby'", 1, "gear cannot reach"),
        ("traps.pit.effects = 'steal_item'", 1, "only a monster can"),
        ("dungeon.ascend = 'never'", 1, "`prize.win` must be"),
        ("[keys.game]\nq = 'move_up'", 2, "write `move_up = \"q\"`"),
        ("[keys]\nmove_up = 'q'", 2, "`[keys.game]`"),
        ("room_chance = 5", 1, "belongs under `[gold]`"),
        ("[gold]\nrules = 'orb'", 2, "at the top of the file"),
        ("gold = 5", 1, "write `[gold]`"),
        ("rules = 'decent'", 1, "did you mean `descent`?"),
        ("monsters.bat.hp = 3d8", 1, "text needs quotes: \"3d8\""),
        ("prize.name = “Orb”", 1, "curly quotes"),
        ("gold.max = 200\n```", 2, "fence of a Markdown example"),
        ("```toml\ngold.max = 200", 1, "fence of a Markdown example"),
        ("gold.max\u{a0}= 200", 1, "a no-break space (U+00A0)"),
        ("[gold]\n\u{a0}\u{a0}max = 200", 2, "a no-break space"),
        ("[gold]\nmax =\u{a0}200", 2, "a no-break space"),
        ("[keys.game]\nspeed = 'n'", 2, "the nearest is"),
        ("[sight]\ngold = 'lots'", 2, "hoices are"),
        ("[keys.game]\n'\"' = 'rest'", 2, "write `rest = '\"'`"),
        ("gold.max = 1,000", 1, "without separators"),
        ("[gold]\nmax = 200\nmax = 300", 3, "only once"),
        ("prize.name = \"\\u001b[2J\"", 1, "control characters"),
    ] {
        assert_errors(&load(text), &[(line, words)]);
    }
}

#[test]
fn limits_are_refused_by_name_and_can_be_reached() {
    for (setting, limit, too_much, words) in [
        (
            "dungeon.width",
            "250",
            "251",
            "`dungeon.width` cannot be 251",
        ),
        ("dungeon.height", "250", "99999999999999999999", "12 to 250"),
        (
            "spawn.count_per_depth = 0\ndungeon.floors",
            "1000",
            "1001",
            "1 to 1000",
        ),
        (
            "spawn.count_per_depth = 0\nspawn.count",
            "1000",
            "1001",
            "0 to 1000",
        ),
        (
            // Floor 26 is 25 floors down, and 25 × 40 monsters are the limit of 1000.
            "spawn.count = 0\nspawn.count_per_depth",
            "40",
            "41",
            "at most 1000",
        ),
        ("monsters.bat.hp", "'100d1000'", "'101d1000'", "100d1000"),
        ("gold.max", "1000000", "1000001", "0 to 1000000"),
    ] {
        valid_on_amulet(&format!("{setting} = {limit}"));
        assert_errors(
            &load_on_amulet(&format!("{setting} = {too_much}")),
            // The error is on the last line. A line before it only clears the way.
            &[(setting.lines().count(), words)],
        );
    }
}

#[test]
fn every_problem_is_reported_at_once_and_the_valid_settings_stand() {
    let text = "[gold]\nmni = 3\nmax = 500\n[sight]\nradius = five\n[keys.game]\nexplroe = 'a'\nrest = 'ctlr-r'\n[player]\nstrength = 99";
    let loaded = load(text);
    assert_errors(
        &loaded,
        &[
            (2, "`min`"),
            (5, "not valid TOML"),
            (7, "`explore`"),
            (8, "`ctrl-r`"),
            (10, "above"),
        ],
    );
    assert_eq!(loaded.config.rules, valid("gold.max = 500").rules);
}

#[test]
fn a_problem_names_its_file_line_and_column_in_characters() {
    let problems = load("\u{feff}# é\r\nprize = { name = 'éé', wroth = 1 }").problems;
    assert!(
        problems[0]
            .to_string()
            .starts_with("config.toml:2:24: error: "),
        "{problems:?}"
    );
}

#[test]
fn huge_and_deep_files_are_refused_without_a_long_wait() {
    let lines = |line: fn(usize) -> String| (0..5000).map(line).collect::<String>();
    for text in [
        format!("a = {}", "[".repeat(100_000)),
        format!("a = {}", "{b=".repeat(100_000)),
        format!("{}a = 1", "a.".repeat(100_000)),
        format!("[{}a]", "a.".repeat(100_000)),
        format!("keys.game.wait = '{}'", "c-".repeat(100_000)),
        format!("player.kit = [{}]", "'mace',".repeat(50_000)),
        lines(|index| format!("x{index} = 1\n")),
        lines(|index| format!("monsters.m{index}.hp = 1\n")),
        lines(|_| "= = [\n".to_owned()),
    ] {
        let loaded = load(&text);
        assert!(
            // The one more is the notice that checking has stopped.
            (1..=MAX_PROBLEMS + 1).contains(&loaded.errors().count()),
            "{}",
            &text[..30]
        );
        assert!(
            loaded
                .problems
                .iter()
                .all(|problem| problem.message.len() < 1000)
        );
    }
}

#[test]
fn a_damaged_file_never_panics_and_what_is_left_is_sound() {
    let files = [
        include_str!("../../../config/constants.toml"),
        include_str!("../../../config/keys.toml"),
        include_str!("../../../config/monsters.toml"),
        include_str!("../../../config/items.toml"),
        include_str!("../../../config/rulesets/descent.toml"),
        include_str!("../../../config/mods/horde.toml"),
    ];
    let scraps = [
        "", "\"", "'", "[", "]", "[[", "{", "}", "=", ".", ",", "\n", "\r", "#", "-", "99", "名",
        "\0", "\\",
    ];
    // Each damage replaces a few bytes at some place with a scrap.
    let damage = (any::<prop::sample::Index>(), 0..9usize, 0..scraps.len());
    let damages = prop::collection::vec(damage, 1..30);
    proptest!(seeded(50), |(file in 0..files.len(), damages in damages)| {
        let mut text = files[file].to_owned();
        for (place, length, scrap) in damages {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            let end = text.floor_char_boundary(start + length);
            text.replace_range(start..end, scraps[scrap]);
        }

        let loaded = load(&text);
        for problem in &loaded.problems {
            assert!(!problem.to_string().contains(char::is_control), "{problem:?}");
        }
        assert!(FileEdit::open(&text).is_some() || loaded.has_errors());
        assert_eq!(check_untrusted_rules(&serde_json::json!(loaded.config.rules)).err(), None);
    });
}

#[test]
fn a_broken_line_hides_no_later_mistake_or_setting() {
    let loaded = load("[gold]\nmax: 300\nmin 3\n; note\nroom_chance = 7\n[ui]\nmuose = true");
    let lines: Vec<usize> = loaded.errors().map(line_of).collect();
    // Three broken lines, and the misspelt `mouse`.
    assert_eq!(lines, vec![2, 3, 4, 7]);
    assert_eq!(loaded.config.rules.gold.room_chance, 7);
}
