//! Draws the report of `undercroft simulate`, which needs a pseudo-terminal for its colours.

use std::process::Command;
use std::time::Duration;

use crate::picture;
use crate::pty::Pty;

/// With this variable set, the program is the game.
pub const RUN_AS_GAME: &str = "UNDERCROFT_SCREENSHOTS_RUN_AS_GAME";

pub fn draw() {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("config.toml");
    std::fs::write(&config, "").unwrap();

    let mut command = Command::new(std::env::current_exe().unwrap());
    command
        .args(["simulate", "--games", "200"])
        .current_dir(&folder)
        .env(RUN_AS_GAME, "1")
        .env("UNDERCROFT_CONFIG", config)
        .env("UNDERCROFT_DATA_DIR", folder.path());
    let mut report = Pty::spawn(&command, (100, 100));
    while report.is_running() {
        report.read(Duration::from_millis(100));
    }
    assert_eq!(report.exit_code(), 0);

    let (used_rows, _) = report.screen().cursor_position();
    picture::save_top_rows("balance", report.screen(), used_rows);
}
