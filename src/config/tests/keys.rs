//! Key bindings, layouts and macros.

use super::{assert_errors, load, valid};
use crate::config::{ConfigProblem, LAYOUTS, built_in, layouts};
use crate::grid::Dir;
use crate::input::{GameCommand, Keymap, MenuCommand, key_list};

fn command(keymap: &Keymap, key: &str) -> Option<GameCommand> {
    keymap.command(key.parse().unwrap())
}

#[test]
fn a_binding_replaces_the_actions_keys_in_any_spelling() {
    let keymap =
        valid("[keys.game]\nrest = ['Ctrl+R', 'F5', 'SPACE', 'C-t', 'ы', 0]\nexplore = []").keymap;
    for key in ["ctrl-r", "f5", " ", "^T", "ы", "0"] {
        assert_eq!(command(&keymap, key), Some(GameCommand::Rest), "{key}");
    }
    // These were the default keys of `rest` and `explore`.
    assert_eq!(command(&keymap, "Z"), None);
    assert_eq!(command(&keymap, "o"), None);
}

#[test]
fn a_binding_takes_a_defaults_key_and_warns_only_if_none_is_left() {
    assert_eq!(
        // `pick_up` loses `g` but still has the comma, so there is no warning.
        command(&valid("keys.game.rest = 'g'").keymap, "g"),
        Some(GameCommand::Rest)
    );
    let loaded = load("[keys.game]\nmove_up = 'e'\nmove_down = 'd'");
    let warnings: Vec<String> = loaded
        .problems
        .iter()
        .filter(|problem| !problem.is_error)
        .map(ConfigProblem::brief)
        .collect();
    let expected = [
        "line 2: `eat` has no key now, because `move_up` took `e`",
        "line 3: `discoveries` has no key now, because `run_down` took `D`",
        "line 3: `drop` has no key now, because `move_down` took `d`",
    ];
    assert_eq!(warnings, expected.map(String::from).to_vec());
    assert_eq!(loaded.errors().count(), 0);
}

#[test]
fn run_keys_follow_the_move_keys_unless_the_user_says_otherwise() {
    let run = Some(GameCommand::Run(Dir::Left));
    for (extra, capital, arrow) in [
        ("", run, run),
        ("run_left = 'f9'", None, None),
        ("rest = 'A'", Some(GameCommand::Rest), run),
    ] {
        let keymap = valid(&format!("[keys.game]\nmove_left = ['a', 'left']\n{extra}")).keymap;
        assert_eq!(
            ["A", "shift-left", "H"].map(|key| command(&keymap, key)),
            [capital, arrow, None],
            "{extra}"
        );
    }
}

#[test]
fn two_actions_can_swap_keys_and_two_modes_can_share_one() {
    let keymap = valid("keys.game = { eat = 'q', quaff = 'e' }\nkeys.log.filter = 'e'").keymap;
    assert_eq!(
        ["q", "e"].map(|key| command(&keymap, key)),
        [Some(GameCommand::Eat), Some(GameCommand::Quaff)]
    );
}

#[test]
fn a_keymap_that_cannot_work_is_an_error_and_keeps_a_way_out() {
    for (text, line, words) in [
        (
            "[keys.game]\nrest = 'v'\n\nlook = ['x', 'v']",
            4,
            "`v` is given to both `rest` (line 2) and `look` (line 4)",
        ),
        (
            "keys.log.top = 'f5'\nkeys.global.redraw = 'F5'",
            2,
            "both `top` (line 1) and `redraw` (line 2)",
        ),
        ("keys.game.rest = 'ctrl-i'", 1, "from `tab`"),
        ("keys.menu.cancel = []", 1, "no way out"),
        // These are all the keys of `cancel`.
        ("keys.menu.up = ['esc', '0', 'insert']", 1, "no way out"),
        (
            "keys.global.interrupt = []\n[keys.game]\nmenu = []\nquit = []\nsave_and_exit = []",
            3,
            "no way out",
        ),
    ] {
        let loaded = load(text);
        assert_errors(&loaded, &[(line, words)]);
        assert!(!loaded.config.keymap.keys(MenuCommand::Cancel).is_empty());
        assert_eq!(
            command(&loaded.config.keymap, "esc"),
            Some(GameCommand::Menu)
        );
    }
}

#[test]
fn default_in_a_list_stands_for_the_layouts_keys_which_can_still_be_taken() {
    let text = "[keys]\nlayout = 'Colemak'\n[keys.game]\neat = ['f9', 'Default']\nrun_up = ['default', 'f8']\n";
    let keymap = valid(text).keymap;
    // In Colemak, `y` eats, and `e` moves up, so `E` runs up.
    assert_eq!(key_list(keymap.keys(GameCommand::Eat)), "f9 y");
    assert!(key_list(keymap.keys(GameCommand::Run(Dir::Up))).starts_with("f8 E"));

    let keymap = valid(&format!("{text}wait = 'y'")).keymap;
    assert_eq!(key_list(keymap.keys(GameCommand::Eat)), "f9");
}

#[test]
fn an_action_whose_only_key_a_layout_takes_gets_a_spare() {
    let mut defaults = built_in::tree_without_rules("undercroft");
    defaults["keys"]["game"]["travel"] = serde_json::json!(["w"]);
    let wasd = built_in::find(LAYOUTS, "wasd").unwrap();
    let keymap = layouts::keymap(wasd, &defaults);
    assert_eq!(key_list(keymap.keys(GameCommand::Travel)), "alt-w");
}

#[test]
fn a_macro_takes_its_key_like_a_binding_and_holds_only_actions() {
    let loaded = load("keys.macros.o = ['rest', 'explore']");
    assert_eq!(
        loaded.problems[0].message,
        "`explore` has no key now, because a macro took `o`"
    );
    for (text, line, words) in [
        ("keys.macros.f2 = ['f2']", 1, "the nearest is"),
        ("keys.macros.f2 = ['fier']", 1, "did you mean `fire`?"),
        ("keys.macros.default = ['wait']", 1, "cannot be a key"),
        (
            "keys.macros.f2 = 'wait'\nkeys.game.rest = 'F2'",
            2,
            "both a macro (line 1) and `rest` (line 2)",
        ),
        ("keys.layout = 'colemac'", 1, "did you mean `colemak`?"),
        ("layout = 'colemak'", 1, "`keys.layout`"),
    ] {
        assert_errors(&load(text), &[(line, words)]);
    }
}
