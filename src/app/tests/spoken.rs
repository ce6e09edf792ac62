//! What the game says to someone who plays by ear.

use super::death_review::DEADLY_MOLE;
use super::listener::Listener;
use super::*;
use crate::rng::Rng;
use crate::speech::Occasion;

const QUESTIONS: [&str; 5] = ["E", "I", "p", "X", "v"];

/// A monster that stands still, and marks the cells around the hero three actions ahead.
const STAMPER: &str = "monsters.stamper = { glyph = 'S', hp = 500, damage = 0, weight = 0, traits = ['stationary', 'mean'], abilities = [
    { name = 'stamp', shape = 'blast', range = 6, radius = 2, windup = 3, effects = [{ type = 'damage', amount = 3 }] }] }";

#[test]
fn every_screen_is_read_in_plain_lines_and_works_with_letters() {
    let mut listener = Listener::new(QUIET);
    listener
        .hears("Welcome, Ada.")
        .hears("Safe steps: capital X.");
    for (keys, heard) in [
        ("C", "Mage"),
        (". C", "Strength"),
        ("i", "wielded"),
        ("i a", "Drop"),
        ("D", "ring of"),
        ("V", "Your gear"),
        ("M", "What you know of it"),
        ("x", "Looking."),
        ("? 3", "List the enemies in view: capital E."),
        (": w a i t", "Wait one turn"),
        ("= g o l d", "gold"),
        (";", "Write in the log."),
        ("m s w e l c o m e enter", "Turn 0: Welcome, Ada."),
        ("m enter", "Paused."),
        ("&", "h: Heal."),
        ("Q", "s: Save and exit."),
    ] {
        listener.press(keys).hears(heard);
        while listener.app.has_screen_open() {
            listener.press("esc");
        }
    }
    for row in [
        "New run",
        "Scores",
        "Recordings",
        "Keys",
        "Settings",
        "All commands",
    ] {
        listener.press("esc").choose(row);
        assert!(!listener.heard.is_empty(), "{row}");
        listener.press("esc esc");
        assert!(!listener.app.has_screen_open(), "{row}");
    }
    listener
        .press("o Q a")
        .hears("Gave up on floor 1")
        .hears("Play again: capital N.");
    listener.press("3 3 esc").choose("Scores").hears("Ada");
}

#[test]
fn the_same_keys_give_the_same_game_in_both_forms() {
    let config = "rules = 'undercroft'\nplayer.hp = 300\nui.step_delay = 0";
    let mut listener = Listener::new(config);
    let mut player = Player::new(config);
    let choices = [
        "o",
        "o",
        "tab",
        "tab",
        "tab",
        "tab",
        "h",
        "j",
        "k",
        "l",
        ".",
        "a enter",
        "E a a",
        "p a",
        "I a",
        "X",
        "v",
        "F",
        "x m enter",
        "q d",
        ">",
    ];
    let mut rng = Rng::new(7);
    for _ in 0..80 {
        let keys = choices[rng.below(choices.len())];
        listener.press(keys);
        player.press(keys);
        while player.app.has_screen_open() {
            listener.press("esc");
            player.press("esc");
        }
        assert_eq!(
            listener.app.state.run().scene(),
            player.app.state.run().scene(),
            "{keys}"
        );
    }
    assert_eq!(listener.app.state.run().log(), player.app.state.run().log());
    assert!(!player.view().tally().kills.is_empty());
}

#[test]
fn a_question_takes_no_turn_in_either_form() {
    let mut listener = Listener::in_the_open(QUIET);
    listener.summon("rat", 2);
    let step = listener.app.state.run().step();
    for question in QUESTIONS {
        assert!(!listener.ask(question).is_empty());
    }
    assert_eq!(listener.app.state.run().step(), step);

    let mut player = Player::new(QUIET);
    player.press("v").shows("Floor 1, level 1");
    player.press("X").shows("Safe: ").lacks("Floor 1, level 1");
    player.press("p").shows("stairs up, here");
    assert_eq!(player.app.state.run().step(), 0);
}

