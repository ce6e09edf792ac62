//! Plays the real game with `o`, Tab, `>` and a power, by what its screen shows.

use std::collections::HashSet;
use std::time::Duration;

use vt100::Screen;

use crate::pty::Pty;
use crate::sandbox::Sandbox;

/// The hero is to live, and to be stopped by nothing but the dungeon.
const CONFIG: &str = "hunger.enabled = false
spawn.damage_percent = 25
ui = { step_delay = 0, hints = false, effects = false, low_hp_percent = 0 }
";

pub struct Player {
    pub game: Pty,
    _sandbox: Sandbox,
}

impl Player {
    /// On floor `depth`, with the levels that a hero would have there.
    pub fn start(args: &str, depth: u64, size: (u16, u16)) -> Self {
        let sandbox = Sandbox::new(CONFIG);
        let wizard = if depth > 1 {
            format!("--wizard --depth {depth}")
        } else {
            String::new()
        };
        let mut player = Self {
            game: Pty::spawn(&sandbox.command(&format!("{args} {wizard}")), size),
            _sandbox: sandbox,
        };
        player.game.expect_turn(0);
        for _ in 0..depth / 2 {
            player.press("&l");
        }
        player
    }

    pub fn press(&mut self, keys: &str) -> &Screen {
        self.game.send(keys).read(Duration::from_millis(150));
        self.game.settle(Duration::from_millis(25)).screen()
    }

    pub fn status(&self) -> String {
        self.game
            .text()
            .lines()
            .next()
            .unwrap_or_default()
            .to_owned()
    }

    pub fn is_on_map(&self) -> bool {
        self.game.shows("o explore")
    }

    pub fn has_explored(&self) -> bool {
        ["Nothing is left", "All is explored", "Only the"]
            .iter()
            .any(|words| self.status().contains(words))
    }

    /// The key that such a player would press now.
    pub fn next_keys(&self) -> &'static str {
        let says = |words: &[&str]| words.iter().any(|words| self.status().contains(words));
        match () {
            () if !self.is_on_map() => "\x1b",
            () if self.game.shows("perk due") => "Ca",
            () if says(&["Step aside"]) => ".",
            () if self.has_explored() => ">",
            () if says(&["No enemy", "cannot get at", "again to"]) => "o",
            () => "\t",
        }
    }

    pub fn play(&mut self) -> &Screen {
        self.press(self.next_keys())
    }
}

/// The lines of the sidebar that have a health bar.
pub fn monsters(screen: &Screen) -> Vec<String> {
    screen
        .contents()
        .lines()
        .filter_map(|row| Some(row.rsplit('│').nth(1)?.trim().to_owned()))
        .filter(|it| it.contains(['■', '□']))
        .collect()
}

/// How much the map pane shows, and in how many colours.
pub fn richness(screen: &Screen) -> usize {
    let rows = screen.size().0.get();
    let columns = screen.size().1.get();
    let (bottom, right) = if columns > 80 {
        (rows - 10, columns - 33)
    } else {
        (rows - 7, columns - 1)
    };
    let cells: Vec<_> = (2..bottom)
        .flat_map(|row| (1..right).filter_map(move |column| screen.cell(row, column)))
        .collect();
    let looks: HashSet<String> = cells
        .iter()
        .map(|cell| format!("{:?}{:?}", cell.fgcolor(), cell.bgcolor()))
        .collect();
    cells
        .iter()
        .filter(|cell| !cell.contents().trim().is_empty())
        .count()
        + 15 * looks.len()
}
