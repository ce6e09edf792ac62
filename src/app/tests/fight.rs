//! What the dashboard tells of a real fight: the turn's damage, harm, unseen blows and motion.

use super::heroes::knight;
use super::*;
use crate::app::flash::Flash;
use crate::game::Event;
use crate::screen::MarkKind;

#[test]
fn the_damage_of_one_action_shows_beside_hp_and_on_the_gauge() {
    let mut player = Player::new(&format!("{MOLES}player.hp = 500"));
    player.summon_mole().summon_mole().press(". .");
    player.shows(" −2 █████████▒ ");
    player.resize(40, 12).shows(" −2 ").shows("▒");
    player.press("& h").lacks("−").lacks("▒");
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
fn a_missile_crosses_a_cell_each_frame() {
    let player = Player::new(MOLES);
    let path: Vec<Pos> = (1..=4).map(|x| Pos::new(x, 1)).collect();
    let events = [Event::Flew {
        path: path.clone(),
        element: None,
    }];
    let flash = Flash::for_events(&events, player.view(), player.now).unwrap();

    let mut now = player.now;
    for &pos in &path {
        let tip = flash.marks_at(now).last().unwrap();
        assert_eq!((tip.pos, tip.kind), (pos, MarkKind::Missile(None)));
        now += Duration::from_millis(16);
    }
    assert_eq!(flash.next_change(now + Duration::from_millis(16)), None);
}

#[test]
fn no_key_waits_for_motion() {
    let mut player = Player::new(MOLES);
    player.summon_mole().press(". .").press_without_waiting(".");
    assert!(player.app.wakes_at().is_some());
    let turn = player.turn();
    assert_eq!(player.repeat_key(".", 3, Duration::ZERO).turn(), turn + 3);
}
