//! The review of a death, and casts from the log.

use super::*;

/// A mole that kills the hero in four blows, and dies in three.
pub(super) const DEADLY_MOLE: &str = "rules = 'amulet'
spawn = { count = 0, count_per_depth = 0, wanderer_turns = 0 }
hazards.trap_chance = 0
ui = { hints = false, effects = false }
player = { hp = 25, fists = 100, kit = [{ item = 'healing' }] }
combat.to_hit = -100
items.healing.effects = [{ type = 'heal', amount = 50 }]
monsters.mole = { glyph = 'm', hp = 250, damage = 7, weight = 0 }
";

/// The hero waits beside the mole until it is too late.
fn dead_player() -> Player {
    let mut player = Player::new(DEADLY_MOLE);
    let view = player.view();
    let mut beside = view.pos().neighbors().into_iter();
    let cell = beside.find(|&pos| view.is_safe_ground(pos)).unwrap();
    let summon = Cheat::Summon("mole".parse().unwrap(), cell);
    player.app.state.act(Action::Cheat(summon)).unwrap();
    while player.view().outcome().is_none() {
        player.press(".");
    }
    player.shows("You have died");
    player
}

#[test]
fn a_death_is_reviewed_from_the_end_screen_and_from_the_scores() {
    let mut player = dead_player();
    player.shows("W review").press("W");
    player.shows("Review: ").shows("you waited").shows("100%");

    let mistake = player.rows();
    player.press("end").shows("Killed by a mole on floor 1");
    player
        .press("home")
        .shows("your chance was 100%, and then you waited.");

    player.press("esc esc").click_text("Scores");
    player.press("W");
    assert_eq!(player.rows(), mistake);

    player.press("enter").shows("One try by the bot");
    player.press("esc p").shows("Playing on from turn");
    assert_eq!(player.view().outcome(), None);
    player.press("Q").shows("Review: ");
    for (width, height) in [(40, 12), (70, 18), (200, 60)] {
        player.resize(width, height).shows("you waited");
    }
}

#[test]
fn esc_stops_a_review_and_the_end_screen_still_works() {
    let mut player = dead_player();
    player
        .press_without_waiting("W")
        .shows("Playing the last fight again");
    player.press("esc").shows("You have died");
}

#[test]
fn a_run_in_play_gets_no_review() {
    let mut player = Player::new(QUIET_AMULET);
    player.press("m W").shows("This run is still being played");
}

#[test]
fn the_log_casts_the_last_fight_or_the_selection_and_replaces_no_file() {
    Player::new(QUIET_AMULET)
        .press("m C")
        .shows("There has been no fight");

    let mut player = dead_player();
    player
        .press("m C")
        .shows("Write a cast of the last fight to");
    player
        .press("enter")
        .shows("Wrote a cast of the last fight");
    let first = player.folder.path().join("logs").join("log-1.cast");
    let fight = std::fs::read_to_string(&first).unwrap();

    player
        .press("v C")
        .shows("Write a cast of the selected turns to");
    player.press("enter");
    let selection = std::fs::read_to_string(first.with_file_name("log-2.cast")).unwrap();
    assert!(selection.lines().count() < fight.lines().count());

    player.press("C ctrl-u").paste("log-2.cast").press("enter");
    player.shows("Cannot write");
}
