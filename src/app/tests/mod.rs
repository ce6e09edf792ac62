//! Drives the app with keys and clicks, and reads its frame. No terminal and no clock take part.

mod caution;
mod comfort;
mod errands;
mod heroes;
mod hindsight;
mod items;
mod keys;
mod layouts;
mod log;
mod screens;
mod settings;

use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use tempfile::TempDir;

use super::{App, RunRequest, Surroundings};
use crate::config::Sources;
use crate::config::settings::ColorDepth;
use crate::game::{Action, Cheat, View};
use crate::grid::Pos;
use crate::input::{GameCommand, Input, Mouse};
use crate::store::DataDir;
use crate::ui::Capabilities;

/// Nothing happens unless the hero does it.
const QUIET: &str = "rules = 'amulet'
spawn = { count = 0, count_per_depth = 0, wanderer_turns = 0 }
hazards.trap_chance = 0
hunger.enabled = false
ui.hints = false
";

/// A scroll of `create_monster` then makes a mole that always hits, for 1.
const MOLES: &str = "rules = 'orb'
spawn = { count = 0, damage_percent = 100 }
ui.hints = false
monsters.marauder.weight = 0
monsters.mole = { glyph = 'm', hp = 1000, damage = 1, level = 100 }
";

struct Player {
    app: App,
    terminal: Terminal<TestBackend>,
    folder: TempDir,
    now: Instant,
}

impl Player {
    /// A wizard at 80 × 24, with this config file.
    fn new(config: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("config.toml");
        std::fs::write(&file, config).unwrap();
        let sources = Sources {
            file: Some(file),
            ..Sources::default()
        };
        let loaded = sources.load();
        assert_eq!(loaded.errors().next(), None);
        let request = RunRequest {
            seed: Some(1.into()),
            wizard: true,
            ..RunRequest::of("Ada", &loaded.config)
        };
        let abilities = Capabilities {
            colors: ColorDepth::Truecolor,
            unicode: true,
        };
        let surroundings = Surroundings {
            sources,
            data: DataDir::new(folder.path()),
            abilities,
        };
        let app = App::play(surroundings, loaded, request).unwrap();
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut player = Self {
            app,
            terminal,
            folder,
            now: Instant::now(),
        };
        player.draw();
        player
    }

    fn draw(&mut self) {
        self.terminal.draw(|frame| self.app.draw(frame)).unwrap();
    }

    fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.draw();
        self
    }

    fn send_after(&mut self, input: Input, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        self.app.handle(input, self.now);
        self.app.state.requests.drop_keys = None;
        self.draw();
    }

    /// Lets whatever the last input began run to its end.
    fn settle(&mut self) -> &mut Self {
        while let Some(due) = self.app.wakes_at() {
            self.now = self.now.max(due);
            self.app.tick(self.now);
        }
        self.draw();
        self
    }

    /// Keys as in the config, with spaces between them.
    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split_whitespace() {
            self.send_after(Input::Key(key.parse().unwrap()), 1000);
            self.settle();
        }
        self
    }

    fn mouse(&mut self, mouse: Mouse, place: Position) -> &mut Self {
        self.send_after(Input::Mouse(mouse, place), 1000);
        self.settle()
    }

    fn click_cell(&mut self, pos: Pos) -> &mut Self {
        self.mouse(Mouse::Click, self.app.state.camera.nearest_to(pos))
    }

    fn click_text(&mut self, text: &str) -> &mut Self {
        let rows = self.rows();
        let found = rows.iter().zip(0..).find_map(|(row, y)| {
            Some(Position::new(
                row[..row.find(text)?].chars().count() as u16,
                y,
            ))
        });
        self.mouse(
            Mouse::Click,
            found.unwrap_or_else(|| panic!("no `{text}` in\n{}", rows.join("\n"))),
        )
    }

    /// Puts an item in the pack, and returns its letter.
    fn give(&mut self, item: &str) -> String {
        let letters = |view: View| {
            view.pack()
                .map(|(slot, item)| (slot, item.count))
                .collect::<Vec<_>>()
        };
        let before = letters(self.view());
        self.app
            .state
            .act(Action::Cheat(Cheat::Create(item.parse().unwrap())))
            .unwrap();
        letters(self.view())
            .into_iter()
            .find(|entry| !before.contains(entry))
            .unwrap()
            .0
            .0
            .to_string()
    }

    fn summon_mole(&mut self) -> &mut Self {
        let scroll = self.give("create_monster");
        self.press(&format!("r {scroll}"))
    }

    fn view(&self) -> View<'_> {
        self.app.state.view()
    }

    fn rows(&self) -> Vec<String> {
        crate::ui::tests::rows(self.buffer())
    }

    fn status(&self) -> String {
        self.rows()[0].trim().to_owned()
    }

    fn has(&self, text: &str) -> bool {
        self.rows().iter().any(|row| row.contains(text))
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.has(text), "no `{text}` in\n{}", self.rows().join("\n"));
        self
    }

    #[track_caller]
    fn lacks(&mut self, text: &str) -> &mut Self {
        assert!(
            !self.has(text),
            "`{text}` is in\n{}",
            self.rows().join("\n")
        );
        self
    }

    fn config_file(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("config.toml")).unwrap()
    }

    fn edit_config(&mut self, text: &str) -> &mut Self {
        std::fs::write(self.folder.path().join("config.toml"), text).unwrap();
        self.app.state.reload();
        self.settle()
    }
}
