use rayon::prelude::*;

use super::*;
use crate::input::commands::TABLE;
use crate::input::{Code, Key};
use crate::rng::Rng;

/// The keys that lead to each screen, from the dashboard with a mole in view.
const SCREENS: [&str; 20] = [
    "",
    "V",
    "?",
    "i",
    "i a",
    "t a",
    "x",
    "M",
    "D",
    ": e",
    "m / m o",
    "m enter",
    "esc",
    "esc down enter",
    "esc down down down down enter down enter enter",
    "& j x enter",
    "Q",
    "Q a",
    "Q a esc down enter",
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
        let by_height = (0..=45).flat_map(|height| [1, 40, 50, 80, 100].map(|width| (width, height)));
        for (width, height) in by_width.chain(by_height) {
            player.resize(width, height);
            if width >= 12 && height >= 1 {
                assert_eq!(player.has("Needs 40x12"), width < 40 || height < 12, "{keys} at {width} x {height}");
            }
        }
    });
}

#[test]
fn the_bar_spells_out_depth_gold_and_hp_at_every_width() {
    let mut player = Player::new(&format!("{QUIET}player.hp = 150"));
    for width in 40..=130 {
        player.resize(width, 12).shows("Depth 1 ").shows("Gold 0 ").shows("HP 150/150");
        assert!(width < 80 || player.has("Turn 0"));
    }
}

#[test]
fn random_input_never_panics() {
    for seed in 0..6 {
        let mut rng = Rng::new(seed);
        let mut player =
            Player::new(["", "rules = 'orb'", "rules = 'descent'\nlayout.show_status = false"][seed as usize % 3]);
        let keymap = player.app.state.config.keymap.clone();
        for _ in 0..800 {
            let place = Position::new(rng.below(110) as u16, rng.below(36) as u16);
            let entry = &TABLE[rng.below(TABLE.len())];
            let input = match rng.below(40) {
                0 => Input::Paste("勇 é\x1b[2J".to_owned()),
                1..8 => Input::Mouse(
                    rng.pick(&[Mouse::Click, Mouse::Click, Mouse::Hover, Mouse::RightClick, Mouse::WheelUp]).unwrap(),
                    place,
                ),
                _ => Input::Key(rng.pick(keymap.keys(entry.command)).unwrap_or(Key::plain(Code::Esc))),
            };
            player.now += Duration::from_millis(200);
            player.app.handle(input, player.now);
            player.app.tick(player.now + Duration::from_millis(100));
            player.draw();
            if rng.percent(2) {
                player.resize(38 + place.x, 11 + place.y);
            }
        }
    }
}
