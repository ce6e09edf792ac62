//! Every way out keeps the run and gives the terminal back.

use rustix::process::Signal;

use super::*;

const CTRL_Z: &str = "\x1a";

/// Starts an interactive shell, in which `$GAME` is the game.
fn start_shell(sandbox: &Sandbox) -> Pty {
    let mut command = sandbox.other_program("bash", &["--norc", "--noediting", "-i"]);
    command.env("PS1", "ready>");
    Pty::spawn(&command, SIZE)
}

#[test]
fn every_key_that_exits_saves_and_restores_the_terminal() {
    // The last two are Ctrl-C in the log and in the help.
    for keys in [CTRL_C, "S", "Qs", "m\x03", "?\x03"] {
        let sandbox = Sandbox::calm("");
        let mut game = sandbox.play("");
        assert_eq!(
            game.send("..").expect_turn(2).modes(),
            TerminalModes::ALL_ON
        );
        assert_eq!(game.send(keys).exit_code(), 0);
        game.expect("Saved Ada's run at turn 2").assert_restored();
        assert_eq!(
            sandbox.play("").expect("Welcome back").stat("Turn"),
            Some(2)
        );
    }
}

#[test]
fn every_ending_signal_saves_and_restores_the_terminal() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT, Signal::QUIT] {
        let sandbox = Sandbox::calm("");
        let mut game = sandbox.play("");
        game.send("..").expect_turn(2).signal(signal);
        // The code is 1 if the watchdog had to end the game, which a slow disk can cause.
        assert!(game.exit_code() <= 1);
        game.assert_restored();
        assert_eq!(sandbox.json("status")["turn"], 2);
    }
}

