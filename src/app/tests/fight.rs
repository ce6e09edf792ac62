//! What the dashboard tells of a real fight: the turn's damage, harm, unseen blows and motion.

use ratatui::style::Modifier;

use super::heroes::knight;
use super::*;

use crate::rules::Element;
use crate::screen::MarkKind;

#[test]
fn the_damage_of_one_action_shows_beside_hp_and_on_the_gauge() {
    let mut player = Player::new(&format!("{MOLES}player.hp = 500"));
    player.summon_mole().summon_mole().press(". .");
    // Two moles hit for 1 each.
    player.shows(" −2 █████████▒ ");
    player.resize(40, 12).shows(" −2 ").shows("▒");
    player.press("& h").lacks("−").lacks("▒");
}

#[test]
fn practice_begins_with_the_damage_of_the_last_action() {
    let mut player = Player::new(&format!("{MOLES}player.hp = 5"));
    player.summon_mole();
    while !player.app.state.run().is_over() {
        player.press(".");
    }
    player.press("m p").shows("PRACTICE").shows("HP 1/5 −1 ");
}

#[test]
fn the_border_names_the_harm_that_the_hero_stands_in() {
    let mut player = knight();
    let way = player.place_terrain("embers");
    player
        .lacks("IN EMBERS")
        .press(&way)
        .press("y")
        .shows("IN EMBERS");
}

#[test]
fn a_blow_is_labelled_when_its_caster_is_out_of_sight() {
    let mut player = knight();
    let potion = player.give("blindness");
    let way = player.place_monster("brute");
    player.press(&way).shows("slam!").lacks("unseen");
    player
        .press(&format!("q {potion}"))
        .shows("unseen slam!")
        .shows("STEP AWAY");
}

#[test]
fn a_bolt_crosses_a_cell_each_frame_and_its_hit_shows_when_it_arrives() {
    let mut player = knight();
    let wand = player.give("fire");
    let target = player.view().pos().offset(-3, 0);
    player
        .press("& m")
        .paste("brute")
        .press("enter h h h enter");
    player
        .press(&format!("z {wand}"))
        .press_without_waiting("enter");

    let flash = player.app.state.display.flash.as_ref().unwrap();
    let newest_mark_at = |frame: u32| {
        let now = player.now + frame * Duration::from_millis(16);
        let mark = flash.marks_at(now).last().unwrap();
        (mark.pos, mark.kind)
    };
    let bolt = MarkKind::Missile(Some(Element::Fire));
    assert_eq!(newest_mark_at(0), (target.offset(2, 0), bolt));
    assert_eq!(newest_mark_at(1), (target.offset(1, 0), bolt));
    assert_eq!(newest_mark_at(2), (target, bolt));
    assert_eq!(newest_mark_at(3), (target, MarkKind::MonsterHurt));
}

#[test]
fn no_key_waits_for_motion() {
    let mut player = Player::new(MOLES);
    player.summon_mole().press(". .").press_without_waiting(".");
    assert!(player.app.wakes_at().is_some());
    let turn = player.turn();
    assert_eq!(player.repeat_key(".", 3, Duration::ZERO).turn(), turn + 3);
}

#[test]
fn on_a_marked_cell_a_refusal_names_the_safe_steps_and_not_the_key_to_fight() {
    let mut player = knight();
    let way = player.place_monster("brute");
    player.press(&way).press("o");
    player
        .shows("You are on a mark. Safe: ")
        .lacks("to fight it");
}

#[test]
fn a_status_that_is_too_long_for_its_line_goes_on_below() {
    let mut player = Player::new(QUIET);
    player
        .app
        .state
        .say(format!("{}Press > to go down.", "Word. ".repeat(14)));
    player.settle().shows("Word. Press > to go down.");
}

#[test]
fn a_list_points_out_its_chosen_row_on_the_map() {
    let mut player = Player::new(MOLES);
    player.summon_mole().press(".");
    let mole = player.place_of_cell(player.view().enemies()[0].pos);
    let is_highlighted =
        |player: &Player| player.buffer()[mole].modifier.contains(Modifier::REVERSED);
    assert!(!is_highlighted(&player));
    assert!(is_highlighted(player.press("E")));
}
