//! Drives the app with keys and clicks, and reads its frame. No terminal and no clock take part.
//!
//! The tests press the default keys, which `config/keys.toml` lists. These come up most:
//!
//! | Key | Command | Key | Command |
//! |---|---|---|---|
//! | `.` | wait | `m` | the log |
//! | `o` | explore | `x` | look |
//! | `tab` | fight | `esc` | the menu, or back |
//! | `Z` | rest | `=` | the settings |
//! | `q`, `r`, `z` | drink, read, zap | `:` | the command palette |
//! | `a` | use a power | `#` | a count |
//!
//! `&` opens the wizard's menu, in which `r` reveals the map, `j` jumps to a floor, `h` heals, `l`
//! gains a level, `m` places a monster and `t` places terrain.

mod autopilot;
mod caution;
mod comfort;
mod death_review;
mod default_game;
mod descriptions;
mod fight;
mod forecast;
mod heroes;
mod items;
mod keys;
mod layouts;
mod listener;
mod log;
mod review;
mod screens;
mod settings;
mod spoken;
mod tips;

use std::path::Path;
use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use tempfile::TempDir;

use super::tui::input::deliver;
use super::{App, Environment, RunRequest};
use crate::config::ConfigSources;
use crate::game::{Action, Cheat, View};
use crate::grid::Pos;
use crate::input::{GameCommand, Input, MouseAction};
use crate::screen::{Capabilities, FrontEnd};
use crate::store::DataDir;
use crate::ui::{Renderer, Theme};

/// The default game with no monsters, traps or hunger, so that nothing happens by itself.
/// The size of the floor is fixed, since the tests rely on the room in which the hero starts.
const QUIET: &str = "rules = 'undercroft'
dungeon = { width = 64, height = 20 }
spawn = { count = 0, count_per_depth = 0, wanderer_turns = 0 }
hazards.trap_chance = 0
hunger.enabled = false
ui.hints = false
";

/// The same under `amulet`, for tests that rely on its fixed numbers, items and floors.
const QUIET_AMULET: &str = "rules = 'amulet'
spawn = { count = 0, count_per_depth = 0, wanderer_turns = 0 }
hazards.trap_chance = 0
hunger.enabled = false
ui.hints = false
";

/// An empty dungeon, in which a scroll of `create_monster` makes a mole that always hits
/// for 1. The hero has 20 HP.
const MOLES: &str = "rules = 'orb'
spawn = { count = 0, damage_percent = 100 }
ui.hints = false
monsters.marauder.weight = 0
monsters.mole = { glyph = 'm', hp = 1000, damage = 1, level = 100 }
";

/// The time between two deliberate inputs. Nothing takes them for a tapped or held key.
const PAUSE: Duration = Duration::from_secs(1);

/// Starts the app for the wizard Ada on seed 1, with this config file and all its data in `folder`.
fn start_app(config: &str, folder: &Path) -> App {
    start_app_as(FrontEnd::Drawn, config, folder)
}

fn start_app_as(front_end: FrontEnd, config: &str, folder: &Path) -> App {
    let file = folder.join("config.toml");
    std::fs::write(&file, config).unwrap();
    let sources = ConfigSources {
        file: Some(file),
        ..ConfigSources::default()
    };
    let loaded = sources.load();
    assert_eq!(loaded.errors().next(), None);

    let request = RunRequest {
        seed: Some(1.into()),
        wizard: true,
        ..RunRequest::from_config("Ada", &loaded.config)
    };
    let environment = Environment {
        sources,
        data: DataDir::new(folder),
        capabilities: Capabilities::FULL,
        front_end,
    };
    App::play(environment, loaded, request).unwrap()
}

/// Someone at a terminal. The frame is drawn anew after each input.
struct Player {
    app: App,
    renderer: Renderer,
    terminal: Terminal<TestBackend>,
    folder: TempDir,
    now: Instant,
}

impl Player {
    /// Starts a wizard's run at 80 × 24, with this config file.
    fn new(config: &str) -> Self {
        Self::in_folder(config, tempfile::tempdir().unwrap())
    }

    /// Does the same with the data that an earlier launch has left in `folder`.
    fn in_folder(config: &str, folder: TempDir) -> Self {
        let mut player = Self {
            app: start_app(config, folder.path()),
            renderer: Renderer::new(Capabilities::FULL),
            terminal: Terminal::new(TestBackend::new(80, 24)).unwrap(),
            folder,
            now: Instant::now(),
        };
        player.draw();
        player
    }

    fn draw(&mut self) {
        let drawn = self.terminal.draw(|frame| {
            let report = self.renderer.draw(frame, &self.app.describe());
            self.app.take_report(report);
        });
        drawn.unwrap();
    }

