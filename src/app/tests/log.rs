//! The log pane, the log screen, and the way from a line to its moment.

use ratatui::style::Modifier;

use super::*;
use crate::screen::MouseTarget;

impl Player {
    /// Drops a ration and picks it up. Each time adds two messages, which the log does not fold.
    fn drop_and_take(&mut self, times: usize) -> &mut Self {
        let ration = "ration".parse().ok();
        let (slot, _) = self
            .view()
            .pack()
            .find(|(_, item)| item.kind == ration)
            .unwrap();
        for _ in 0..times {
            self.press(&format!("d {} g", slot.0));
        }
        self
    }

    /// Returns the text of the row of the log screen that the cursor is on.
    fn chosen_line(&self) -> String {
        let is_chosen = |y: &u16| Some(self.buffer()[(2, *y)].bg) == self.theme().selected.bg;
        let y = (0..self.buffer().area.height).find(is_chosen).unwrap();
        self.rows()[usize::from(y)]
            .trim_matches(['│', '┃', '›', ' '])
            .to_owned()
    }

    /// Returns the rows between the status line and the log pane: the map and the stats bar.
    fn map_rows(&self) -> Vec<String> {
        let is_above_log =
            |&y: &u16| self.renderer.target_at(Position::new(0, y)) != MouseTarget::LogPane;
        let rows_above_log = (0..self.buffer().area.height)
            .take_while(is_above_log)
            .count();
        self.rows()[1..rows_above_log].to_vec()
    }
}

/// Returns a player whose log has 81 lines: the welcome, and one for each of 80 turns.
fn with_long_log() -> Player {
    let mut player = Player::new(&format!("{QUIET_AMULET}player.kit = 'ration'"));
    player.drop_and_take(40);
    player
}

#[test]
fn the_scrollback_moves_by_line_page_end_and_wheel() {
    let mut player = with_long_log();
    player
        .press("m")
        .shows("line 81 of 81")
        .shows("┃")
        .lacks("Welcome");
    // At this size, a page is 20 lines, and a notch of the wheel 3.
    player
        .press("up k")
        .shows("line 79 of 81")
        .press("pgup")
        .shows("line 59 of 81");
    player
        .press("home")
        .shows("line 1 of 81")
        .shows("Welcome, Ada")
        .press("up")
        .shows("line 1 of 81");
    player
        .mouse(MouseAction::WheelDown, Position::ORIGIN)
        .shows("line 4 of 81")
        .lacks("Welcome");
    player
        .press("end pgdn")
        .shows("line 81 of 81")
        .press("esc")
        .shows("Turn 80");
}

#[test]
fn search_follows_the_typing_and_steps_through_matches_both_ways() {
    let mut player = with_long_log();
    // A "d" is in the 40 lines of dropping, and in the welcome.
    player
        .press("m / D")
        .shows("match 1 of 41")
        .press("r o p")
        .shows("match 1 of 40");
    assert_eq!(player.chosen_line(), "79 You drop a ration.");
    let highlighted = player.text_where(|cell| cell.modifier.contains(Modifier::REVERSED));
    assert!(highlighted.ends_with("dropdropdrop"));

    player.press("enter n n").shows("match 3 of 40");
    assert_eq!(player.chosen_line(), "75 You drop a ration.");
    player.press("N N N").shows("match 40 of 40");
    assert_eq!(player.chosen_line(), "1 You drop a ration.");

    player
        .press("/ x y z")
        .shows("no match")
        .press("esc")
        .lacks("Search:")
        .shows("line 2 of 81");
}

#[test]
fn filters_keep_one_kind_and_the_marks_of_floors() {
    let mut player = Player::new(MOLES);
    // The mole hits as it arrives, and after each wait. Tab then steps through the filters:
    // combat, gold, items, danger and all.
    player
        .summon_mole()
        .press(". . . m")
        .shows("The mole hits you for 1. ×4")
        .shows("You read");
    player
        .press("tab")
        .shows("The mole hits")
        .shows("Welcome")
        .lacks("You read")
        .lacks("thin air");
    player
        .press("tab")
        .shows("line 1 of 1")
        .press("tab")
        .shows("You read")
        .lacks("The mole hits");
    player
        .press("tab")
        .shows("thin air")
        .shows("The mole hits")
        .lacks("You read")
        .press("tab")
        .shows("You read");
}

