use super::*;
use crate::world::Tile;

#[test]
fn the_picker_takes_a_letter_or_arrows_and_cancelling_costs_no_turn() {
    let mut player = Player::new(QUIET);
    let (first, _) = (player.give("haste_self"), player.give("levitation"));
    for opener in ["q", "i", "d", "t", "T", "c", "f", "x", "_", "t enter", "i enter"] {
        player
            .press(opener)
            .press(&"esc ".repeat(if opener == "i enter" { 2 } else { 1 }))
            .shows("Turn 0 ")
            .shows("? help");
    }
    player.press("q").shows("Drink what?").lacks("mace").press("down enter").shows("levitating");
    player.press(&format!("q {first}")).shows("hasted ").press("q").shows("You have no potions.");
}

#[test]
fn the_pack_compares_gear_and_offers_what_can_be_done() {
    let mut player = Player::new(&format!(
        "{QUIET}player.kit = 'leather_armor'\nitems.leather_armor.armor = 2\nitems.plate_mail.armor = 7"
    ));
    let plate = player.give("plate_mail");
    player
        .press(&format!("i {plate}"))
        .shows("5 more armor than your leather armor")
        .lacks("Drink")
        .press("w")
        .shows("Armor 7");
}

#[test]
fn aiming_starts_on_the_enemy_and_shows_the_path() {
    let mut player = Player::new(&format!("{MOLES}player.kit = ['short_bow', {{ item = 'arrow', count = 5 }}]"));
    player.press("f").shows("No enemy is in view").press("enter").shows("You cannot aim at yourself").shows("Turn 0 ");
    let open_way = ["h", "l"]
        .into_iter()
        .find(|key| player.press(&format!("f {key} {key}")).has("•") || player.press("esc").has("•"));
    assert!(open_way.is_some());
    player
        .press("esc")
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
    let mut player = Player::new(QUIET);
    let (scroll, ring, wand) = (player.give("identify"), player.give("stealth"), player.give("light"));
    player.give("identify");
    player.press(&format!("r {scroll}")).shows("Identify what?").press(&ring).shows("ring of stealth").shows("Turn 1 ");
    player.press(&format!("r {scroll} esc")).press("esc esc").shows("Turn 1 ");
    player
        .press(&format!("r {scroll} {wand}"))
        .shows("wand of light")
        .shows("Turn 2 ")
        .press("D")
        .shows("ring of stealth");
}

#[test]
fn a_declined_insight_waits_in_the_list_of_things_to_read() {
    let mut player = Player::new(QUIET);
    let (scroll, ring) = (player.give("identify"), player.give("stealth"));
    player.press(&format!("r {scroll} esc")).shows("Press r when you want").press("r").shows("Identify an item");
    player.press(&format!("enter {ring}")).shows("ring of stealth").shows("Turn 1 ");
}

#[test]
fn a_nickname_in_any_script_sticks() {
    let mut player = Player::new(QUIET);
    let potion = player.give("poison");
    player.press(&format!("c {potion} я д enter i")).shows("potion called яд");
}

#[test]
fn the_stall_opens_on_arrival_and_says_what_cannot_be_afforded() {
    let config = "gold.room_chance = 0\nmerchant = { every = 1, staples = 'ration', min_price = 70, identify_fee = 0 }";
    let mut player = Player::new(&format!("{QUIET}{config}"));
    let (ring, stall) =
        (player.give("stealth"), player.resize(120, 36).press("& r").view().chart().find(Tile::Stall).unwrap());
    player.click_cell(stall).shows("The merchant").press("a").shows("That costs 70 gold");
    player.press(&format!("end enter {ring}")).shows("The merchant").press("esc").shows("ring of stealth");
}

#[test]
fn the_same_keys_twice_never_buy_a_second_thing() {
    let config = "gold.room_chance = 0\nmerchant = { every = 1, staples = ['ration', 'healing'], min_price = 0, price_percent = 0 }";
    let mut player = Player::new(&format!("{QUIET}{config}"));
    let stall = player.resize(120, 36).press("& r").view().chart().find(Tile::Stall).unwrap();
    player.click_cell(stall).press("a a enter").shows("sold").shows("You buy a ration").lacks("You buy a potion");
    player.press("b").shows("You buy a potion of healing");
}

#[test]
fn a_letter_that_is_bound_for_lists_steers_them_and_uses_no_item() {
    let mut player = Player::new(&format!("{QUIET}player.kit = ['healing', 'poison']\nkeys.menu.down = 'a'"));
    player.press("q a").shows("Drink what?").shows("Turn 0 ").press("enter").shows("You drink the potion of poison");
}

#[test]
fn a_blind_hero_can_fight_what_is_sensed_within_reach() {
    let mut player = Player::new(MOLES);
    let potions = [player.give("monster_detection"), player.give("blindness")];
    player.summon_mole().press(&format!("q {} q {} tab", potions[0], potions[1])).shows("the mole").shows("Turn 4 ");
}

#[test]
fn a_bolt_that_comes_back_says_so_and_an_empty_wand_needs_no_aim() {
    let mut player = Player::new(&format!(
        "{QUIET}player = {{ hp = 500, kit = 'fire' }}\nitems.fire = {{ charges = 1, range = 60 }}"
    ));
    player.press("z a l enter m").shows("The bolt bounces back at you!").press("esc z a").shows("no charges left");
}
