//! Powers, perks, terrain and shrines, from the keyboard.

use super::*;
use crate::autopilot::{AutoTask, Autopilot, StopReason};
use crate::grid::Dir;

/// A class with a power, a perk, a monster that announces its blow, and some special terrain.
pub(super) const KNIGHT: &str = "
growth = { default_class = 'knight', perk_every = 2, perk_choices = 3, cells_per_recharge = 0 }
stealth.range = 6
[classes.knight]
description = 'Slow to anger.'
abilities = [{ name = 'smite', trigger = 'use', range = 3, cooldown = 10, effects = [{ type = 'damage', amount = 7 }] }]
[perks.roar]
description = 'Heard far and wide.'
abilities = [{ trigger = 'use', shape = 'user', cooldown = 5, effects = [{ type = 'inflict', condition = 'shielded', turns = 1 }] }]
[monsters.brute]
glyph = 'B'
hp = 100
damage = 1
weight = 0
abilities = [{ name = 'slam', trigger = 'use', windup = 2, cooldown = 50, effects = [{ type = 'damage', amount = 1 }] }]
[terrain.embers]
glyph = '~'
traits = ['hot']
on_enter = [{ type = 'damage', amount = 3 }]
[terrain.shut_gate]
layer = 'surface'
glyph = '+'
blocks = ['sight']
[terrain.open_gate]
layer = 'surface'
glyph = '-'
closes_to = 'shut_gate'
[terrain.altar]
layer = 'surface'
role = 'landmark'
glyph = '_'
offers = [{ name = 'vigor', price = 0, effects = [{ type = 'gain_max_hp', amount = 5 }] }]
";

pub(super) fn knight() -> Player {
    Player::new(&format!("{QUIET_AMULET}{KNIGHT}"))
}

impl Player {
    /// Returns the key for a step onto open floor.
    fn key_to_open_floor(&self) -> String {
        let is_open = |&dir: &Dir| self.view().is_safe_ground(self.view().pos().step(dir));
        let dir = Dir::STRAIGHT.into_iter().find(is_open).unwrap();
        self.app.state.key_name(GameCommand::Move(dir)).unwrap()
    }

    /// Puts a monster beside the hero, as a wizard does. Returns the key that leads there.
    pub(super) fn place_monster(&mut self, name: &str) -> String {
        let step_key = self.key_to_open_floor();
        self.press("& m")
            .paste(name)
            .press(&format!("enter {step_key} enter"));
        step_key
    }

    /// Puts terrain beside the hero, as a wizard does. Returns the key that leads there.
    pub(super) fn place_terrain(&mut self, name: &str) -> String {
        let step_key = self.key_to_open_floor();
        self.press("& t")
            .paste(name)
            .press(&format!("enter {step_key} enter esc"));
        step_key
    }
}

#[test]
fn a_card_names_the_class_until_the_first_action() {
    knight()
        .shows("Knight")
        .shows("Slow to anger.")
        .shows("C choose another class")
        .press(".")
        .lacks("Slow to anger.");
}

#[test]
fn a_power_is_aimed_and_a_refusal_costs_nothing() {
    let mut player = knight();
    player
        .shows("smite ready")
        .lacks("a power")
        .press("a enter")
        .shows("cannot aim at yourself")
        .press("esc");
    player.shows("Turn 0 ").place_monster("brute");
    player
        .shows("a power")
        .press("a")
        .shows("Brute")
        .press("a")
        .shows("Turn 1 ")
        .shows("smite 0%")
        .lacks("a power");
    // The brute has 100 HP, and smite does 7.
    assert_eq!(player.view().enemies()[0].health_percent, 100 - 7);
    player.press("a").shows("Turn 1 ").lacks("enter use");
}

#[test]
fn a_perk_waits_on_the_dashboard_until_it_is_asked_for() {
    let mut player = Player::new(&format!(
        "{QUIET_AMULET}{KNIGHT}[perks.roar.stats]\nsoak = 10"
    ));
    player
        .shows("XP 0%")
        .shows("stealth")
        .press("& l .")
        .shows("perk due")
        .shows("C perk");
    player
        .press("C")
        .shows("Heard far and wide.")
        .press("esc")
        .shows("perk due")
        .press("C a")
        .lacks("perk due");
    player
        .press("C")
        .shows("Ada the knight")
        .shows("Roar")
        .shows("Class and perks")
        .press("esc");
    player
        .press("a")
        .shows("Use which power?")
        .press("b")
        .shows("roar 0%");
}

