//! Plays a moment again in the real app, and reads its screen as a terminal would.

use std::time::{Duration, Instant};

use ratatui::Terminal;
use ratatui::layout::Size;
use tempfile::TempDir;
use undercroft::internals::app::{App, Environment};
use undercroft::internals::config::ConfigSources;
use undercroft::internals::game::Action;
use undercroft::internals::screen::{Capabilities, FrontEnd};
use undercroft::internals::store::DataDir;
use undercroft::internals::terminal::CompactBackend;
use undercroft::internals::ui::Renderer;
use vt100::{Parser, Screen};

use crate::picture::AnimationFrame;
use crate::runs::Moment;

/// The last actions are each drawn, so that the map has scrolled as it would have for a player.
const DRAWN_ACTIONS: usize = 60;
/// The time between two actions or keys.
const PAUSE: Duration = Duration::from_secs(1);

/// The app on a terminal, with a temporary data folder and a clock of its own.
pub struct Player {
    app: App,
    renderer: Renderer,
    terminal: Terminal<CompactBackend>,
    parser: Parser,
    now: Instant,
    _folder: TempDir,
}

impl Player {
    pub fn at(moment: &Moment, size: Size) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let sources = ConfigSources {
            // A player who has come this far has learnt the tips.
            sets: vec!["ui.hints=false".to_owned()],
            ..ConfigSources::default()
        };
        let loaded = sources.load();
        let environment = Environment {
            sources,
            data: DataDir::new(folder.path()),
            capabilities: Capabilities::FULL,
            front_end: FrontEnd::Drawn,
        };
        let rows = size.height.try_into().unwrap();
        let columns = size.width.try_into().unwrap();
        let mut player = Self {
            app: App::play(environment, loaded, moment.request.clone()).unwrap(),
            renderer: Renderer::new(Capabilities::FULL),
            terminal: Terminal::new(CompactBackend::new(size)).unwrap(),
            parser: Parser::new(rows, columns, 0),
            now: Instant::now(),
            _folder: folder,
        };

        let first_drawn = moment.actions.len().saturating_sub(DRAWN_ACTIONS);
        for (index, action) in moment.actions.iter().enumerate() {
            player.act(action);
            if index >= first_drawn {
                player.screen();
            }
        }
        player.settle();
        player
    }

    pub fn screen(&mut self) -> &Screen {
        let drawn = self.terminal.draw(|frame| {
            let report = self.renderer.draw(frame, &self.app.describe());
            self.app.take_report(report);
        });
        drawn.unwrap();
        self.parser
            .process(&self.terminal.backend_mut().take_bytes());
        self.parser.screen()
    }

    /// Presses a key for each character.
    pub fn type_keys(&mut self, keys: &str) {
        for key in keys.chars() {
            self.now += PAUSE;
            self.app.key(key.to_string().parse().unwrap(), self.now);
            self.settle();
        }
    }

    /// Takes an action, and returns the frames of its motion, but not the still one that follows.
    pub fn film(&mut self, action: &Action) -> Vec<AnimationFrame> {
        self.act(action);
        let mut frames = Vec::new();
        while let Some(due) = self.app.wakes_at() {
            let duration = due - self.now;
            let screen = self.screen().clone();
            frames.push(AnimationFrame { screen, duration });
            self.now = due;
            self.app.tick(due);
        }
        frames
    }

    fn act(&mut self, action: &Action) {
        self.now += PAUSE;
        self.app.act(action.clone(), self.now);
    }

    /// Waits until all motion has ended, and all work such as a review.
    fn settle(&mut self) {
        while let Some(due) = self.app.wakes_at() {
            std::thread::sleep(due.saturating_duration_since(self.now));
            self.now = self.now.max(due);
            self.app.tick(self.now);
        }
        self.screen();
    }
}
