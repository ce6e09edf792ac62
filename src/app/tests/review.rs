//! The questions that a player brings to the log, and to a death.

use super::*;
use crate::app::mode::Next;
use crate::app::modes::replay;
use crate::config::check_stored_rules;
use crate::rules::Hue;
use crate::session::{self, OpenedRecording, Run};
use crate::store::scores::Scores;

impl Player {
    fn type_in(&mut self, text: &str) -> &mut Self {
        for c in text.chars() {
            if c == ' ' {
                self.press("space");
            } else {
                self.press(&c.to_string());
            }
        }
        self
    }

    fn search(&mut self, query: &str) -> &mut Self {
        self.press("/").type_in(query).press("enter")
    }

    fn jump_to_floor(&mut self, depth: u32) -> &mut Self {
        self.app
            .state
            .act(Action::Cheat(Cheat::Jump(depth)))
            .unwrap();
        self.settle()
    }

    /// Explores the floor, and returns the gold that was found.
    fn gather_gold(&mut self) -> u64 {
        let before = self.view().hero().gold;
        self.press(&"o ".repeat(30));
        self.view().hero().gold - before
    }

    /// Loads Ada's run as the next start would.
    fn saved_run(&self) -> Run {
        session::load(&self.app.state.data, "Ada", check_stored_rules)
            .run
            .unwrap()
    }

    /// Returns every file in the data folder, with its content.
    fn files(&self) -> Vec<(std::path::PathBuf, Vec<u8>)> {
        let mut files = Vec::new();
        let mut paths = vec![self.folder.path().to_owned()];
        while let Some(path) = paths.pop() {
            match path.read_dir() {
                Ok(entries) => paths.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => files.push((path.clone(), std::fs::read(path).unwrap_or_default())),
            }
        }
        files.sort();
        files
    }
}

/// Starts a run in a dungeon that holds gold and nothing else.
fn treasure_hunter(more: &str) -> Player {
    let empty =
        "gold.room_chance = 100 \n loot = { tries = 0, food_every = 0 } \n merchant.every = 0";
    Player::new(&format!(
        "{QUIET_AMULET}{empty} \n dungeon.treasure_room_chance = 0 \n {more}"
    ))
}

/// Returns a player whom the mole has killed on turn 20, with a potion of healing in the pack.
fn killed_player() -> Player {
    let mut player = Player::new(MOLES);
    player
        .summon_mole()
        .press(&". ".repeat(19))
        .shows("You have died");
    player
}

#[test]
fn a_search_adds_up_the_gold_of_a_floor_and_is_kept_in_the_history() {
    let mut player = treasure_hunter("");
    let [on_3, on_4, on_5] = [3, 4, 5].map(|depth| player.jump_to_floor(depth).gather_gold());
    assert!(on_3 > 0 && on_4 > 0 && on_5 > 0);
    player
        .press("m")
        .search("kind:gold floor:4")
        .shows(&format!(", {on_4} gold found"))
        .shows("floor 4 ·");
    player
        .press("&")
        .shows("Only:")
        .lacks("You come down")
        .press("&")
        .shows("You come down");
    player
        .search("floor:3..4")
        .shows(&format!(", {} gold found", on_3 + on_4));
    player
        .press("/ up up")
        .shows("kind:gold floor:4")
        .press("down")
        .shows("floor:3..4")
        .press("down esc");
    player
        .press("end <")
        .shows("floor 5 ·")
        .press("<")
        .shows("floor 4 ·")
        .press(">")
        .shows("floor 5 ·");
}

#[test]
fn a_dropped_ring_is_found_by_the_name_that_was_learnt_later() {
    let mut player = treasure_hunter("");
    let ring = player.jump_to_floor(3).give("stealth");
    player
        .press(&format!("d {ring}"))
        .jump_to_floor(5)
        .press("m")
        .search("stealth")
        .shows("no match")
        .press("esc");
    let twin = player.give("stealth");
    let scroll = player.give("identify");
    player
        .press(&format!("r {scroll} {twin} m"))
        .search("stealth drop")
        .shows("match 1 of 1")
        .shows("floor 3 ·");
    player
        .press("enter")
        .shows("Depth 3")
        .press("x")
        .shows(" ring ")
        .shows("You do not know what it does");
    player
        // Each capital moves the cursor several cells, so this ends far from what is known.
        .press("L L L L L L L L L L K K K")
        .shows("Unexplored");
}

#[test]
fn a_death_can_be_reviewed_and_practised_without_touching_a_file() {
    let mut player = killed_player();
    player
        .resize(80, 60)
        .shows("Left unused")
        .shows("Potion of healing")
        .shows("(0 HP left)")
        .shows("= mole");
    let files = player.files();
    let scores = Scores::read(&player.app.state.data).runs;
    let summary =
        std::fs::read_to_string(player.app.state.data.summary_path(&scores[0].stem)).unwrap();
    assert!(
        ["Left unused", "The pack", "Floors"]
            .iter()
            .all(|title| summary.contains(title)),
        "{summary}"
    );

    player
        .press("m enter left i")
        .shows("The pack at turn 19")
        .shows("potion of healing")
        .press("esc");
    player
        .press("x")
        .shows("Mole, hunting")
        .shows("It could kill you in 1 hit")
        .press("esc esc");
    player
        .press("p")
        .shows("PRACTICE")
        .shows("HP 1/20")
        .press("q enter");
    assert!(player.view().hero().hp > 1);
    assert_eq!(player.turn(), 20);
    player.press("m home p").shows("Turn 0 ").shows("HP 20/20");
    player
        .press("Q")
        .shows("line ")
        .press("esc")
        .shows("You have died")
        .lacks("PRACTICE");
    assert!(player.files() == files, "practice touches no file");
}