    fn buffer(&self) -> &Buffer {
        self.terminal.backend().buffer()
    }

    fn theme(&self) -> Theme {
        Theme::new(self.app.state.settings(), Capabilities::FULL)
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.draw();
        self
    }

    /// Hands the app one input after a `delay`, and draws nothing.
    fn deliver_after(&mut self, input: Input, delay: Duration) {
        self.now += delay;
        deliver(input, self.now, &mut self.app, &self.renderer);
    }

    /// Sends one input after a `delay`. Whatever that sets going, like the autopilot, is left running.
    fn send_after(&mut self, input: Input, delay: Duration) -> &mut Self {
        self.deliver_after(input, delay);
        self.app.state.requests.drop_keys = None;
        self.draw();
        self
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

    /// Presses one key, named as in the config, and leaves running whatever that sets going.
    fn press_without_waiting(&mut self, key: &str) -> &mut Self {
        self.send_after(Input::Key(key.parse().unwrap()), PAUSE)
    }

    /// Presses keys that are named as in the config, with spaces between them.
    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.split_whitespace() {
            self.press_without_waiting(key).settle();
        }
        self
    }

    /// Presses one key several times, with only this `gap` between the presses.
    fn repeat_key(&mut self, key: &str, times: usize, gap: Duration) -> &mut Self {
        for _ in 0..times {
            self.send_after(Input::Key(key.parse().unwrap()), gap);
        }
        self
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.send_after(Input::Paste(text.to_owned()), PAUSE)
    }

    fn mouse(&mut self, mouse: MouseAction, place: Position) -> &mut Self {
        self.send_after(Input::Mouse(mouse, place), PAUSE).settle()
    }

    fn place_of_cell(&self, pos: Pos) -> Position {
        self.renderer.place_of_cell(pos)
    }

    fn click_cell(&mut self, pos: Pos) -> &mut Self {
        self.mouse(MouseAction::Click, self.place_of_cell(pos))
    }

    /// Returns where `text` first appears on the screen.
    #[track_caller]
    fn place_of_text(&self, text: &str) -> Position {
        let rows = self.rows();
        for (y, row) in (0..).zip(&rows) {
            if let Some(start) = row.find(text) {
                let x = row[..start].chars().count() as u16;
                return Position::new(x, y);
            }
        }
        panic!("no `{text}` in\n{}", rows.join("\n"))
    }

    #[track_caller]
    fn click_text(&mut self, text: &str) -> &mut Self {
        self.mouse(MouseAction::Click, self.place_of_text(text))
    }

    /// Puts an item in the pack, and returns its letter.
    fn give(&mut self, item: &str) -> String {
        let stacks = |view: View| -> Vec<_> {
            let pack = view.pack();
            pack.map(|(slot, item)| (slot, item.count)).collect()
        };
        let before = stacks(self.view());
        let create = Cheat::Create(item.parse().unwrap());
        self.app.state.act(Action::Cheat(create)).unwrap();

        let mut after = stacks(self.view()).into_iter();
        let (slot, _) = after.find(|stack| !before.contains(stack)).unwrap();
        slot.0.to_string()
    }

    /// Puts a mole beside the hero. That takes a turn, in which the mole hits once. The config
    /// must be based on [`MOLES`].
    fn summon_mole(&mut self) -> &mut Self {
        let scroll = self.give("create_monster");
        self.press(&format!("r {scroll}"))
    }

    fn view(&self) -> View<'_> {
        self.app.state.view()
    }

    fn turn(&self) -> u64 {
        self.view().turn()
    }

    fn rows(&self) -> Vec<String> {
        crate::ui::tests::rows(self.buffer())
    }

    /// Returns the text of the cells that pass a test, in reading order.
    fn text_where(&self, is_wanted: impl Fn(&Cell) -> bool) -> String {
        let cells = self.buffer().content.iter();
        cells
            .filter(|cell| is_wanted(cell))
            .map(Cell::symbol)
            .collect()
    }

    fn status(&self) -> String {
        self.rows()[0].trim().to_owned()
    }

    /// Whether `text` is on the screen.
    fn has(&self, text: &str) -> bool {
        self.rows().iter().any(|row| row.contains(text))
    }

    /// Asserts that `text` is on the screen.
    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.has(text), "no `{text}` in\n{}", self.rows().join("\n"));
        self
    }

    /// Asserts that `text` is not on the screen.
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

    /// Replaces the config file, as an editor would, and lets the app reload it.
    fn edit_config(&mut self, text: &str) -> &mut Self {
        std::fs::write(self.folder.path().join("config.toml"), text).unwrap();
        self.app.state.reload_config();
        self.settle()
    }
}
