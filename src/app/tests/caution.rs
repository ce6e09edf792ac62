//! What is refused or cut short, because it looks like a mistake.

use super::*;
use crate::app::state::Alarm;

impl Player {
    /// Presses a key again and again, too fast to read a warning but slower than a held key.
    fn tap(&mut self, key: &str, times: usize) -> &mut Self {
        self.repeat_key(key, times, Duration::from_millis(200))
    }

    /// Presses a key, and returns the alarm that would drop the keys typed after it.
    fn alarm_after(&mut self, key: &str) -> Option<Alarm> {
        self.deliver_after(Input::Key(key.parse().unwrap()), PAUSE);
        self.app.state.requests.drop_keys.take()
    }
}

#[test]
fn keys_typed_ahead_are_dropped_at_the_first_hit_and_not_at_each() {
    let mut player = Player::new(MOLES);
    let scroll = player.give("create_monster");
    assert_eq!(
        player.press("r").alarm_after(&scroll),
        Some(Alarm::Startled)
    );
    assert_eq!(player.alarm_after("."), None);
}

#[test]
fn tapping_tab_stops_at_low_hp_and_a_pause_insists() {
    let mut player = Player::new(MOLES);
    // HP is low from 30% down, which is 6 of 20.
    player
        .summon_mole()
        .tap("tab", 40)
        .shows("HP 6/20")
        .shows("Pause, then press tab again");
    player
        .press("tab")
        .shows("HP 5/20")
        .tap("tab", 5)
        .shows("HP 5/20");
}

#[test]
fn resting_while_starving_takes_a_second_press() {
    let mut player = Player::new(
        "rules = 'amulet'\nspawn.count = 0\nui.hints = false\nhunger = { enabled = true, start = 100, weak = 150 }",
    );
    player
        .press("Z")
        .shows("press Z again to rest anyway")
        .press("Z")
        .shows("You are rested");
}

#[test]
fn a_step_onto_a_known_trap_is_refused_until_insisted_on() {
    let mut player =
        Player::new(&QUIET_AMULET.replace("hazards.trap_chance = 0", "hazards.trap_chance = 100"));
    player.resize(120, 36).press("& j 2 0 enter & r");
    let (trap, _) = player.view().traps()[0];
    for _ in 0..20 {
        if player.view().pos().distance(trap) > 1 {
            player.click_cell(trap);
        }
    }
    let toward_trap = GameCommand::Move(player.view().pos().toward(trap).unwrap());
    let key = player.app.state.key_name(toward_trap).unwrap();
    let turn = player.turn();

    player.tap(&key, 5).shows("That is a trap");
    assert_eq!(player.turn(), turn);
    assert!(player.press(&key).turn() > turn);
}

#[test]
fn an_ambush_ends_with_the_enemy_adjacent() {
    let mut player = Player::new(&MOLES.replace("level = 100", "level = 100, speed = 25"));
    player
        .press("W")
        .shows("No enemy is coming")
        .summon_mole()
        .press("W")
        .shows("next to you");

    // The mole is slow, so walking about leaves it a step behind.
    let gap = |player: &Player| player.view().enemies()[0].pos.distance(player.view().pos());
    for key in "hhhjjjlllkkkhhhlll".chars() {
        if gap(&player) < 2 {
            player.press(&key.to_string());
        }
    }
    assert_eq!(gap(&player), 2);
    assert_eq!(gap(player.press("W")), 1);
}