#[test]
fn practice_on_an_earlier_run_leaves_the_saved_one_as_it_was() {
    let mut player = killed_player();
    let request = RunRequest {
        wants_new_run: true,
        ..RunRequest::with_ruleset("Ada", "orb")
    };
    player.app.follow(Next::Launch(request));
    player
        .press(". . . m p")
        .shows("still being played")
        .press("esc esc");
    let files = player.files();
    player
        .press("esc")
        .click_text("Scores")
        .shows("Killed by a mole")
        .press("enter")
        .shows("Log of Ada");
    player
        .press("p . ")
        .shows("You have died")
        .shows("practice")
        .press("esc")
        .click_text("Leave practice");
    player
        .shows("Log of Ada")
        .press("esc esc esc")
        .shows("Turn 3 ");
    assert!(player.files() == files);
    player.press(".");
    assert_eq!(player.saved_run().view().turn(), 4);
}

#[test]
fn a_recording_of_the_release_says_what_it_lacks_and_can_be_played_on() {
    let mut player = Player::new(QUIET);
    let folder = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/fixtures/v1/data/recordings"
    );
    let first_file = std::fs::read_dir(folder).unwrap().next().unwrap().unwrap();
    let opened = OpenedRecording::open(&first_file.path()).unwrap();
    let playback = replay(opened, &player.app.state);
    player.app.follow(Next::open(playback));

    player
        .press("space t 5 0 enter i")
        .shows("did not record the pack")
        .press("esc p")
        .shows("from turn 50");
    player.press("i").shows("mace");
}

#[test]
fn a_query_that_cannot_be_read_says_so_and_stays_open() {
    let mut player = Player::new(QUIET_AMULET);
    player
        .press("m")
        .search("you floor:x")
        .shows("At character 11: it needs a number");
    player
        .press("backspace 1 enter")
        .lacks("At character")
        .shows("no match")
        .press("esc")
        .shows("Turn 0");
}

#[test]
fn misses_and_whatever_a_rule_names_are_hidden_until_asked_for() {
    let config = format!("{MOLES}[[log.rules]] \n match = 'scroll' \n hide = true");
    let mut player = Player::new(&config.replace("level = 100", "level = 100, armor = 100"));
    // The two lines about the scroll are hidden. The mole hits as it arrives, and after each
    // miss.
    player
        .summon_mole()
        .press("tab tab m")
        .shows("You miss")
        .lacks("scroll")
        .shows("(2 hidden)")
        .shows("(17 HP left)");
    player
        .press("x")
        .lacks("You miss")
        .press("H")
        .shows("You miss")
        .shows("scroll");

    let rows = player.press("esc").rows();
    let below_status_line = &rows[1..];
    assert!(
        below_status_line
            .iter()
            .all(|row| !row.contains("You miss"))
    );
}

#[test]
fn a_rule_colours_a_line_and_stops_the_autopilot() {
    let mut player =
        treasure_hunter("[[log.rules]] \n match = 'kind:gold' \n color = 'magenta' \n stop = true");
    while player.view().hero().gold == 0 {
        player.press("o");
    }
    let run = player.app.state.run();
    let last = &run.log().entries().last().unwrap().message;
    assert!(last.text.ends_with(" gold."));
    assert_eq!(last.step, run.step());

    let magenta = player.theme().hue(Hue::Magenta).fg;
    let magenta_text = player.text_where(|cell| Some(cell.fg) == magenta);
    assert!(magenta_text.contains("You find"));
}

#[test]
fn a_bad_query_in_the_config_is_an_error_with_its_place() {
    let loaded = ConfigSources::default().load_text("[[log.rules]]\nmatch = 'gold|'\nhide = true");
    let error = loaded.errors().next().unwrap().to_string();
    assert!(
        error.contains(":2:") && error.contains("character 6"),
        "{error}"
    );
}

#[test]
fn notes_take_no_turn_and_lines_can_be_copied_or_written() {
    let mut player = Player::new(QUIET_AMULET);
    player.press(". ;").paste("ring\x1b[2J here");
    player
        .press("enter")
        .shows("Turn 1 ")
        .press("m ;")
        .type_in("two")
        .press("enter")
        .shows("line 3 of 3");
    let lines = "     1 Note: ring[2J here\n     1 Note: two\n";
    player
        .press("v up")
        .shows("Selected: 2 lines")
        .press("y")
        .shows("Copied 2 lines");
    assert_eq!(player.app.state.requests.copy.as_deref(), Some(lines));

    player
        .press("&")
        .type_in("kind:note")
        .press("enter w enter")
        .shows("Wrote 2 lines");
    assert_eq!(
        std::fs::read_to_string(player.folder.path().join("logs/log-1.txt")).unwrap(),
        lines
    );
    player
        .press("w ctrl-u")
        .type_in("log-1.txt")
        .press("enter")
        .shows("Cannot write");
    assert_eq!(player.saved_run().log(), player.app.state.run().log());
}
