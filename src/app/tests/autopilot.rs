//! The autopilot from the keyboard: what it says, and how to overrule it.

use ratatui::style::Modifier;

use super::*;
use crate::rules::TerrainRole;

impl Player {
    /// Presses the explore key until it has nothing left to do.
    fn explore_all(&mut self) -> &mut Self {
        for _ in 0..80 {
            if !self.has("is left to explore") && !self.has("All is explored") {
                self.press("o");
            }
        }
        self
    }

    /// Puts a mole beside the hero, and gives it a condition with a wand.
    fn summon_and_zap_mole(&mut self, wand: &str) -> &mut Self {
        let wand = self.give(wand);
        self.summon_mole().press(&format!("z {wand} enter"))
    }
}

#[test]
fn what_strikes_unseen_is_marked_and_fought_and_stops_every_task() {
    let mut player = Player::new(MOLES);
    player
        .summon_and_zap_mole("invisibility")
        .shows("Something hits you");
    let turn = player.turn();
    let place = player.place_of_cell(player.view().unseen_attacker().unwrap());
    assert_eq!(player.buffer()[place].symbol(), "?");
    for key in ["o", "o", "Z", "Z"] {
        player.press(key).shows("that you cannot see");
        assert_eq!(player.turn(), turn);
    }
    let pos = player.view().pos();
    player.press("tab");
    assert_eq!(player.turn(), turn + 1);
    assert_eq!(player.view().pos(), pos);
}

#[test]
fn a_second_press_goes_on_past_a_sleeper() {
    let mut player = Player::new(
        "rules = 'orb'\nui.hints = false\nai = { wake_chance = 0, mean_wake_chance = 0 }\nspawn.asleep_chance = 100",
    );
    for _ in 0..20 {
        if player.view().enemies().is_empty() {
            player.press("o");
        }
    }
    let turn = player.turn();
    player.press("o").shows("Press o again to go on.");
    assert_eq!(player.turn(), turn);
    assert!(player.press("o").turn() > turn);
}

#[test]
fn exploring_says_what_it_has_left_and_why() {
    let mut player = Player::new(&format!(
        "{QUIET_AMULET}player = {{ kit = 'mace', pack_slots = 1 }}"
    ));
    player.explore_all().shows("that your pack has no room for");
}

#[test]
fn only_the_chosen_classes_are_picked_up_and_what_is_dropped_stays() {
    let mut player = Player::new(&format!(
        "{QUIET_AMULET}ui.pick_up = []\nplayer.kit = ['mace', 'ration']"
    ));
    let spot = player.press("d b").view().pos();
    player
        .resize(120, 36)
        .explore_all()
        .shows("Nothing is left")
        .click_cell(spot);
    assert_eq!(player.view().pos(), spot);
    assert_eq!(player.view().pack().count(), 1);
    assert!(player.view().loot().count() > 1);
}

#[test]
fn on_an_explored_floor_one_press_goes_down() {
    Player::new(QUIET_AMULET)
        .explore_all()
        .press(">")
        .shows("Depth 2");
}

#[test]
fn the_map_and_look_tell_of_the_stairs_under_an_item() {
    let mut player = Player::new(&format!("{QUIET_AMULET}player.kit = 'ration'"));
    assert_eq!(
        player.view().known_map().tile(player.view().pos()).role,
        TerrainRole::StairsUp
    );
    let stairs = player.view().pos();
    player
        .press("d a x")
        .shows("Ration")
        .shows("stairs up")
        .press("esc h");
    let cell = &player.buffer()[player.place_of_cell(stairs)];
    assert_eq!(cell.symbol(), "<");
    assert!(cell.modifier.contains(Modifier::REVERSED));
}

#[test]
fn find_leads_back_to_a_thing_on_another_floor() {
    let mut player = Player::new(&format!(
        "{QUIET_AMULET}dungeon.ascend = 'always'\nplayer.kit = 'shuriken'"
    ));
    let spot = player.press("d a").view().pos();
    player
        .explore_all()
        .press(">")
        .shows("Depth 2")
        .press("ctrl-f s h u r")
        .shows("floor 1")
        .press("enter");
    assert_eq!(player.view().depth(), 1);
    assert_eq!(player.view().pos(), spot);
}

#[test]
fn discoveries_list_the_unknown_kinds_and_the_monsters_met() {
    let mut player = Player::new(QUIET_AMULET);
    player
        .resize(120, 60)
        .press("D")
        .shows("Not yet known")
        .shows("create monster")
        .lacks("Monsters met")
        .press("esc");
    player
        .press("& m b a t enter h enter D")
        .shows("Monsters met")
        .shows("B bat");
}
