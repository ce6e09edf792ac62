//! What is asked or refused before play begins.

use super::*;

#[test]
fn a_second_process_for_the_same_hero_exits_1() {
    let sandbox = Sandbox::calm("");
    let mut first = sandbox.play("");
    let mut second = sandbox.start("");
    assert_eq!(second.exit_code(), 1);
    second
        .expect("Ada is already being played")
        .assert_restored();
    sandbox.play("--name Bo").exit_with_ctrl_c();
    first.send(".").expect_turn(1);
}

#[test]
fn an_option_that_differs_from_the_saved_run_asks_first() {
    let sandbox = Sandbox::calm("").with_save("--seed 5 --rules amulet --set gold.max=900");
    for args in [
        "--new",
        "--seed 6",
        "--rules descent",
        "--wizard",
        "--set gold.max=901",
    ] {
        let mut game = sandbox.start(args);
        game.expect("Start a new run?")
            .send("n")
            .wait_until("the map", |game| !game.shows("Start a new run?"));
        game.expect_turn(3).exit_with_ctrl_c();
    }
    sandbox
        .start("--seed 6")
        .expect("Start a new run?")
        .exit_with_ctrl_c();
    assert_eq!(sandbox.json("status")["seed"], "5");
    sandbox
        .start("--seed 6")
        .expect("Start a new run?")
        .send("y")
        .expect_turn(0)
        .exit_with_ctrl_c();
    assert_eq!(sandbox.json("status")["seed"], "6");
    assert_eq!(sandbox.json("scores")[0]["outcome"], "abandoned");
}

#[test]
fn an_option_that_matches_the_saved_run_does_not_ask() {
    let options = [
        "--seed 5",
        "--rules amulet",
        "--wizard",
        "--set gold.max=900",
    ];
    let sandbox = Sandbox::calm("").with_save(&options.join(" "));
    // The save is at turn 3, and each launch plays one more.
    for (args, turn) in options
        .into_iter()
        .chain(["--set theme.name=light", ""])
        .zip(4..)
    {
        sandbox
            .play(args)
            .send(".")
            .expect_turn(turn)
            .exit_with_ctrl_c();
    }
}

#[test]
fn errors_in_the_config_are_shown_with_a_choice() {
    let sandbox = Sandbox::new("[gold]\nmaxx = 3\n[keys.game]\nwait = 'a'");
    let mut game = sandbox.start("");
    assert_eq!(
        game.expect("The config has errors")
            .expect("maxx")
            .send("x")
            .exit_code(),
        0
    );
    game.assert_restored();
    assert_eq!(sandbox.run("status --name Ada").code, 1);
    sandbox
        .start("")
        .expect("The config has errors")
        .send("pa")
        .expect_turn(1);
}

#[test]
fn errors_on_the_command_line_are_printed() {
    let sandbox = Sandbox::calm("");
    for (args, code, words) in [
        ("--set gold.maxx=3", 1, "maxx"),
        ("--config absent.toml", 1, "no such file"),
        ("--rules absent", 1, "absent"),
        ("--wizard --depth 27", 1, "too deep"),
        ("--depth 2", 2, "--wizard"),
    ] {
        let mut game = sandbox.start(args);
        assert_eq!(game.exit_code(), code, "{args}");
        game.expect(words).assert_restored();
    }
}

#[test]
fn without_a_terminal_the_error_says_so() {
    for args in ["", "watch"] {
        let run = sandbox::CommandOutput::of(Sandbox::calm("").command(args).env("TERM", "xterm"));
        assert!(
            run.code == 1 && run.out.is_empty() && run.err.contains("needs a terminal"),
            "{run:?}"
        );
    }
}

#[test]
fn no_argument_reaches_the_terminal_as_a_control_code() {
    let sandbox = Sandbox::calm("");
    for args in [
        "--name X",
        "--seed X",
        "X",
        "--X",
        "--rules X keys",
        "--config X keys",
        "--set X keys",
        "replay X",
        "watch --bot X",
    ] {
        let mut command = sandbox.command(&args.replace('X', "a\x1b]0;x\x07b"));
        let run = sandbox::CommandOutput::of(command.env("CLICOLOR_FORCE", "1"));
        assert!(
            run.code != 0 && !run.err.is_empty() && !run.err.contains(['\x1b', '\x07']),
            "{args}: {run:?}"
        );
    }
}