#[test]
fn new_messages_do_not_pull_away_a_reader_who_has_scrolled_back() {
    let mut player = with_long_log();
    // These rows are the text of the log pane.
    let pane = |player: &Player| player.rows()[20..23].to_vec();
    let before = pane(
        player
            .press("[ [ [ [")
            .shows("4 newer")
            .shows(" 76 You pick up"),
    );
    assert_eq!(pane(player.drop_and_take(1).shows("6 newer")), before);
    player
        .press("] ] ] ] ] ]")
        .lacks("newer")
        .drop_and_take(1)
        .shows(" 84 You pick up");
}

#[test]
fn resizing_keeps_the_place_in_the_scrollback_and_in_the_pane() {
    let mut player = with_long_log();
    let line = player.press("[ [ [ [ [ [ m pgup up").chosen_line();
    for (width, height) in [(40, 12), (130, 45), (10, 3), (80, 24)] {
        player.resize(width, height);
        assert!(
            width < 40 || player.chosen_line() == line,
            "{width} x {height}"
        );
    }
    player
        .press("esc")
        .resize(120, 36)
        .shows("6 newer")
        .shows(" 74 You pick up")
        .lacks(" 75 You");
}

#[test]
fn a_turn_that_overflows_the_pane_says_how_much_and_long_lines_wrap() {
    let mut player = Player::new(&format!("{MOLES}layout.log_lines = 1"));
    player
        .summon_mole()
        .shows("+1 more")
        .resize(40, 12)
        .press("m home")
        .shows("Welcome, Ada. The Orb of Zot")
        .shows("on this floor.");
}

#[test]
fn a_line_leads_to_the_map_as_it_was_shown_then() {
    let mut player = Player::new(&format!("{QUIET_AMULET}player.kit = 'ration'"));
    player.resize(120, 36).press("o").drop_and_take(1);
    let then = player.map_rows();
    let turn = player.turn();
    let lines_then = player.app.state.run().log().entries().len();
    player.press("o o o o & j 2 enter o");
    let now = player.map_rows();
    assert_ne!(now, then);

    player
        .press("m home")
        .press(&"down ".repeat(lines_then - 1))
        .press("enter")
        .shows("Looking back");
    assert_eq!(player.map_rows(), then);
    player
        .press("left")
        .shows(&format!("Turn {} ", turn - 1))
        .press("right");
    assert_eq!(player.map_rows(), then);
    player
        .press("> ")
        .shows("Depth 2")
        .press("t 0 enter")
        .shows("Turn 0 ")
        .press("end");
    assert_eq!(player.map_rows(), now);
    player
        .press("esc")
        .shows(&format!("line {lines_then} of"))
        .press("esc");
    assert_eq!(player.map_rows(), now, "looking back changes nothing");
}

#[test]
fn the_death_screen_can_answer_what_killed_me() {
    let mut player = Player::new(MOLES);
    // The mole takes 1 of the 20 HP as it arrives, and 1 after each wait.
    player
        .summon_mole()
        .press(&". ".repeat(19))
        .shows("You have died")
        .shows("Killed by a mole on floor 1");
    player
        .press("m enter")
        .shows("HP 0/20")
        .press("left")
        .shows("HP 1/20")
        .press("esc esc")
        .shows("You have died");
}

#[test]
fn refusals_and_unbound_keys_stay_out_of_the_log() {
    let mut player = Player::new(QUIET_AMULET);
    assert_eq!(
        player.press("é").status(),
        "The key é is not bound. Press ? for help."
    );
    player
        .press("g")
        .shows("nothing here")
        .press("z")
        .shows("no wands")
        .press("m")
        .shows("line 1 of 1");
}

#[test]
fn each_turn_that_is_slept_through_has_its_own_moment() {
    let sleep = "items.sleep.effects = [{ type = 'inflict', condition = 'asleep', turns = 6 }]";
    let mut player = Player::new(&format!("{MOLES}{sleep}"));
    let scroll = player.summon_mole().give("sleep");
    // The mole hit once as it arrived. Reading and six turns of sleep give it seven more hits.
    player
        .press(&format!("r {scroll}"))
        .shows("You wake up.")
        .shows("HP 12/20 −7 ")
        .shows("Turn 8 ");
    player
        .press("m enter left")
        .shows("HP 13/20")
        .press("left left")
        .shows("HP 15/20")
        .shows("Turn 5 ");
}
