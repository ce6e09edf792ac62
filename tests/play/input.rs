//! Keys, pastes and escape sequences, as a terminal sends them.

use super::*;

#[test]
fn a_remapped_key_finds_gold_by_the_changed_constants() {
    let sandbox = Sandbox::calm(
        "gold = { room_chance = 100, min = 777, max = 777, bonus_per_depth = 0, bonus_per_level = 0 }
         keys.game.explore = 'ж'",
    );
    let mut game = sandbox.play("--seed 1");
    game.send("o").expect("The key o is not bound");
    game.press_until("ж", |game| game.shows("You find 777 gold"))
        .exit_with_ctrl_c();
    let gold = sandbox.json("status")["gold"].as_u64().unwrap();
    assert!(gold > 0 && gold.is_multiple_of(777), "{gold}");
}

#[test]
fn a_paste_plays_no_turns() {
    let sandbox = Sandbox::calm("");
    let paste = format!("\x1b[200~{}\x1b[201~", "...Q".repeat(700));
    sandbox
        .play("")
        .send(&paste)
        .send(".")
        .expect_turn(1)
        .exit_with_ctrl_c();
    assert_eq!(sandbox.json("status")["turn"], 1);
}

#[test]
fn keypad_5_waits_with_num_lock_off() {
    let sandbox = Sandbox::calm("");
    sandbox
        .play("")
        .send("\x1b[E")
        .expect_turn(1)
        .send("\x1bOE\x1b[G")
        .expect_turn(3);
}

#[test]
fn a_slow_sequence_and_late_replies_play_no_turns() {
    let sandbox = Sandbox::calm("");
    let mut game = sandbox.play("");
    for rest in [
        "<35;46;12M",
        "200~....\x1b[201~",
        "?1;2c\x1b[?2026;2$y\x1b]11;rgb:5/5/5\x1b\\\x1bP>|XTerm(379)\x1b\\",
    ] {
        game.send("\x1b[")
            .settle(Duration::from_millis(50))
            .send(rest);
    }
    game.send("€").expect("is not bound").exit_with_ctrl_c();
    assert_eq!(sandbox.json("status")["turn"], 0);
}

#[test]
fn esc_and_the_next_key_both_count_when_they_come_together() {
    Sandbox::calm("")
        .play("")
        .send("i")
        .expect("Pack:")
        .send("\x1b.")
        .expect_turn(1);
}

#[test]
fn every_opener_typed_after_esc_is_a_key_and_so_are_the_keys_after_it() {
    let sandbox = Sandbox::calm("keys.game.wait = ['.', '[', ']', '_', 'O', 'P']");
    let mut game = sandbox.play("");
    let mut turn = 0;
    for opener in ["[", "]", "_", "O", "P"] {
        // The game forgets an Esc after 500 ms, so this tries both sides of that.
        for pause in [0, 600].map(Duration::from_millis) {
            game.send("i").expect("Pack:").send("\x1b");
            game.wait_until("the pack to close", |game| !game.shows("Pack:"));
            std::thread::sleep(pause);
            game.send(opener).expect_turn(turn + 1);
            game.send("..").expect_turn(turn + 3);
            turn += 3;
        }
    }
}

#[test]
fn keys_that_spell_a_sequence_are_keys_when_the_esc_is_old() {
    let sandbox = Sandbox::calm("keys.game.wait = ['O', 'A']");
    let mut game = sandbox.play("");
    game.send("i").expect("Pack:").send("\x1b");
    game.wait_until("the pack to close", |game| !game.shows("Pack:"));
    // The game forgets an Esc after 500 ms.
    std::thread::sleep(Duration::from_millis(600));
    game.send("OA").expect_turn(2);
}

#[test]
fn ctrl_c_exits_in_protocols_that_another_program_left_on() {
    for ctrl_c in ["\x1b[99;5u", "\x1b[27;5;99~"] {
        let sandbox = Sandbox::calm("");
        assert_eq!(sandbox.play("").send(ctrl_c).exit_code(), 0);
    }
}

/// The bytes are those of the kernel's default keymap, outside application mode.
#[test]
fn the_keypad_of_the_linux_console_moves_the_hero_with_num_lock_on_or_off() {
    let num_lock_on = ["4", "6", "8", "2", "7", "3", "9", "1", "5"];
    let num_lock_off =
        ["D", "C", "A", "B", "1~", "6~", "5~", "4~", "G"].map(|end| format!("\x1b[{end}"));
    let letters = ["h", "l", "k", "j", "y", "n", "u", "b", "."];

    let walk = |keys: &[&str]| {
        let sandbox = Sandbox::calm("");
        let mut game = Pty::spawn(sandbox.command("--seed 1").env("TERM", "linux"), SIZE);
        game.expect_turn(0);
        assert!(!game.screen().application_keypad());
        // The counts differ, so that opposite steps do not cancel out.
        for (index, key) in keys.iter().enumerate() {
            game.send(&key.repeat(1 + index % 3));
        }
        game.send("€").expect("is not bound").exit_with_ctrl_c();
        let status = sandbox.json("status");
        ["x", "y", "turn"].map(|field| status[field].as_u64().unwrap())
    };
    let by_letters = walk(&letters);
    // This is the number of turns. It shows that not every step met a wall.
    assert!(by_letters[2] > 9, "{by_letters:?}");
    assert_eq!(walk(&num_lock_on), by_letters);
    assert_eq!(
        walk(&num_lock_off.each_ref().map(String::as_str)),
        by_letters
    );
}

#[test]
fn a_copy_under_gnu_screen_is_wrapped_to_pass_through() {
    let sandbox = Sandbox::calm("");
    let mut command = sandbox.command("");
    command.env("TERM", "screen-256color").env("STY", "1.pts-0");
    let mut game = Pty::spawn(&command, SIZE);
    game.transcript = Some(String::new());
    game.expect_turn(0).send("my").expect("Copied");
    assert!(game.transcript.take().unwrap().contains("\x1bP\x1b]52;c;"));
}
