//! Mistakes in terrain, regions, vaults, classes and perks.

use super::{load_on_amulet, only_problem, position};

/// A valid region. Each test breaks one thing in it.
const REGION: &str = "[regions.deep]
max_depth = 9
wall = 'wall'
floor = 'floor'
corridor = 'corridor'
rooms = 'round'
";

#[track_caller]
fn assert_one_error(text: &str, line_and_column: (usize, usize), words: &str) {
    let loaded = load_on_amulet(text);
    let error = only_problem(&loaded);
    assert!(error.is_error, "{error}");
    assert_eq!(error.place.position, position(line_and_column), "{error}");
    assert!(error.message.contains(words), "{error} lacks {words}");
}

#[test]
fn a_mistake_in_terrain_has_its_line_and_column() {
    for (text, place, words) in [
        ("burn_chance = 5", (2, 15), "needs `burns_to`"),
        ("fades_to = 'flor'", (2, 12), "did you mean `floor`?"),
        (
            "layer = 'gas'\nblocks = ['walking']",
            (3, 10),
            "a gas cannot block walking",
        ),
        ("role = 'wall'", (2, 8), "a wall must block walking"),
        ("traits = ['wet', 'hott']", (2, 18), "did you mean `hot`?"),
        (
            "on_enter = [\n  'rust',\n  { type = 'lay', terrain = 'mos' },\n]",
            (4, 3),
            "did you mean `moss`?",
        ),
        (
            "abilities = [{ trigger = 'kill', effects = [] }]",
            (2, 14),
            "the `trigger` of terrain",
        ),
    ] {
        assert_one_error(&format!("[terrain.moss]\n{text}"), place, words);
    }
    assert_one_error(
        "\n[terrain.floor]\nblocks = 'walking'",
        (2, 1),
        "be safe to walk",
    );
}

#[test]
fn a_mistake_in_a_region_has_its_line_and_column() {
    assert_eq!(load_on_amulet(REGION).problems, []);
    for (text, place, words) in [
        (
            REGION.replace("'wall'", "'floor'"),
            (3, 8),
            "takes the id of a wall",
        ),
        (
            REGION.replace("'corridor'", "'coridor'"),
            (5, 12),
            "did you mean `corridor`?",
        ),
        (
            REGION.replace("'round'", "'rund'"),
            (6, 9),
            "did you mean `round`?",
        ),
        (
            REGION.replace("max_depth = 9", ""),
            (1, 1),
            "lacks `max_depth`",
        ),
        (
            format!("{REGION}guardian = 'orck'"),
            (7, 12),
            "did you mean `orc`?",
        ),
        (
            format!("{REGION}halls = ['hall']"),
            (7, 10),
            "there is no vault `hall`",
        ),
        (
            format!("{REGION}features = [{{ terrain = 'floor', form = 'lake', count = 1 }}]"),
            (7, 13),
            "deep, harmful or solid",
        ),
        (
            format!("{REGION}[regions.twin]\nbase = 'deep'"),
            (2, 13),
            "both end on floor 9",
        ),
    ] {
        assert_one_error(&text, place, words);
    }
}

#[test]
fn a_mistake_in_a_vault_has_its_line_and_column_and_is_told_once() {
    let wide = format!("{0}\n+{1}#\n{0}", "#".repeat(80), ".".repeat(78));
    for (map, rest, place, words) in [
        (
            "#####\n#.X.#\n##+##",
            "",
            (4, 3),
            "`X` is not in its `legend`",
        ),
        (
            "  #####\n  #é.X#\n  ##+##",
            "legend.'é' = {}",
            (4, 6),
            "`X` is not in its `legend`",
        ),
        ("#####\n#..#\n##+##", "", (4, 5), "this row has 4 glyphs"),
        ("#####\n+.#.#\n#####", "", (4, 4), "sealed off"),
        ("#####\n+>.>#\n#####", "", (4, 4), "stairs twice"),
        (
            &wide,
            "floor = 2",
            (3, 1),
            "too large for a floor of 78 by 24",
        ),
        (
            "#####\n+.K.#\n#####",
            "legend.K.monster = 'orck'",
            (7, 8),
            "did you mean `orc`?",
        ),
    ] {
        let text = format!("[vaults.hall]\nmap = '''\n{map}\n'''\n{rest}\n{REGION}halls = 'hall'");
        assert_one_error(&text, place, words);
    }
}

#[test]
fn an_unknown_class_perk_or_part_of_an_ability_names_the_valid_ones() {
    let heroes = "classes = { knight = {}, monk = {} }\nperks.grit = {}\n";
    for (text, column, words) in [
        ("class = 'mage'", 9, "the choices are: knight, monk"),
        (
            "growth.default_class = 'mage'",
            24,
            "the choices are: knight, monk",
        ),
        (
            "perks.zeal.classes = ['mage']",
            23,
            "the choices are: knight, monk",
        ),
        ("perks.zeal.base = 'calm'", 19, "the choices are: grit"),
        (
            "perks.zeal.powers = 'flight'",
            21,
            "sustain_strength, see_invisible",
        ),
        (
            "perks.zeal.abilities = [{ effects = [], trigger = 'always' }]",
            51,
            "use, gaze, hit",
        ),
        (
            "perks.zeal.abilities = [{ effects = [], shape = 'ring' }]",
            49,
            "target, user, beam",
        ),
        ("perks.zeal.abilities = ['fly']", 25, "damage, heal"),
    ] {
        assert_one_error(&format!("{heroes}{text}"), (3, column), words);
    }
}
