//! The key editor, and changes to the config while a run goes on.

use super::*;

impl Player {
    /// Opens the key editor from the dashboard, and chooses an action.
    fn edit_keys_of(&mut self, action: &str) -> &mut Self {
        self.press("esc").click_text("Keys").paste(action);
        self.press("enter")
    }
}

#[test]
fn the_editor_binds_a_key_and_keeps_the_files_comments() {
    let file = format!("# mine\n{QUIET_AMULET}\n[keys.game]\nlook = 'X' # habit\n");
    let mut player = Player::new(&file);
    player
        .edit_keys_of("wait")
        .press("enter f5")
        .shows("f5 is now bound to wait")
        .press("esc esc f5")
        .shows("Turn 1 ");
    assert_eq!(
        player.config_file(),
        format!("{file}wait = [\".\", \"5\", \"center\", \"f5\"]\n")
    );
}

#[test]
fn a_clash_is_shown_and_only_settled_when_asked() {
    let file = format!("{QUIET_AMULET}keys.game.look = ['X', 'x']\n");
    let mut player = Player::new(&file);
    player
        .edit_keys_of("wait")
        .press("down enter X")
        .shows("X is bound to look")
        .press("n");
    assert_eq!(player.config_file(), file);
    player
        .press("enter down enter X y esc esc X")
        .shows("Turn 1 ")
        .press(".")
        .shows("not bound")
        .press("x")
        .shows("Looking");
}

#[test]
fn the_editor_refuses_to_remove_the_last_way_out() {
    let mut player = Player::new(QUIET_AMULET);
    player
        .edit_keys_of("log close")
        .click_text("Remove its keys")
        .shows("no way out");
    assert_eq!(player.config_file(), QUIET_AMULET);
}

#[test]
fn a_clash_can_be_settled_by_a_swap_and_undone() {
    let mut player = Player::new(QUIET_AMULET);
    player
        .edit_keys_of("quaff")
        .press("down enter e")
        .shows("Swap: eat gets q")
        .press("s");
    assert!(
        player
            .config_file()
            .ends_with("quaff = [\"e\"]\neat = [\"q\"]\n")
    );
    player.press("ctrl-u").click_text("Undo").shows("Undone");
    assert_eq!(player.config_file(), QUIET_AMULET);
}

#[test]
fn an_undo_never_overwrites_a_later_edit() {
    let mut player = Player::new(QUIET_AMULET);
    let later = format!("{QUIET_AMULET}# later\n");
    player
        .edit_keys_of("wait")
        .press("enter f5 ctrl-u")
        .edit_config(&later)
        .click_text("Undo")
        .shows("Cannot undo");
    assert_eq!(player.config_file(), later);
}

#[test]
fn a_layout_applies_at_once_and_asks_before_it_removes_a_binding() {
    let mut player = Player::new(&format!("{QUIET_AMULET}keys.game.rest = 'f5'"));
    player
        .press("esc")
        .click_text("Keys")
        .press("enter enter enter");
    assert!(player.config_file().contains("rest = 'f5'"));
    player
        .press("enter")
        .click_text("WASD")
        .press("r esc esc ?")
        .shows("a @ d")
        .shows("A @ D");
    assert!(!player.config_file().contains("f5"));
}

#[test]
fn actions_that_have_lost_their_keys_are_counted_and_can_be_mended_in_a_row() {
    // These are the only keys of `quaff`, `read` and `eat`.
    let mut player = Player::new(&format!(
        "{QUIET_AMULET}keys.game = {{ help = 'q', log = 'r', menu = ['esc', 'e'] }}"
    ));
    player
        .shows("3 actions have no key")
        .press("esc")
        .click_text("Keys")
        .click_text("without a key");
    player
        .press("enter f5 enter f6 enter f7")
        .shows("Every action has a key");
    assert_eq!(player.app.state.config.problems, []);
}

#[test]
fn changed_rules_wait_for_the_menu_and_then_apply_to_new_rolls() {
    let gold = |amount: u32| {
        format!("{QUIET_AMULET}gold = {{ room_chance = 100, min = {amount}, max = {amount} }}")
    };
    let mut player = Player::new(&gold(7));
    player.edit_config(&gold(1000)).shows("rules differ");
    let next_stash = |player: &mut Player| {
        let before = player.view().hero().gold;
        for _ in 0..20 {
            let found = player.press("o").view().hero().gold - before;
            if found > 0 {
                return found;
            }
        }
        panic!("no gold was found");
    };
    // One press of explore may pick up several stashes.
    assert_eq!(next_stash(&mut player) % 7, 0);
    player
        .press("esc")
        .click_text("Apply the config")
        .shows("no longer ranked")
        .press("esc")
        .lacks("Apply the config");
    assert_eq!(next_stash(player.press("esc & j 2 enter")) % 1000, 0);
}

#[test]
fn the_menu_starts_a_new_run_with_another_ruleset_name_and_seed() {
    let mut player = Player::new(QUIET_AMULET);
    player
        .press(". esc")
        .click_text("New run")
        .click_text("Ruleset")
        .click_text("Orb")
        .shows("five-minute");
    player
        .click_text("Name")
        .press("B o enter")
        .click_text("Seed")
        .press("4 2 enter")
        .click_text("Start");
    player
        .shows("Welcome, Bo. The Orb of Zot")
        .press("esc")
        .shows("seed 42");
    player
        .click_text("New run")
        .click_text("Name")
        .press("A d a enter enter")
        .shows("Ada has a saved run")
        .press("n")
        .shows("Turn 1 ");
    player
        .press("esc")
        .click_text("Saved heroes")
        .click_text("Bo")
        .shows("Welcome, Bo")
        .shows("(amulet) differ");
}

#[test]
fn a_config_for_another_ruleset_is_no_error_in_this_run() {
    let mut player = Player::new(QUIET_AMULET);
    player
        .edit_config("rules = 'orb'\nmonsters.marauder.hp = 5\nkeys.game.wait = 'f5'")
        .lacks("CONFIG ERROR");
    player
        .press("f5")
        .shows("Turn 1 ")
        .edit_config("rules = 'orb'\nmonsters.marauder.hpp = 5")
        .shows("CONFIG ERROR");
}
