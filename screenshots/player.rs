//! Starts the real game, and plays it by what its screen shows, with the keys to explore, fight and descend.

use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;
use vt100::Screen;

use crate::pty::Pty;

/// With this variable set, the program is the game.
pub const RUN_AS_GAME: &str = "UNDERCROFT_SCREENSHOTS_RUN_AS_GAME";

/// This config lets the hero live, and be stopped by nothing but the dungeon.
const EASY_CONFIG: &str = "hunger.enabled = false
spawn.damage_percent = 25
ui = { step_delay = 0, hints = false, effects = false, low_hp_percent = 0 }
";

/// A running game, with a temporary config and data folder.
pub struct Player {
    pub game: Pty,
    _folder: TempDir,
}

impl Player {
    /// Starts `undercroft ARGS` with the config `config`. `args` is split at spaces.
    pub fn launch(config: &str, args: &str, size: (u16, u16)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let config_path = folder.path().join("config.toml");
        std::fs::write(&config_path, config).unwrap();

        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(args.split_whitespace())
            .current_dir(&folder)
            .env(RUN_AS_GAME, "1")
            .env("UNDERCROFT_CONFIG", config_path)
            .env("UNDERCROFT_DATA_DIR", folder.path().join("data"));
        Self {
            game: Pty::spawn(&command, size),
            _folder: folder,
        }
    }

    /// Starts a run on floor `depth`, with the levels that a hero would have there.
    pub fn start_run(args: &str, depth: u64, size: (u16, u16)) -> Self {
        let mut args = args.to_owned();
        if depth > 1 {
            args += &format!(" --wizard --depth {depth}");
        }
        let mut player = Self::launch(EASY_CONFIG, &args, size);
        player.game.expect_turn(0);

        const GAIN_A_LEVEL: &str = "&l";
        for _ in 0..depth / 2 {
            player.press(GAIN_A_LEVEL);
        }
        player
    }

    /// Presses keys, and returns the screen once the game has come to rest.
    pub fn press(&mut self, keys: &str) -> &Screen {
        self.game.send(keys).read(Duration::from_millis(150));
        self.game.settle(Duration::from_millis(25)).screen()
    }

    /// Says whether the status line has any of the phrases.
    pub fn status_has_any(&self, phrases: &[&str]) -> bool {
        let status = status_line(self.game.screen());
        phrases.iter().any(|phrase| status.contains(phrase))
    }

    pub fn is_on_map(&self) -> bool {
        self.game.shows("? help")
    }

    /// Says whether the map shows, with no refusal or warning above it to spoil a picture.
    pub fn is_presentable(&self) -> bool {
        self.is_on_map() && !self.status_has_any(&["No enemy", "cannot", "again to"])
    }

    /// Returns the keys that a simple player would press now.
    pub fn next_keys(&self) -> &'static str {
        const CLOSE: &str = "\x1b";
        const TAKE_FIRST_PERK: &str = "Ca";
        const WAIT: &str = ".";
        const DESCEND: &str = ">";
        const EXPLORE: &str = "o";
        const FIGHT: &str = "\t";

        if !self.is_on_map() {
            CLOSE
        } else if self.game.shows("perk due") {
            TAKE_FIRST_PERK
        } else if self.status_has_any(&["Step aside"]) {
            WAIT
        } else if self.status_has_any(&["Nothing is left", "All is explored", "Only the"]) {
            DESCEND
        } else if self.status_has_any(&["No enemy", "cannot get at", "again to"]) {
            EXPLORE
        } else {
            FIGHT
        }
    }

    pub fn press_next_keys(&mut self) -> &Screen {
        self.press(self.next_keys())
    }
}

/// Returns the top line of the screen.
pub fn status_line(screen: &Screen) -> String {
    let text = screen.contents();
    text.lines().next().unwrap_or_default().to_owned()
}
