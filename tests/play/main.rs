//! The real binary on a real pseudo-terminal.
#![cfg(unix)]

mod commands;
mod exits;
mod input;
mod launch;
#[path = "../support/pty.rs"]
mod pty;
mod reload;
#[allow(dead_code, reason = "other test programs use the rest")]
#[path = "../support/sandbox.rs"]
mod sandbox;
mod trouble;

use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use pty::Pty;
use sandbox::Sandbox;
use serde_json::Value;

const CALM: &str = include_str!("../support/calm.toml");
const CTRL_C: &str = "\x03";
/// Wide, so that no message about a temporary path is wrapped or clipped.
const SIZE: (u16, u16) = (160, 30);

impl Sandbox {
    fn calm(more: &str) -> Self {
        Self::new(&format!("{CALM}{more}"))
    }

    fn start(&self, args: &str) -> Pty {
        Pty::spawn(&self.command(args), SIZE)
    }

    /// Returns once the dashboard is there.
    #[track_caller]
    fn play(&self, args: &str) -> Pty {
        let mut game = self.start(args);
        game.until("the dashboard", |game| game.stat("Turn").is_some());
        game
    }

    /// A saved run at turn 3.
    fn with_save(self, args: &str) -> Self {
        self.play(args).send("...").expect_turn(3).leave();
        self
    }

    /// Another program, in the surroundings that the game would have. `$GAME` is the game.
    fn wrapped(&self, program: &str, args: &[&str]) -> Command {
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
        self.config().with_file_name(name)
    }

    /// A file of the only hero.
    fn saved_file(&self, name: &str) -> PathBuf {
        self.path("data/saves")
            .read_dir()
            .unwrap()
            .next()
            .unwrap()
            .unwrap()
            .path()
            .join(name)
    }

    #[track_caller]
    fn json(&self, args: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{args} --json"))).unwrap()
    }
}

impl Pty {
    #[track_caller]
    fn leave(&mut self) {
        assert_eq!(self.send(CTRL_C).exit_code(), 0, "{}", self.text());
    }

    /// Presses `keys` again whenever the game has come to rest.
    #[track_caller]
    fn repeat(&mut self, keys: &str, is_done: impl Fn(&Self) -> bool) -> &mut Self {
        self.until("the end of the errand", |game| {
            is_done(game) || is_done(game.send(keys).settle(Duration::from_millis(10)))
        })
    }
}