#[test]
fn nothing_is_told_of_what_the_hero_has_not_perceived() {
    let config = format!(
        "{QUIET}monsters.lurker = {{ glyph = 'L', hp = 5, damage = 1, weight = 0, traits = ['invisible', 'stationary'] }}"
    );
    let mut alone = Listener::in_the_open(&config);
    let mut among_secrets = Listener::in_the_open(&config);
    among_secrets.summon("lurker", 2);
    assert!(!among_secrets.heard.contains("urker"));

    let view = among_secrets.view();
    let mut unknown: Vec<Pos> = view.known_map().bounds().cells().collect();
    unknown.retain(|&pos| pos.distance(view.pos()) > 15);
    let state = &mut among_secrets.app.state;
    let mut summon = |pos: &&Pos| {
        let cheat = Cheat::Summon("zombie".parse().unwrap(), **pos);
        state.act(Action::Cheat(cheat)).is_some()
    };
    assert_eq!(unknown.iter().filter(&mut summon).take(3).count(), 3);
    among_secrets.listen(Occasion::Other);

    for question in QUESTIONS.into_iter().chain(["V", "M", "x l l"]) {
        assert_eq!(among_secrets.ask(question), alone.ask(question));
    }
}

#[test]
fn a_mark_is_told_with_the_steps_that_leave_it_and_those_that_do_not_yet() {
    let mut listener = Listener::in_the_open(&format!("{QUIET}{STAMPER}"));
    listener.summon("stamper", 2).hears("Stamper, 2 east");
    while !listener.view().is_hero_marked() {
        listener.press(".");
    }
    assert!(
        listener
            .heard
            .starts_with("You are on a mark. Marked for later: ")
    );
    listener.hears("Look out for the stamper's stamp!");
    listener.hears("Clear ground: ");
    listener
        .press("h")
        .hears("You are on a mark. Safe: ")
        .hears("Marked for later: ");
    while listener.view().hero().hp == listener.view().hero().max_hp {
        listener.press(".");
    }
    let hp = listener.view().hero().hp;
    listener.hears(&format!("{hp} health left."));
}

#[test]
fn a_listed_enemy_can_be_aimed_at_and_a_listed_place_travelled_to() {
    let mut listener = Listener::new(QUIET);
    let start = listener.view().pos();
    listener.press("o p").choose("stairs up");
    assert_eq!(listener.view().pos(), start);

    listener.press("j j");
    listener.summon("zombie", 2).summon("rat", 1);
    listener.press("E").choose("rat, 1 east").choose("Shove");
    listener.hears("It would hit the rat.");
    listener
        .press("E")
        .choose("zombie, 2 east")
        .hears("That reaches only");
}

#[test]
fn a_mark_that_could_kill_says_so() {
    for (damage, is_deadly) in [(5, false), (500, true)] {
        let config = format!(
            "{QUIET}monsters.mole = {{ glyph = 'm', hp = 500, damage = 0, weight = 0, traits = ['mean'], abilities = [{{ name = 'slam', windup = 1, effects = [{{ type = 'damage', amount = {damage} }}] }}] }}"
        );
        let mut listener = Listener::in_the_open(&config);
        listener.summon("mole", 1);
        while !listener.view().is_hero_marked() {
            listener.press(".");
        }
        assert_eq!(
            listener.heard.contains("could kill you"),
            is_deadly,
            "{}",
            listener.heard
        );
    }
}

#[test]
fn a_rest_at_full_health_names_the_harm_underfoot() {
    let mut listener = Listener::in_the_open(QUIET);
    listener.lay("poison_gas", 0).press("Z");
    listener.hears("You are in poison gas.").is_spared("rested");
}

#[test]
fn travel_that_an_enemy_cuts_short_says_so() {
    let mole =
        "monsters.mole = { glyph = 'm', hp = 500, damage = 1, weight = 0, traits = ['mean'] }";
    let mut listener = Listener::in_the_open(&format!("{QUIET}{mole}"));
    listener.cheat(Cheat::Reveal).summon("mole", 1).press("tab");
    listener
        .press("p")
        .choose("stairs down")
        .hears("One step only");
}

#[test]
fn a_quiet_step_says_a_short_line_at_most_and_exploring_one_line() {
    let mut listener = Listener::new(QUIET);
    listener.press(".");
    for step in "j k j k".split(' ') {
        let heard = &listener.press(step).heard;
        assert!(heard.lines().count() <= 1 && heard.len() < 80, "{heard}");
    }
    while !listener.heard.contains("to go down") {
        assert!(listener.view().turn() < 2000);
        assert_eq!(
            listener.press("o").heard.lines().count(),
            1,
            "{}",
            listener.heard
        );
    }
    listener.hears("Press greater than to go down.");
}

