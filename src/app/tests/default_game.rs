//! The game that players get, with none of its rules changed, played from the keyboard.

use super::*;
use crate::app::mode::Next;
use crate::text::capitalized;

const DEFAULT_GAME: &str = "rules = 'undercroft'\n";

#[test]
fn each_class_can_be_chosen_and_has_a_card_a_sheet_and_a_pack() {
    let mut player = Player::new(DEFAULT_GAME);
    let classes = player.view().rules().classes.values();
    let names: Vec<String> = classes.map(|class| class.name.clone()).collect();
    assert!(names.len() > 1);

    for (row, name) in names.iter().enumerate() {
        player.press("C home").press(&"down ".repeat(row));
        player
            .press("enter")
            .shows(&format!("╭ {} ", capitalized(name)))
            .shows("C choose another class");
        player
            .press(". C")
            .shows(&format!("Ada the {name}"))
            .shows("Powers");
        player.press("esc i").shows("Pack: ").press("esc");
        player = Player::new(DEFAULT_GAME);
    }
}

#[test]
fn a_careless_run_ends_on_a_page_that_leads_to_its_log_and_to_practice() {
    let mut player = Player::new(DEFAULT_GAME);
    player.press("& j 9 enter");
    // Esc closes any question or shop, so the hero only explores, fights and waits.
    for key in ["o", "tab", "."].into_iter().cycle().take(3000) {
        if player.app.state.run().is_over() {
            break;
        }
        if player.app.has_screen_open() {
            player.press("esc");
        }
        if player.view().is_hero_marked() {
            // No warning keeps this hero from staying on a marked cell.
            player.app.follow(Next::ActAnyway(Action::Wait));
            player.draw();
        } else {
            player.press(key);
        }
    }

    player.shows("You have died").shows("Score ");
    player.press("m enter").shows("Looking back").shows("HP 0/");
    player.press("home p").shows("PRACTICE").shows("Turn 0 ");
    player.press("Q").lacks("PRACTICE").shows("Looking back");
}
