//! Disks that refuse, and saves that are damaged.

use std::fs;

use super::*;

#[test]
fn an_unwritable_data_folder_is_reported_and_play_goes_on_until_it_works_again() {
    let sandbox = Sandbox::calm("");
    // Unlike permissions, a file in the way stops root too.
    fs::write(sandbox.path("data"), "").unwrap();
    let mut game = sandbox.play("");
    game.expect("Cannot save")
        .send("..")
        .expect_turn(2)
        .expect("NOT SAVED");
    game.send("S").expect("The run cannot be saved");
    fs::remove_file(sandbox.path("data")).unwrap();
    game.send("p.")
        .expect("Saving works again")
        .exit_with_ctrl_c();
    assert_eq!(sandbox.json("status --name Ada")["turn"], 3);
}

#[test]
fn a_full_disk_leaves_the_old_save_and_is_never_reported_as_saved() {
    for (sandbox, turn) in [(Sandbox::calm(""), 0), (Sandbox::calm("").with_save(""), 3)] {
        let mut game = Pty::spawn(
            &sandbox.other_program("sh", &["-c", "ulimit -f 0; exec \"$GAME\""]),
            SIZE,
        );
        game.expect_turn(turn)
            .send("..")
            .expect_turn(turn + 2)
            .expect("NOT SAVED");
        game.send(CTRL_C).expect("The run cannot be saved");
        game.send("p.").expect_turn(turn + 3);
        game.send(CTRL_C).expect("The run cannot be saved");
        assert_eq!(game.send(CTRL_C).exit_code(), 1);
        assert!(!game.expect("could not be written").shows("Saved"));
        game.assert_restored();
        sandbox.play("").send(".").expect_turn(turn + 1);
    }
}

#[test]
fn a_damaged_snapshot_is_named_and_no_turn_is_lost() {
    let sandbox = Sandbox::calm("").with_save("");
    fs::write(sandbox.saved_file("run.save"), "undercroft-sa").unwrap();
    let status = sandbox.run("status");
    assert!(
        status.code == 0 && status.err.contains("run.save is cut off"),
        "{status:?}"
    );
    sandbox
        .start("")
        .expect("The save was damaged")
        .expect("run.save")
        .send("\r.")
        .expect_turn(4)
        .exit_with_ctrl_c();
    assert_eq!(
        fs::read(sandbox.saved_file("run.save.kept-1")).unwrap(),
        b"undercroft-sa"
    );
    assert_eq!(sandbox.json("status")["turn"], 4);
}

#[test]
fn a_save_from_a_newer_version_is_left_alone_until_a_new_run_is_chosen() {
    let sandbox = Sandbox::calm("").with_save("");
    let newer = b"undercroft-save 99\n";
    for name in ["run.save", "previous.save"] {
        fs::write(sandbox.saved_file(name), newer).unwrap();
    }
    assert_eq!(sandbox.run("status").code, 1);
    sandbox
        .start("")
        .expect("cannot be opened")
        .expect("newer")
        .exit_with_ctrl_c();
    assert_eq!(fs::read(sandbox.saved_file("run.save")).unwrap(), newer);
    sandbox
        .start("")
        .expect("cannot be opened")
        .send("y.")
        .expect_turn(1)
        .exit_with_ctrl_c();
    assert_eq!(
        fs::read(sandbox.saved_file("run.save.kept-1")).unwrap(),
        newer
    );
}

#[test]
fn an_abandoned_run_whose_score_cannot_be_written_is_kept_and_reported() {
    let sandbox = Sandbox::calm("").with_save("");
    fs::write(sandbox.path("data/recordings"), "").unwrap();
    sandbox
        .start("--new")
        .expect("Start a new run?")
        .send("y")
        .expect("The old run has no score");
    assert!(sandbox.saved_file("run.save.kept-1").is_file());
}
