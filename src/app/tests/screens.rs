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
        for (width, height) in (0..=130).flat_map(|width| (0..=45).map(move |height| (width, height))) {
            player.resize(width, height);
            if width >= 12 && height >= 1 {
                let corner: String = player.app.frame.buffer.content[..11].iter().map(|cell| cell.symbol()).collect();
                assert_eq!(corner == "Needs 40x12", width < 40 || height < 12, "{keys} at {width} x {height}");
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

/// The dashboard skips what has not changed, which must never show.
#[test]
fn random_input_never_panics_and_each_frame_equals_one_drawn_afresh() {
    for seed in 0..6 {
        let mut rng = Rng::new(seed);
        let mut player =
            Player::new(["", "rules = 'orb'", "rules = 'descent'\nlayout.show_status = false"][seed as usize % 3]);
        let keymap = player.app.state.config.keymap.clone();
        for _ in 0..1500 {
            let place = Position::new(rng.below(110) as u16, rng.below(36) as u16);
            let entry = &TABLE[rng.below(TABLE.len())];
            let input = match rng.below(40) {
                0 => Input::Paste("勇 é\x1b[2J".to_owned()),
                1..8 => Input::Mouse(
                    rng.pick(&[Mouse::Click, Mouse::Click, Mouse::Hover, Mouse::RightClick, Mouse::WheelUp]).unwrap(),
                    place,
                ),
                _ => Input::Key(rng.pick(keymap.keys(entry.context, entry.command)).unwrap_or(Key::plain(Code::Esc))),
            };
            player.now += Duration::from_millis(200);
            player.app.handle(input, player.now);
            player.app.tick(player.now + Duration::from_millis(100));
            let before = player.app.frame.buffer.clone();
            let frame = player.app.draw();
            let mut untouched = frame.area().positions().filter(|place| !frame.touched(place.y).contains(&place.x));
            assert_eq!(untouched.find(|&place| frame.buffer[place] != before[place]), None);
            let kept = frame.buffer.clone();
            let size = kept.area.as_size();
            assert_eq!(kept, player.resize(size.width, size.height).app.frame.buffer);
            if rng.percent(2) {
                player.resize(38 + place.x, 11 + place.y);
            }
        }
    }
}
