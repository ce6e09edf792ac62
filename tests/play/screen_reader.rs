//! Play in plain lines, on a terminal and through pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::*;

fn start_piped(sandbox: &Sandbox, keys: &str) -> Child {
    let mut command = sandbox.command("--screen-reader");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut game = command.spawn().unwrap();
    let input = game.stdin.as_mut().unwrap();
    input.write_all(keys.as_bytes()).unwrap();
    game
}

/// Reads the output up to a line that has `text`, and then closes it.
fn hear_and_close(game: &mut Child, text: &str) {
    let mut lines = BufReader::new(game.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().contains(text)));
}

#[test]
fn the_option_the_setting_and_a_dumb_terminal_give_lines_without_an_escape_code() {
    for (args, term) in [
        ("--screen-reader", "xterm"),
        ("--set ui.screen_reader=true", "xterm"),
        ("", "dumb"),
    ] {
        let sandbox = Sandbox::calm("");
        let mut game = Pty::spawn(sandbox.command(args).env("TERM", term), SIZE);
        game.transcript = Some(String::new());
        game.expect("Welcome, Ada").send("..v").expect("turn 2");
        game.exit_with_ctrl_c();
        game.expect("Saved Ada's run at turn 2").assert_restored();

        let transcript = game.transcript.take().unwrap().replace("\r\n", "");
        assert!(!transcript.contains(char::is_control), "{transcript:?}");
        assert_eq!(sandbox.play("").stat("Turn"), Some(2));
    }
}

#[test]
fn a_pipe_drops_no_key_and_its_end_saves() {
    let sandbox = Sandbox::calm("");
    let keys = format!("{}i\x1b.", ".".repeat(300));
    let output = start_piped(&sandbox, &keys).wait_with_output().unwrap();
    assert!(output.status.success());
    // 300 waits, and one more after the pack has been opened and closed.
    assert_eq!(sandbox.json("status")["turn"], 301);
}

#[test]
fn a_kill_or_a_hang_up_loses_no_turn() {
    for signal in [Signal::KILL, Signal::HUP, Signal::TERM] {
        let sandbox = Sandbox::calm("");
        let mut game = start_piped(&sandbox, "...v");
        hear_and_close(&mut game, "turn 3");
        kill_process(Pid::from_child(&game), signal).unwrap();
        game.wait().unwrap();
        assert_eq!(sandbox.json("status")["turn"], 3);
    }

    let sandbox = Sandbox::calm("");
    let mut game = sandbox.start("--screen-reader");
    game.expect("Welcome")
        .send("..v")
        .expect("turn 2")
        .close_window();
    assert!(game.exit_code() <= 1);
    assert_eq!(sandbox.json("status")["turn"], 2);
}

#[test]
fn a_closed_output_saves_and_exits() {
    let sandbox = Sandbox::calm("");
    let mut game = start_piped(&sandbox, "...v");
    hear_and_close(&mut game, "turn 3");
    // The input stays open, so only the failed write can end the game.
    let mut input = game.stdin.take().unwrap();
    input.write_all(b".v").unwrap();
    assert!(game.wait().unwrap().success());
    assert_eq!(sandbox.json("status")["turn"], 4);
}
