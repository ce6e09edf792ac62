//! What holds for all screens: any size, any input, and the same way to edit text.

use rayon::prelude::*;

use super::*;
use crate::input::commands::COMMANDS;
use crate::input::{Key, KeyCode, Keymap};
use crate::rng::Rng;

/// The keys that lead to each screen, from the dashboard with a mole in view.
const SCREENS: [&str; 22] = [
    // The dashboard.
    "",
    // What is in view.
    "V",
    // The help.
    "?",
    // The pack.
    "i",
    // One item.
    "i a",
    // The question about throwing what is wielded.
    "t a",
    // Look mode.
    "x",
    // The overview.
    "M",
    // The discoveries.
    "D",
    // The character sheet.
    "C",
    // Find.
    "ctrl-f s",
    // The command palette.
    ": e",
    // A search of the log.
    "m / m o",
    // A moment of the log.
    "m enter",
    // The main menu.
    "esc",
    // The form for a new run.
    "esc down enter",
    // The key editor.
    "esc down down down down enter down enter enter",
    // A prompt with an error.
    "& j x enter",
    // The question about quitting.
    "Q",
    // The end screen.
    "Q a",
    // A row of the menu after the end.
    "Q a esc down enter",
    // Another row of that menu.
    "Q a esc down down enter enter",
];

#[test]
fn every_screen_draws_at_every_size() {
    SCREENS.par_iter().for_each(|keys| {
        let mut player = Player::new(MOLES);
        player.give("magic_mapping");
        player.summon_mole().press("& r").press(keys);
        // Each width and each height at the edges of the layout, against all of the other.
        let by_width = (0..=130).flat_map(|width| [0, 1, 12, 18, 24].map(|height| (width, height)));
        let by_height =
            (0..=45).flat_map(|height| [1, 40, 50, 80, 100].map(|width| (width, height)));
        for (width, height) in by_width.chain(by_height) {
            player.resize(width, height);
            // On a smaller screen, even the notice does not fit.
            if width >= 12 && height >= 1 {
                assert_eq!(
                    player.has("Needs 40x12"),
                    width < 40 || height < 12,
                    "{keys} at {width} x {height}"
                );
            }
        }
    });
}

#[test]
fn the_bar_spells_out_depth_gold_and_hp_at_every_width() {
    let mut player = Player::new(&format!("{QUIET_AMULET}player.hp = 150"));
    for width in 40..=130 {
        player
            .resize(width, 12)
            .shows("Depth 1 ")
            .shows("Gold 0 ")
            .shows("HP 150/150");
        assert!(width < 80 || player.has("Turn 0"));
    }
}

/// Returns a key of any command, or now and then a mouse event at `place`, or a paste.
fn random_input(rng: &mut Rng, keymap: &Keymap, place: Position) -> Input {
    const MOUSE_EVENTS: [MouseAction; 5] = [
        MouseAction::Click,
        MouseAction::Click,
        MouseAction::Hover,
        MouseAction::RightClick,
        MouseAction::WheelUp,
    ];
    let command = COMMANDS[rng.below(COMMANDS.len())].command;
    match rng.below(40) {
        0 => Input::Paste("勇 é\x1b[2J".to_owned()),
        1..8 => Input::Mouse(rng.pick(&MOUSE_EVENTS).unwrap(), place),
        _ => Input::Key(
            rng.pick(keymap.keys(command))
                .unwrap_or(Key::plain(KeyCode::Esc)),
        ),
    }
}

#[test]
fn random_input_never_panics() {
    let configs = [
        "rules = 'undercroft'",
        "rules = 'orb'",
        "rules = 'descent'\nlayout.show_status = false",
    ];
    for (seed, config) in (0..6).zip(configs.into_iter().cycle()) {
        let mut rng = Rng::new(seed);
        let mut player = Player::new(config);
        let keymap = player.app.state.keymap().clone();
        for _ in 0..800 {
            let place = Position::new(rng.below(110) as u16, rng.below(36) as u16);
            let input = random_input(&mut rng, &keymap, place);
            player.deliver_after(input, Duration::from_millis(200));
            player.app.tick(player.now + Duration::from_millis(100));
            player.draw();
            if rng.percent(2) {
                // The sizes begin just below the smallest that works, 40 × 12.
                player.resize(38 + place.x, 11 + place.y);
            }
        }
    }
}

#[test]
fn a_menu_leaves_the_stats_bar_in_sight() {
    for keys in ["i", "esc", "Q", "& j", "C"] {
        Player::new(QUIET_AMULET)
            .press(keys)
            .shows("Depth 1  Gold 0  HP 20/20")
            .shows("Turn 0");
    }
}

#[test]
fn a_badge_goes_with_its_condition_while_another_stays() {
    let mut player = Player::new(MOLES);
    let potion = player.give("haste_self");
    let scroll = player.give("monster_confusion");
    player
        .summon_mole()
        .press(&format!("q {potion} r {scroll}"));
    let badges = |player: &Player| player.app.state.run().scene().badges.len();
    while badges(&player) == 2 {
        player.press("tab");
    }
    let shown = player.buffer().clone();
    assert_eq!(&shown, player.resize(81, 25).resize(80, 24).buffer());
}

#[test]
fn an_unbound_alt_key_is_esc_and_then_the_key() {
    let mut player = Player::new(&format!("{QUIET_AMULET}keys.game.search = 'alt-s'"));
    player
        .press("i alt-.")
        .lacks("Pack:")
        .shows("Turn 1 ")
        .press("alt-s")
        .shows("You search");
}

#[test]
fn a_text_field_has_the_editing_keys_of_a_shell() {
    // "9 3" loses its 9, and gets a 1 before the 3.
    Player::new(QUIET_AMULET)
        .press("& j 9 space 3 ctrl-a delete end left 1 enter")
        .shows("Depth 13");
}

#[test]
fn the_sidebar_key_lists_what_the_sidebar_cannot_hold() {
    let mut player = Player::new(QUIET_AMULET);
    let items = [
        "healing", "poison", "identify", "ration", "dagger", "spear", "stealth", "light", "fire",
        "cold",
    ];
    for slot in items.map(|item| player.give(item)) {
        player.press(&format!("d {slot}"));
    }
    player
        .resize(100, 18)
        .shows("more: V lists all")
        .press("V")
        .lacks("? help")
        .shows("esc close");
}

#[test]
fn the_terminals_cursor_can_follow_the_chosen_row_of_a_menu() {
    let mut player = Player::new(&format!("{QUIET}ui.cursor_on_hero = true"));
    player.press("esc down");
    let cursor = player.terminal.backend().cursor_position();
    assert_eq!(cursor, player.place_of_text("New run"));
}