#[test]
fn the_choices_of_a_run_are_read_in_plain_lines() {
    let mut listener = Listener::in_the_open(&format!("{QUIET}merchant.every = 1"));
    listener.cheat(Cheat::LevelUp);
    listener.press("C").hears("Choose a perk.");
    listener.press("a").hears("You gain the perk");

    listener.give("enchantment").press("r").choose("scroll");
    listener.hears("Enchant what?").choose("mace");
    listener.hears("mace plus 2 to hit, plus 3 damage.");

    listener.lay("smith_shrine", 1).press("l");
    listener.hears("a: A rune on your weapon").press("esc");

    listener.cheat(Cheat::Reveal).press("p").choose("merchant");
    listener.hears("Door.").hears("You are not there yet.");
    while listener.heard.contains("not there yet") {
        listener.press("p").choose("merchant");
    }
    listener.hears("The merchant.").hears("a: ").press("esc");
    listener.press(">").hears("Which way down?").press("a");
    while listener.view().depth() == 1 {
        assert!(listener.view().turn() < 2000);
        if listener.press(">").heard.contains("Which way down?") {
            listener.press("a");
        }
    }
    listener.hears("You come down to floor 2.");
    listener.is_spared("Stairs up here");
}

#[test]
fn the_review_of_a_death_is_read_with_its_moments_and_the_bots_line() {
    let mut listener = Listener::new(DEADLY_MOLE);
    let view = listener.view();
    let mut beside = view.pos().neighbors().into_iter();
    let cell = beside.find(|&pos| view.is_safe_ground(pos)).unwrap();
    listener.cheat(Cheat::Summon("mole".parse().unwrap(), cell));
    while listener.view().outcome().is_none() {
        listener.press(".");
    }
    listener.hears("Review: capital W.").press("W").wait();
    listener.hears("Playing the last fight again.\n");
    assert_eq!(listener.heard.matches("Playing the last").count(), 1);
    listener.hears("you waited").hears("4 of 25 health. Mole, ");

    listener.press("h").hears("11 of 25 health.");
    assert_eq!(listener.heard.lines().count(), 1, "{}", listener.heard);
    listener.press("end").hears("Killed by a mole");
    listener.press("i").hears("potion").press("esc");
    listener.press("x").hears("Escape").press("esc");

    // The bot's line waits for the listener, and its start is told again for a step before it.
    listener.press("enter").wait().hears("Paused.");
    assert_eq!(listener.heard.matches("of 25 health").count(), 1);
    listener.press("h").hears("4 of 25 health.");
    listener.press("l").hears("Turn ");
    listener.press("esc p").hears("Playing on from turn");
}

#[test]
fn places_and_items_are_listed_only_once_they_are_known() {
    let mut listener = Listener::new(QUIET);
    assert!(!listener.ask("p").contains("stairs down"));
    let items_in_sight = listener.ask("I").lines().count();
    listener.cheat(Cheat::Reveal);
    assert!(listener.ask("p").contains("stairs down"));
    assert!(listener.ask("I").lines().count() > items_in_sight + 2);
}

#[test]
fn exploring_tells_all_that_it_picks_up_and_each_stair_once() {
    let mut listener = Listener::new(QUIET);
    let mut heard = String::new();
    while !heard.contains("to go down") {
        assert!(listener.view().turn() < 2000);
        heard += &listener.press("o").heard;
        assert!(listener.heard.matches(" gold.").count() <= 1, "{heard}");
    }

    let log = listener.app.state.run().log().entries();
    let pick_ups = log
        .iter()
        .filter(|entry| entry.message.text.starts_with("You pick up"));
    assert_eq!(heard.matches("You pick up").count(), pick_ups.count());
    assert!(heard.contains(", letter "), "{heard}");

    let finds = heard.split("You find ").skip(1);
    let sums = finds.filter_map(|rest| rest.split_once(" gold.")?.0.parse::<u64>().ok());
    assert_eq!(
        sums.sum::<u64>(),
        listener.app.state.run().scene().stats.gold
    );

    assert_eq!(
        heard.to_lowercase().matches("stairs down").count(),
        2,
        "{heard}"
    );
}