#[test]
fn an_announced_blow_shows_without_a_sidebar_and_tab_does_not_walk_into_it() {
    let mut player = knight();
    let step_key = player.place_monster("brute");
    player.press(&step_key);
    for _ in 0..5 {
        if player.view().marked_cells().is_empty() {
            player.press(".");
        }
    }
    // The blow is two actions away, and one step escapes it, so one attack is safe.
    player.shows("brute ■■■□ slam!").press("tab");
    let turn = player.turn();
    player.shows("STEP AWAY");
    player.press("tab").shows("Pause, then press again");
    assert_eq!(player.turn(), turn);
    player.resize(120, 36).shows("STEP AWAY").shows("□ slam!");
}

#[test]
fn a_step_into_harm_asks_first() {
    let mut player = knight();
    let step_key = player.place_terrain("embers");
    player
        .press(&step_key)
        .shows("Step into the embers?")
        .press("enter")
        .shows("Turn 0 ");
    // Embers do 3 damage.
    player.press(&step_key).press("y").shows("HP 17/20");
}

#[test]
fn the_only_door_beside_the_hero_shuts_with_one_key() {
    let mut player = knight();
    player
        .press("O")
        .shows("Turn 0 ")
        .place_terrain("open gate");
    assert_eq!(
        player.press("O").shows("Turn 1 ").view().closable_doors(),
        []
    );
}

#[test]
fn a_shrine_opens_on_arrival_and_answers_once() {
    let mut player = knight();
    let step_key = player.place_terrain("altar");
    // Vigor adds 5 to the hero's 20 HP.
    player
        .press(&step_key)
        .shows("Altar")
        .shows("Vigor")
        .press("a")
        .shows("/25")
        .press("g")
        .lacks("Vigor");
}

#[test]
fn a_prize_that_wakes_a_pursuer_is_taken_only_when_confirmed() {
    let mut player = Player::new(&format!(
        "{QUIET_AMULET}dungeon.floors = 1\nclimb.pursuer = 'brute'\n{KNIGHT}"
    ));
    for _ in 0..60 {
        if !player.has("Take the Amulet") {
            player.press("o");
        }
    }
    player.shows("Take the Amulet of Yendor?").press("n");
    assert!(!player.view().hero().has_prize);
    assert!(player.press("g y").view().hero().has_prize);
}

#[test]
fn a_leap_is_first_aimed_away_from_the_enemy() {
    let mut player = Player::new(&format!(
        "{QUIET_AMULET}{}",
        KNIGHT.replace("{ type = 'damage', amount = 7 }", "{ type = 'leap' }")
    ));
    player.place_monster("brute");
    let view = player.press("a a").shows("Turn 1 ").view();
    // The brute was adjacent, and the leap has a range of 3.
    assert_eq!(view.enemies()[0].pos.distance(view.pos()), 4);
}

#[test]
fn the_autopilot_waits_for_gas_to_clear_from_its_goal() {
    let gas = "[terrain.fumes]\nlayer = 'gas'\nglyph = '%'\neach_turn = [{ type = 'damage', amount = 1 }]";
    let mut player = Player::new(&format!("{QUIET_AMULET}{KNIGHT}{gas}"));
    player.place_terrain("fumes");
    let (view, memory) = player.app.state.view_and_memory();
    let goal = view
        .pos()
        .neighbors()
        .into_iter()
        .find(|&pos| view.harm_at(pos).is_some())
        .unwrap();
    assert_eq!(
        Autopilot::begin(AutoTask::Travel(goal), view, memory).err(),
        Some(StopReason::HarmInTheWay)
    );

    // Asking again overrules the refusal.
    let (_, first_action) = Autopilot::begin(AutoTask::Travel(goal), view, memory).unwrap();
    assert_eq!(first_action, Action::Wait);
}
