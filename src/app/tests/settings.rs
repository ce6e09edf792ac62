//! The settings screen.

use super::*;
use crate::config::settings::ThemeName;

#[test]
fn a_setting_is_found_explained_changed_and_reset_and_the_comments_stay() {
    let file = format!("# mine\n{QUIET_AMULET}");
    let mut player = Player::new(&file);
    player
        .press("=")
        .paste("gold.max")
        .shows("A stash holds at most this much gold")
        .shows("Default: 125. Takes 0 to 1000000.");
    player
        .press("enter")
        .paste("*3")
        .press("enter")
        .shows("125 → 375")
        .shows("For new runs");
    assert_eq!(
        player.config_file(),
        format!("{file}\n[gold]\nmax = \"*3\"\n")
    );
    player
        .press("esc esc")
        .click_text("Apply the config")
        .press("= enter")
        .shows("gold.max")
        .click_text("125 → 375");
    player.click_text("Reset it").lacks("125 → 375");
    assert_eq!(player.config_file(), file);
    player.press("end enter").shows("Undone").shows("125 → 375");
}

#[test]
fn a_bad_value_is_explained_and_never_written() {
    let mut player = Player::new(QUIET_AMULET);
    player
        .press("= down enter")
        .shows("room_chance")
        .paste("min")
        .press("enter")
        .paste("500")
        .press("enter");
    player.shows("500 is above `gold.max`");
    assert_eq!(player.config_file(), QUIET_AMULET);
}

#[test]
fn a_monster_is_reached_by_browsing_and_a_word_is_chosen_from_a_list() {
    let mut player = Player::new(QUIET_AMULET);
    player
        .press("esc")
        .click_text("Settings")
        .click_text("monsters")
        .click_text("emu")
        .click_text("hp ");
    player
        .paste("+2")
        .press("enter")
        .shows("1d8 → 1d8+2")
        .press("esc")
        .shows("1 changed")
        .press("esc");
    player
        .paste("theme.name")
        .press("enter")
        .click_text("monochrome");
    assert_eq!(
        player.app.state.settings().theme.name,
        ThemeName::Monochrome
    );
}

#[test]
fn the_rules_that_differ_are_named() {
    let mut player = Player::new(QUIET_AMULET);
    player.edit_config(&format!(
        "{QUIET_AMULET}gold.max = 300\nmonsters.newt.base = 'bat'"
    ));
    player
        .shows("The rules differ in gold.max and monsters.newt.")
        .press("esc");
    player
        .mouse(MouseAction::Hover, player.place_of_text("Apply the config"))
        .shows("gold.max: 125 → 300");
}

#[test]
fn a_run_keeps_the_mods_that_the_form_gave_it() {
    let mut player = Player::new(QUIET_AMULET);
    player
        .press("esc")
        .click_text("New run")
        .click_text("Mods")
        .click_text("[ ] Easy")
        .click_text("[ ] Sprint");
    player
        .shows("[x] Easy")
        .press("esc")
        .shows("Easy + Sprint")
        .press("enter y");
    // Easy adds 10 to the 20 HP, and Sprint has six floors.
    assert_eq!(player.view().hero().max_hp, 30);
    assert_eq!(player.view().rules().dungeon.floors, 6);
    assert_eq!(player.app.state.run().identity.mods, ["easy", "sprint"]);
    player
        .edit_config(&format!("{QUIET_AMULET}\n"))
        .shows("Config reloaded.")
        .press("esc")
        .lacks("Apply the config");
}

#[test]
fn another_class_on_turn_0_keeps_the_dungeon_leaves_no_score_and_is_remembered() {
    let classes =
        "growth.default_class = 'knight'\nclasses = { knight = {}, monk.kit = 'ration' }\n";
    let mut player = Player::new(&format!("{QUIET_AMULET}{classes}"));
    player.press("C").click_text("Monk").lacks("abandon");
    let view = player.view();
    let data = &player.app.state.data;
    assert_eq!(view.class(), "monk".parse().ok());
    assert_eq!(view.pack().count(), 1);
    assert_eq!(view.setup().seed.number(), 1);
    assert!(!data.scores_path().exists());
    assert_eq!(data.last_class(), view.class());

    player
        .press(". esc")
        .click_text("New run")
        .click_text("Monk")
        .click_text("Knight")
        .press("enter y");
    assert_eq!(player.view().class(), "knight".parse().ok());
}

#[test]
fn plain_words_find_a_setting_and_the_figures_of_a_change_show_beside_it() {
    let newt = "monsters.newt = { glyph = 'n', hp = 10, damage = 3 }\n";
    let mut player = Player::new(&format!("rules = 'amulet'\nui.hints = false\n{newt}"));
    // The newt's 10 HP become 25 at 250%.
    player
        .press("=")
        .paste("monster health")
        .press("enter")
        .shows("spawn.hp_percent, now 100")
        .paste("250")
        .press("enter esc =")
        .paste("newt")
        .shows("25 HP, 3 damage")
        .press("enter")
        .shows("it has 25 HP");
}

#[test]
fn a_region_shows_its_figures_before_and_after_a_change() {
    let mut player = Player::new("ui.hints = false");
    player
        .press("=")
        .paste("regions.ossuary")
        .press("enter")
        .shows("gold in a")
        .lacks("→")
        .paste("money")
        .press("enter")
        .paste("0")
        .press("enter")
        .shows("→ 0 gold");
}

#[test]
fn the_palette_leads_to_the_key_editor() {
    let mut player = Player::new(QUIET_AMULET);
    player
        .press(":")
        .paste("keys")
        .press("enter")
        .shows("Layout");
}
