//! Using, aiming, identifying and buying items, from the keyboard.

use super::*;
use crate::rules::TerrainRole;

#[test]
fn the_picker_takes_a_letter_or_arrows_and_cancelling_costs_no_turn() {
    let mut player = Player::new(QUIET_AMULET);
    let first = player.give("haste_self");
    player.give("levitation");
    for opener in [
        "q",
        "i",
        "d",
        "t",
        "T",
        "c",
        "f",
        "x",
        "_",
        "t enter",
        "C",
        "i enter esc",
    ] {
        player
            .press(opener)
            .press("esc")
            .shows("Turn 0 ")
            .shows("? help");
    }
    player
        .press("q")
        .shows("Drink what?")
        .lacks("mace")
        .press("down enter")
        .shows("levitating");
    player
        .press(&format!("q {first}"))
        .shows("hasted ")
        .press("q")
        .shows("You have no potions.");
}

#[test]
fn the_pack_compares_gear_and_offers_what_can_be_done() {
    let mut player = Player::new(&format!(
        "{QUIET_AMULET}player.kit = 'leather_armor'\nitems.leather_armor.armor = 2\nitems.plate_mail.armor = 7"
    ));
    let plate = player.give("plate_mail");
    player
        .press(&format!("i {plate}"))
        .shows("5 more armor than your leather")
        .lacks("Drink")
        .press("w")
        .shows("Armor 7");
}

#[test]
fn aiming_starts_on_the_enemy_and_shows_the_path() {
    let mut player = Player::new(&format!(
        "{MOLES}player.kit = ['short_bow', {{ item = 'arrow', count = 5 }}]"
    ));
    player
        .press("f")
        .shows("No enemy is in view")
        .press("enter")
        .shows("You cannot aim at yourself")
        .shows("Turn 0 ");

    // The path shows on whichever side is open.
    let mut has_shown_path = false;
    for key in ["h", "l"] {
        player.press(&format!("f {key} {key}"));
        has_shown_path |= player.has("•");
        player.press("esc");
    }
    assert!(has_shown_path);

    player
        .summon_mole()
        .press("f")
        .shows("This shot hits")
        .press("f")
        .shows("The arrow")
        .press("V")
        .shows("4 arrows");
}

#[test]
fn a_known_identify_scroll_is_kept_if_the_choice_is_cancelled() {
    let mut player = Player::new(QUIET_AMULET);
    let scroll = player.give("identify");
    let ring = player.give("stealth");
    let wand = player.give("light");
    player.give("identify");
    player
        .press(&format!("r {scroll}"))
        .shows("Identify what?")
        .press(&ring)
        .shows("ring of stealth")
        .shows("Turn 1 ");
    player
        .press(&format!("r {scroll} esc"))
        .press("esc esc")
        .shows("Turn 1 ");
    player
        .press(&format!("r {scroll} {wand}"))
        .shows("wand of light")
        .shows("Turn 2 ")
        .press("D")
        .shows("ring of stealth");
}

#[test]
fn a_declined_identification_waits_in_the_list_of_things_to_read() {
    let mut player = Player::new(QUIET_AMULET);
    let scroll = player.give("identify");
    let ring = player.give("stealth");
    player
        .press(&format!("r {scroll} esc"))
        .shows("Press r when you want")
        .press("r")
        .shows("Identify an item");
    player
        .press(&format!("enter {ring}"))
        .shows("ring of stealth")
        .shows("Turn 1 ");
}

#[test]
fn a_nickname_in_any_script_sticks() {
    let mut player = Player::new(QUIET_AMULET);
    let potion = player.give("poison");
    player
        .press(&format!("c {potion} я д enter i"))
        .shows("potion called яд");
}

#[test]
fn the_stall_opens_on_arrival_and_says_what_cannot_be_afforded() {
    let config = "gold.room_chance = 0\nmerchant = { every = 1, staples = 'ration', min_price = 70, identify_fee = 0 }";
    let mut player = Player::new(&format!("{QUIET_AMULET}{config}"));
    let ring = player.give("stealth");
    player.resize(120, 36).press("& r");
    let stall = player
        .view()
        .known_map()
        .find_landmark(TerrainRole::Stall)
        .unwrap();
    player
        .click_cell(stall)
        .shows("The merchant")
        .press("a")
        .shows("That costs 70 gold");
    player
        .press(&format!("end enter {ring}"))
        .shows("The merchant")
        .press("esc")
        .shows("ring of stealth");
}

