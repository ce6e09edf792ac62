//! What leads a new player on: the tips, the footer, refusals, and the offer to play again.

use super::heroes::KNIGHT;
use super::*;

const FIGHT_TIP: &str = "Press tab to fight it";

fn with_tips(config: &str) -> String {
    config.replace("hints = false", "hints = true")
}

#[test]
fn a_tip_shows_at_any_size_until_it_has_been_followed_three_times() {
    let mut player = Player::new(&with_tips(MOLES));
    player.summon_mole().press(". . . .").shows(FIGHT_TIP);
    player.resize(40, 12).shows(FIGHT_TIP).resize(80, 24);
    player.press("tab tab").shows(FIGHT_TIP);
    player.press("tab").lacks(FIGHT_TIP);

    Player::new(MOLES).summon_mole().lacks(FIGHT_TIP);
}

#[test]
fn the_count_of_a_tip_goes_on_in_the_next_launch() {
    let config = with_tips(MOLES);
    let mut first = Player::new(&config);
    first.summon_mole().press("tab tab");
    let Player { app, folder, .. } = first;
    drop(app);

    let mut second = Player::in_folder(&config, folder);
    second.shows(FIGHT_TIP).press("tab").lacks(FIGHT_TIP);
}

#[test]
fn the_first_tip_names_the_arrows() {
    let mut player = Player::new(&with_tips(QUIET));
    player
        .shows("Arrows move, o explores")
        .resize(40, 12)
        .shows("Arrows move, o explores");
}

#[test]
fn the_footer_and_a_refusal_offer_the_key_that_helps() {
    let mut player = Player::new(MOLES);
    player.shows("o explore").lacks("tab fight");
    player.press("tab").shows("Press o to explore.");
    player.summon_mole().shows("tab fight").lacks("o explore");
    player.press("o").shows("Press tab to fight it.");
}

#[test]
fn the_end_screen_starts_a_new_run_on_the_same_seed_or_on_another() {
    for (key, is_same_seed) in [("R", true), ("N", false)] {
        let mut player = Player::new(&format!("{MOLES}player.hp = 2"));
        let seed = player.view().setup().seed.clone();
        player.summon_mole();
        while player.view().outcome().is_none() {
            player.press(".");
        }
        player.shows("R same seed").shows("N play again");
        player.press(key).shows("Turn 0 ");
        assert_eq!(player.view().setup().seed == seed, is_same_seed);
    }
}

#[test]
fn no_layout_uses_the_keys_for_playing_again_for_something_else_on_the_end_screen() {
    for layout in crate::config::LAYOUTS {
        let config = format!("keys.layout = '{}'", layout.name);
        let keymap = ConfigSources::default().load_text(&config).config.keymap;
        for command in [GameCommand::Menu, GameCommand::Log, GameCommand::Quit] {
            let mut letters = keymap
                .keys(command)
                .iter()
                .filter_map(|key| key.typed_char());
            assert!(
                !letters.any(|letter| "NR".contains(letter)),
                "{}",
                layout.name
            );
        }
    }
}

#[test]
fn in_harm_the_only_tip_is_to_leave_it() {
    let mut player = Player::new(&with_tips(&format!("{QUIET_AMULET}{KNIGHT}")));
    let way = player.place_terrain("embers");
    player.press(&way).press("y").shows("Step out of it");
}

#[test]
fn the_tip_on_the_pack_goes_once_the_pack_has_been_opened() {
    let mut player = Player::new(&with_tips(QUIET_AMULET));
    player.give("blindness");
    player.press("& j").paste("2").press("enter");
    player
        .shows("what you have found")
        .press("i esc")
        .lacks("what you have found");
}
