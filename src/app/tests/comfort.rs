//! What makes play comfortable: the stairs key, look mode, the palette, tips and the mouse.

use super::*;
use crate::game::Outcome;
use crate::rules::TerrainRole;

#[test]
fn the_stairs_key_walks_to_them() {
    let mut player = Player::new(QUIET_AMULET);
    assert_eq!(
        player.press(">").status(),
        "You know of no stairs down on this floor."
    );
    assert!(player.press("& r >").turn() > 0);
    for _ in 0..20 {
        if player.view().depth() == 1 {
            player.press(">");
        }
    }
    player.shows("Depth 2");
}

#[test]
fn any_key_stops_the_autopilot_and_plays_no_turn() {
    let mut player = Player::new(QUIET_AMULET);
    player.press_without_waiting("o");
    assert!(player.app.wakes_at().is_some());
    player
        .press(".")
        .shows("You stop, as asked.")
        .shows("Turn 1 ");
}

#[test]
fn with_an_enemy_in_view_automation_refuses_at_no_cost() {
    let mut player = Player::new(MOLES);
    player.summon_mole();
    for key in ["o", "Z", "L"] {
        player
            .press(key)
            .shows("A mole is in view.")
            .shows("Turn 1 ");
    }
}

#[test]
fn a_held_key_stops_at_the_low_hp_warning() {
    let mut player = Player::new(MOLES);
    player.summon_mole();
    let hold_wait_key = |player: &mut Player| {
        player.repeat_key(".", 100, Duration::from_millis(30));
    };

    // HP is low from 30% down, which is 6 of 20.
    hold_wait_key(&mut player);
    player.shows("HP 6/20").shows("LOW HP").shows("Let go of .");

    player.now += PAUSE;
    hold_wait_key(&mut player);
    player.shows("HP 5/20").press(". . . .");

    player.now += PAUSE;
    hold_wait_key(&mut player);
    player.shows("You have died").lacks("Let go");
}

#[test]
fn look_starts_on_the_threat_and_gives_the_odds() {
    let mut player = Player::new(MOLES);
    player
        .summon_mole()
        .press("x")
        .shows("Mole, hunting, 100% health");
    // The mole has hit once, so 19 of the 20 HP are left.
    player
        .shows("It hits you 100% of the")
        .shows("in 19 hits")
        .press("esc")
        .shows("Turn 1 ");
}

#[test]
fn the_sidebar_is_one_key_away_at_every_size() {
    let mut player = Player::new(MOLES);
    player
        .summon_mole()
        .lacks("In view")
        .press("V")
        .shows("In view")
        .shows("■■■■ hunting")
        .press("V");
    player
        .resize(120, 36)
        .shows("In view")
        .shows(" Map ")
        .resize(40, 12)
        .press("V")
        .shows("■■■■ hunting")
        .shows("Gear");
}

#[test]
fn panes_can_be_hidden_and_the_cursor_kept_on_the_hero() {
    let config = format!(
        "{QUIET_AMULET}layout = {{ show_log = false, show_stats = false }}\nui.cursor_on_hero = true"
    );
    let mut player = Player::new(&config);
    player.press("o").lacks(" Log ").lacks("HP 20");
    let cursor = player.terminal.backend().cursor_position();
    assert_eq!(player.buffer()[cursor].symbol(), "@");
}

#[test]
fn the_palette_finds_a_command_and_shows_its_key() {
    let mut player = Player::new(&format!("{QUIET_AMULET}keys.game.wait = 'f5'"));
    player
        .press(": w a i t")
        .shows("Wait one turn")
        .shows("f5")
        .lacks("Explore and")
        .press("enter")
        .shows("Turn 1 ");
    player
        .press(": r e")
        .shows("›Rest until healed")
        .shows("Explore and");
}

#[test]
fn a_paste_plays_no_turns_and_hits_flash_only_if_asked_to() {
    for effects in [true, false] {
        let mut player = Player::new(&format!("{MOLES}ui.effects = {effects}"));
        player.summon_mole().paste("....");
        player.shows("Turn 1 ").press_without_waiting(".");
        assert_eq!(player.app.wakes_at().is_some(), effects);
    }
}

#[test]
fn the_mouse_describes_attacks_and_can_be_turned_off() {
    let mut player = Player::new(MOLES);
    let mole = player.summon_mole().view().enemies()[0].pos;
    player
        .mouse(MouseAction::Hover, player.place_of_cell(mole))
        .shows("Mole, hunting")
        .shows("You hit it");
    player
        .click_cell(mole)
        .shows("Turn 2 ")
        .click_text("? help")
        .shows("Move or attack")
        .press("esc");
    player
        .edit_config(&format!("{MOLES}ui.mouse = false"))
        .click_cell(mole)
        .shows("Turn 2 ");
}

const EASY_ORB: &str = "rules = 'orb'\nplayer.hp = 5000\nui.hints = false\n";

/// Repeats `step` until the run is over, and asserts that it was won.
fn assert_wins(mut player: Player, step: impl Fn(&mut Player)) {
    for _ in 0..2000 {
        if player.view().outcome().is_none() {
            step(&mut player);
        }
    }
    player.shows("Victory").shows("Congratulations, Ada");
    assert_eq!(player.view().outcome(), Some(Outcome::Won));
}

#[test]
fn orb_can_be_won_with_the_mouse_alone() {
    assert_wins(Player::new(EASY_ORB), |player| {
        if let Some(enemy) = player.view().enemies().first() {
            player.click_cell(enemy.pos);
        } else {
            player.click_text("o explore");
        }
    });
}

#[test]
fn orb_can_be_won_with_the_number_pad_alone() {
    let player = Player::new(&format!("keys.layout = 'numpad'\n{EASY_ORB}"));
    assert_wins(player, |player| {
        if player.view().enemies().is_empty() {
            player.press("insert");
        } else {
            player.press("+");
        }
    });
}

#[test]
fn a_click_travels_and_a_click_on_the_hero_takes_the_stairs() {
    let mut player = Player::new(QUIET_AMULET);
    player.resize(120, 36).press("& r");
    let stairs = player
        .view()
        .known_map()
        .find_landmark(TerrainRole::StairsDown)
        .unwrap();
    player
        .click_cell(stairs)
        .shows("You are there.")
        .click_cell(stairs)
        .shows("Depth 2");
}