#[test]
fn a_closed_terminal_ends_the_game_with_or_without_a_signal() {
    for spawn in [Pty::spawn, Pty::spawn_detached] {
        let sandbox = Sandbox::calm("");
        let mut game = spawn(&sandbox.command(""), SIZE);
        game.expect_turn(0).send("..").expect_turn(2).close_window();
        assert!(game.exit_code() <= 1);
        assert_eq!(sandbox.json("status")["turn"], 2);
    }
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_and_fg_redraws() {
    let sandbox = Sandbox::calm("");
    let mut shell = start_shell(&sandbox);
    shell.expect("ready>").send("\"$GAME\"\n").expect_turn(0);
    for turn in 1..=2 {
        shell
            .send(".")
            .expect_turn(turn)
            .send(CTRL_Z)
            .assert_restored();
        shell.wait_until("the prompt", |shell| {
            shell.text().matches("ready>").count() > turn as usize
        });
        assert_eq!(
            shell.send("fg\n").expect_turn(turn).modes(),
            TerminalModes::ALL_ON
        );
    }
    shell
        .send(CTRL_C)
        .expect("Saved Ada's run at turn 2")
        .assert_restored();
}

#[test]
fn fg_sets_the_terminal_up_once_and_the_alt_setting_is_left_as_it_was_found() {
    const ALT_IS_ON: &str = "\x1b[?1036;1$y";
    const ALT_IS_OFF: &str = "\x1b[?1036;2$y";
    for (first_reply, last_change) in [(ALT_IS_ON, "h"), (ALT_IS_OFF, "l")] {
        let sandbox = Sandbox::calm("");
        let mut shell = start_shell(&sandbox);
        shell.transcript = Some(String::new());
        shell.expect("ready>").send("\"$GAME\"\n").expect_turn(0);
        shell.send(first_reply).send(".").expect_turn(1);
        shell
            .send(CTRL_Z)
            .expect("Stopped")
            .send("fg\n")
            .expect_turn(1);
        // After a stop that the game could not prepare for, a terminal would give this answer.
        shell.send(ALT_IS_ON).send(".").expect_turn(2);
        shell.send(CTRL_C).expect("Saved");

        let transcript = shell.transcript.take().unwrap();
        // The alternate screen is entered at the launch, and once after `fg`.
        assert_eq!(transcript.matches("\x1b[?1049h").count(), 2);
        let (_, after_last_change) = transcript.rsplit_once("\x1b[?1036").unwrap();
        assert!(after_last_change.starts_with(last_change));
    }
}

#[test]
fn ctrl_z_without_a_shell_says_so_and_plays_on() {
    let sandbox = Sandbox::calm("");
    sandbox
        .play("")
        .send(CTRL_Z)
        .expect("no shell")
        .send(".")
        .expect_turn(1);
}

/// A seeded source of random numbers, since the game's own is private.
struct RandomNumbers(u64);

impl RandomNumbers {
    /// Takes a step of a linear congruential generator, and returns a number below `limit`.
    fn below(&mut self, limit: u64) -> u64 {
        self.0 = self
            .0
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % limit
    }
}

/// Sends bursts of random moves that are long enough to bring snapshots, and sometimes the key that saves and exits.
fn send_random_keys(game: &mut Pty, random: &mut RandomNumbers) {
    const KEYS: &[u8] = b"hjklyubns.";
    for _ in 0..=random.below(8) {
        let mut keys = String::new();
        for _ in 0..=random.below(120) {
            let index = random.below(KEYS.len() as u64) as usize;
            keys.push(char::from(KEYS[index]));
        }
        game.send(&keys)
            .read(Duration::from_millis(random.below(30)));
    }
    if random.below(4) == 0 {
        game.send("S");
    }
}

/// The variable `UNDERCROFT_KILLS` sets how often the game is killed.
#[test]
fn a_killed_game_resumes_at_the_last_turn_shown_or_later() {
    let kills = std::env::var("UNDERCROFT_KILLS").map_or(20, |count| count.parse().unwrap());
    let mut random = RandomNumbers(1);
    let sandbox = Sandbox::calm("").with_save("--seed 1");
    // `with_save` leaves the run at turn 3.
    let mut shown = 3;
    for kill in 0..kills {
        let mut game = sandbox.start("");
        let is_killed_during_launch = kill % 5 == 4;
        if !is_killed_during_launch {
            game.wait_until("the dashboard", |game| game.stat("Turn").is_some());
            assert!(
                game.stat("Turn") >= Some(shown),
                "kill {kill}: turn {shown} was shown\n{}",
                game.text()
            );
            send_random_keys(&mut game, &mut random);
        }
        std::thread::sleep(Duration::from_micros(random.below(12_000)));
        game.signal(Signal::KILL);
        game.exit_code();
        shown = shown.max(game.stat("Turn").unwrap_or(0));
        assert!(
            sandbox.json("status")["turn"].as_u64() >= Some(shown),
            "kill {kill}: turn {shown} was shown"
        );
    }
    assert!(sandbox.output("replay --verify").starts_with("Verified"));
    println!("{kills} kills over {shown} turns");
}

#[test]
fn an_idle_game_needs_no_journal_to_resume() {
    let sandbox = Sandbox::calm("");
    let mut game = sandbox.play("");
    game.send("..").expect_turn(2);
    // The first snapshot becomes the previous one when the second is written.
    game.wait_until("a snapshot", |_| {
        sandbox.saved_file("previous.save").exists() && sandbox.saved_file("run.save").exists()
    });
    game.signal(Signal::KILL);
    game.exit_code();
    std::fs::remove_file(sandbox.saved_file("run.journal")).unwrap();
    assert_eq!(sandbox.json("status")["turn"], 2);
}

#[test]
fn a_kill_does_not_undo_an_ending() {
    let sandbox = Sandbox::new(
        "hunger = { enabled = true, start = 1, starve_after = 1 }\nfairness.last_stand = false",
    );
    let mut game = sandbox.play("");
    game.press_until(".", |game| game.shows("You have died"))
        .signal(Signal::KILL);
    game.exit_code();
    assert_eq!(sandbox.run("status").code, 1);
    assert_eq!(sandbox.json("scores")[0]["outcome"], "died");
}

#[test]
fn a_game_that_was_stopped_takes_the_terminal_back() {
    let sandbox = Sandbox::calm("");
    let mut shell = start_shell(&sandbox);
    shell
        .expect("ready>")
        .send("\"$GAME\"\n")
        .expect_turn(0)
        .signal_foreground(Signal::STOP);
    shell
        .expect("Stopped")
        .send("fg\n")
        .wait_until("raw mode", |shell| {
            shell.modes() == TerminalModes::ALL_ON && !shell.shows("Stopped")
        });
    shell
        .send(".")
        .expect_turn(1)
        .send(CTRL_C)
        .assert_restored();
}

#[test]
fn a_terminal_with_one_screen_is_left_clean() {
    let sandbox = Sandbox::calm("");
    let mut game = sandbox.start("");
    game.lacks_alternate_screen = true;
    game.expect_turn(0).exit_with_ctrl_c();
    assert!(
        game.text().starts_with("Saved") && !game.shows("HP "),
        "{}",
        game.text()
    );
}

#[test]
fn an_endless_sleep_still_shows_frames_and_ends_on_ctrl_c() {
    let sandbox = Sandbox::calm(
        "player.kit = 'sleep'
         items.sleep.effects = [{ type = 'inflict', condition = 'asleep', turns = 100000 }]",
    );
    let mut game = sandbox.play("");
    game.send("ra")
        .wait_until("time to pass", |game| game.stat("Turn") > Some(0))
        .exit_with_ctrl_c();
    game.assert_restored();
}