#[test]
fn the_health_that_is_left_comes_after_both_wounds_and_healing() {
    let mole = "monsters.mole = { glyph = 'm', hp = 500, damage = 3, level = 100, weight = 0, traits = ['mean'] }";
    let mut listener = Listener::in_the_open(&format!("{QUIET}{mole}"));
    listener.summon("mole", 1);
    while listener.view().hero().hp > 12 {
        listener.press(".");
    }
    listener.press("q").choose("healing");
    let hp = listener.view().hero().hp;
    assert!(
        listener.heard.starts_with("You drink"),
        "{}",
        listener.heard
    );
    listener.hears(&format!("The mole hits you for 3. {hp} health left."));
}

#[test]
fn a_miss_is_told_once_in_a_fight_unless_nothing_else_happens() {
    let config =
        "monsters.mole = { glyph = 'm', hp = 500, damage = 1, weight = 0, traits = ['mean'] }
player.hp = 500";
    let mut listener = Listener::in_the_open(&format!("{QUIET}{config}"));
    listener.summon("mole", 1);
    let mut misses = 0;
    for _ in 0..30 {
        misses += listener.press("tab").heard.matches("mole misses").count();
    }
    assert_eq!(misses, 1);
    let mut waits = 0..30;
    assert!(waits.any(|_| listener.press(".").heard == "The mole misses.\n"));
}

#[test]
fn a_kill_is_followed_by_the_next_enemy_or_the_end_of_the_fight() {
    let post =
        "monsters.post = { glyph = 'P', hp = 1, damage = 0, weight = 0, traits = ['stationary'] }";
    let mut listener = Listener::in_the_open(&format!("{QUIET}{post}"));
    listener.summon("post", 1).summon("post", 2);
    while !listener.heard.contains("dies") {
        listener.press("tab");
    }
    listener
        .hears("Post, 2 east.")
        .is_spared("No enemy")
        .press("tab");
    while !listener.heard.contains("dies") {
        listener.press("tab");
    }
    listener.hears("No enemy in view.");
}

#[test]
fn a_guardian_is_named_as_one_and_its_phases_are_counted() {
    let mut listener = Listener::in_the_open(&format!("{QUIET}player.hp = 900"));
    listener.summon("old_tallow", 1);
    let mut heard = listener.heard.clone();
    listener.hears("Old Tallow, a guardian, 1 east");
    while !heard.contains("phase 2 of 3") {
        assert!(listener.view().turn() < 200, "{heard}");
        let action = match listener.view().targets().first() {
            Some(enemy) if enemy.pos.distance(listener.view().pos()) == 1 => {
                let mut dirs = crate::grid::Dir::ALL.into_iter();
                let towards = dirs.find(|&dir| listener.view().pos().step(dir) == enemy.pos);
                Action::Move(towards.unwrap())
            }
            _ => Action::Wait,
        };
        listener.app.state.act(action);
        listener.listen(Occasion::Other);
        heard.clone_from(&listener.heard);
    }
    for _ in 0..6 {
        listener.app.state.act(Action::Wait);
        listener.listen(Occasion::Other);
    }
    listener
        .hears("damage from the fire")
        .is_spared("caused by");
}

#[test]
fn the_safe_step_that_leads_furthest_from_the_harm_comes_first() {
    let mut listener = Listener::in_the_open(&format!(
        "{QUIET}terrain.embers = {{ glyph = '~', traits = ['hot'], on_enter = [{{ type = 'damage', amount = 1 }}] }}"
    ));
    listener.lay("embers", 1).lay("embers", 0);
    listener.hears("You are in embers. Safe: southwest, west, northwest, north, ");
}

#[test]
fn a_key_that_does_nothing_names_the_screen_and_the_way_out() {
    let mut listener = Listener::new(QUIET);
    listener.press("esc").press("o");
    assert_eq!(listener.heard, "Undercroft. a: Continue. Back: Escape.\n");
    listener.press("space").is_spared("Undercroft");
    listener.press("esc m").hears("Earlier: k. Later: j.");
}