#[test]
fn the_same_keys_twice_never_buy_a_second_thing() {
    let config = "gold.room_chance = 0\nmerchant = { every = 1, staples = ['ration', 'healing'], min_price = 0, price_percent = 0 }";
    let mut player = Player::new(&format!("{QUIET_AMULET}{config}"));
    player.resize(120, 36).press("& r");
    let stall = player
        .view()
        .known_map()
        .find_landmark(TerrainRole::Stall)
        .unwrap();
    player
        .click_cell(stall)
        .press("a a enter")
        .shows("sold")
        .shows("You buy a ration")
        .lacks("You buy a potion");
    // The keys that walk buy nothing, so `c` follows `a`.
    player.press("h j k l y u b n").lacks("You buy a potion");
    player.press("c").shows("You buy a potion of healing");
}

#[test]
fn a_letter_that_is_bound_for_lists_steers_them_and_uses_no_item() {
    let mut player = Player::new(&format!(
        "{QUIET_AMULET}player.kit = ['healing', 'poison']\nkeys.menu.down = 'a'"
    ));
    player
        .press("q a")
        .shows("Drink what?")
        .shows("Turn 0 ")
        .press("enter")
        .shows("You drink the potion of poison");
}

#[test]
fn a_blind_hero_can_fight_what_is_sensed_within_reach() {
    let mut player = Player::new(MOLES);
    let potions = [player.give("monster_detection"), player.give("blindness")];
    // The summons, two potions and one blow take four turns.
    player
        .summon_mole()
        .press(&format!("q {} q {} tab", potions[0], potions[1]))
        .shows("the mole")
        .shows("Turn 4 ");
}

#[test]
fn a_bolt_that_comes_back_says_so_and_an_empty_wand_needs_no_aim() {
    let mut player = Player::new(&format!(
        "{QUIET_AMULET}player = {{ hp = 500, kit = 'fire' }}\nitems.fire = {{ charges = 1, range = 60 }}"
    ));
    player
        .press("z a l enter")
        .shows("That would hit you too.")
        .press("y m")
        .shows("The bolt bounces back at you!")
        .press("esc z a")
        .shows("no charges left");
}

#[test]
fn missiles_come_first_and_throwing_what_is_wielded_asks() {
    let mut player = Player::new(&format!(
        "{MOLES}player.kit = ['mace', 'ration', {{ item = 'dart', count = 5 }}]"
    ));
    player
        .summon_mole()
        .press("t enter enter")
        .shows("The dart")
        .press("t end enter")
        .shows("Throw what you are using?");
    player
        .press("enter V")
        .shows("mace")
        .press("t a y")
        .shows("Aim at what?");
}

#[test]
fn one_kind_of_food_needs_no_menu_and_a_third_ring_offers_a_swap() {
    let mut player = Player::new(&format!(
        "{QUIET_AMULET}player.kit = 'ration'\nloot.unknown = false"
    ));
    player
        .press("e")
        .shows("Turn 1 ")
        .press("e")
        .shows("nothing to eat");
    let [first, second, third] =
        ["stealth", "searching", "regeneration"].map(|ring| player.give(ring));
    player
        .press(&format!("w {first} w {second} w {third}"))
        .shows("In place of which ring?")
        .press(&first);
    let worn: Vec<String> = player
        .view()
        .equipped()
        .map(|(slot, _)| slot.0.to_string())
        .collect();
    assert_eq!(worn, [second, third]);
}

#[test]
fn shoot_needs_no_aim_and_repeat_does_the_last_thing_again() {
    let mut player = Player::new(&format!(
        "{MOLES}player.kit = ['short_bow', {{ item = 'arrow', count = 3 }}]"
    ));
    player
        .press("`")
        .shows("nothing to repeat")
        .press("F")
        .shows("No enemy")
        .shows("Turn 0 ");
    player
        .press("s i esc `")
        .shows("You search")
        .shows("Turn 2 ");
    // Two turns have passed. The summons and the three arrows take four more.
    player
        .summon_mole()
        .press("F")
        .shows("The arrow")
        .press("` `")
        .shows("Turn 6 ")
        .press("`")
        .shows("no more of those");
}
