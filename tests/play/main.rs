//! Tests of the real binary on a real pseudo-terminal.
//!
//! Each character that a test sends is a default key: `.` waits, `S` saves and exits, `Qa` abandons
//! the run, and `m` opens the log. `€` is bound to nothing, so its message shows that all the keys
//! before it have been handled.
#![cfg(unix)]

mod commands;
mod exits;
mod input;
mod launch;
#[path = "../support/pty.rs"]
mod pty;
mod reload;
#[path = "../support/sandbox.rs"]
pub mod sandbox;
mod save_errors;
mod screen_reader;

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use pty::{Pty, TerminalModes};
use sandbox::Sandbox;
use serde_json::Value;

const CALM: &str = include_str!("../support/calm.toml");
const CTRL_C: &str = "\x03";
/// The terminal is wide, so that no message about a temporary path is wrapped or clipped.
const SIZE: (u16, u16) = (160, 30);

impl Sandbox {
    /// Makes a sandbox whose config is `support/calm.toml` and then `more_config`.
    fn calm(more_config: &str) -> Self {
        Self::new(&format!("{CALM}{more_config}"))
    }

    fn start(&self, args: &str) -> Pty {
        Pty::spawn(&self.command(args), SIZE)
    }

    /// Starts the game, and waits for the dashboard.
    #[track_caller]
    fn play(&self, args: &str) -> Pty {
        let mut game = self.start(args);
        game.wait_until("the dashboard", |game| game.stat("Turn").is_some());
        game
    }

    /// Leaves a saved run at turn 3 in the sandbox.
    fn with_save(self, args: &str) -> Self {
        self.play(args)
            .send("...")
            .expect_turn(3)
            .exit_with_ctrl_c();
        self
    }

    /// Returns a command for another program, with the game's environment. `$GAME` is the game's path.
    fn other_program(&self, program: &str, args: &[&str]) -> Command {
        let game = self.command("");
        let mut command = Command::new(program);
        command
            .args(args)
            .envs(game.get_envs().map(|(name, value)| (name, value.unwrap())));
        command
            .env("GAME", game.get_program())
            .env("HOME", self.path(""))
            .current_dir(self.path(""));
        command
    }

    fn path(&self, name: &str) -> PathBuf {
        self.config_path().with_file_name(name)
    }

    /// Returns the path of a file in the only hero's folder.
    fn saved_file(&self, name: &str) -> PathBuf {
        let mut folders = self.path("data/saves").read_dir().unwrap();
        let hero_folder = folders.next().unwrap().unwrap().path();
        hero_folder.join(name)
    }

    #[track_caller]
    fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{args} --json"))).unwrap()
    }
}

impl Pty {
    #[track_caller]
    fn exit_with_ctrl_c(&mut self) {
        assert_eq!(self.send(CTRL_C).exit_code(), 0, "{}", self.text());
    }

    /// Presses `keys` again whenever the game has come to rest, until `is_done` says yes.
    #[track_caller]
    fn press_until(&mut self, keys: &str, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        self.wait_until(&format!("the effect of pressing {keys:?}"), |game| {
            if !is_done(game) {
                game.send(keys).settle(Duration::from_millis(10));
            }
            is_done(game)
        })
    }
}
